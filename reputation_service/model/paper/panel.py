"""The panel data of Equation 1: each worker's qualities before each task, level by level.

Fitting, backtesting and serving all read histories through this, so they cannot disagree.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reputation_service.model.arrays import Floats, Ints, Mask
from reputation_service.model.paper.posterior import Posterior
from reputation_service.model.paper.tree import Tree
from reputation_service.model.sequences import Sequences
from reputation_service.model.table import FeedbackTable


@dataclass(frozen=True)
class Histories:
    """Rows in order within each worker. A row is one score, or many in a category, or none."""

    worker: Ints
    category: Ints
    node: Ints
    counts: Floats
    """A line for each class of score."""

    @classmethod
    def of(cls, table: FeedbackTable, node_of_code: Ints, posterior: Posterior) -> Histories:
        node = node_of_code[table.category]
        return cls(table.worker, table.category, node, posterior.count(table.score))

    @cached_property
    def overall(self) -> Floats:
        """The counts before each row, over all its worker's categories."""
        return self.earlier(np.zeros_like(self.worker))

    def earlier(self, key: Ints) -> Floats:
        """Return the counts before each row, over its worker's rows that have the same key."""
        sequences = Sequences(self.worker * (key.max(initial=0) + 1) + key)
        return sequences.sums_before(np.ones_like(self.counts), self.counts)


@dataclass(frozen=True)
class Level:
    """The rows of a `Histories` that reach one depth of the tree, as Equation 1 sees them."""

    rows: Ints
    node: Ints
    """The row's category j, or the group that stands for it at this depth."""
    inputs: Floats
    """logit q_ik(t) for each sibling k, padded to the tree's width; last, logit q_i(t)."""
    variances: Floats
    """Of the inputs, over their random draws."""
    outcome: Floats
    """logit q_ij(t + 1)."""
    is_majority: Mask
    """No sibling of the row's node holds more of the worker's past tasks, and it holds some."""


def levels(histories: Histories, tree: Tree, posterior: Posterior) -> Iterator[Level]:
    """Yield the panel for each depth, from the top."""
    overall = posterior.logits(histories.overall)
    for ancestor in tree.lineage[:, histories.node]:
        rows = np.flatnonzero(ancestor)
        if not len(rows):
            return
        sequence = histories.worker[rows] * len(tree.names) + tree.parent[ancestor[rows]]
        order = sequence.argsort(kind="stable")
        rows, node = rows[order], ancestor[rows[order]]
        latest = _latest_rows(sequence[order], tree.branch[node], tree.width)
        # Row -1, for a sibling that the worker has not tried, is a last column with no scores.
        after = np.zeros((len(histories.counts), len(rows) + 1))
        after[:, :-1] = (histories.earlier(ancestor) + histories.counts)[:, rows]
        mean, variance = posterior.logits(after)
        tasks = after.sum(axis=0)[latest]
        own_tasks = tasks[np.arange(len(rows)), tree.branch[node]]
        yield Level(
            rows=rows,
            node=node,
            inputs=np.column_stack((mean[latest], overall[0][rows])),
            variances=np.column_stack((variance[latest], overall[1][rows])),
            outcome=mean[:-1],
            is_majority=own_tasks >= tasks.max(axis=1).clip(min=1),
        )


def _latest_rows(sequence: Ints, branch: Ints, width: int) -> Ints:
    """For each row and each branch, find its sequence's last earlier row there, or else -1."""
    latest = np.full((len(sequence), width), -1)
    latest[np.arange(1, len(sequence)), branch[:-1]] = np.arange(len(sequence) - 1)
    np.maximum.accumulate(latest, out=latest)
    latest[latest < sequence.searchsorted(sequence)[:, None]] = -1
    return latest
