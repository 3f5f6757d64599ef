"""The tree of categories, and the shrinkage of a value from category to parent to root."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reputation_service.model.arrays import TINY, Floats, Ints, sum_by

ROOT = ""

_LEAST_PRECISION = 1e-9


@dataclass(frozen=True)
class Hierarchy:
    """Nodes are numbered with the root first and every parent before its children."""

    names: Sequence[str]
    parent: Ints
    """Each node's parent: a shorter path, a cluster or the root."""

    @classmethod
    def of(cls, paths: Iterable[str], clusters: Mapping[str, str]) -> Hierarchy:
        """Arrange paths under their prefixes, and flat categories under their clusters."""
        parents = {ROOT: ROOT}
        for path in paths:
            lineage = []
            while path not in parents:
                parent = clusters.get(path) or path.rpartition("/")[0]
                lineage.append((path, parent))
                path = parent
            parents.update(reversed(lineage))
        nodes = {name: node for node, name in enumerate(parents)}
        return cls(list(parents), np.array([nodes[name] for name in parents.values()]))

    def __len__(self) -> int:
        return len(self.names)

    @cached_property
    def nodes(self) -> dict[str, int]:
        """Each node's number, by name."""
        return {name: node for node, name in enumerate(self.names)}

    @cached_property
    def parents(self) -> dict[str, str]:
        """Each node's parent, by name."""
        return {name: self.names[node] for name, node in zip(self.names, self.parent, strict=True)}

    @cached_property
    def with_children(self) -> frozenset[str]:
        """The names of the nodes that are some node's parent."""
        return frozenset(self.parents.values())

    def locate(self, path: str) -> tuple[int, str]:
        """Return a path's node (or else its nearest known ancestor's) and its group's name.

        A group is the categories under one parent, and a top-level category heads its own. An
        unseen category joins the children of its nearest known ancestor, or else its siblings.
        """
        known = path
        while known not in self.nodes:
            known = known.rpartition("/")[0]
        if known == ROOT:
            return 0, path.rpartition("/")[0] or path
        if known != path and known in self.with_children:
            return self.nodes[known], known
        return self.nodes[known], self.parents[known] or known

    def nodes_of(self, paths: Sequence[str]) -> Ints:
        """Return each path's node, or else its nearest known ancestor's."""
        return self.locate_all(paths)[0]

    def locate_all(self, paths: Sequence[str]) -> tuple[Ints, list[str]]:
        """Return the node and the group of each path."""
        known = self._located
        located = [known.get(path) or self.locate(path) for path in paths]
        return np.array([node for node, _ in located], np.int64), [group for _, group in located]

    def shrink(
        self, precision: Floats, information: Floats, prior_mean: float, prior_precision: float
    ) -> Floats:
        """Return the posterior mean at each node, where a child varies around its parent.

        A node's own data say `information / precision`, and the prior is the root's. How far
        children vary is estimated for each depth, so a level that explains nothing is pooled away.
        """
        precision, information = precision.copy(), information.copy()
        spreads = []
        for children, parent in reversed(self._levels):
            spread = _variance_between(precision[children], information[children], parent)
            passed_up = 1 / (1 + spread * precision[children])
            precision += sum_by(parent, passed_up * precision[children], len(self))
            information += sum_by(parent, passed_up * information[children], len(self))
            spreads.append(spread)
        value = np.empty(len(self))
        value[0] = (information[0] + prior_mean * prior_precision) / (
            precision[0] + prior_precision
        )
        for (children, parent), spread in zip(self._levels, reversed(spreads), strict=True):
            value[children] = (value[parent] + spread * information[children]) / (
                1 + spread * precision[children]
            )
        return value

    def busy_ancestors(self, rows: Ints, limit: int, min_rows: int) -> Ints:
        """Number the busiest nodes, and give each other node its nearest such ancestor's number."""
        rows = rows.copy()
        for children, parent in reversed(self._levels):
            np.add.at(rows, parent, rows[children])
        busiest = np.argsort(-rows, kind="stable")[:limit]
        number = np.zeros(len(self), np.int64)
        number[busiest] = np.arange(len(busiest)) * (rows[busiest] >= min_rows)
        for children, parent in self._levels:
            number[children] = np.where(number[children], number[children], number[parent])
        return number

    @cached_property
    def _located(self) -> dict[str, tuple[int, str]]:
        return {name: self.locate(name) for name in self.names}

    @cached_property
    def _levels(self) -> list[tuple[Ints, Ints]]:
        """For each depth from the top, its nodes and their parents."""
        depth = np.zeros(len(self), np.int64)
        for node in range(1, len(self)):
            depth[node] = depth[self.parent[node]] + 1
        levels = [np.flatnonzero(depth == level) for level in range(1, depth.max() + 1)]
        return [(children, self.parent[children]) for children in levels]


def _variance_between(precision: Floats, information: Floats, parent: Ints) -> float:
    """Estimate how siblings vary beyond their noise (DerSimonian and Laird's moment estimator)."""
    family_precision = sum_by(parent, precision)
    freedom = np.count_nonzero(precision) - np.count_nonzero(family_precision)
    if freedom == 0:
        return 0.0
    family_precision = family_precision[parent] + TINY
    family_mean = sum_by(parent, information)[parent] / family_precision
    scatter = np.sum((information - precision * family_mean) ** 2 / (precision + TINY))
    scale = np.sum(precision * (1 - precision / family_precision))
    # Siblings with next to no data say nothing of how they vary.
    return float(max(scatter - freedom, 0) / scale) if scale > _LEAST_PRECISION else 0.0
