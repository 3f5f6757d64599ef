"""Feedback in columns."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from reputation_service.model.arrays import Floats, Ints, Mask

NO_RATER = -1
DAY_US = 86_400_000_000
CHUNK_ROWS = 4096
"""Small enough that a chunk's sums stay in the processor's cache."""


@dataclass(frozen=True)
class FeedbackTable:
    """Rows ordered by worker, then time, then arrival. The caller has checked every value."""

    worker: Ints
    """The store's stable key, never a name."""
    category: Ints
    """An index into `categories`."""
    score: Floats
    """From 0 to 1."""
    time_us: Ints
    """Microseconds since 1970, UTC."""
    weight: Floats
    """Positive; 1 for an ordinary task."""
    rater: Ints
    """The store's stable key, or `NO_RATER`."""
    categories: Sequence[str]
    """Distinct lower-case paths, such as `tech/web`. Unused ones are allowed and ignored."""

    @classmethod
    def from_columns(
        cls,
        worker: ArrayLike,
        category: Sequence[str],
        score: ArrayLike,
        time_us: ArrayLike,
        weight: ArrayLike | None = None,
        rater: ArrayLike | None = None,
    ) -> FeedbackTable:
        """Build a table from columns in order of arrival, with each category spelt out."""
        rows = len(category)
        codes = {path: code for code, path in enumerate(dict.fromkeys(category))}
        return cls(
            worker=np.asarray(worker, np.int64),
            category=np.fromiter(map(codes.__getitem__, category), np.int64, rows),
            score=np.asarray(score, np.float64),
            time_us=np.asarray(time_us, np.int64),
            weight=np.ones(rows) if weight is None else np.asarray(weight, np.float64),
            rater=np.full(rows, NO_RATER) if rater is None else np.asarray(rater, np.int64),
            categories=tuple(codes),
        ).ordered()

    def __len__(self) -> int:
        return len(self.worker)

    def ordered(self) -> FeedbackTable:
        """Put rows that are in order of arrival into table order."""
        return self.take(np.lexsort((self.time_us, self.worker)))

    def take(self, rows: Mask | Ints | slice) -> FeedbackTable:
        """Select rows. The category codes keep their meaning."""
        return FeedbackTable(
            self.worker[rows],
            self.category[rows],
            self.score[rows],
            self.time_us[rows],
            self.weight[rows],
            self.rater[rows],
            self.categories,
        )

    def chunks(self) -> Iterator[FeedbackTable]:
        """Split the rows between workers. An empty table gives one empty chunk."""
        if len(self) <= CHUNK_ROWS:
            yield self
            return
        cuts = self.bounds[self.bounds.searchsorted(np.arange(0, len(self), CHUNK_ROWS))]
        for start, stop in pairwise(np.union1d(cuts, [len(self)])):
            yield self.take(slice(start, stop))

    def sample(self, rows: int) -> FeedbackTable:
        """Keep whole workers, in a seeded random order, until there are so many rows."""
        if len(self) <= rows:
            return self
        sizes = np.diff(self.bounds)
        order = np.random.default_rng(0).permutation(len(sizes))
        is_kept = np.empty(len(sizes), np.bool_)
        is_kept[order] = np.cumsum(sizes[order]) - sizes[order] < rows
        return self.take(np.repeat(is_kept, sizes))

    @property
    def cell(self) -> Ints:
        """For each row, one key for its worker and category."""
        return self.worker * len(self.categories) + self.category

    @cached_property
    def bounds(self) -> Ints:
        """The i-th worker's rows are `bounds[i]:bounds[i + 1]`."""
        is_bound = np.ones(len(self) + 1, np.bool_)
        is_bound[1:-1] = self.worker[1:] != self.worker[:-1]
        return is_bound.nonzero()[0]

    @cached_property
    def position(self) -> Ints:
        """For each row, how many earlier rows its worker has."""
        return np.arange(len(self)) - np.repeat(self.bounds[:-1], np.diff(self.bounds))

    def earlier_sum(self, values: Floats) -> Floats:
        """For each row, the sum of `values` over its worker's earlier rows."""
        before = np.cumsum(values) - values
        earlier: Floats = before - before[np.arange(len(self)) - self.position]
        return earlier

    def running_average(self) -> Floats:
        """For each row, the plain average of its worker's earlier scores; NaN if there is none."""
        return self.earlier_sum(self.score) / np.where(self.position > 0, self.position, np.nan)
