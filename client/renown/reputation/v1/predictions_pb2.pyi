from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Basis(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    BASIS_UNSPECIFIED: _ClassVar[Basis]
    BASIS_NO_HISTORY: _ClassVar[Basis]
    BASIS_POSTERIOR_MEAN: _ClassVar[Basis]
    BASIS_UNSEEN_CATEGORY: _ClassVar[Basis]
    BASIS_OTHER_CATEGORIES: _ClassVar[Basis]
    BASIS_SAME_CATEGORY: _ClassVar[Basis]
BASIS_UNSPECIFIED: Basis
BASIS_NO_HISTORY: Basis
BASIS_POSTERIOR_MEAN: Basis
BASIS_UNSEEN_CATEGORY: Basis
BASIS_OTHER_CATEGORIES: Basis
BASIS_SAME_CATEGORY: Basis

class Prediction(_message.Message):
    __slots__ = ("worker", "category", "quality", "low", "high", "basis", "count", "category_count", "model_version", "explanation")
    WORKER_FIELD_NUMBER: _ClassVar[int]
    CATEGORY_FIELD_NUMBER: _ClassVar[int]
    QUALITY_FIELD_NUMBER: _ClassVar[int]
    LOW_FIELD_NUMBER: _ClassVar[int]
    HIGH_FIELD_NUMBER: _ClassVar[int]
    BASIS_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    CATEGORY_COUNT_FIELD_NUMBER: _ClassVar[int]
    MODEL_VERSION_FIELD_NUMBER: _ClassVar[int]
    EXPLANATION_FIELD_NUMBER: _ClassVar[int]
    worker: str
    category: str
    quality: float
    low: float
    high: float
    basis: Basis
    count: int
    category_count: int
    model_version: int
    explanation: Explanation
    def __init__(self, worker: _Optional[str] = ..., category: _Optional[str] = ..., quality: _Optional[float] = ..., low: _Optional[float] = ..., high: _Optional[float] = ..., basis: _Optional[_Union[Basis, str]] = ..., count: _Optional[int] = ..., category_count: _Optional[int] = ..., model_version: _Optional[int] = ..., explanation: _Optional[_Union[Explanation, _Mapping]] = ...) -> None: ...

class Explanation(_message.Message):
    __slots__ = ("baseline", "parts", "average")
    BASELINE_FIELD_NUMBER: _ClassVar[int]
    PARTS_FIELD_NUMBER: _ClassVar[int]
    AVERAGE_FIELD_NUMBER: _ClassVar[int]
    baseline: float
    parts: _containers.RepeatedCompositeFieldContainer[Contribution]
    average: float
    def __init__(self, baseline: _Optional[float] = ..., parts: _Optional[_Iterable[_Union[Contribution, _Mapping]]] = ..., average: _Optional[float] = ...) -> None: ...

class Contribution(_message.Message):
    __slots__ = ("category", "effect", "count", "average")
    CATEGORY_FIELD_NUMBER: _ClassVar[int]
    EFFECT_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    AVERAGE_FIELD_NUMBER: _ClassVar[int]
    category: str
    effect: float
    count: int
    average: float
    def __init__(self, category: _Optional[str] = ..., effect: _Optional[float] = ..., count: _Optional[int] = ..., average: _Optional[float] = ...) -> None: ...

class Skill(_message.Message):
    __slots__ = ("category", "quality", "low", "high", "basis", "category_count", "average", "percentile")
    CATEGORY_FIELD_NUMBER: _ClassVar[int]
    QUALITY_FIELD_NUMBER: _ClassVar[int]
    LOW_FIELD_NUMBER: _ClassVar[int]
    HIGH_FIELD_NUMBER: _ClassVar[int]
    BASIS_FIELD_NUMBER: _ClassVar[int]
    CATEGORY_COUNT_FIELD_NUMBER: _ClassVar[int]
    AVERAGE_FIELD_NUMBER: _ClassVar[int]
    PERCENTILE_FIELD_NUMBER: _ClassVar[int]
    category: str
    quality: float
    low: float
    high: float
    basis: Basis
    category_count: int
    average: float
    percentile: float
    def __init__(self, category: _Optional[str] = ..., quality: _Optional[float] = ..., low: _Optional[float] = ..., high: _Optional[float] = ..., basis: _Optional[_Union[Basis, str]] = ..., category_count: _Optional[int] = ..., average: _Optional[float] = ..., percentile: _Optional[float] = ...) -> None: ...
