"""Fit the parts of skill that carry between categories to the covariances of pairs of them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reputation_service.model.arrays import TINY, Floats, Mask, sum_by
from reputation_service.model.hierarchy import Hierarchy
from reputation_service.model.pooled.moments import Cells, Pairs
from reputation_service.model.pooled.skills import PRIOR_GENERAL_SHARE, PRIOR_GROUP_SHARE

MAX_FACTORS = 6
MIN_FACTOR_GAIN = 6.0
"""In held-out chi-square: more than noise alone is likely to give."""
DECISIVE_PAIRS = 50_000
"""A fold this large can turn a factor down alone."""
SWEEPS = 5
POWER_STEPS = 30


@dataclass(frozen=True)
class Shared:
    """Two categories covary by their loadings' product, plus `group_variance` if siblings."""

    loadings: Floats
    """One line per factor, and one column per node."""
    group_variance: float


class LoadingFitter:
    """Weighted least squares, with each loading shrunk from category to parent to root."""

    def __init__(self, cells: Cells, pairs: Pairs, tree: Hierarchy, paths: Sequence[str]) -> None:
        self._pairs, self._tree = pairs, tree
        self._node, groups = tree.locate_all(paths)
        group = np.unique(groups, return_inverse=True)[1]
        self._are_siblings = group[pairs.one] == group[pairs.other]
        self._skill_variance, self._prior_precision = cells.skill_variance, cells.prior_precision

    def fit(self, fold_sets: Sequence[Mask]) -> list[Shared]:
        """Fit to each set of folds, adding factors for as long as the folds left out agree."""
        fits = [self._one_factor(self._pairs.in_folds(folds)) for folds in fold_sets]
        for _ in range(min(MAX_FACTORS, self._pairs.categories - 1) - 1):
            grown, gain = [], 0.0
            for folds, fit in zip(fold_sets, fits, strict=True):
                grown.append(self._add_factor(self._pairs.in_folds(folds), fit))
                testing = self._pairs.in_folds(~folds)
                gain += self._misfit(testing, fit) - self._misfit(testing, grown[-1])
                if gain < MIN_FACTOR_GAIN and testing.count.sum() > DECISIVE_PAIRS:
                    break
            if gain < MIN_FACTOR_GAIN:
                break
            fits = grown
        return fits

    def _one_factor(self, pairs: Pairs) -> Shared:
        """Fit a general factor, starting from the covariance between groups."""
        apart = ~self._are_siblings
        product, precision = pairs.product[apart].sum(), pairs.precision[apart].sum()
        general = self._variance(product, precision, PRIOR_GENERAL_SHARE)
        start = np.sqrt(general + 0.01 * self._skill_variance)
        return self._refine(pairs, np.full((1, len(self._tree)), start))

    def _add_factor(self, pairs: Pairs, shared: Shared) -> Shared:
        """Add a factor, starting from the leading eigenvector of what is left unexplained."""
        unexplained = pairs.matrix(pairs.product - pairs.precision * self._covariance(shared))
        precision = pairs.matrix(pairs.precision)
        scale = precision.row_sums() + self._prior_precision
        direction = _unit(np.random.default_rng(0).normal(size=pairs.categories))
        for _ in range(POWER_STEPS):
            # Averaging with the last step keeps a negative eigenvalue from winning.
            direction = _unit(direction + _unit(unexplained @ direction / scale))
        size = np.sum(direction * (unexplained @ direction)) / (
            np.sum(direction**2 * (precision @ direction**2)) + 1e-9
        )
        start = sum_by(self._node, direction * np.sqrt(max(size, 0)), len(self._tree))
        return self._refine(pairs, np.vstack((shared.loadings, start)))

    def _refine(self, pairs: Pairs, loadings: Floats) -> Shared:
        """Improve the group variance and each factor in turn, holding the rest still."""
        product, precision = pairs.matrix(pairs.product), pairs.matrix(pairs.precision)
        in_groups = pairs.where(self._are_siblings)
        group_precision = in_groups.matrix(in_groups.precision)
        node, nodes, limit = self._node, len(self._tree), np.sqrt(2 * self._skill_variance)
        general = np.sqrt(PRIOR_GENERAL_SHARE * self._skill_variance)
        for _ in range(SWEEPS):
            by_category = loadings.T[node]
            by_factors = np.sum(by_category * (group_precision @ by_category)) / 2
            group_variance = self._variance(
                in_groups.product.sum() - by_factors, in_groups.precision.sum(), PRIOR_GROUP_SHARE
            )
            for k, factor in enumerate(loadings):
                by_category, own = loadings.T[node], factor[node]
                overlap = precision @ (by_category * own[:, None])
                by_others = (by_category * overlap).sum(axis=1) - own * overlap[:, k]
                information = product @ own - group_variance * (group_precision @ own) - by_others
                # Each pair is seen from both ends, so each end takes half of its weight and,
                # as both move at once, goes half of the way.
                target = self._tree.shrink(
                    sum_by(node, overlap[:, k], nodes) / 2,
                    sum_by(node, information, nodes) / 2,
                    prior_mean=general if k == 0 else 0,
                    prior_precision=self._prior_precision * self._skill_variance,
                )
                factor += (target.clip(-limit, limit) - factor) / 2
        return Shared(loadings, group_variance)

    def _variance(self, product: float, precision: float, prior_share: float) -> float:
        prior = self._prior_precision * prior_share * self._skill_variance
        return max(float((product + prior) / (precision + self._prior_precision)), 0)

    def _misfit(self, pairs: Pairs, shared: Shared) -> float:
        """Return the weighted squared error of the covariances, up to a constant."""
        covariance = self._covariance(shared)
        return float(covariance @ (pairs.precision * covariance - 2 * pairs.product))

    def _covariance(self, shared: Shared) -> Floats:
        covariance: Floats = shared.group_variance * self._are_siblings * 1.0
        for factor in shared.loadings[:, self._node]:
            covariance += factor[self._pairs.one] * factor[self._pairs.other]
        return covariance


def _unit(vector: Floats) -> Floats:
    return vector / (float(np.linalg.norm(vector)) + TINY)
