"""Where a quality stands among a market's workers, from quantiles that are kept at fit time."""

from __future__ import annotations

import numpy as np

from reputation_service.model.arrays import Floats, Ints

LEVELS = np.linspace(0, 100, 51)
MIN_WORKERS = 10


def quantiles_by_category(category: Ints, quality: Floats, categories: int) -> Floats:
    """Summarise one quality per worker and category as a row of quantiles per category.

    A last row covers the whole market, and stands in for any category with few workers.
    With no workers at all, every entry is NaN.
    """
    if len(quality) == 0:
        return np.full((categories + 1, len(LEVELS)), np.nan)
    quantiles = np.tile(np.percentile(quality, LEVELS), (categories + 1, 1))
    # Qualities lie within [0, 1], so one sort orders by category and then by quality.
    ordered = np.sort(2 * category + quality)
    workers = np.bincount(category, minlength=categories)
    busy = np.flatnonzero(workers >= MIN_WORKERS)
    first = (np.cumsum(workers) - workers)[busy, None]
    places = first + (workers[busy, None] - 1) * LEVELS / 100
    quantiles[busy] = np.interp(places, np.arange(len(ordered)), ordered) - 2 * busy[:, None]
    return quantiles


def percentile_of(quantiles: Floats, quality: float) -> float:
    """Read a percentile from one row of quantiles. Workers who tie share their middle rank."""
    if np.isnan(quantiles[0]):
        return float("nan")
    tied = np.isclose(quantiles, quality, rtol=0, atol=1e-9)
    if tied.any():
        return float(LEVELS[tied].mean())
    return float(np.interp(quality, quantiles, LEVELS))
