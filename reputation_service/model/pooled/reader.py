"""Read feedback and questions in a fitted market's terms."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from reputation_service.model.arrays import Floats, Ints
from reputation_service.model.hierarchy import Hierarchy
from reputation_service.model.pooled.evidence import EvidenceRules
from reputation_service.model.pooled.features import Questions
from reputation_service.model.pooled.history import Rows, running_sums
from reputation_service.model.pooled.skills import Skills, solve_factors
from reputation_service.model.sequences import Sequences
from reputation_service.model.table import FeedbackTable


@dataclass(frozen=True)
class Reading:
    """A table's rows, and for each the node and the names of its category."""

    rows: Rows
    node: Ints
    name: Ints
    """An index into `paths` and `groups`."""
    paths: Sequence[str]
    groups: Sequence[str]

    def questions(self) -> Questions:
        """Ask about each row, at its time, knowing only its worker's earlier rows."""
        before, _ = running_sums(self.rows)
        factors = solve_factors(before.factor_equations())
        return Questions(before, factors, self.node, self.rows.skills, self.rows.seconds)


@dataclass(frozen=True)
class Reader:
    """Everything that the running sums depend on."""

    hierarchy: Hierarchy
    skills: Skills
    rules: EvidenceRules
    places: Floats
    """Each node's place on a map where categories that share workers lie together."""

    def read(self, table: FeedbackTable, earlier_scores: Mapping[int, int]) -> Reading:
        """Prepare rows for summing. `earlier_scores` is as for `EvidenceRules.evidence`."""
        codes = np.bincount(table.category).nonzero()[0]
        category = codes.searchsorted(table.category)
        paths = [table.categories[code] for code in codes.tolist()]
        nodes, groups = self.hierarchy.locate_all(paths)
        group_codes = {group: code for code, group in enumerate(groups)}
        group = np.array([group_codes[group] for group in groups], np.int64)[category]
        node, worker = nodes[category], table.worker * len(codes)
        skills = self.skills.at(node)
        rows = Rows(
            workers=Sequences(worker),
            groups=Sequences(worker + group),
            categories=Sequences(worker + category),
            skills=skills,
            place=self.places.take(node, axis=1),
            score=table.score,
            residual=self.rules.neutral_scores(table) - skills.mean,
            evidence=self.rules.evidence(table, earlier_scores),
            seconds=table.time_us / 1e6,
        )
        return Reading(rows, node, category, paths, groups)
