"""How far a worker's true quality may lie from the prediction.

The posterior's variance assumes that skills stand still, so it is recalibrated on the market. True
quality is never seen, but its error can be measured: a score and those that follow it in the same
category have independent noise, so the product of their errors averages to that error's square.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtri

from reputation_service.model.arrays import Floats
from reputation_service.model.pooled.examples import Examples
from reputation_service.model.pooled.features import AGE, CATEGORY, DAY_SECONDS, WORKER
from reputation_service.model.pooled.skills import PRIOR_SKILL_VARIANCE
from reputation_service.model.sequences import Sequences

REACH = float(ndtri(0.95))
FOLLOWING_MEMORY = 0.8
LONG_IDLE_QUANTILE = 0.98
OVERLAP = 3
"""Neighbouring products share scores, so it takes about this many to make one independent one."""
SWEEPS = 200

# For each term: its coefficient before any data, the doubt about that, and its least value, so that
# less evidence and more time away always widen the interval. All but the first two are shares of
# the variance of skill.
PRIOR = np.array(
    [
        [1, 0.5, 0.05],  # the posterior's variance
        [0, 0.5, 0.2],  # the same, narrowing near 0 and 1
        [0, 0.2, 0],  # drift, which no amount of history removes
        [0, 0.2, 0],  # the same, narrowing faster near 0 and 1
        [0, 0.3, 0.002],  # time away from all work
        [0, 0.15, 0],  # time away from this category
        [0, 0.15, 0],  # drift since the average score, which builds up over a long history
    ]
)


@dataclass(frozen=True)
class Interval:
    """The variance of the error is a sum of terms, none with a negative coefficient."""

    coefficients: Floats
    long_idle_seconds: float

    @classmethod
    def prior(cls) -> Interval:
        """Trust the posterior, and allow that years away change a worker somewhat."""
        return cls(np.array([1, 0, 0, 0, PRIOR_SKILL_VARIANCE / 4, 0, 0]), 365 * DAY_SECONDS)

    def bounds(
        self, quality: Floats, variance: Floats, elapsed_seconds: Floats
    ) -> tuple[Floats, Floats]:
        """Return the 90% interval."""
        terms = _terms(quality, variance, elapsed_seconds, self.long_idle_seconds)
        reach = REACH * np.sqrt(self.coefficients @ terms)
        return np.maximum(quality - reach, 0), np.minimum(quality + reach, 1)


def _terms(quality: Floats, variance: Floats, elapsed_seconds: Floats, long_idle: float) -> Floats:
    """Return the terms in the order of `PRIOR`."""
    room = 4 * quality * (1 - quality)
    elapsed = np.log1p(elapsed_seconds / long_idle)
    from_time = elapsed[WORKER], elapsed[CATEGORY], elapsed[AGE]
    return np.array((variance, variance * room, np.sqrt(room), room**2, *from_time))


def fit_interval(examples: Examples, quality: Floats, skill_variance: float) -> Interval:
    """Regress the products of errors on the terms, from a prior that the posterior is right."""
    later_evidence, later_mean = _following_scores(examples)
    weight = np.sqrt(examples.evidence * later_evidence / (later_evidence + 2))
    product = (examples.target - quality) * (later_mean - quality) * weight
    long_idle = float(np.quantile(examples.elapsed_seconds[WORKER], LONG_IDLE_QUANTILE))
    long_idle = max(long_idle, DAY_SECONDS)
    terms = _terms(quality, examples.variance, examples.elapsed_seconds, long_idle) * weight
    noise = OVERLAP * (product @ product + skill_variance**2) / (np.count_nonzero(weight) + 1)

    prior, doubt, floor = PRIOR.T * np.repeat([1, skill_variance], [2, len(PRIOR) - 2])
    hessian = terms @ terms.T / noise + np.diag(doubt**-2)
    moment = terms @ product / noise + prior / doubt**2
    # Least squares with lower bounds, one coefficient at a time.
    coefficients = prior.copy()
    for k in np.tile(np.arange(len(prior)), SWEEPS):
        step = (moment[k] - hessian[k] @ coefficients) / hessian[k, k]
        coefficients[k] = max(coefficients[k] + step, floor[k])
    return Interval(coefficients, long_idle)


def _following_scores(examples: Examples) -> tuple[Floats, Floats]:
    """For each row, weigh and average the worker's next few scores in the same category."""
    cell = examples.worker * (examples.node.max() + 1) + examples.node
    backwards = np.array((examples.evidence, examples.evidence * examples.target))[:, ::-1]
    sums = Sequences(cell[::-1]).sums_before(np.full_like(backwards, FOLLOWING_MEMORY), backwards)
    evidence, total = sums[:, ::-1]
    return evidence, total / (evidence + 1e-12)
