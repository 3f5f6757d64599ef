"""The text that goes with a result: URLs, titles and tags."""

from collections.abc import Callable, Sequence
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

    def of(self, ids: list[int]) -> dict[int, tuple[Any, ...]]:
        """A mapping with at least these ids' rows."""
        rows = self._rows
        if missing := [key for key in ids if key not in rows]:
            fetched = self._fetch(self._ledger, missing)
            rows.update([(row[0], row) for row in fetched])
            self.nbytes += sum([len(row[1]) + len(row[-1]) for row in fetched])
            self.nbytes += _ENTRY_OVERHEAD_BYTES * len(fetched)
            if self.nbytes > self._max_bytes:
                self.forget()
        return rows
