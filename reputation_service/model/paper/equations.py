"""Equation 1 for every node of the tree: how it is fitted, and how one is chosen and applied."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csc_array
from scipy.special import expit

from reputation_service.model.arrays import Floats, Ints, Mask, sum_by
from reputation_service.model.paper.panel import Histories, Level, levels
from reputation_service.model.paper.posterior import Posterior
from reputation_service.model.paper.tree import Tree

MIN_ROWS_PER_COEFFICIENT = 5
COLLINEAR = 1e-9
"""Inputs often coincide (a sibling that nobody has tried, an only child): those share a weight."""
NO_EQUATION = 0


@dataclass(frozen=True)
class Equations:
    """A row of coefficients for each node: α for each sibling, padded with zeros, and then β."""

    posterior: Posterior
    tree: Tree
    coefficients: Floats
    rows: Ints
    """How many rows each node's equation was fitted on, or 0 if it had too few and has none."""

    def apply(self, histories: Histories) -> tuple[Floats, Ints]:
        """Return each row's quality and the node whose equation gave it, or `NO_EQUATION`.

        As in Figure 3, a question goes down a level while it stays in the group that holds most
        of the worker's tasks. The deepest equation on the way answers, or else the posterior mean.
        """
        quality = self.posterior.mean(histories.overall)
        chosen = np.full(len(quality), NO_EQUATION)
        has_reached = histories.overall.sum(axis=0) >= self.posterior.settings.min_history
        for level in levels(histories, self.tree, self.posterior):
            answers = has_reached[level.rows] & (self.rows[level.node] > 0)
            rows, node = level.rows[answers], level.node[answers]
            quality[rows] = expit((self.coefficients[node] * level.inputs[answers]).sum(axis=1))
            chosen[rows] = node
            has_reached[level.rows] &= level.is_majority
        return quality, chosen


class Regression:
    """Least squares with no intercept, for every node, on the tasks after a worker's first η.

    With random sampling, every combination of the inputs' draws is a row of the regression. Its
    normal equations then need only each input's mean and variance over its draws.
    """

    def __init__(self, tree: Tree, posterior: Posterior) -> None:
        self._tree, self._posterior = tree, posterior
        nodes, inputs = len(tree.names), tree.width + 1
        self._gram = np.zeros((nodes, inputs, inputs))
        self._moment = np.zeros((nodes, inputs))
        self._variance = np.zeros((nodes, inputs))
        self._rows = np.zeros(nodes, np.int64)

    def add(self, batches: Iterable[Histories]) -> None:
        """Take in more workers."""
        for histories in batches:
            is_used = histories.overall.sum(axis=0) >= self._posterior.settings.min_history
            for level in levels(histories, self._tree, self._posterior):
                self._add_rows(level, is_used[level.rows])

    def _add_rows(self, level: Level, is_used: Mask) -> None:
        nodes, place, rows = np.unique(level.node[is_used], return_inverse=True, return_counts=True)
        inputs = level.inputs[is_used]
        size = inputs.shape[1]
        lines = place[:, None] * size + np.arange(size)

        # Each row becomes a column, with its inputs in its node's block of lines.
        starts, shape = np.arange(len(inputs) + 1) * size, (len(nodes) * size, len(inputs))
        blocks = csc_array((inputs.ravel(), lines.ravel(), starts), shape=shape)
        variance = sum_by(lines.ravel(), level.variances[is_used].ravel())
        self._gram[nodes] += np.asarray(blocks @ inputs).reshape(-1, size, size)
        self._moment[nodes] += np.asarray(blocks @ level.outcome[is_used]).reshape(-1, size)
        self._variance[nodes] += variance.reshape(-1, size)
        self._rows[nodes] += rows

    def solve(self) -> Equations:
        """Fit the equations to the workers taken in so far."""
        tree = self._tree
        coefficients, rows = np.zeros_like(self._moment), np.zeros_like(self._rows)
        for node in np.flatnonzero(self._rows):
            inputs = [*range(len(tree.children[tree.parent[node]])), tree.width]
            if self._rows[node] >= MIN_ROWS_PER_COEFFICIENT * len(inputs):
                gram = (self._gram[node] + np.diag(self._variance[node]))[np.ix_(inputs, inputs)]
                moment = self._moment[node, inputs]
                coefficients[node, inputs] = np.linalg.lstsq(gram, moment, rcond=COLLINEAR)[0]
                rows[node] = self._rows[node]
        return Equations(self._posterior, tree, coefficients, rows)
