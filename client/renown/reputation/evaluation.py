"""What `evaluate` returns. Scores and errors here treat the market's scale as 0 to 1.

An improvement is a share: 0.25 means that a quarter of the running average's error is gone.
protos/renown/reputation/v1/evaluation.proto describes each field.
"""

from dataclasses import dataclass


@dataclass(slots=True)
class MethodScore:
    method: str
    is_baseline: bool
    detail: str
    squared_error: float
    improvement: float
    improvement_standard_error: float
    absolute_error: float
    binomial_mae_improvement: float
    multinomial_mae_improvement: float
    pair_accuracy: float
    calibration_error: float


@dataclass(slots=True)
class SkippedMethod:
    method: str
    reason: str


@dataclass(slots=True)
class CalibrationBin:
    method: str
    rows: int
    predicted: float
    observed: float


@dataclass(slots=True)
class SegmentScore:
    method: str
    segment: str
    rows: int
    squared_error: float
    improvement: float


@dataclass(slots=True)
class TransferCell:
    source: str
    target: str
    coefficient: float


@dataclass(slots=True)
class Evaluation:
    split: str
    training_rows: int
    training_workers: int
    test_rows: int
    test_workers: int
    categories: int
    pairs: int
    scores: list[MethodScore]
    skipped: list[SkippedMethod]
    calibration: list[CalibrationBin]
    by_history: list[SegmentScore]
    by_familiarity: list[SegmentScore]
    transfer_method: str
    transfer: list[TransferCell]
