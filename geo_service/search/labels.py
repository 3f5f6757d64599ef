"""The text that goes with a result: URLs, titles and tags."""

from collections.abc import Callable, Sequence
from itertools import filterfalse
from typing import Any

from service_kit.storage.connection import Reader

_ENTRY_OVERHEAD_BYTES = 280


class Labels:
    """A bounded cache of ledger rows by id. It is emptied when full, which keeps a hit cheap."""

    def __init__(
        self,
        ledger: Reader,
        fetch: Callable[[Reader, list[int]], Sequence[tuple[Any, ...]]],
        max_bytes: int,
    ) -> None:
        self._ledger, self._fetch, self._max_bytes = ledger, fetch, max_bytes
        self.forget()

    def forget(self) -> None:
        # A new dict, so that a lookup under way cannot put an old title back.
        self._rows: dict[int, tuple[Any, ...]] = {}
        self.nbytes = 0

    def of(self, ids: list[int]) -> list[tuple[Any, ...]]:
        """The row of each id."""
        rows = self._rows
        try:
            return list(map(rows.__getitem__, ids))
        except KeyError:
            fetched = self._fetch(self._ledger, list(filterfalse(rows.__contains__, ids)))
        rows.update({row[0]: row for row in fetched})
        self.nbytes += sum([_ENTRY_OVERHEAD_BYTES + len(row[1]) + len(row[-1]) for row in fetched])
        if self.nbytes > self._max_bytes:
            self.forget()
        return list(map(rows.__getitem__, ids))
