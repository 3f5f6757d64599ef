"""Held-out scores for any model, by a split of workers that is the same in every refit."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from reputation_service.model.arrays import Floats, Ints, Mask
from reputation_service.model.interface import Model, Validation
from reputation_service.model.table import FeedbackTable

FOLDS = 5
HELD_OUT_FOLD = 0

Fitter = Callable[[FeedbackTable], Model[Any]]


def fold_of(worker: Ints) -> Ints:
    """Deal worker keys into folds by Fibonacci hashing, which spreads any run of keys evenly."""
    mixed = worker.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    return ((mixed >> np.uint64(32)) * np.uint64(FOLDS) >> np.uint64(32)).astype(np.int64)


def is_held_out(table: FeedbackTable) -> Mask:
    """Mark the rows of the workers who are kept for validation."""
    held_out: Mask = fold_of(table.worker) == HELD_OUT_FOLD
    return held_out


def summarise(table: FeedbackTable, quality: Floats, rows: Mask | None = None) -> Validation | None:
    """Score one prediction per row, on those of `rows` that are not a worker's first."""
    scored = table.position > 0 if rows is None else rows & (table.position > 0)
    if not scored.any():
        return None
    return Validation(
        rows=int(scored.sum()),
        squared_error=float(np.mean((quality - table.score)[scored] ** 2)),
        average_squared_error=float(np.mean((table.running_average() - table.score)[scored] ** 2)),
    )


def score(model: Model[Any], table: FeedbackTable) -> Validation | None:
    """Score a model as it stands on the held-out workers: the rows behind a fit's own validation.

    This flatters a model that was fitted on some of those rows; `compare` does not.
    """
    held_out = table.take(is_held_out(table))
    return summarise(held_out, model.backtest(held_out).quality)


@dataclass(frozen=True)
class Comparison:
    """A candidate and the live model, on rows that neither was fitted on."""

    candidate: Validation
    live: Validation
    is_worse: bool
    """The candidate's error is higher by more than the standard error of the difference."""


def compare(fit: Fitter, live: Model[Any], table: FeedbackTable, is_new: Mask) -> Comparison | None:
    """Judge a refit, where `is_new` marks the rows that arrived after `live` was fitted.

    This costs one fit. Returns None when no held-out worker has a new row to judge by.
    """
    held_out = is_held_out(table)
    test = table.take(held_out)
    rows = is_new[held_out] & (test.position > 0)
    of_candidate = fit(table.take(~held_out)).backtest(test).quality
    of_live = live.backtest(test).quality
    candidate, incumbent = summarise(test, of_candidate, rows), summarise(test, of_live, rows)
    if candidate is None or incumbent is None:
        return None
    excess = ((of_candidate - test.score) ** 2 - (of_live - test.score) ** 2)[rows]
    is_worse = excess.mean() > excess.std() / np.sqrt(len(excess))
    return Comparison(candidate, incumbent, bool(is_worse))
