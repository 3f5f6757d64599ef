"""The sums that the skill model is fitted to: by worker and category, and by pair of categories."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array

from reputation_service.model.arrays import Floats, Ints, Mask, sum_by
from reputation_service.model.pooled import skills
from reputation_service.model.pooled.recurrence import Sequences
from reputation_service.model.table import FeedbackTable
from reputation_service.model.validation import FOLDS, fold_of

PRIOR_ROWS = 4
MIN_SKILL_SHARE = 0.02
PAIRS_PER_CELL = 12
"""Bounds the work, and the say, of a worker with hundreds of categories."""


@dataclass(frozen=True)
class Cells:
    """One entry for each worker and category, in the order that the worker took them up."""

    worker: Ints
    category: Ints
    evidence: Floats
    mean: Floats
    score_variance: float
    noise_variance: float
    skill_variance: float

    @classmethod
    def of(cls, table: FeedbackTable, score: Floats, evidence: Floats) -> Cells:
        """Sum the rows, and split the variance of scores into noise and skill."""
        sequences = Sequences(table.worker * len(table.categories) + table.category)
        cell, first = sequences.numbers(), sequences.first
        total = sum_by(cell, evidence)
        mean = sum_by(cell, evidence * score) / total
        variance = _with_prior(len(score) * score.var(), len(score), skills.PRIOR_VARIANCE, 1)
        noise = _with_prior(
            np.sum(evidence * (score - mean[cell]) ** 2),
            len(score) - len(first),
            skills.PRIOR_NOISE_SHARE * variance,
        )
        precision = 1 / (variance + noise / total) ** 2
        excess = (mean - score.mean()) ** 2 - noise / total
        skill = _with_prior(
            len(first) * np.average(excess, weights=precision),
            len(first),
            (1 - skills.PRIOR_NOISE_SHARE) * variance,
        )
        order = first.argsort()
        return cls(
            table.worker[first[order]],
            table.category[first[order]],
            total[order],
            mean[order],
            variance,
            noise,
            max(skill, MIN_SKILL_SHARE * variance),
        )

    @property
    def precision(self) -> Floats:
        """The precision of each cell's mean as a reading of its category's mean."""
        return 1 / (self.skill_variance + self.noise_variance / self.evidence)


@dataclass(frozen=True)
class Pairs:
    """For pairs of categories, how the residuals of workers who took both vary together.

    The covariance is `product / precision`. Sums have a line per fold until `in_folds` adds them.
    """

    categories: int
    one: Ints
    other: Ints
    count: Floats
    precision: Floats
    product: Floats

    @classmethod
    def of(cls, cells: Cells, residual: Floats, categories: int) -> Pairs:
        """Pair each cell with the next few of its worker's."""
        lags = range(1, PAIRS_PER_CELL + 1)
        starts = [np.flatnonzero(cells.worker[:-lag] == cells.worker[lag:]) for lag in lags]
        left = np.concatenate(starts)
        right = left + np.repeat(lags, [len(each) for each in starts])
        a, b = cells.category[left], cells.category[right]
        keys, pair = np.unique(
            np.minimum(a, b) * categories + np.maximum(a, b), return_inverse=True
        )
        slot = fold_of(cells.worker)[left] * len(keys) + pair

        def sums(values: Floats) -> Floats:
            by_slot = sum_by(slot, values[left] * values[right], FOLDS * len(keys))
            return by_slot.reshape(FOLDS, len(keys))

        # Pairs that share a cell share its luck, so the more a worker has, the less each is worth.
        precision = cells.precision
        partners = sum_by(left, precision[right], len(precision))
        partners = partners + sum_by(right, precision[left], len(precision))
        precision = precision / np.sqrt(1 + partners * cells.skill_variance / 2)
        return cls(
            categories,
            keys // categories,
            keys % categories,
            sums(np.ones_like(precision)),
            sums(precision),
            sums(precision * residual),
        )

    def where(self, keep: Mask) -> Pairs:
        """Select pairs."""
        sums = (self.count[..., keep], self.precision[..., keep], self.product[..., keep])
        return Pairs(self.categories, self.one[keep], self.other[keep], *sums)

    def in_folds(self, folds: Mask | slice) -> Pairs:
        """Add up the sums of some folds, and drop the pairs that they lack."""
        count, precision, product = (
            each[folds].sum(axis=0) for each in (self.count, self.precision, self.product)
        )
        return replace(self, count=count, precision=precision, product=product).where(count > 0)

    def sum_at_ends(self, values: Floats) -> Floats:
        """For each category, sum a value over the pairs that it is in."""
        return sum_by(self.one, values, self.categories) + sum_by(
            self.other, values, self.categories
        )

    def matrix(self, values: Floats) -> csr_array:
        """Return the symmetric matrix with one value per pair."""
        first_pair = self.one.searchsorted(np.arange(self.categories + 1))
        upper = csr_array((values, self.other, first_pair), shape=(self.categories,) * 2)
        return csr_array(upper + upper.T)


def _with_prior(total: float, count: float, prior: float, prior_count: float = PRIOR_ROWS) -> float:
    return float((total + prior * prior_count) / (count + prior_count))
