"""A worker's running sums in the form that is cached between predictions."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import groupby, repeat
from operator import itemgetter
from typing import cast

import numpy as np

from reputation_service.model.arrays import Floats
from reputation_service.model.pooled.history import Sums, line_counts, running_sums
from reputation_service.model.pooled.reader import Reader, Reading
from reputation_service.model.pooled.skills import solve_factors
from reputation_service.model.table import NO_RATER, FeedbackTable

STATE_OVERHEAD_BYTES = 250
RECORD_OVERHEAD_BYTES = 70

_WORKER = "/worker/"
"""No path starts or ends with a slash, so this and `_group_key` are never a category's key."""


class State(dict[str, bytes]):
    """A record of sums for the worker, and one for each group and category. It is never changed.

    One flat dict of bytes, since a batch's time goes to each object that it touches in memory.
    """

    __slots__ = ("scores_by_rater",)
    scores_by_rater: Mapping[int, int]

    @property
    def categories(self) -> list[str]:
        return [key for key in self if not key.endswith("/")]

    @property
    def nbytes(self) -> int:
        """Roughly the memory that keeping this state takes."""
        overheads = RECORD_OVERHEAD_BYTES * (len(self) + len(self.scores_by_rater))
        return STATE_OVERHEAD_BYTES + overheads + sum(map(len, self.values()))


class StateKeeper:
    """Makes and reads the states of one model."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._factors = factors = reader.skills.factors
        worker, group, category = line_counts(factors)
        self._bounds = np.cumsum([worker, factors * (factors + 1), group, category]).tolist()
        self._no_group, self._no_category = repeat(bytes(8 * group)), repeat(bytes(8 * category))
        nothing = Sums(np.zeros((worker, 1)), np.zeros((group, 1)), np.zeros((category, 1)))
        self.empty = State({_WORKER: self._pack_workers(nothing)[0]})
        self.empty.scores_by_rater = {}

    def gather(
        self, states: Sequence[State], groups: Sequence[str], paths: Sequence[str]
    ) -> tuple[Sums, Floats]:
        """Return the sums and the factors' posterior, with a column for each state and category."""
        # A part at a time and in C loops, where the processor can wait for many states at once.
        records = [b""] * (3 * len(states))
        records[::3] = map(itemgetter(_WORKER), states)
        records[1::3] = map(dict.get, states, map(_group_key, groups), self._no_group)
        records[2::3] = map(dict.get, states, paths, self._no_category)
        factors_at, group_at, category_at, width = self._bounds
        lines = np.frombuffer(b"".join(records)).reshape(-1, width).T.copy()
        factors = lines[factors_at:group_at].reshape(self._factors, self._factors + 1, -1)
        return Sums(lines[:factors_at], lines[group_at:category_at], lines[category_at:]), factors

    def advance(self, state: State, table: FeedbackTable) -> dict[int, State]:
        """Return each worker's state after the table's rows, had they all begun from `state`."""
        if not len(table):
            return {}
        reading = self._reader.read(table, state.scores_by_rater)
        rows = reading.rows
        start = None if state is self.empty else self._start(state, reading)
        _, after = running_sums(rows, start)
        last = rows.workers.last
        workers = self._pack_workers(Sums(after.worker[:, last], after.group, after.category))
        states = {}
        for key, record in zip(table.worker[last].tolist(), workers, strict=True):
            states[key] = new = State(state)
            new[_WORKER], new.scores_by_rater = record, state.scores_by_rater
        for names, sums, ends in (
            (list(map(_group_key, reading.groups)), after.group, rows.groups.last),
            (reading.paths, after.category, rows.categories.last),
        ):
            owners, codes = table.worker[ends].tolist(), reading.name[ends].tolist()
            for key, code, record in zip(owners, codes, _pack(sums.T[ends]), strict=True):
                states[key][names[code]] = record
        rated = np.array((table.worker, table.rater)).T[table.rater != NO_RATER].tolist()
        for key, scores in groupby(rated, itemgetter(0)):
            states[key].scores_by_rater = counts = dict(state.scores_by_rater)
            for _, rater in scores:
                counts[rater] = counts.get(rater, 0) + 1
        return states

    def _start(self, state: State, reading: Reading) -> Sums:
        """Return the state's sums for each of the sequences that the new rows continue."""
        known, _ = self.gather([state] * len(reading.paths), reading.groups, reading.paths)
        group = reading.name[reading.rows.groups.first]
        return Sums(known.worker[:, :1], known.group[:, group], known.category)

    def _pack_workers(self, sums: Sums) -> list[bytes]:
        factors = solve_factors(sums.factor_equations())
        return _pack(np.concatenate((sums.worker, *factors)).T)


@lru_cache(maxsize=4096)
def _group_key(group: str) -> str:
    """Cached, so that states share one copy."""
    return f"{group}/"


def _pack(records: Floats) -> list[bytes]:
    """Return each row of a matrix as bytes."""
    whole_row = np.dtype((np.void, records.itemsize * records.shape[1]))
    return cast("list[bytes]", np.ascontiguousarray(records).view(whole_row).ravel().tolist())
