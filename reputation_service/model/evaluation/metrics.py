"""Ways to judge one prediction for each test score."""

from __future__ import annotations

import numpy as np

from reputation_service.model.arrays import Floats, Ints, sum_by
from reputation_service.model.interface import DECIMALS, share_removed
from reputation_service.model.table import FeedbackTable

CALIBRATION_BINS = 10
MIN_BIN_ROWS = 30
PAIR_DRAWS = 1_000_000
MAX_DRAWS_PER_ROW = 50


def improvement(error: Floats, baseline_error: Floats) -> float:
    """Return the share of the baseline's mean error that is gone (section 4.2)."""
    return share_removed(float(error.mean()), float(baseline_error.mean()))


def improvement_standard_error(error: Floats, baseline_error: Floats, worker: Ints) -> float:
    """Linearise the ratio, and sum by worker: one worker's errors are not independent."""
    if not round(baseline_error.mean(), DECIMALS):
        return 0.0
    residual = error - (1 - improvement(error, baseline_error)) * baseline_error
    by_worker = sum_by(np.unique(worker, return_inverse=True)[1], residual)
    return float(np.linalg.norm(by_worker) / baseline_error.sum())


def draw_pairs(test: FeedbackTable) -> tuple[Ints, Ints]:
    """Pair rows of different workers in one category: the better scored, and the worse.

    Each row draws as many partners as any other, so a category counts by its rows.
    """
    order = test.category.argsort(kind="stable")
    sizes = np.bincount(test.category)
    one = np.tile(np.arange(len(test)), np.clip(PAIR_DRAWS // len(test), 1, MAX_DRAWS_PER_ROW))
    category = test.category[one]
    place = np.random.default_rng(0).integers(sizes[category])
    other = order[(sizes.cumsum() - sizes)[category] + place]
    is_pair = (test.worker[one] != test.worker[other]) & (test.score[one] != test.score[other])
    one, other = one[is_pair], other[is_pair]
    is_better = test.score[one] > test.score[other]
    pairs = np.where(is_better, one * len(test) + other, other * len(test) + one)
    return np.divmod(np.unique(pairs), len(test))


def pair_accuracy(quality: Floats, better: Ints, worse: Ints) -> float:
    """Return the share of pairs in the right order, where a tie counts half."""
    margin = np.round(quality[better] - quality[worse], DECIMALS)
    return 0.5 + float(np.sign(margin).sum()) / (2 * max(len(margin), 1))


def calibration(quality: Floats, score: Floats) -> tuple[Ints, Floats, Floats]:
    """Return the rows, mean prediction and mean score of bins of about equal size.

    Equal predictions share a bin.
    """
    bins = np.clip(len(score) // MIN_BIN_ROWS, 1, CALIBRATION_BINS)
    rounded = quality.round(DECIMALS)
    edges = np.quantile(rounded, np.arange(1, bins) / bins)
    _, place, rows = np.unique(edges.searchsorted(rounded), return_inverse=True, return_counts=True)
    return rows, sum_by(place, quality) / rows, sum_by(place, score) / rows
