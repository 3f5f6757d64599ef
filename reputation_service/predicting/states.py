"""Workers' histories as folded by the live model: from memory, else from the record."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

import numpy as np

from reputation_service.predicting.cache import Cache, Entry, LiveMarket
from reputation_service.store import histories
from service_kit.metrics import Metrics
from service_kit.storage.connection import Reader

_SHORT_HISTORY = 50
"""Many histories this short are folded together for less than it costs to extend each."""


class States:
    def __init__(self, reader: Reader, cache: Cache, metrics: Metrics) -> None:
        self._reader, self._cache = reader, cache
        lookups = metrics.counter("cache_lookups", "Workers looked for in memory", "result")
        self._hits, self._misses = lookups.labels("hit"), lookups.labels("miss")

    def at(
        self, live: LiveMarket, workers: Sequence[str], times: Sequence[int | None]
    ) -> list[Any]:
        """For each worker, the state from feedback strictly before the time, or with None all."""
        entries, folded = self._latest(live, workers)
        if folded:
            self._misses.inc(folded)
        self._hits.inc(len(workers) - folded)
        for entry in entries:
            entry.was_used = True
        states = [entry.state for entry in entries]
        if past := {
            place: (workers[place], time_us)
            for place, time_us in enumerate(times)
            if time_us is not None and time_us <= entries[place].last_us
        }:
            for place, state in zip(past, self._earlier(live, list(past.values())), strict=True):
                states[place] = state
        return states

    def load(self, live: LiveMarket, workers: Sequence[str]) -> None:
        """Brings workers into memory before anybody asks about them."""
        self._latest(live, workers)

    def _latest(self, live: LiveMarket, workers: Sequence[str]) -> tuple[list[Entry], int]:
        """Each worker's entry, and how many whole histories had to be read."""
        cached = self._cache.current(live, workers)
        if all(cached):
            return cast("list[Entry]", cached), 0
        asked = list(zip(workers, cached, strict=True))
        stale = list({worker: None for worker, entry in asked if not entry})
        with self._cache.renewing(live, stale) as (earlier, renewed):
            renewed |= self._extended(live, earlier)
            if missing := [worker for worker in stale if worker not in renewed]:
                renewed |= self._folded(live, missing)
        return [entry or renewed[worker] for worker, entry in asked], len(missing)

    def _folded(self, live: LiveMarket, workers: Sequence[str]) -> dict[str, Entry]:
        read = histories.of_workers(self._reader, live.market, workers)
        entries = {}
        if len(read.table):
            states, bounds = live.model.fold(read.table), read.table.bounds
            for key, *facts in zip(
                read.table.worker[bounds[:-1]].tolist(),
                np.diff(bounds).tolist(),
                read.table.time_us[bounds[1:] - 1].tolist(),
                np.maximum.reduceat(read.number, bounds[:-1]).tolist(),
                strict=True,
            ):
                entries[workers[key]] = Entry(states[key], live.epoch, *facts)
        for worker in workers:
            if worker not in entries:
                entries[worker] = Entry(live.model.empty_state, live.epoch)
        return entries

    def _extended(self, live: LiveMarket, earlier: Mapping[str, Entry]) -> dict[str, Entry]:
        """Those whose new rows all belong at the end of their history."""
        least_rows = _SHORT_HISTORY if len(earlier) > 1 else 0
        behind = {name: old for name, old in earlier.items() if old.rows >= least_rows}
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
                entries[worker] = Entry(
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
