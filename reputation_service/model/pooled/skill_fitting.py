"""Fit the hierarchy and the skill model to the covariance of workers' scores between categories.

Everything is fitted once on all workers and once without each fold of them. The logit then trains
on features that have not seen their own answers, and the same fits choose the number of factors.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reputation_service.model.arrays import Floats, Ints, Mask, sum_by
from reputation_service.model.pooled import skills
from reputation_service.model.pooled.clustering import find_clusters, map_places
from reputation_service.model.pooled.hierarchy import Hierarchy
from reputation_service.model.pooled.history import MAP_AXES
from reputation_service.model.pooled.moments import Cells, Pairs
from reputation_service.model.pooled.skills import Skills
from reputation_service.model.validation import FOLDS, fold_of

MAX_FACTORS = 6
MIN_FACTOR_GAIN = 6.0
"""In held-out chi-square: more than noise alone is likely to give."""
SWEEPS = 5
POWER_STEPS = 30
PRIOR_CELLS = 8
MIN_OWN_SHARE = 0.05
"""Of the variance of skill, so that a record in a category always counts for more there."""


@dataclass(frozen=True)
class SkillFit:
    """What a market's feedback says about its categories."""

    hierarchy: Hierarchy
    places: Floats
    skills: Skills
    without_fold: list[Skills]


def fit_skills(cells: Cells, paths: Sequence[str]) -> SkillFit:
    """Cluster the flat categories, then add factors for as long as held-out workers agree."""
    by_path = _Fitter(cells, Hierarchy.of(paths, {}), paths)
    residual = cells.mean - by_path.means(np.ones(FOLDS, np.bool_))[by_path.cell_node]
    pairs = Pairs.of(cells, residual, len(paths))
    clusters = _name_clusters(pairs, by_path.hierarchy, paths, np.bincount(cells.category))
    fitter = _Fitter(cells, Hierarchy.of(paths, clusters), paths)

    *outside, everyone = [np.arange(FOLDS) != fold for fold in range(FOLDS + 1)]
    training = [pairs.in_folds(folds) for folds in outside]
    testing = [pairs.in_folds(~folds) for folds in outside]
    by_fold = [fitter.one_factor(each) for each in training]
    all_pairs = pairs.in_folds(everyone)
    overall = fitter.one_factor(all_pairs)
    while len(overall.loadings) < min(MAX_FACTORS, len(paths) - 1):
        grown = list(map(fitter.add_factor, training, by_fold))
        gain = sum(map(fitter.misfit, testing, by_fold)) - sum(map(fitter.misfit, testing, grown))
        if gain < MIN_FACTOR_GAIN:
            break
        by_fold, overall = grown, fitter.add_factor(all_pairs, overall)
    places = np.zeros((MAP_AXES, len(fitter.hierarchy)))
    places[:, fitter.node] = map_places(all_pairs, MAP_AXES)
    return SkillFit(
        fitter.hierarchy,
        places,
        fitter.complete(everyone, overall),
        list(map(fitter.complete, outside, by_fold)),
    )


def _name_clusters(
    pairs: Pairs, hierarchy: Hierarchy, paths: Sequence[str], workers: Ints
) -> dict[str, str]:
    """Name each cluster after its busiest member. Paths are lower case, so none can clash."""
    with_children = set(hierarchy.parents.values())
    is_flat = np.array(["/" not in path and path not in with_children for path in paths])
    label = find_clusters(pairs, is_flat)
    size = np.bincount(label)
    busiest = {label[code]: paths[code] for code in np.argsort(workers, kind="stable")}
    return {
        path: f"Like {busiest[cluster]}"
        for path, cluster in zip(paths, label, strict=True)
        if size[cluster] > 1
    }


@dataclass(frozen=True)
class _Shared:
    """The parts of skill that carry between categories."""

    loadings: Floats
    group_variance: float


