"""What an evaluation finds, as plain values and flat records.

Every number is finite. Scores and errors are on the 0 to 1 scale, and improvements are shares:
0.25 means that a quarter of the error is gone, and a negative one that it grew.
"""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class MethodScore:
    """How one method or baseline did on all the test scores."""

    method: str
    is_baseline: bool
    detail: str
    """Its settings, or what tuning chose, for people to read."""
    squared_error: float
    improvement: float
    """In squared error, over the running average."""
    improvement_standard_error: float
    """With workers, not scores, as the independent units."""
    absolute_error: float
    binomial_mae_improvement: float
    """The paper's metric, over its binomial baseline: the share of past scores above θ."""
    multinomial_mae_improvement: float
    """The paper's metric, over its multinomial baseline: the average past class."""
    pair_accuracy: float
    """How often two workers in one category are put in the right order. Chance is 0.5."""
    calibration_error: float
    """The mean distance between predicted and observed, over the calibration bins."""


@dataclass(frozen=True)
class SkippedMethod:
    """A method that could not be fitted to the training part."""

    method: str
    reason: str


@dataclass(frozen=True)
class CalibrationBin:
    """Test scores for which one method made similar predictions."""

    method: str
    rows: int
    predicted: float
    observed: float


@dataclass(frozen=True)
class SegmentScore:
    """How one method did on a part of the test scores."""

    method: str
    segment: str
    """A range of history lengths such as `5-9` or `100+`; or else `first` or `repeat`."""
    rows: int
    squared_error: float
    improvement: float
    """Over the running average on the same scores."""


@dataclass(frozen=True)
class TransferCell:
    """How much quality in `source` says about quality in `target`."""

    source: str
    target: str
    coefficient: float


@dataclass(frozen=True)
class Evaluation:
    """Methods and baselines, fitted on one part of the feedback and tested on the rest."""

    split: str
    training_rows: int
    training_workers: int
    test_rows: int
    """The scores that were predicted: all in the test part but each worker's first."""
    test_workers: int
    categories: int
    pairs: int
    """The pairs of workers behind `pair_accuracy`. With none, that is 0.5 and means nothing."""
    scores: tuple[MethodScore, ...]
    """Lowest squared error first."""
    skipped: tuple[SkippedMethod, ...]
    calibration: tuple[CalibrationBin, ...]
    """For each method, lowest prediction first."""
    by_history: tuple[SegmentScore, ...]
    """By how many earlier scores the worker had; for each method, shortest first."""
    by_familiarity: tuple[SegmentScore, ...]
    """For a worker's `first` task in a category, and for `repeat` tasks."""
    transfer_method: str
    """The best method that was fitted, whose matrix `transfer` is; empty if there was none."""
    transfer: tuple[TransferCell, ...]
    """The matrix of the busiest categories, row by row, with related categories together."""
