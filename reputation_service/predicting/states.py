"""Workers' histories as folded by the live model: from memory, else from the record."""

import threading
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from cachetools import LRUCache

from reputation_service.model.interface import Model
from reputation_service.store import histories
from reputation_service.store.changes import Change
from reputation_service.store.markets import Market
from service_kit.metrics import Metrics
from service_kit.storage.connection import Reader

_ENTRY_BYTES = 600
_BEFORE_ANY_TIME = -(2**63)
_SHORT_HISTORY = 50
"""Many histories this short are folded together for less than it costs to extend each."""


class LiveMarket(NamedTuple):
    market: Market
    model: Model[Any]
    epoch: int
    """Changes whenever every state of the market may be wrong: with its model, say."""


@dataclass(slots=True)
class _Entry:
    state: Any
    epoch: int
    rows: int = 0
    last_us: int = _BEFORE_ANY_TIME
    last_number: int = 0
    is_behind: bool = False
    """Rows have been added since, and nothing else has changed."""


class States:
    def __init__(self, reader: Reader, max_bytes: int, metrics: Metrics) -> None:
        self._reader = reader
        self._entries: LRUCache[tuple[int, str], _Entry] = LRUCache(max_bytes, _size)
        self._claims: dict[tuple[int, str], object] = {}
        """Workers being read. A change takes the claim away, so that what was read is not kept."""
        self._lock = threading.Lock()
        lookups = metrics.counter("cache_lookups", "Workers looked for in memory", "result")
        self._hits, self._misses = lookups.labels("hit"), lookups.labels("miss")

    @property
    def nbytes(self) -> float:
        return self._entries.currsize

    def holds(self, market_id: int, epoch: int, worker: str) -> bool:
        with self._lock:
            entry = self._entries.get((market_id, worker))
        return entry is not None and entry.epoch == epoch

    def notice(self, recent: Iterable[Change]) -> None:
        with self._lock:
            for market_id, worker, only_added in recent:
                key = market_id, worker or ""
                self._claims.pop(key, None)
                if entry := self._entries.get(key):
                    entry.is_behind = True
                    if not only_added:
                        del self._entries[key]

    def at(
        self, live: LiveMarket, workers: Sequence[str], times: Sequence[int | None]
    ) -> list[Any]:
        """For each worker, the state from feedback strictly before the time, or with None all."""
        found = self._latest(live, workers, may_fold=True)
        entries = [found[worker] for worker in workers]
        states = [entry.state for entry in entries]
        past = [
            place
            for place, time_us in enumerate(times)
            if time_us is not None and time_us <= entries[place].last_us
        ]
        if past:
            moments = [(workers[place], times[place] or 0) for place in past]
            for place, state in zip(past, self._earlier(live, moments), strict=True):
                states[place] = state
        return states

    def extend(self, live: LiveMarket, worker: str) -> None:
        """Takes in a worker's new rows, if that needs no reading of their whole history."""
        self._latest(live, [worker], may_fold=False)

    def _latest(
        self, live: LiveMarket, workers: Sequence[str], *, may_fold: bool
    ) -> dict[str, _Entry]:
        market_id, epoch, claim = live.market.id, live.epoch, object()
        found: dict[str, _Entry] = {}
        stale: dict[str, _Entry | None] = {}
        with self._lock:
            for worker in workers:
                entry = self._entries.get((market_id, worker))
                if entry and entry.epoch == epoch and not entry.is_behind:
                    found[worker] = entry
                else:
                    stale[worker] = entry if entry and entry.epoch == epoch else None
                    self._claims[market_id, worker] = claim
        missing: list[str] = []
        if stale:
            try:
                found |= self._extended(live, stale)
                if may_fold and (missing := [worker for worker in stale if worker not in found]):
                    found |= self._folded(live, missing)
                    self._misses.inc(len(missing))
            finally:
                self._keep(market_id, claim, {worker: found.get(worker) for worker in stale})
        if may_fold:
            self._hits.inc(len(found) - len(missing))
        return found

    def _keep(self, market_id: int, claim: object, read: Mapping[str, _Entry | None]) -> None:
        with self._lock:
            for worker, entry in read.items():
                if self._claims.get((market_id, worker)) is claim:
                    del self._claims[market_id, worker]
                    self._entries.pop((market_id, worker), None)
                    if entry and _size(entry) <= self._entries.maxsize:
                        self._entries[market_id, worker] = entry

    def _folded(self, live: LiveMarket, workers: Sequence[str]) -> dict[str, _Entry]:
        read = histories.of_workers(self._reader, live.market, workers)
        entries = {worker: _Entry(live.model.empty_state, live.epoch) for worker in workers}
        if len(read.table):
            states, bounds = live.model.fold(read.table), read.table.bounds
            for key, *facts in zip(
                read.table.worker[bounds[:-1]].tolist(),
                np.diff(bounds).tolist(),
                read.table.time_us[bounds[1:] - 1].tolist(),
                np.maximum.reduceat(read.number, bounds[:-1]).tolist(),
                strict=True,
            ):
                entries[workers[key]] = _Entry(states[key], live.epoch, *facts)
        return entries

    def _extended(self, live: LiveMarket, stale: Mapping[str, _Entry | None]) -> dict[str, _Entry]:
        """Those who are cached, and whose new rows all belong at the end of their history."""
        least_rows = _SHORT_HISTORY if len(stale) > 1 else 0
        behind = {name: old for name, old in stale.items() if old and old.rows >= least_rows}
        if not behind:
            return {}
        after = min(entry.last_number for entry in behind.values())
        read = histories.of_workers(self._reader, live.market, list(behind), after)
        entries, spans = {}, read.spans()
        for key, (worker, old) in enumerate(behind.items()):
            span = spans.get(key, slice(0, 0))
            rows = span.start + np.flatnonzero(read.number[span] > old.last_number)
            new, numbers = read.table.take(rows), read.number[rows]
            is_correction = read.arrival[rows] != numbers
            if not len(new):  # They were read before the change was noticed.
                entries[worker] = replace(old, is_behind=False)
            elif new.time_us[0] >= old.last_us and not is_correction.any():
                entries[worker] = _Entry(
                    live.model.extend(old.state, new),
                    live.epoch,
                    old.rows + len(new),
                    int(new.time_us[-1]),
                    int(numbers.max()),
                )
        return entries

    def _earlier(self, live: LiveMarket, moments: Sequence[tuple[str, int]]) -> list[Any]:
        """States from parts of histories. However often a worker is named, a row is read once."""
        keys = {worker: key for key, worker in enumerate(dict.fromkeys(w for w, _ in moments))}
        read = histories.of_workers(self._reader, live.market, list(keys))
        table, spans = read.table, read.spans()
        cuts: list[tuple[int, int]] = []
        ends_by_key = defaultdict(set)
        for worker, time_us in moments:
            span = spans.get(keys[worker], slice(0, 0))
            end = span.start + int(table.time_us[span].searchsorted(time_us))
            cuts.append((keys[worker], end))
            if end > span.start:
                ends_by_key[keys[worker]].add(end)
        is_first_part = np.zeros(len(table), np.bool_)
        for key, ends in ends_by_key.items():
            is_first_part[spans[key].start : min(ends)] = True
        folded, states = live.model.fold(table.take(is_first_part)), {}
        for key, ends in ends_by_key.items():
            start, *later = sorted(ends)
            states[key, start] = state = folded[key]
            for end in later:
                states[key, end] = state = live.model.extend(state, table.take(slice(start, end)))
                start = end
        return [states.get(cut, live.model.empty_state) for cut in cuts]


def _size(entry: _Entry) -> int:
    return _ENTRY_BYTES + int(entry.state.nbytes)
