from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Evaluation(_message.Message):
    __slots__ = ("split", "training_rows", "training_workers", "test_rows", "test_workers", "categories", "pairs", "scores", "skipped", "calibration", "by_history", "by_familiarity", "transfer_method", "transfer")
    SPLIT_FIELD_NUMBER: _ClassVar[int]
    TRAINING_ROWS_FIELD_NUMBER: _ClassVar[int]
    TRAINING_WORKERS_FIELD_NUMBER: _ClassVar[int]
    TEST_ROWS_FIELD_NUMBER: _ClassVar[int]
    TEST_WORKERS_FIELD_NUMBER: _ClassVar[int]
    CATEGORIES_FIELD_NUMBER: _ClassVar[int]
    PAIRS_FIELD_NUMBER: _ClassVar[int]
    SCORES_FIELD_NUMBER: _ClassVar[int]
    SKIPPED_FIELD_NUMBER: _ClassVar[int]
    CALIBRATION_FIELD_NUMBER: _ClassVar[int]
    BY_HISTORY_FIELD_NUMBER: _ClassVar[int]
    BY_FAMILIARITY_FIELD_NUMBER: _ClassVar[int]
    TRANSFER_METHOD_FIELD_NUMBER: _ClassVar[int]
    TRANSFER_FIELD_NUMBER: _ClassVar[int]
    split: str
    training_rows: int
    training_workers: int
    test_rows: int
    test_workers: int
    categories: int
    pairs: int
    scores: _containers.RepeatedCompositeFieldContainer[MethodScore]
    skipped: _containers.RepeatedCompositeFieldContainer[SkippedMethod]
    calibration: _containers.RepeatedCompositeFieldContainer[CalibrationBin]
    by_history: _containers.RepeatedCompositeFieldContainer[SegmentScore]
    by_familiarity: _containers.RepeatedCompositeFieldContainer[SegmentScore]
    transfer_method: str
    transfer: _containers.RepeatedCompositeFieldContainer[TransferCell]
    def __init__(self, split: _Optional[str] = ..., training_rows: _Optional[int] = ..., training_workers: _Optional[int] = ..., test_rows: _Optional[int] = ..., test_workers: _Optional[int] = ..., categories: _Optional[int] = ..., pairs: _Optional[int] = ..., scores: _Optional[_Iterable[_Union[MethodScore, _Mapping]]] = ..., skipped: _Optional[_Iterable[_Union[SkippedMethod, _Mapping]]] = ..., calibration: _Optional[_Iterable[_Union[CalibrationBin, _Mapping]]] = ..., by_history: _Optional[_Iterable[_Union[SegmentScore, _Mapping]]] = ..., by_familiarity: _Optional[_Iterable[_Union[SegmentScore, _Mapping]]] = ..., transfer_method: _Optional[str] = ..., transfer: _Optional[_Iterable[_Union[TransferCell, _Mapping]]] = ...) -> None: ...

class MethodScore(_message.Message):
    __slots__ = ("method", "is_baseline", "detail", "squared_error", "improvement", "improvement_standard_error", "absolute_error", "binomial_mae_improvement", "multinomial_mae_improvement", "pair_accuracy", "calibration_error")
    METHOD_FIELD_NUMBER: _ClassVar[int]
    IS_BASELINE_FIELD_NUMBER: _ClassVar[int]
    DETAIL_FIELD_NUMBER: _ClassVar[int]
    SQUARED_ERROR_FIELD_NUMBER: _ClassVar[int]
    IMPROVEMENT_FIELD_NUMBER: _ClassVar[int]
    IMPROVEMENT_STANDARD_ERROR_FIELD_NUMBER: _ClassVar[int]
    ABSOLUTE_ERROR_FIELD_NUMBER: _ClassVar[int]
    BINOMIAL_MAE_IMPROVEMENT_FIELD_NUMBER: _ClassVar[int]
    MULTINOMIAL_MAE_IMPROVEMENT_FIELD_NUMBER: _ClassVar[int]
    PAIR_ACCURACY_FIELD_NUMBER: _ClassVar[int]
    CALIBRATION_ERROR_FIELD_NUMBER: _ClassVar[int]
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
    def __init__(self, method: _Optional[str] = ..., is_baseline: bool = ..., detail: _Optional[str] = ..., squared_error: _Optional[float] = ..., improvement: _Optional[float] = ..., improvement_standard_error: _Optional[float] = ..., absolute_error: _Optional[float] = ..., binomial_mae_improvement: _Optional[float] = ..., multinomial_mae_improvement: _Optional[float] = ..., pair_accuracy: _Optional[float] = ..., calibration_error: _Optional[float] = ...) -> None: ...

class SkippedMethod(_message.Message):
    __slots__ = ("method", "reason")
    METHOD_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    method: str
    reason: str
    def __init__(self, method: _Optional[str] = ..., reason: _Optional[str] = ...) -> None: ...

class CalibrationBin(_message.Message):
    __slots__ = ("method", "rows", "predicted", "observed")
    METHOD_FIELD_NUMBER: _ClassVar[int]
    ROWS_FIELD_NUMBER: _ClassVar[int]
    PREDICTED_FIELD_NUMBER: _ClassVar[int]
    OBSERVED_FIELD_NUMBER: _ClassVar[int]
    method: str
    rows: int
    predicted: float
    observed: float
    def __init__(self, method: _Optional[str] = ..., rows: _Optional[int] = ..., predicted: _Optional[float] = ..., observed: _Optional[float] = ...) -> None: ...

class SegmentScore(_message.Message):
    __slots__ = ("method", "segment", "rows", "squared_error", "improvement")
    METHOD_FIELD_NUMBER: _ClassVar[int]
    SEGMENT_FIELD_NUMBER: _ClassVar[int]
    ROWS_FIELD_NUMBER: _ClassVar[int]
    SQUARED_ERROR_FIELD_NUMBER: _ClassVar[int]
    IMPROVEMENT_FIELD_NUMBER: _ClassVar[int]
    method: str
    segment: str
    rows: int
    squared_error: float
    improvement: float
    def __init__(self, method: _Optional[str] = ..., segment: _Optional[str] = ..., rows: _Optional[int] = ..., squared_error: _Optional[float] = ..., improvement: _Optional[float] = ...) -> None: ...

class TransferCell(_message.Message):
    __slots__ = ("source", "target", "coefficient")
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    COEFFICIENT_FIELD_NUMBER: _ClassVar[int]
    source: str
    target: str
    coefficient: float
    def __init__(self, source: _Optional[str] = ..., target: _Optional[str] = ..., coefficient: _Optional[float] = ...) -> None: ...
