"""Workers' folded histories, in bounded memory and never older than the changes noticed."""

import threading
from collections import OrderedDict, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

from reputation_service.model.interface import Model
from reputation_service.store.changes import Change
from reputation_service.store.markets import Market

_ENTRY_BYTES = 450
_BEFORE_ANY_TIME = -(2**63)
_NEARLY_FULL = 0.9


class LiveMarket(NamedTuple):
    market: Market
    model: Model[Any]
    epoch: int
    """Changes whenever every state of the market may be wrong: with its model, say."""


@dataclass(slots=True)
class Entry:
    state: Any
    epoch: int
    rows: int = 0
    last_us: int = _BEFORE_ANY_TIME
    last_number: int = 0
    is_behind: bool = False
    """Rows have been added since, and nothing else has changed."""
    was_used: bool = False
    """Since it last came up for eviction. Marking costs a hit less than reordering would."""

    @property
    def nbytes(self) -> int:
        return _ENTRY_BYTES + int(self.state.nbytes)


class Cache:
    def __init__(self, max_bytes: int, *, notes_changed: bool) -> None:
        """With `notes_changed`, somebody must call `take_changed` from time to time."""
        self.nbytes = 0
        self._max_bytes, self._notes_changed = max_bytes, notes_changed
        self._entries: OrderedDict[str, Entry] = OrderedDict()
        self._changed: defaultdict[int, set[str]] = defaultdict(set)
        self._overtaken: dict[object, set[str]] = {}
        """For each read under way, who has changed since it began. What it reads of them is old."""
        self._lock = threading.Lock()

    @property
    def has_room(self) -> bool:
        return self.nbytes < _NEARLY_FULL * self._max_bytes

    def current(self, live: LiveMarket, workers: Sequence[str]) -> list[Entry | None]:
        """For each worker, their entry if it is up to date."""
        keys, epoch = _keys(live.market.id, workers), live.epoch
        with self._lock:
            found = list(map(self._entries.get, keys))
        return [e if e and e.epoch == epoch and not e.is_behind else None for e in found]

    @contextmanager
    def renewing(
        self, live: LiveMarket, workers: Sequence[str]
    ) -> Iterator[tuple[dict[str, Entry], dict[str, Entry]]]:
        """Gives the entries that there are to go on from, and a place for new ones to be kept."""
        key_of, reading = dict(zip(workers, _keys(live.market.id, workers), strict=True)), object()
        overtaken: set[str] = set()
        with self._lock:
            found = {worker: self._entries.get(key) for worker, key in key_of.items()}
            self._overtaken[reading] = overtaken
        renewed: dict[str, Entry] = {}
        try:
            yield {w: e for w, e in found.items() if e and e.epoch == live.epoch}, renewed
        finally:
            with self._lock:
                del self._overtaken[reading]
                for worker, entry in renewed.items():
                    if key_of[worker] not in overtaken:
                        self._put(key_of[worker], entry)

    def notice(self, recent: Iterable[Change]) -> None:
        with self._lock:
            for market_id, worker, only_added in recent:
                if worker is None:
                    continue
                (key,) = _keys(market_id, [worker])
                for overtaken in self._overtaken.values():
                    overtaken.add(key)
                if entry := self._entries.get(key):
                    entry.is_behind = True
                    if not only_added:
                        self._drop(key)
                if self._notes_changed and (entry or self.has_room):
                    self._changed[market_id].add(worker)

    def take_changed(self) -> Mapping[int, set[str]]:
        """By market, the workers who have changed since the last call, and are worth keeping."""
        with self._lock:
            changed, self._changed = self._changed, defaultdict(set)
        return changed

    def held(self) -> list[str]:
        with self._lock:
            return list(self._entries)

    def drop_outdated(self, keys: Iterable[str], live_epochs: Container[int]) -> None:
        with self._lock:
            for key in keys:
                if (entry := self._entries.get(key)) and entry.epoch not in live_epochs:
                    self._drop(key)

    def _put(self, key: str, entry: Entry) -> None:
        if key in self._entries:
            entry.was_used = self._drop(key).was_used
        if (nbytes := entry.nbytes) > self._max_bytes:
            return
        while self.nbytes + nbytes > self._max_bytes:
            oldest, candidate = next(iter(self._entries.items()))
            if candidate.was_used:
                candidate.was_used = False
                self._entries.move_to_end(oldest)
            else:
                self._drop(oldest)
        self._entries[key] = entry
        self.nbytes += nbytes

    def _drop(self, key: str) -> Entry:
        entry = self._entries.pop(key)
        self.nbytes -= entry.nbytes
        return entry


def _keys(market_id: int, workers: Iterable[str]) -> list[str]:
    """Text, not pairs: in a large cache a look-up's time goes to each object that it touches."""
    prefix = f"{market_id}:"
    return [prefix + worker for worker in workers]
