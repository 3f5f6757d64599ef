"""How workers move between categories, and the clusters that their moves form (section 6.2)."""

from __future__ import annotations

import numpy as np
from scipy.sparse import csr_array

from reputation_service.model.arrays import Floats, Ints, sum_by
from reputation_service.model.table import FeedbackTable

MAX_MERGED = 2000
"""Merging needs a dense matrix, so quieter categories join their clusters afterwards."""
FAINT_MOVES = 1e-6
"""Supposed between any two categories, so that the unconnected merge smallest first."""


def transition_counts(table: FeedbackTable) -> csr_array:
    """Count, at `[i, j]`, the tasks in category j that came next after a task in category i."""
    later = np.flatnonzero(table.position > 0)
    moves = table.category[later - 1], table.category[later]
    return csr_array((np.ones(len(later)), moves), shape=(len(table.categories),) * 2)


def transition_matrix(table: FeedbackTable) -> csr_array:
    """Return the chance of each next category, as in Figure 7. A row with no moves is zero."""
    counts = transition_counts(table)
    return csr_array(counts.multiply(1 / np.maximum(counts.sum(axis=1), 1)[:, None]))


def switches(counts: csr_array) -> csr_array:
    """Return the moves between different categories, in either direction."""
    both = (counts + counts.T).tocoo()
    return csr_array((both.data * (both.row != both.col), both.coords), shape=both.shape)


def cluster(moves: csr_array, fewest: int, most: int) -> Ints:
    """Label categories from zero, given their `switches`, with between so many clusters."""
    order = np.argsort(-moves.sum(axis=1), kind="stable")
    busy, quiet = order[:MAX_MERGED], order[MAX_MERGED:]
    label = np.empty(len(order), np.int64)
    label[busy] = _merge(moves[busy][:, busy].toarray(), fewest, most)
    members = np.eye(label[busy].max() + 1)[label[busy]]
    pull = moves[quiet][:, busy] @ members
    in_turn = np.arange(len(quiet)) % members.shape[1]
    label[quiet] = np.where(pull.any(axis=1), pull.argmax(axis=1), in_turn)
    return label


def modularity(moves: csr_array, label: Ints) -> float:
    """Return the share of switches that stay in a cluster, less the share expected by chance."""
    edges, total = moves.tocoo(), max(moves.sum(), 1)
    staying = edges.data[label[edges.row] == label[edges.col]].sum() / total
    shares = sum_by(label, moves.sum(axis=1)) / total
    return float(staying - shares @ shares)


def _merge(moves: Floats, fewest: int, most: int) -> Ints:
    """Keep joining the two clusters with the most moves between them for their sizes.

    Once there are few enough, stop at a pair that has no more moves than chance would give it.
    """
    moves = moves + FAINT_MOVES
    size, total = moves.sum(axis=1) + 1, moves.sum()
    lift = moves * total / np.outer(size, size)
    np.fill_diagonal(lift, -1)
    nearest, label = lift.argmax(axis=1), np.arange(len(moves))
    everyone = np.arange(len(moves))
    for clusters in range(len(moves), fewest, -1):
        kept = lift[everyone, nearest].argmax()
        gone = nearest[kept]
        if clusters <= most and lift[kept, gone] <= 1:
            break
        label[label == gone] = kept
        size[kept] += size[gone]
        moves[kept] = moves[:, kept] = moves[kept] + moves[gone]
        is_other = (label == everyone) & (everyone != kept)
        lift[kept] = lift[:, kept] = np.where(is_other, moves[kept] * total / size / size[kept], -1)
        lift[gone] = lift[:, gone] = -1
        # A merged lift lies between its parts, so no other cluster's nearest can change.
        stale = (label == everyone) & ((nearest == kept) | (nearest == gone))
        nearest[stale] = lift[stale].argmax(axis=1)
    return np.unique(label, return_inverse=True)[1]
