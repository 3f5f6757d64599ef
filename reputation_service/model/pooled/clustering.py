"""Groups for flat categories: those that the same workers are good at, or else move between."""

from __future__ import annotations

import numpy as np
from scipy.sparse import csr_array

from reputation_service.model.arrays import Floats, Ints, Mask, sum_by
from reputation_service.model.pooled.moments import Pairs
from reputation_service.model.validation import FOLDS

MIN_Z_SCORE = 2.5
MIN_MODULARITY = 0.1
MIN_MOVES = 50
MAX_SWEEPS = 5
TESTING_FOLDS = 2
MAP_STEPS = 20


def find_clusters(pairs: Pairs, is_flat: Mask) -> Ints:
    """Label each category with its cluster. Only what holds for held-out workers is kept."""
    pairs = pairs.where(is_flat[pairs.one] & is_flat[pairs.other])
    is_testing = np.arange(FOLDS) < TESTING_FOLDS
    training, testing = pairs.in_folds(~is_testing), pairs.in_folds(is_testing)
    if min(training.count.sum(), testing.count.sum()) < MIN_MOVES:
        return np.arange(pairs.categories)
    by_skill, by_movement = _by_skill(training), _by_movement(training)
    skill_z, movement_z = _skill_z_score(testing, by_skill), _skill_z_score(testing, by_movement)
    everyone = pairs.in_folds(np.ones(FOLDS, np.bool_))
    if skill_z > max(movement_z, MIN_Z_SCORE):
        return _by_skill(everyone)
    modularity = _modularity(testing, by_movement) - 1 / np.sqrt(testing.count.sum())
    if movement_z > MIN_Z_SCORE or modularity > MIN_MODULARITY:
        return _by_movement(everyone)
    return np.arange(pairs.categories)


def map_places(pairs: Pairs, axes: int) -> Floats:
    """Place categories so that those which share workers lie together: a spectral embedding."""
    moves = pairs.matrix(pairs.count)
    degree = moves.row_sums()
    scale = 1 / np.sqrt(degree + MIN_MOVES)[:, None]
    basis = np.random.default_rng(0).normal(size=(pairs.categories, axes + 1))
    for _ in range(MAP_STEPS):
        basis = np.linalg.qr(basis / 4 + scale * (moves @ (scale * basis))).Q
    # The leading axis only says how busy a category is.
    places = np.zeros((axes, pairs.categories))
    places[: basis.shape[1] - 1] = (scale * basis).T[1:] * np.sqrt(degree.sum())
    return places


def _by_movement(pairs: Pairs) -> Ints:
    """Join categories that share more workers than their sizes would suggest."""
    moves = pairs.matrix(pairs.count)
    degree = moves.row_sums()
    return _louvain(moves.whole(), degree / np.sqrt(degree.sum()))


def _by_skill(pairs: Pairs) -> Ints:
    """Join categories whose scores covary more than is usual in the market."""

    def above(threshold: float) -> Ints:
        excess = pairs.product - threshold * pairs.precision
        return _louvain(pairs.matrix(excess).whole(), np.zeros(pairs.categories))

    # The average lies close to the level between blocks when blocks are many: move it to halfway.
    first = above(pairs.product.sum() / pairs.precision.sum())
    inside, outside, _ = _covariances(pairs, first)
    return above((inside + outside) / 2)


def _covariances(pairs: Pairs, label: Ints) -> tuple[float, float, float]:
    """Return the mean covariance inside clusters and outside, and the error of their difference."""
    is_outside = (label[pairs.one] != label[pairs.other]).astype(np.int64)
    precision = sum_by(is_outside, pairs.precision, 2) + 1e-9
    inside, outside = sum_by(is_outside, pairs.product, 2) / precision
    return inside, outside, np.sqrt(np.sum(1 / precision))


def _skill_z_score(pairs: Pairs, label: Ints) -> float:
    inside, outside, error = _covariances(pairs, label)
    return (inside - outside) / error


def _modularity(pairs: Pairs, label: Ints) -> float:
    """Return the share of moves that stay in a cluster, less the share expected by chance."""
    moves = pairs.count.sum()
    staying = pairs.count[label[pairs.one] == label[pairs.other]].sum() / moves
    shares = sum_by(label, pairs.matrix(pairs.count).row_sums()) / (2 * moves)
    return float(staying - shares @ shares)


def _louvain(affinity: csr_array, size: Floats) -> Ints:
    """Maximise the sum, within clusters, of affinity less the product of sizes (Blondel et al.)."""
    label = np.unique(_move_nodes(affinity, size), return_inverse=True)[1]
    if label.max() + 1 == len(label):
        return label
    members = csr_array((np.ones(len(label)), (np.arange(len(label)), label)))
    return _louvain(csr_array(members.T @ affinity @ members), sum_by(label, size))[label]


def _move_nodes(affinity: csr_array, size: Floats) -> Ints:
    """Move each node in turn to the cluster where it gains most, until none moves."""
    label, cluster_size = np.arange(len(size)), size.copy()
    for _ in range(MAX_SWEEPS):
        before = label.copy()
        for node in np.flatnonzero(np.diff(affinity.indptr)):
            edges = slice(affinity.indptr[node], affinity.indptr[node + 1])
            others = affinity.indices[edges]
            choices = np.append(label[node], label[others])
            pull = np.append(0, affinity.data[edges] * (others != node))
            cluster_size[label[node]] -= size[node]
            gain = sum_by(choices, pull)[choices] - size[node] * cluster_size[choices]
            label[node] = choices[gain.argmax()]
            cluster_size[label[node]] += size[node]
        if np.array_equal(label, before):
            break
    return label
