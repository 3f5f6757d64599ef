"""The sums that the skill model is fitted to: by worker and category, and by pair of categories."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from reputation_service.model.arrays import Floats, Ints, Mask, sum_by
from reputation_service.model.pooled import skills
from reputation_service.model.sequences import Sequences
from reputation_service.model.table import FeedbackTable
from reputation_service.model.validation import FOLDS, fold_of

PRIOR_ROWS = 4
PRIOR_CELLS = 8
MIN_SKILL_SHARE = 0.02
MIN_VARIANCE = 2e-5
"""Keeps some doubt in a market where every score is the same."""
PAIRS_PER_CELL = 12
"""Bounds the work, and the say, of a worker with hundreds of categories."""
ENOUGH_PAIRS = 1_500_000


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
        sequences = Sequences(table.cell)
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
            max(variance, MIN_VARIANCE),
            max(noise, MIN_VARIANCE / 20),
            max(skill, MIN_SKILL_SHARE * variance, MIN_VARIANCE),
        )

    @property
    def precision(self) -> Floats:
        """The precision of each cell's mean as a reading of its category's mean."""
        return 1 / (self.skill_variance + self.noise_variance / self.evidence)

    @property
    def prior_precision(self) -> float:
        """The weight of a prior on a variance: as much as a few single scores would measure."""
        return PRIOR_CELLS / self.score_variance**2


@dataclass(frozen=True)
class Pairs:
    """For pairs of categories, how the residuals of workers who took both vary together.

    The covariance is `product / precision`. Sums have a line per fold until `in_folds` adds them.
    """

    categories: int
    one: Ints
    other: Ints
    """Greater than `one`. Pairs are sorted by `one` and then by `other`."""
    count: Floats
    precision: Floats
    product: Floats

    @classmethod
    def of(cls, cells: Cells, residual: Floats, categories: int) -> Pairs:
        """Pair each cell with the next few of its worker's."""
        left, right = _neighbouring_cells(cells.worker)
        ends = cells.category[left], cells.category[right]
        keys, slot = np.unique(
            np.minimum(*ends) * categories + np.maximum(*ends), return_inverse=True
        )
        slot += fold_of(cells.worker)[left] * len(keys)

        def sums(values: Floats) -> Floats:
            by_slot = sum_by(slot, values[left] * values[right], FOLDS * len(keys))
            return by_slot.reshape(FOLDS, len(keys))

        # Pairs that share a cell share its luck, so the more a worker has, the less each is worth.
        precision, size = cells.precision, len(residual)
        partners = sum_by(left, precision[right], size) + sum_by(right, precision[left], size)
        precision /= np.sqrt(1 + partners * cells.skill_variance / 2)
        one, other = np.divmod(keys, categories)
        return cls(
            categories, one, other, *map(sums, (np.ones(size), precision, precision * residual))
        )

    def where(self, keep: Mask) -> Pairs:
        """Select pairs."""
        if keep.all():
            return self
        sums = (each.compress(keep, axis=-1) for each in (self.count, self.precision, self.product))
        return Pairs(self.categories, self.one[keep], self.other[keep], *sums)

    def in_folds(self, folds: Mask) -> Pairs:
        """Add up the sums of some folds."""
        sums = (folds @ each for each in (self.count, self.precision, self.product))
        return Pairs(self.categories, self.one, self.other, *sums)

    def matrix(self, values: Floats) -> Symmetric:
        """Return the matrix of categories with one value per pair."""
        first_pair = self.one.searchsorted(np.arange(self.categories + 1))
        return Symmetric(csr_array((values, self.other, first_pair), shape=(self.categories,) * 2))


class Symmetric:
    """A sparse symmetric matrix with nothing on its diagonal, held as its upper half."""

    def __init__(self, upper: csr_array) -> None:
        self._upper, self._lower = upper, upper.T

    def __matmul__(self, other: Floats) -> Floats:
        return np.asarray(self._upper @ other + self._lower @ other)

    def row_sums(self) -> Floats:
        """Return the sum of each row."""
        return self @ np.ones(self._upper.shape[0])

    def whole(self) -> csr_array:
        """Return both halves, without zeros."""
        return csr_array(self._upper + self._lower)


def _neighbouring_cells(worker: Ints) -> tuple[Ints, Ints]:
    """Pair a worker's cells that are one apart, then two, and so on until there are enough."""
    starts: list[Ints] = []
    while len(starts) < PAIRS_PER_CELL and sum(map(len, starts)) < ENOUGH_PAIRS:
        lag = len(starts) + 1
        starts.append(np.flatnonzero(worker[:-lag] == worker[lag:]))
    right = np.concatenate([start + lag for lag, start in enumerate(starts, 1)])
    return np.concatenate(starts), right


def _with_prior(total: float, count: float, prior: float, prior_count: float = PRIOR_ROWS) -> float:
    return float((total + prior * prior_count) / (count + prior_count))
