"""Intervals, which the paper does not give: a Beta around each prediction.

It starts as sharp as the worker's posterior in the category. Priors as strong as the paper's make
that overconfident, so it is widened to match the errors on held-out workers.
"""

from __future__ import annotations

import numpy as np
from scipy.special import betaincinv

from reputation_service.model.arrays import Floats
from reputation_service.model.paper.posterior import EDGE
from reputation_service.model.sequences import Sequences
from reputation_service.model.table import FeedbackTable

WIDENINGS = np.geomspace(1, 64, 37)
MIN_PAIRS = 100


def bounds(quality: Floats, sharpness: Floats) -> tuple[Floats, Floats]:
    """Return the middle 90% of the Beta with this mean and this α + β."""
    centre = quality.clip(EDGE, 1 - EDGE)
    low, high = betaincinv(centre * sharpness, (1 - centre) * sharpness, [[0.05], [0.95]])
    return np.minimum(low, quality), np.maximum(high, quality)


def fit_widening(table: FeedbackTable, quality: Floats, sharpness: Floats) -> float:
    """Return what to divide sharpness by, so that the Betas' variance is the squared error.

    Two scores in one category have independent noise, so the product of their distances from a
    prediction averages to its squared distance from the worker's true quality.
    """
    rows, following = Sequences(table.cell).neighbours()
    if len(rows) < MIN_PAIRS:
        return 1.0
    quality, sharpness = quality[rows], sharpness[rows]
    error = np.mean((table.score[rows] - quality) * (table.score[following] - quality))
    variances = [np.mean(quality * (1 - quality) / (sharpness / each + 1)) for each in WIDENINGS]
    return float(np.interp(error, variances, WIDENINGS))
