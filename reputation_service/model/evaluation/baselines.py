"""The averages that a marketplace would otherwise show, tuned by squared error."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.signal import lfilter

from reputation_service.model.arrays import Floats
from reputation_service.model.table import FeedbackTable

RUNNING, BAYESIAN, MOVING = "running average", "Bayesian average", "moving average"
STRENGTHS = (0.0, 0.25, 0.5, 1, 1.5, 2, 3, 4, 6, 8, 12, 16, 32, 64, 128)
MEMORIES = (0.2, 0.35, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95, 0.98, 0.99, 1.0)


@dataclass(frozen=True)
class Average:
    """A worker's earlier scores, each `memory` times the weight of the next, and a prior."""

    memory: float = 1.0
    strength: float = 0.0
    """How many scores the prior counts as."""
    prior: float = 0.5

    def backtest(self, table: FeedbackTable) -> Floats:
        """Predict every row from its worker's earlier rows."""
        return self.from_sums(*_earlier_sums(table, self.memory))

    def from_sums(self, total: Floats, weight: Floats) -> Floats:
        """Average the weighted sums of scores with the prior, which stands alone for a newcomer."""
        strength = np.where(weight > 0, self.strength, 1)
        return (total + strength * self.prior) / (weight + strength)


def tune_baselines(training: FeedbackTable) -> Iterator[tuple[str, str, Average]]:
    """Yield each baseline's name, what tuning chose, and the baseline."""
    yield RUNNING, "all earlier scores alike", Average()
    bayesian = _best(training, (1.0,))
    yield BAYESIAN, f"prior {bayesian.prior:.2f}, strength {bayesian.strength:g}", bayesian
    moving = _best(training, MEMORIES)
    yield MOVING, f"memory {moving.memory:g}, prior strength {moving.strength:g}", moving


def _best(training: FeedbackTable, memories: tuple[float, ...]) -> Average:
    prior, is_scored = float(training.score.mean()), training.position > 0
    score = training.score[is_scored]
    errors = {}
    for memory in memories:
        total, weight = (sums[is_scored] for sums in _earlier_sums(training, memory))
        for strength in STRENGTHS:
            average = Average(memory, strength, prior)
            errors[average] = np.sum((average.from_sums(total, weight) - score) ** 2)
    return min(errors, key=errors.__getitem__)


def _earlier_sums(table: FeedbackTable, memory: float) -> tuple[Floats, Floats]:
    """Return the fading sums of each worker's earlier scores, and of their weights."""
    return fading_sum(table, table.score, memory), fading_sum(table, np.ones(len(table)), memory)


def fading_sum(table: FeedbackTable, values: Floats, memory: float) -> Floats:
    """For each row, sum its worker's earlier values, each faded by `memory` for every row since."""
    # One filter runs over all workers; what it carried into a worker's first row is taken out.
    sums = np.asarray(lfilter([0, 1], [1, -memory], values), np.float64)
    carried: Floats = memory**table.position * sums[np.arange(len(table)) - table.position]
    return sums - carried
