import datetime

from google.protobuf import struct_pb2 as _struct_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Method(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    METHOD_UNSPECIFIED: _ClassVar[Method]
    METHOD_POOLED: _ClassVar[Method]
    METHOD_BINOMIAL: _ClassVar[Method]
    METHOD_MULTINOMIAL: _ClassVar[Method]

class Estimate(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ESTIMATE_UNSPECIFIED: _ClassVar[Estimate]
    ESTIMATE_POINT: _ClassVar[Estimate]
    ESTIMATE_SAMPLING: _ClassVar[Estimate]

class Hierarchy(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    HIERARCHY_UNSPECIFIED: _ClassVar[Hierarchy]
    HIERARCHY_AUTO: _ClassVar[Hierarchy]
    HIERARCHY_FLAT: _ClassVar[Hierarchy]
METHOD_UNSPECIFIED: Method
METHOD_POOLED: Method
METHOD_BINOMIAL: Method
METHOD_MULTINOMIAL: Method
ESTIMATE_UNSPECIFIED: Estimate
ESTIMATE_POINT: Estimate
ESTIMATE_SAMPLING: Estimate
HIERARCHY_UNSPECIFIED: Hierarchy
HIERARCHY_AUTO: Hierarchy
HIERARCHY_FLAT: Hierarchy

class PaperSettings(_message.Message):
    __slots__ = ("estimate", "threshold", "classes", "min_history", "prior", "samples", "seed", "hierarchy", "clusters")
    ESTIMATE_FIELD_NUMBER: _ClassVar[int]
    THRESHOLD_FIELD_NUMBER: _ClassVar[int]
    CLASSES_FIELD_NUMBER: _ClassVar[int]
    MIN_HISTORY_FIELD_NUMBER: _ClassVar[int]
    PRIOR_FIELD_NUMBER: _ClassVar[int]
    SAMPLES_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    HIERARCHY_FIELD_NUMBER: _ClassVar[int]
    CLUSTERS_FIELD_NUMBER: _ClassVar[int]
    estimate: Estimate
    threshold: float
    classes: int
    min_history: int
    prior: _containers.RepeatedScalarFieldContainer[float]
    samples: int
    seed: int
    hierarchy: Hierarchy
    clusters: int
    def __init__(self, estimate: _Optional[_Union[Estimate, str]] = ..., threshold: _Optional[float] = ..., classes: _Optional[int] = ..., min_history: _Optional[int] = ..., prior: _Optional[_Iterable[float]] = ..., samples: _Optional[int] = ..., seed: _Optional[int] = ..., hierarchy: _Optional[_Union[Hierarchy, str]] = ..., clusters: _Optional[int] = ...) -> None: ...

class Model(_message.Message):
    __slots__ = ("version", "method", "live", "automatic", "promoted", "fitted_at", "feedback_count", "worker_count", "category_count", "settings", "validation", "comparison")
    VERSION_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    LIVE_FIELD_NUMBER: _ClassVar[int]
    AUTOMATIC_FIELD_NUMBER: _ClassVar[int]
    PROMOTED_FIELD_NUMBER: _ClassVar[int]
    FITTED_AT_FIELD_NUMBER: _ClassVar[int]
    FEEDBACK_COUNT_FIELD_NUMBER: _ClassVar[int]
    WORKER_COUNT_FIELD_NUMBER: _ClassVar[int]
    CATEGORY_COUNT_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    VALIDATION_FIELD_NUMBER: _ClassVar[int]
    COMPARISON_FIELD_NUMBER: _ClassVar[int]
    version: int
    method: Method
    live: bool
    automatic: bool
    promoted: bool
    fitted_at: _timestamp_pb2.Timestamp
    feedback_count: int
    worker_count: int
    category_count: int
    settings: _struct_pb2.Struct
    validation: Validation
    comparison: Comparison
    def __init__(self, version: _Optional[int] = ..., method: _Optional[_Union[Method, str]] = ..., live: bool = ..., automatic: bool = ..., promoted: bool = ..., fitted_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., feedback_count: _Optional[int] = ..., worker_count: _Optional[int] = ..., category_count: _Optional[int] = ..., settings: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ..., validation: _Optional[_Union[Validation, _Mapping]] = ..., comparison: _Optional[_Union[Comparison, _Mapping]] = ...) -> None: ...

class Validation(_message.Message):
    __slots__ = ("rows", "squared_error", "average_squared_error", "improvement")
    ROWS_FIELD_NUMBER: _ClassVar[int]
    SQUARED_ERROR_FIELD_NUMBER: _ClassVar[int]
    AVERAGE_SQUARED_ERROR_FIELD_NUMBER: _ClassVar[int]
    IMPROVEMENT_FIELD_NUMBER: _ClassVar[int]
    rows: int
    squared_error: float
    average_squared_error: float
    improvement: float
    def __init__(self, rows: _Optional[int] = ..., squared_error: _Optional[float] = ..., average_squared_error: _Optional[float] = ..., improvement: _Optional[float] = ...) -> None: ...

class Comparison(_message.Message):
    __slots__ = ("previous_version", "current", "previous", "on_new_feedback")
    PREVIOUS_VERSION_FIELD_NUMBER: _ClassVar[int]
    CURRENT_FIELD_NUMBER: _ClassVar[int]
    PREVIOUS_FIELD_NUMBER: _ClassVar[int]
    ON_NEW_FEEDBACK_FIELD_NUMBER: _ClassVar[int]
    previous_version: int
    current: Validation
    previous: Validation
    on_new_feedback: bool
    def __init__(self, previous_version: _Optional[int] = ..., current: _Optional[_Union[Validation, _Mapping]] = ..., previous: _Optional[_Union[Validation, _Mapping]] = ..., on_new_feedback: bool = ...) -> None: ...

class Category(_message.Message):
    __slots__ = ("path", "group", "count", "average")
    PATH_FIELD_NUMBER: _ClassVar[int]
    GROUP_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    AVERAGE_FIELD_NUMBER: _ClassVar[int]
    path: str
    group: str
    count: int
    average: float
    def __init__(self, path: _Optional[str] = ..., group: _Optional[str] = ..., count: _Optional[int] = ..., average: _Optional[float] = ...) -> None: ...

class Transfer(_message.Message):
    __slots__ = ("categories", "rows")
    CATEGORIES_FIELD_NUMBER: _ClassVar[int]
    ROWS_FIELD_NUMBER: _ClassVar[int]
    categories: _containers.RepeatedScalarFieldContainer[str]
    rows: _containers.RepeatedCompositeFieldContainer[TransferRow]
    def __init__(self, categories: _Optional[_Iterable[str]] = ..., rows: _Optional[_Iterable[_Union[TransferRow, _Mapping]]] = ...) -> None: ...

class TransferRow(_message.Message):
    __slots__ = ("category", "coefficients")
    CATEGORY_FIELD_NUMBER: _ClassVar[int]
    COEFFICIENTS_FIELD_NUMBER: _ClassVar[int]
    category: str
    coefficients: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, category: _Optional[str] = ..., coefficients: _Optional[_Iterable[float]] = ...) -> None: ...
