"""The synthetic markets of section 5.1.

The paper leaves its distributions open. Here probabilities and qualities are uniform, and a
graded score is one of K classes, drawn as 1 + Binomial(K - 1, quality).
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr

from reputation_service.model.arrays import Floats
from reputation_service.model.table import DAY_US, NO_RATER, FeedbackTable

MIN_TASKS, MAX_TASKS = 10, 50
CLUSTERS = CLUSTER_SIZE = 3
MAX_LEAVING = 0.05
"""In a sparse market, the chance that the next task is in another cluster is below this."""


@dataclass(frozen=True)
class SyntheticMarket:
    """Feedback, and what it was drawn from."""

    table: FeedbackTable
    transitions: Floats
    truth: Floats
    """For each row, its expected score."""


def dense(categories: int, workers: int, classes: int | None, seed: int = 0) -> SyntheticMarket:
    """Draw a market where any category may follow any other, and qualities are independent.

    With `classes` of None, a score is a Bernoulli trial.
    """
    rng = np.random.default_rng(seed)
    transitions = rng.dirichlet(np.ones(categories), categories)
    return _walk(rng, transitions, rng.random((workers, categories)), classes)


def sparse(
    workers: int, classes: int | None, correlation: float = 0, seed: int = 0
) -> SyntheticMarket:
    """Draw three clusters of three categories, which workers seldom leave.

    The names are flat, `c0` to `c8`, so a model has to find the clusters in the transitions.
    `correlation` ties a worker's qualities within a cluster, which the paper does not do.
    """
    rng = np.random.default_rng(seed)
    cluster = np.repeat(np.arange(CLUSTERS), CLUSTER_SIZE)
    is_inside = np.equal.outer(cluster, cluster)
    inside, outside = rng.uniform(0.5, 1, is_inside.shape) * [is_inside, ~is_inside]
    leaving = rng.uniform(0, MAX_LEAVING, (len(cluster), 1))
    transitions = (1 - leaving) * _as_shares(inside) + leaving * _as_shares(outside)
    shared = rng.normal(0, correlation**0.5, (workers, CLUSTERS))[:, cluster]
    quality = ndtr(rng.normal(shared, (1 - correlation) ** 0.5))
    return _walk(rng, transitions, quality, classes)


def _as_shares(weights: Floats) -> Floats:
    shares: Floats = weights / weights.sum(axis=1, keepdims=True)
    return shares


def _walk(
    rng: np.random.Generator, transitions: Floats, quality: Floats, classes: int | None
) -> SyntheticMarket:
    """Send each worker on a random walk through the categories, and score each task."""
    workers, categories = quality.shape
    steps = [rng.choice(categories, workers, p=rng.dirichlet(np.ones(categories)))]
    for _ in range(MAX_TASKS - 1):
        steps.append(rng.multinomial(1, transitions[steps[-1]]).argmax(axis=1))
    tasks = rng.integers(MIN_TASKS, MAX_TASKS, (workers, 1), endpoint=True)
    worker, step = np.nonzero(np.arange(MAX_TASKS) < tasks)
    category = np.array(steps)[step, worker]
    chance = quality[worker, category]
    if classes is None:
        score, truth = rng.binomial(1, chance) * 1.0, chance
    else:
        score = (1 + rng.binomial(classes - 1, chance)) / classes
        truth = (1 + (classes - 1) * chance) / classes
    names = tuple(f"c{code}" for code in range(categories))
    table = FeedbackTable(
        worker, category, score, step * DAY_US, np.ones(len(score)), worker * 0 + NO_RATER, names
    )
    return SyntheticMarket(table, transitions, truth)
