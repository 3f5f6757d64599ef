"""A worker's running sums in the form that is cached between predictions."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import cast

import numpy as np

from reputation_service.model.arrays import Floats
from reputation_service.model.pooled.history import Sums, line_counts, running_sums
from reputation_service.model.pooled.reader import Reader, Reading
from reputation_service.model.pooled.skills import solve_factors
from reputation_service.model.table import NO_RATER, FeedbackTable

STATE_OVERHEAD_BYTES = 550
ENTRY_OVERHEAD_BYTES = 70


@dataclass(frozen=True, slots=True)
class State:
    """Each set of sums is held as bytes: compact, immutable, and gathered by a single join."""

    worker: bytes
    """The worker's sums, then the posterior of the factors."""
    groups: Mapping[str, bytes]
    categories: Mapping[str, bytes]
    scores_by_rater: Mapping[int, int]

    @property
    def nbytes(self) -> int:
        """Roughly the memory that keeping this state takes."""
        total = STATE_OVERHEAD_BYTES + len(self.worker)
        for level in (self.groups, self.categories):
            total += len(level) * (ENTRY_OVERHEAD_BYTES + len(next(iter(level.values()), b"")))
        return total + len(self.scores_by_rater) * ENTRY_OVERHEAD_BYTES


class StateKeeper:
    """Makes and reads the states of one model."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._factors = factors = reader.skills.factors
        worker, group, category = line_counts(factors)
        self._bounds = np.cumsum([worker, factors * (factors + 1), group, category]).tolist()
        self._no_group, self._no_category = bytes(8 * group), bytes(8 * category)
        nothing = Sums(np.zeros((worker, 1)), np.zeros((group, 1)), np.zeros((category, 1)))
        self.empty = State(self._pack_workers(nothing)[0], {}, {}, {})

    def gather(
        self, states: Sequence[State], groups: Sequence[str], paths: Sequence[str]
    ) -> tuple[Sums, Floats]:
        """Return the sums and the factors' posterior, with a column for each state and category."""
        records: list[bytes] = []
        for state, group, path in zip(states, groups, paths, strict=True):
            records += (
                state.worker,
                state.groups.get(group, self._no_group),
                state.categories.get(path, self._no_category),
            )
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
        _, after = running_sums(rows, self._start(state, reading) if state.categories else None)
        last = rows.workers.last
        keys = table.worker[last].tolist()
        groups = {key: dict(state.groups) for key in keys}
        categories = {key: dict(state.categories) for key in keys}
        for entries, names, sums, ends in (
            (groups, reading.groups, after.group, rows.groups.last),
            (categories, reading.paths, after.category, rows.categories.last),
        ):
            owners, codes = table.worker[ends].tolist(), reading.name[ends].tolist()
            for key, code, record in zip(owners, codes, _pack(sums.T[ends]), strict=True):
                entries[key][names[code]] = record
        raters = {key: dict(state.scores_by_rater) for key in keys}
        rated = table.rater != NO_RATER
        for key, rater in np.array((table.worker, table.rater)).T[rated].tolist():
            raters[key][rater] = raters[key].get(rater, 0) + 1
        workers = self._pack_workers(Sums(after.worker[:, last], after.group, after.category))
        return {
            key: State(record, groups[key], categories[key], raters[key])
            for key, record in zip(keys, workers, strict=True)
        }

    def _start(self, state: State, reading: Reading) -> Sums:
        """Return the state's sums for each of the sequences that the new rows continue."""
        known, _ = self.gather([state] * len(reading.paths), reading.groups, reading.paths)
        group = reading.name[reading.rows.groups.first]
        return Sums(known.worker[:, :1], known.group[:, group], known.category)

    def _pack_workers(self, sums: Sums) -> list[bytes]:
        factors = solve_factors(sums.factor_equations())
        return _pack(np.concatenate((sums.worker, *factors)).T)


def _pack(records: Floats) -> list[bytes]:
    """Return each row of a matrix as bytes."""
    whole_row = np.dtype((np.void, records.itemsize * records.shape[1]))
    return cast("list[bytes]", np.ascontiguousarray(records).view(whole_row).ravel().tolist())