class _Fitter:
    def __init__(self, cells: Cells, hierarchy: Hierarchy, paths: Sequence[str]) -> None:
        self.cells, self.hierarchy = cells, hierarchy
        nodes, groups = zip(*map(hierarchy.locate, paths), strict=True)
        self.node = np.array(nodes)
        self.group = np.unique(groups, return_inverse=True)[1]
        self.cell_node = self.node[cells.category]
        self.cell_fold = fold_of(cells.worker)
        self.cell_precision = cells.precision
        # The precision with which a few typical cells would measure a variance.
        self.prior_precision = PRIOR_CELLS / cells.score_variance**2

    def means(self, folds: Mask) -> Floats:
        """Return each node's mean score for a typical worker."""
        precision = self.cell_precision * folds[self.cell_fold]
        prior_precision = 1 / skills.PRIOR_VARIANCE
        return self._shrink_cells(precision, self.cells.mean, skills.PRIOR_MEAN, prior_precision)

    def one_factor(self, pairs: Pairs) -> _Shared:
        """Fit a general factor, starting from the covariance between groups."""
        apart = pairs.where(~self._are_siblings(pairs))
        general = self._variance(apart.product, apart.precision, skills.PRIOR_GENERAL_SHARE)
        general = max(general, MIN_OWN_SHARE * self.cells.skill_variance)
        return self._refine(pairs, np.full((1, len(self.hierarchy)), np.sqrt(general)))

    def add_factor(self, pairs: Pairs, shared: _Shared) -> _Shared:
        """Add a factor, starting from the leading eigenvector of what is left unexplained."""
        unexplained = pairs.product - pairs.precision * self._covariance(pairs, shared)
        matrix, total = pairs.matrix(unexplained), pairs.sum_at_ends(pairs.precision)
        total += self.prior_precision
        direction = np.random.default_rng(0).normal(size=pairs.categories)
        for _ in range(POWER_STEPS):
            # Averaging with the last step keeps a negative eigenvalue from winning.
            direction += _unit(matrix @ direction / total) * np.linalg.norm(direction)
        direction = _unit(direction)
        shape = direction[pairs.one] * direction[pairs.other]
        size = max(float(unexplained @ shape), 0) / (pairs.precision @ shape**2 + 1e-9)
        start = sum_by(self.node, direction * np.sqrt(size), len(self.hierarchy))
        return self._refine(pairs, np.vstack((shared.loadings, start)))

    def misfit(self, pairs: Pairs, shared: _Shared) -> float:
        """Return the weighted squared error of the covariances, up to a constant."""
        covariance = self._covariance(pairs, shared)
        return float(covariance @ (pairs.precision * covariance - 2 * pairs.product))

    def complete(self, folds: Mask, shared: _Shared) -> Skills:
        """Give each category, as its own part, the variance that it shares with no other."""
        cells, mean = self.cells, self.means(folds)
        variance = (cells.mean - mean[self.cell_node]) ** 2 - cells.noise_variance / cells.evidence
        explained = (shared.loadings**2).sum(axis=0) + shared.group_variance
        own = self._shrink_cells(
            self.cell_precision**2 / 2 * folds[self.cell_fold],
            variance - explained[self.cell_node],
            skills.PRIOR_OWN_SHARE * cells.skill_variance,
            self.prior_precision,
        )
        own = np.maximum(own, MIN_OWN_SHARE * cells.skill_variance)
        by_category = np.vstack((mean, own, shared.loadings))
        return Skills(
            by_category, shared.group_variance, cells.noise_variance, cells.score_variance
        )

    def _refine(self, pairs: Pairs, loadings: Floats) -> _Shared:
        """Improve the group variance and each factor in turn, holding the rest still."""
        siblings = self._are_siblings(pairs)
        one, other = self.node[pairs.one], self.node[pairs.other]
        ends, partners = np.concatenate((one, other)), np.concatenate((other, one))
        both_precisions = np.tile(pairs.precision, 2)
        nodes, skill_variance = len(self.hierarchy), self.cells.skill_variance
        limit = np.sqrt(2 * skill_variance)
        terms = loadings[:, one] * loadings[:, other]
        for _ in range(SWEEPS):
            left = pairs.product - pairs.precision * terms.sum(axis=0)
            group_variance = self._variance(
                left[siblings], pairs.precision[siblings], skills.PRIOR_GROUP_SHARE
            )
            left -= pairs.precision * siblings * group_variance
            for k, factor in enumerate(loadings):
                left += pairs.precision * terms[k]
                partner = factor[partners]
                target = self.hierarchy.shrink(
                    sum_by(ends, both_precisions * partner**2, nodes) / 2,
                    sum_by(ends, np.tile(left, 2) * partner, nodes) / 2,
                    np.sqrt(skills.PRIOR_GENERAL_SHARE * skill_variance) if k == 0 else 0,
                    self.prior_precision * skill_variance,
                )
                # Both ends of a pair move at once, so each goes half of the way.
                factor += (target.clip(-limit, limit) - factor) / 2
                terms[k] = factor[one] * factor[other]
                left -= pairs.precision * terms[k]
        return _Shared(loadings, group_variance)

    def _variance(self, product: Floats, precision: Floats, prior_share: float) -> float:
        prior = self.prior_precision * prior_share * self.cells.skill_variance
        return max(float((product.sum() + prior) / (precision.sum() + self.prior_precision)), 0)

    def _covariance(self, pairs: Pairs, shared: _Shared) -> Floats:
        loadings = shared.loadings[:, self.node]
        by_factors: Floats = (loadings[:, pairs.one] * loadings[:, pairs.other]).sum(axis=0)
        return by_factors + shared.group_variance * self._are_siblings(pairs)

    def _are_siblings(self, pairs: Pairs) -> Mask:
        return np.equal(self.group[pairs.one], self.group[pairs.other])

    def _shrink_cells(
        self, precision: Floats, value: Floats, prior_mean: float, prior_precision: float
    ) -> Floats:
        return self.hierarchy.shrink(
            sum_by(self.cell_node, precision, len(self.hierarchy)),
            sum_by(self.cell_node, precision * value, len(self.hierarchy)),
            prior_mean,
            prior_precision,
        )


def _unit(vector: Floats) -> Floats:
    return vector / (float(np.linalg.norm(vector)) + 1e-300)
