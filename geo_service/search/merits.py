"""Ways to rank other than by the plain sum. Weights are whole numbers, so that sums are exact."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from geo_service.search.columns import BID, TAG, TIME, USER, Ints
from geo_service.search.ranking import Criteria, Merit
from service_kit.clock import DAY_US

FULL_WEIGHT = 1000
NEWCOMER_WEIGHT = 10
TRENDING_WINDOW_US = 7 * DAY_US

_HALF_LIFE_US = DAY_US
_NEVER_US = -(2**62)
_TAG_BITS = 32

_LATEST = Merit(lambda ints: np.where(ints[BID] > 0, ints[TIME], _NEVER_US), np.maximum)
RECENT = Criteria(_LATEST, floors=((_LATEST, _NEVER_US + 1),))


def trending(now_us: int) -> Criteria:
    def faded_bids(ints: Ints) -> Ints:
        weights = np.rint(FULL_WEIGHT * np.exp2((ints[TIME] - now_us) / _HALF_LIFE_US))
        faded: Ints = ints[BID] * weights.astype(np.int64)
        return faded

    merit = Merit(faded_bids)
    return Criteria(merit, floors=((merit, 1),))


@dataclass(frozen=True)
class Trust:
    """What bids weigh, by user and tag. A user's weight for tag 0 serves for any tag not listed."""

    packed: bytes
    """Two rows of integers: the sorted keys, and their weights."""

    @classmethod
    def of(cls, weights: dict[tuple[int, int], int]) -> Self:
        pairs = sorted((user << _TAG_BITS | tag, weight) for (user, tag), weight in weights.items())
        return cls(np.array([(-1, NEWCOMER_WEIGHT), *pairs], "<i8").T.tobytes())

    def weights(self, user_ids: Ints, tag_ids: Ints) -> Ints:
        users = user_ids << _TAG_BITS
        return self._found(users | tag_ids, self._found(users, NEWCOMER_WEIGHT))

    def weighted_bids(self, ints: Ints) -> Ints:
        weighted: Ints = ints[BID] * self.weights(ints[USER], ints[TAG])
        return weighted

    def _found(self, wanted: Ints, otherwise: Ints | int) -> Ints:
        keys, weights = self._rows
        places = keys.searchsorted(wanted, side="right") - 1
        return np.where(keys[places] == wanted, weights[places], otherwise)

    @cached_property
    def _rows(self) -> Ints:
        return np.frombuffer(self.packed, "<i8").reshape(2, -1)
