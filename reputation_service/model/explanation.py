"""Split a prediction among the categories of a worker's history."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reputation_service.model.arrays import Floats
from reputation_service.model.interface import Contribution, Explanation

LEAST_RESIDUAL = 0.02
"""Every category shares as if its scores were at least this far from the usual."""


@dataclass(frozen=True)
class Influences:
    """A method's linear account of one prediction, with an entry for each past category."""

    paths: Sequence[str]
    effect: Floats
    weight: Floats
    """How far the prediction would move, were the category's scores all one higher."""
    count: Floats
    score_sum: Floats

    def explain(self, quality: float, baseline: float) -> Explanation:
        """Share out whatever the linear effects leave, so that the parts add up.

        Most goes to the categories that already pull its way. By weight alone, a perfect record
        would share the blame for a poor one.
        """
        rest = quality - baseline - self.effect.sum()
        pull = np.maximum(self.effect * np.sign(rest), 0)
        share = pull + LEAST_RESIDUAL * np.abs(self.weight) + 1e-12
        effect = self.effect + rest * share / share.sum()
        average = self.score_sum / self.count
        parts = tuple(
            Contribution(self.paths[k], float(effect[k]), int(self.count[k]), float(average[k]))
            for k in np.argsort(-np.abs(effect), kind="stable")
        )
        count = int(self.count.sum())
        return Explanation(quality, baseline, parts, float(self.score_sum.sum() / count), count)
