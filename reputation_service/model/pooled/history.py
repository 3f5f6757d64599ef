"""Running sums of a worker's scores: over all work, within each group, and within each category.

Fitting takes the sums as they stood before each row, and serving takes them after the last.
Both come from `running_sums`, so the two cannot disagree.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from reputation_service.model.arrays import Floats
from reputation_service.model.pooled.skills import Skills
from reputation_service.model.sequences import Sequences

MEMORY = np.array([1, 0.95, 0.8, 0.5, 0.01])
"""What a sum keeps of its past when one ordinary score is added: from all to almost nothing."""
ALL, RECENT, LAST = 0, 2, 4
MAP_AXES = 4

# The lines that all three levels have. A residual is a score less its category's mean.
EVIDENCE, RESIDUALS = slice(0, 5), slice(5, 10)
TOTAL_EVIDENCE, TOTAL_RESIDUAL = EVIDENCE.start + ALL, RESIDUALS.start + ALL
RECENT_SQUARES, COUNT, SCORE_SUM, LAST_SECONDS, SHARED_LINES = range(10, 15)
# A group's sums go on with its message.
GROUP_MESSAGE = slice(SHARED_LINES, None)
# A worker's go on with these. A debut is a worker's first task in a category.
SECONDS_SUM, RECENT_MEANS, LAST_MEAN, RECENT_DEBUTS, DEBUTS, DEBUT_RESIDUALS = range(14, 20)
DEBUT_PLACES = slice(20, 20 + MAP_AXES)
FACTOR_MESSAGE = slice(DEBUT_PLACES.stop, None)

_LOG_MEMORY = np.log(MEMORY)[:, None]


@dataclass(frozen=True)
class Sums:
    """One line per sum, and one column per row, question or sequence."""

    worker: Floats
    group: Floats
    category: Floats

    def factor_equations(self) -> Floats:
        """Return the workers' summed factor messages as matrices."""
        factors = len(self.group) - SHARED_LINES - 2
        return self.worker[FACTOR_MESSAGE].reshape(factors, factors + 1, self.worker.shape[1])


@dataclass(frozen=True)
class Rows:
    """Feedback as one model reads it, with one column per row."""

    workers: Sequences
    groups: Sequences
    categories: Sequences
    skills: Skills
    place: Floats
    """Where the category lies on the market's map."""
    score: Floats
    residual: Floats
    """From the score that an average rater would have given."""
    evidence: Floats
    seconds: Floats


def line_counts(factors: int) -> tuple[int, int, int]:
    """Return how many sums a worker, a group and a category have."""
    return FACTOR_MESSAGE.start + factors * (factors + 1), SHARED_LINES + factors + 2, SHARED_LINES


def running_sums(rows: Rows, start: Sums | None = None) -> tuple[Sums, Sums]:
    """Return the sums before and after each row. `start` has each sequence's earlier sums."""
    skills, evidence = rows.skills, rows.evidence
    worker_lines, group_lines, category_lines = line_counts(skills.factors)
    kept = np.exp(_LOG_MEMORY * evidence)
    decay = np.ones((worker_lines, len(evidence)))
    addition = np.empty_like(decay)

    def run(sequences: Sequences, lines: int, start: Floats | float) -> tuple[Floats, Floats]:
        before = sequences.sums_before(decay[:lines], addition[:lines], start)
        return before, decay[:lines] * before + addition[:lines]

    weighted = evidence * rows.residual
    decay[EVIDENCE], addition[EVIDENCE] = kept, evidence
    decay[RESIDUALS], addition[RESIDUALS] = kept, weighted
    decay[RECENT_SQUARES], addition[RECENT_SQUARES] = kept[RECENT], weighted * rows.residual
    decay[LAST_SECONDS], addition[LAST_SECONDS] = 0, rows.seconds
    addition[COUNT], addition[SCORE_SUM] = 1, rows.score
    category = run(rows.categories, category_lines, start.category if start else 0)

    old, new = (skills.category_message(s[TOTAL_EVIDENCE], s[TOTAL_RESIDUAL]) for s in category)
    addition[SHARED_LINES:group_lines] = new - old
    group = run(rows.groups, group_lines, start.group if start else 0)

    change = skills.factor_message(new, group[1][GROUP_MESSAGE])
    change -= skills.factor_message(old, group[0][GROUP_MESSAGE])
    addition[FACTOR_MESSAGE] = change.reshape(worker_lines - FACTOR_MESSAGE.start, -1)
    debut = evidence * (category[0][COUNT] == 0)
    addition[SECONDS_SUM] = rows.seconds
    addition[RECENT_MEANS] = addition[LAST_MEAN] = evidence * skills.mean
    addition[RECENT_DEBUTS] = addition[DEBUTS] = debut
    decay[RECENT_MEANS] = decay[RECENT_DEBUTS] = kept[RECENT]
    decay[LAST_MEAN] = kept[LAST]
    addition[DEBUT_RESIDUALS], addition[DEBUT_PLACES] = debut * rows.residual, debut * rows.place
    worker = run(rows.workers, worker_lines, start.worker if start else 0)
    return Sums(worker[0], group[0], category[0]), Sums(worker[1], group[1], category[1])
