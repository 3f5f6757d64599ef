"""The hierarchy of section 3.4. Each node's children form a level, which has a model of its own."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np
from scipy.sparse import csr_array

from reputation_service.model.arrays import Ints
from reputation_service.model.hierarchy import ROOT, Hierarchy
from reputation_service.model.interface import NotEnoughDataError
from reputation_service.model.paper import transitions
from reputation_service.model.paper.settings import FLAT, MAX_BRANCHES, PaperSettings
from reputation_service.model.table import FeedbackTable

MAX_FLAT_CATEGORIES = 200
MIN_MODULARITY = 0.2
MAX_CLUSTER_SHARE = 0.75
"""A wide level is never left nearly whole in one cluster, so that the tree stays shallow."""


@dataclass(frozen=True)
class Tree(Hierarchy):
    """A hierarchy, read level by level."""

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.names]
        for node in range(1, len(self.names)):
            children[self.parent[node]].append(node)
        return children

    @cached_property
    def width(self) -> int:
        """The most children that any node has."""
        return max(map(len, self.children))

    @cached_property
    def branch(self) -> Ints:
        """Each node's place among its siblings."""
        branch = np.zeros(len(self.names), np.int64)
        for siblings in self.children:
            branch[siblings] = np.arange(len(siblings))
        return branch

    @cached_property
    def lineage(self) -> Ints:
        """A line for each depth below the root, with every node's ancestor there, or else 0."""
        chains: list[list[int]] = [[]]
        for node in range(1, len(self.names)):
            chains.append([*chains[self.parent[node]], node])
        depth = max(map(len, chains))
        return np.array([chain + [0] * (depth - len(chain)) for chain in chains]).T


def grow(table: FeedbackTable, settings: PaperSettings) -> Tree:
    """Arrange a table's categories by their paths, and cluster flat ones and wide levels."""
    paths = sorted(table.categories[code] for code in np.unique(table.category))
    if settings.hierarchy == FLAT:
        if len(paths) > MAX_FLAT_CATEGORIES:
            raise NotEnoughDataError(
                f"{len(paths):,} categories are too sparse for a flat hierarchy, which takes "
                f"{MAX_FLAT_CATEGORIES}; set hierarchy to auto"
            )
        return Tree([ROOT, *paths], np.zeros(len(paths) + 1, np.int64))
    grouping = _Grouping(_tree(paths, {}), table)
    grouping.cluster_flat_categories(settings.clusters)
    grouping.narrow_wide_levels()
    return _tree(paths, grouping.parents)


def _tree(paths: Sequence[str], parents: Mapping[str, str]) -> Tree:
    hierarchy = Hierarchy.of(paths, parents)
    return Tree(hierarchy.names, hierarchy.parent)


class _Grouping:
    """Inserts clusters into a tree of paths. Their names have a capital, which no path has."""

    def __init__(self, tree: Tree, table: FeedbackTable) -> None:
        self.parents = {name: parent for name, parent in tree.parents.items() if name != ROOT}
        self._counts = transitions.transition_counts(table)
        self._clusters = 0
        self._codes: dict[str, list[int]] = defaultdict(list)
        for code, lineage in enumerate(tree.lineage.T[tree.nodes_of(table.categories)]):
            for node in lineage[lineage > 0]:
                self._codes[tree.names[node]].append(code)

    def cluster_flat_categories(self, clusters: int) -> None:
        """Make so many clusters or, given zero, those that the moves clearly show."""
        groups = set(self.parents.values())
        flat = [name for name, at in self.parents.items() if at == ROOT and name not in groups]
        if len(flat) <= max(clusters, 2):
            return
        moves = self._moves(flat)
        label = transitions.cluster(moves, clusters or 2, clusters or MAX_BRANCHES)
        if clusters or transitions.modularity(moves, label) > MIN_MODULARITY:
            self._insert(flat, label)

    def narrow_wide_levels(self) -> None:
        """Cluster every level that is too wide, until none is."""
        while wide := [names for names in self._levels() if len(names) > MAX_BRANCHES]:
            for names in wide:
                label = transitions.cluster(self._moves(names), 2, MAX_BRANCHES - 1)
                largest = np.flatnonzero(label == np.bincount(label).argmax())
                if len(largest) > max(MAX_CLUSTER_SHARE * len(names), MAX_BRANCHES):
                    label[largest[len(largest) // 2 :]] = label.max() + 1
                self._insert(names, label)

    def _levels(self) -> list[list[str]]:
        levels = defaultdict(list)
        for name, parent in self.parents.items():
            levels[parent].append(name)
        return list(levels.values())

    def _moves(self, names: Sequence[str]) -> csr_array:
        """Return the switches between these nodes, each with all the categories under it."""
        places, codes = np.array(
            [(place, code) for place, name in enumerate(names) for code in self._codes[name]]
        ).T
        shape = len(names), self._counts.shape[0]
        members = csr_array((np.ones(len(codes)), (places, codes)), shape=shape)
        return transitions.switches(members @ self._counts @ members.T)

    def _insert(self, names: Sequence[str], label: Ints) -> None:
        for number in np.flatnonzero(np.bincount(label) > 1):
            members = list(compress(names, label == number))
            self._clusters += 1
            cluster = f"Cluster {self._clusters}"
            self.parents[cluster] = self.parents[members[0]]
            self.parents.update(dict.fromkeys(members, cluster))
            self._codes[cluster] = [code for name in members for code in self._codes[name]]
