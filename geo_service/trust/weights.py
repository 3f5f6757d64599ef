"""The weights of trusted ranking. They live in the ledger, so no query needs the other service."""

from geo_service.search.merits import FULL_WEIGHT, NEWCOMER_WEIGHT, Trust
from service_kit.digests import digest
from service_kit.storage.connection import Reader
from service_kit.storage.writer import Transaction

_FULLY_TRUSTED_QUALITY = 0.6
_STEEPNESS = 4


def weight_for(quality: float, feedback_count: int) -> int:
    """Steep, since predictions lie close to the market's average, and level at the top, since
    unequal weights among good judges only add noise.

    A short record is mostly that average, and is discounted. No record weighs less than none, or a
    new account would be a way to shed a bad one.
    """
    standing = min(quality / _FULLY_TRUSTED_QUALITY, 1) ** _STEEPNESS
    earned = feedback_count / (feedback_count + 1)
    return max(NEWCOMER_WEIGHT, round(FULL_WEIGHT * standing * earned))


def store(transaction: Transaction, trust: Trust) -> None:
    transaction.execute("DELETE FROM trust")
    transaction.add("trust", version=digest(trust.packed), arrays=trust.packed)


class Weights:
    def __init__(self, ledger: Reader) -> None:
        self._ledger = ledger
        self._held = self._none = "", Trust.of({})

    def current(self) -> tuple[str, Trust]:
        """The stored weights and their version, which is empty until there are any."""
        held = self._held
        if (self._ledger.value("SELECT version FROM trust") or "") != held[0]:
            row = self._ledger.row("SELECT version, arrays FROM trust")
            held = self._held = (row[0], Trust(row[1])) if row else self._none
        return held
