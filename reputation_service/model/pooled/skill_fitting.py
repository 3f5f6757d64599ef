"""Fit the hierarchy and the skill model.

The skill model is fitted once on all workers and once without each fold of them, so that the logit
can train on features that have not seen their own answers.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reputation_service.model.arrays import Floats, Ints, sum_by
from reputation_service.model.hierarchy import Hierarchy
from reputation_service.model.pooled.clustering import find_clusters, map_places
from reputation_service.model.pooled.history import MAP_AXES
from reputation_service.model.pooled.loadings import LoadingFitter, Shared
from reputation_service.model.pooled.moments import Cells, Pairs
from reputation_service.model.pooled.skills import (
    PRIOR_MEAN,
    PRIOR_OWN_SHARE,
    PRIOR_VARIANCE,
    Skills,
)
from reputation_service.model.validation import FOLDS, fold_of

MIN_OWN_SHARE = 0.1
"""Of the variance of skill, so that a record in a category always counts for more there."""


@dataclass(frozen=True)
class SkillFit:
    """What a market's feedback says about its categories."""

    hierarchy: Hierarchy
    places: Floats
    skills: Skills
    without_fold: list[Skills]


def fit_skills(cells: Cells, paths: Sequence[str]) -> SkillFit:
    """Cluster the flat categories, then fit what categories share, then what each has alone."""
    tree = Hierarchy.of(paths, {})
    cell_node = tree.nodes_of(paths)[cells.category]
    residual = cells.mean - _means(cells, cells.precision, cell_node, tree)[cell_node]
    pairs = Pairs.of(cells, residual, len(paths))
    tree = Hierarchy.of(paths, _name_clusters(pairs, tree, paths, np.bincount(cells.category)))
    node = tree.nodes_of(paths)

    # The last set leaves out no fold.
    fold_sets = [np.arange(FOLDS) != fold for fold in range(FOLDS + 1)]
    shared = LoadingFitter(cells, pairs, tree, paths).fit(fold_sets)
    fold, precision, cell_node = fold_of(cells.worker), cells.precision, node[cells.category]
    *without_fold, overall = (
        _complete(each, cells, precision * folds[fold], cell_node, tree)
        for folds, each in zip(fold_sets, shared, strict=True)
    )
    places = np.zeros((MAP_AXES, len(tree)))
    places[:, node] = map_places(pairs.in_folds(fold_sets[-1]), MAP_AXES)
    return SkillFit(tree, places, overall, without_fold)


def _name_clusters(
    pairs: Pairs, tree: Hierarchy, paths: Sequence[str], workers: Ints
) -> dict[str, str]:
    """Name each cluster after its busiest member. Paths are lower case, so none can clash."""
    is_flat = np.array(["/" not in path and path not in tree.with_children for path in paths])
    label = find_clusters(pairs, is_flat)
    size = np.bincount(label)
    busiest = {label[code]: paths[code] for code in np.argsort(workers, kind="stable")}
    return {
        path: f"Like {busiest[cluster]}"
        for path, cluster in zip(paths, label, strict=True)
        if size[cluster] > 1
    }


def _means(cells: Cells, precision: Floats, node: Ints, tree: Hierarchy) -> Floats:
    """Return each node's mean score for a typical worker, however busy a few workers are."""
    totals = sum_by(node, precision, len(tree)), sum_by(node, precision * cells.mean, len(tree))
    return tree.shrink(*totals, PRIOR_MEAN, 1 / PRIOR_VARIANCE)


def _complete(
    shared: Shared, cells: Cells, precision: Floats, node: Ints, tree: Hierarchy
) -> Skills:
    """Give each category its mean and, as its own part, the variance that it shares with none."""
    mean = _means(cells, precision, node, tree)
    explained = (shared.loadings**2).sum(axis=0) + shared.group_variance
    left = (cells.mean - mean[node]) ** 2 - cells.noise_variance / cells.evidence - explained[node]
    weight = precision**2 / 2
    totals = sum_by(node, weight, len(tree)), sum_by(node, weight * left, len(tree))
    own = tree.shrink(*totals, PRIOR_OWN_SHARE * cells.skill_variance, cells.prior_precision)
    own = np.maximum(own, MIN_OWN_SHARE * cells.skill_variance)
    by_category = np.vstack((mean, own, shared.loadings))
    return Skills(by_category, shared.group_variance, cells.noise_variance, cells.score_variance)
