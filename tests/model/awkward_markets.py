"""Markets that break the pooled model's assumptions: skills on the logit scale, and whole stars."""

import numpy as np
from scipy.special import expit
from scipy.stats import binom

from reputation_service.model.simulation import START_US
from reputation_service.model.table import DAY_US, FeedbackTable

PATHS = [f"{group}/{number}" for group in ("art", "law", "tech") for number in range(3)]


def five_stars(workers=3000, tasks=5.8, centre=2.3, seed=0, *, has_times=True, in_dollars=False):
    """Return feedback that averages 4.5 stars, and each row's true expected score."""
    rng = np.random.default_rng(seed)
    worker = np.repeat(np.arange(workers), rng.geometric(1 / tasks, workers))
    rows = len(worker)
    favourite = rng.integers(9, size=workers)[worker]
    category = np.where(rng.random(rows) < 0.6, favourite, rng.integers(9, size=rows))
    truth = expit(
        rng.normal(centre, 0.3, 9)[category]
        + rng.normal(0, 0.7, workers)[worker]
        + rng.normal(0, 0.5, (workers, 3))[worker, category // 3]
        + rng.normal(0, 0.3, (workers, 9))[worker, category]
    )
    score = binom.ppf(rng.uniform(1e-9, 1, rows), 4, truth) / 4
    days = np.sort(1000 * (worker + rng.random(rows))) - 1000 * worker
    time_us = START_US + has_times * (days * DAY_US).astype(np.int64)
    weight = 10 * 5000 ** rng.random(rows) if in_dollars else None
    paths = [PATHS[code] for code in category]
    return FeedbackTable.from_columns(worker, paths, score, time_us, weight), truth
