import datetime

from google.protobuf import timestamp_pb2 as _timestamp_pb2
from renown.common.v1 import common_pb2 as _common_pb2
from renown.reputation.v1 import evaluation_pb2 as _evaluation_pb2
from renown.reputation.v1 import feedback_pb2 as _feedback_pb2
from renown.reputation.v1 import models_pb2 as _models_pb2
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

class RankBy(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    RANK_BY_UNSPECIFIED: _ClassVar[RankBy]
    RANK_BY_QUALITY: _ClassVar[RankBy]
    RANK_BY_LOW: _ClassVar[RankBy]

class Split(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    SPLIT_UNSPECIFIED: _ClassVar[Split]
    SPLIT_WORKER: _ClassVar[Split]
    SPLIT_TIME: _ClassVar[Split]
BASIS_UNSPECIFIED: Basis
BASIS_NO_HISTORY: Basis
BASIS_POSTERIOR_MEAN: Basis
BASIS_UNSEEN_CATEGORY: Basis
BASIS_OTHER_CATEGORIES: Basis
BASIS_SAME_CATEGORY: Basis
RANK_BY_UNSPECIFIED: RankBy
RANK_BY_QUALITY: RankBy
RANK_BY_LOW: RankBy
SPLIT_UNSPECIFIED: Split
SPLIT_WORKER: Split
SPLIT_TIME: Split

class RecordFeedbackRequest(_message.Message):
    __slots__ = ("request_id", "market", "feedback")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    MARKET_FIELD_NUMBER: _ClassVar[int]
    FEEDBACK_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    market: str
    feedback: _feedback_pb2.Feedback
    def __init__(self, request_id: _Optional[str] = ..., market: _Optional[str] = ..., feedback: _Optional[_Union[_feedback_pb2.Feedback, _Mapping]] = ...) -> None: ...

class RecordFeedbackResponse(_message.Message):
    __slots__ = ("receipt",)
    RECEIPT_FIELD_NUMBER: _ClassVar[int]
    receipt: _feedback_pb2.Receipt
    def __init__(self, receipt: _Optional[_Union[_feedback_pb2.Receipt, _Mapping]] = ...) -> None: ...

class BatchRecordFeedbackRequest(_message.Message):
    __slots__ = ("request_id", "market", "feedback")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    MARKET_FIELD_NUMBER: _ClassVar[int]
    FEEDBACK_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    market: str
    feedback: _containers.RepeatedCompositeFieldContainer[_feedback_pb2.Feedback]
    def __init__(self, request_id: _Optional[str] = ..., market: _Optional[str] = ..., feedback: _Optional[_Iterable[_Union[_feedback_pb2.Feedback, _Mapping]]] = ...) -> None: ...

class BatchRecordFeedbackResponse(_message.Message):
    __slots__ = ("receipts",)
    RECEIPTS_FIELD_NUMBER: _ClassVar[int]
    receipts: _containers.RepeatedCompositeFieldContainer[_feedback_pb2.Receipt]
    def __init__(self, receipts: _Optional[_Iterable[_Union[_feedback_pb2.Receipt, _Mapping]]] = ...) -> None: ...

class ImportFeedbackRequest(_message.Message):
    __slots__ = ("rows", "commit", "market", "scale")
    ROWS_FIELD_NUMBER: _ClassVar[int]
    COMMIT_FIELD_NUMBER: _ClassVar[int]
    MARKET_FIELD_NUMBER: _ClassVar[int]
    SCALE_FIELD_NUMBER: _ClassVar[int]
    rows: _containers.RepeatedCompositeFieldContainer[_feedback_pb2.Feedback]
    commit: _common_pb2.ImportCommit
    market: str
    scale: _feedback_pb2.Scale
    def __init__(self, rows: _Optional[_Iterable[_Union[_feedback_pb2.Feedback, _Mapping]]] = ..., commit: _Optional[_Union[_common_pb2.ImportCommit, _Mapping]] = ..., market: _Optional[str] = ..., scale: _Optional[_Union[_feedback_pb2.Scale, _Mapping]] = ...) -> None: ...

class ImportFeedbackResponse(_message.Message):
    __slots__ = ("report",)
    REPORT_FIELD_NUMBER: _ClassVar[int]
    report: _common_pb2.ImportReport
    def __init__(self, report: _Optional[_Union[_common_pb2.ImportReport, _Mapping]] = ...) -> None: ...

class DeleteFeedbackRequest(_message.Message):
    __slots__ = ("request_id", "market", "id")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    MARKET_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    market: str
    id: str
    def __init__(self, request_id: _Optional[str] = ..., market: _Optional[str] = ..., id: _Optional[str] = ...) -> None: ...

class DeleteFeedbackResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ListFeedbackRequest(_message.Message):
    __slots__ = ("market", "worker", "limit", "page_token")
    MARKET_FIELD_NUMBER: _ClassVar[int]
    WORKER_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    market: str
    worker: str
    limit: int
    page_token: str
    def __init__(self, market: _Optional[str] = ..., worker: _Optional[str] = ..., limit: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListFeedbackResponse(_message.Message):
    __slots__ = ("feedback", "next_page_token")
    FEEDBACK_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    feedback: _containers.RepeatedCompositeFieldContainer[_feedback_pb2.Feedback]
    next_page_token: str
    def __init__(self, feedback: _Optional[_Iterable[_Union[_feedback_pb2.Feedback, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ExportFeedbackRequest(_message.Message):
    __slots__ = ("market", "limit", "page_token")
    MARKET_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    market: str
    limit: int
    page_token: str
    def __init__(self, market: _Optional[str] = ..., limit: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ExportFeedbackResponse(_message.Message):
    __slots__ = ("feedback", "next_page_token")
    FEEDBACK_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    feedback: _containers.RepeatedCompositeFieldContainer[_feedback_pb2.Feedback]
    next_page_token: str
    def __init__(self, feedback: _Optional[_Iterable[_Union[_feedback_pb2.Feedback, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ListWorkersRequest(_message.Message):
    __slots__ = ("market", "prefix", "limit", "page_token")
    MARKET_FIELD_NUMBER: _ClassVar[int]
    PREFIX_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    market: str
    prefix: str
    limit: int
    page_token: str
    def __init__(self, market: _Optional[str] = ..., prefix: _Optional[str] = ..., limit: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListWorkersResponse(_message.Message):
    __slots__ = ("workers", "next_page_token")
    WORKERS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    workers: _containers.RepeatedCompositeFieldContainer[_feedback_pb2.Worker]
    next_page_token: str
    def __init__(self, workers: _Optional[_Iterable[_Union[_feedback_pb2.Worker, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class EraseWorkerRequest(_message.Message):
    __slots__ = ("request_id", "market", "worker", "all_markets")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    MARKET_FIELD_NUMBER: _ClassVar[int]
    WORKER_FIELD_NUMBER: _ClassVar[int]
    ALL_MARKETS_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    market: str
    worker: str
    all_markets: bool
    def __init__(self, request_id: _Optional[str] = ..., market: _Optional[str] = ..., worker: _Optional[str] = ..., all_markets: bool = ...) -> None: ...

class EraseWorkerResponse(_message.Message):
    __slots__ = ("deleted", "anonymised", "remaining_markets")
    DELETED_FIELD_NUMBER: _ClassVar[int]
    ANONYMISED_FIELD_NUMBER: _ClassVar[int]
    REMAINING_MARKETS_FIELD_NUMBER: _ClassVar[int]
    deleted: int
    anonymised: int
    remaining_markets: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, deleted: _Optional[int] = ..., anonymised: _Optional[int] = ..., remaining_markets: _Optional[_Iterable[str]] = ...) -> None: ...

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

class PredictionColumns(_message.Message):
    __slots__ = ("workers", "categories", "qualities", "lows", "highs", "bases", "counts", "category_counts", "model_version")
    WORKERS_FIELD_NUMBER: _ClassVar[int]
    CATEGORIES_FIELD_NUMBER: _ClassVar[int]
    QUALITIES_FIELD_NUMBER: _ClassVar[int]
    LOWS_FIELD_NUMBER: _ClassVar[int]
    HIGHS_FIELD_NUMBER: _ClassVar[int]
    BASES_FIELD_NUMBER: _ClassVar[int]
    COUNTS_FIELD_NUMBER: _ClassVar[int]
    CATEGORY_COUNTS_FIELD_NUMBER: _ClassVar[int]
    MODEL_VERSION_FIELD_NUMBER: _ClassVar[int]
    workers: _containers.RepeatedScalarFieldContainer[str]
    categories: _containers.RepeatedScalarFieldContainer[str]
    qualities: _containers.RepeatedScalarFieldContainer[float]
    lows: _containers.RepeatedScalarFieldContainer[float]
    highs: _containers.RepeatedScalarFieldContainer[float]
    bases: _containers.RepeatedScalarFieldContainer[Basis]
    counts: _containers.RepeatedScalarFieldContainer[int]
    category_counts: _containers.RepeatedScalarFieldContainer[int]
    model_version: int
    def __init__(self, workers: _Optional[_Iterable[str]] = ..., categories: _Optional[_Iterable[str]] = ..., qualities: _Optional[_Iterable[float]] = ..., lows: _Optional[_Iterable[float]] = ..., highs: _Optional[_Iterable[float]] = ..., bases: _Optional[_Iterable[_Union[Basis, str]]] = ..., counts: _Optional[_Iterable[int]] = ..., category_counts: _Optional[_Iterable[int]] = ..., model_version: _Optional[int] = ...) -> None: ...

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

class PredictQualityRequest(_message.Message):
    __slots__ = ("market", "worker", "category", "at", "explain")
    MARKET_FIELD_NUMBER: _ClassVar[int]
    WORKER_FIELD_NUMBER: _ClassVar[int]
    CATEGORY_FIELD_NUMBER: _ClassVar[int]
    AT_FIELD_NUMBER: _ClassVar[int]
    EXPLAIN_FIELD_NUMBER: _ClassVar[int]
    market: str
    worker: str
    category: str
    at: _timestamp_pb2.Timestamp
    explain: bool
    def __init__(self, market: _Optional[str] = ..., worker: _Optional[str] = ..., category: _Optional[str] = ..., at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., explain: bool = ...) -> None: ...

class PredictQualityResponse(_message.Message):
    __slots__ = ("prediction",)
    PREDICTION_FIELD_NUMBER: _ClassVar[int]
    prediction: Prediction
    def __init__(self, prediction: _Optional[_Union[Prediction, _Mapping]] = ...) -> None: ...

class Question(_message.Message):
    __slots__ = ("worker", "category", "at")
    WORKER_FIELD_NUMBER: _ClassVar[int]
    CATEGORY_FIELD_NUMBER: _ClassVar[int]
    AT_FIELD_NUMBER: _ClassVar[int]
    worker: str
    category: str
    at: _timestamp_pb2.Timestamp
    def __init__(self, worker: _Optional[str] = ..., category: _Optional[str] = ..., at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class BatchPredictQualityRequest(_message.Message):
    __slots__ = ("market", "questions", "in_columns")
    MARKET_FIELD_NUMBER: _ClassVar[int]
    QUESTIONS_FIELD_NUMBER: _ClassVar[int]
    IN_COLUMNS_FIELD_NUMBER: _ClassVar[int]
    market: str
    questions: _containers.RepeatedCompositeFieldContainer[Question]
    in_columns: bool
    def __init__(self, market: _Optional[str] = ..., questions: _Optional[_Iterable[_Union[Question, _Mapping]]] = ..., in_columns: bool = ...) -> None: ...

class BatchPredictQualityResponse(_message.Message):
    __slots__ = ("predictions", "columns")
    PREDICTIONS_FIELD_NUMBER: _ClassVar[int]
    COLUMNS_FIELD_NUMBER: _ClassVar[int]
    predictions: _containers.RepeatedCompositeFieldContainer[Prediction]
    columns: PredictionColumns
    def __init__(self, predictions: _Optional[_Iterable[_Union[Prediction, _Mapping]]] = ..., columns: _Optional[_Union[PredictionColumns, _Mapping]] = ...) -> None: ...

class RankWorkersRequest(_message.Message):
    __slots__ = ("market", "category", "workers", "by", "at", "in_columns")
    MARKET_FIELD_NUMBER: _ClassVar[int]
    CATEGORY_FIELD_NUMBER: _ClassVar[int]
    WORKERS_FIELD_NUMBER: _ClassVar[int]
    BY_FIELD_NUMBER: _ClassVar[int]
    AT_FIELD_NUMBER: _ClassVar[int]
    IN_COLUMNS_FIELD_NUMBER: _ClassVar[int]
    market: str
    category: str
    workers: _containers.RepeatedScalarFieldContainer[str]
    by: RankBy
    at: _timestamp_pb2.Timestamp
    in_columns: bool
    def __init__(self, market: _Optional[str] = ..., category: _Optional[str] = ..., workers: _Optional[_Iterable[str]] = ..., by: _Optional[_Union[RankBy, str]] = ..., at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., in_columns: bool = ...) -> None: ...

class RankWorkersResponse(_message.Message):
    __slots__ = ("predictions", "columns")
    PREDICTIONS_FIELD_NUMBER: _ClassVar[int]
    COLUMNS_FIELD_NUMBER: _ClassVar[int]
    predictions: _containers.RepeatedCompositeFieldContainer[Prediction]
    columns: PredictionColumns
    def __init__(self, predictions: _Optional[_Iterable[_Union[Prediction, _Mapping]]] = ..., columns: _Optional[_Union[PredictionColumns, _Mapping]] = ...) -> None: ...

class GetProfileRequest(_message.Message):
    __slots__ = ("market", "worker", "at", "limit", "page_token")
    MARKET_FIELD_NUMBER: _ClassVar[int]
    WORKER_FIELD_NUMBER: _ClassVar[int]
    AT_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    market: str
    worker: str
    at: _timestamp_pb2.Timestamp
    limit: int
    page_token: str
    def __init__(self, market: _Optional[str] = ..., worker: _Optional[str] = ..., at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., limit: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class GetProfileResponse(_message.Message):
    __slots__ = ("worker", "count", "average", "model_version", "skills", "next_page_token")
    WORKER_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    AVERAGE_FIELD_NUMBER: _ClassVar[int]
    MODEL_VERSION_FIELD_NUMBER: _ClassVar[int]
    SKILLS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    worker: str
    count: int
    average: float
    model_version: int
    skills: _containers.RepeatedCompositeFieldContainer[Skill]
    next_page_token: str
    def __init__(self, worker: _Optional[str] = ..., count: _Optional[int] = ..., average: _Optional[float] = ..., model_version: _Optional[int] = ..., skills: _Optional[_Iterable[_Union[Skill, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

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

class RefitRequest(_message.Message):
    __slots__ = ("request_id", "market", "method", "settings")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    MARKET_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    market: str
    method: _models_pb2.Method
    settings: _models_pb2.PaperSettings
    def __init__(self, request_id: _Optional[str] = ..., market: _Optional[str] = ..., method: _Optional[_Union[_models_pb2.Method, str]] = ..., settings: _Optional[_Union[_models_pb2.PaperSettings, _Mapping]] = ...) -> None: ...

class RefitResponse(_message.Message):
    __slots__ = ("model",)
    MODEL_FIELD_NUMBER: _ClassVar[int]
    model: _models_pb2.Model
    def __init__(self, model: _Optional[_Union[_models_pb2.Model, _Mapping]] = ...) -> None: ...

class ListModelsRequest(_message.Message):
    __slots__ = ("market", "limit", "page_token")
    MARKET_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    market: str
    limit: int
    page_token: str
    def __init__(self, market: _Optional[str] = ..., limit: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListModelsResponse(_message.Message):
    __slots__ = ("models", "next_page_token")
    MODELS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    models: _containers.RepeatedCompositeFieldContainer[_models_pb2.Model]
    next_page_token: str
    def __init__(self, models: _Optional[_Iterable[_Union[_models_pb2.Model, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class GetModelRequest(_message.Message):
    __slots__ = ("market", "version", "transfer_between", "limit", "page_token")
    MARKET_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    TRANSFER_BETWEEN_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    market: str
    version: int
    transfer_between: _containers.RepeatedScalarFieldContainer[str]
    limit: int
    page_token: str
    def __init__(self, market: _Optional[str] = ..., version: _Optional[int] = ..., transfer_between: _Optional[_Iterable[str]] = ..., limit: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class GetModelResponse(_message.Message):
    __slots__ = ("model", "categories", "next_page_token", "transfer")
    MODEL_FIELD_NUMBER: _ClassVar[int]
    CATEGORIES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    TRANSFER_FIELD_NUMBER: _ClassVar[int]
    model: _models_pb2.Model
    categories: _containers.RepeatedCompositeFieldContainer[_models_pb2.Category]
    next_page_token: str
    transfer: _models_pb2.Transfer
    def __init__(self, model: _Optional[_Union[_models_pb2.Model, _Mapping]] = ..., categories: _Optional[_Iterable[_Union[_models_pb2.Category, _Mapping]]] = ..., next_page_token: _Optional[str] = ..., transfer: _Optional[_Union[_models_pb2.Transfer, _Mapping]] = ...) -> None: ...

class RollBackRequest(_message.Message):
    __slots__ = ("request_id", "market", "version")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    MARKET_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    market: str
    version: int
    def __init__(self, request_id: _Optional[str] = ..., market: _Optional[str] = ..., version: _Optional[int] = ...) -> None: ...

class RollBackResponse(_message.Message):
    __slots__ = ("model",)
    MODEL_FIELD_NUMBER: _ClassVar[int]
    model: _models_pb2.Model
    def __init__(self, model: _Optional[_Union[_models_pb2.Model, _Mapping]] = ...) -> None: ...

class EvaluateRequest(_message.Message):
    __slots__ = ("market", "split", "test_share", "methods", "settings")
    MARKET_FIELD_NUMBER: _ClassVar[int]
    SPLIT_FIELD_NUMBER: _ClassVar[int]
    TEST_SHARE_FIELD_NUMBER: _ClassVar[int]
    METHODS_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    market: str
    split: Split
    test_share: float
    methods: _containers.RepeatedScalarFieldContainer[_models_pb2.Method]
    settings: _models_pb2.PaperSettings
    def __init__(self, market: _Optional[str] = ..., split: _Optional[_Union[Split, str]] = ..., test_share: _Optional[float] = ..., methods: _Optional[_Iterable[_Union[_models_pb2.Method, str]]] = ..., settings: _Optional[_Union[_models_pb2.PaperSettings, _Mapping]] = ...) -> None: ...

class EvaluateResponse(_message.Message):
    __slots__ = ("evaluation",)
    EVALUATION_FIELD_NUMBER: _ClassVar[int]
    evaluation: _evaluation_pb2.Evaluation
    def __init__(self, evaluation: _Optional[_Union[_evaluation_pb2.Evaluation, _Mapping]] = ...) -> None: ...

class DeclareMarketRequest(_message.Message):
    __slots__ = ("request_id", "market", "scale")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    MARKET_FIELD_NUMBER: _ClassVar[int]
    SCALE_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    market: str
    scale: _feedback_pb2.Scale
    def __init__(self, request_id: _Optional[str] = ..., market: _Optional[str] = ..., scale: _Optional[_Union[_feedback_pb2.Scale, _Mapping]] = ...) -> None: ...

class DeclareMarketResponse(_message.Message):
    __slots__ = ("market",)
    MARKET_FIELD_NUMBER: _ClassVar[int]
    market: _feedback_pb2.Market
    def __init__(self, market: _Optional[_Union[_feedback_pb2.Market, _Mapping]] = ...) -> None: ...

class GetMarketRequest(_message.Message):
    __slots__ = ("market",)
    MARKET_FIELD_NUMBER: _ClassVar[int]
    market: str
    def __init__(self, market: _Optional[str] = ...) -> None: ...

class GetMarketResponse(_message.Message):
    __slots__ = ("market",)
    MARKET_FIELD_NUMBER: _ClassVar[int]
    market: _feedback_pb2.Market
    def __init__(self, market: _Optional[_Union[_feedback_pb2.Market, _Mapping]] = ...) -> None: ...

class ListMarketsRequest(_message.Message):
    __slots__ = ("limit", "page_token")
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    limit: int
    page_token: str
    def __init__(self, limit: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListMarketsResponse(_message.Message):
    __slots__ = ("markets", "next_page_token")
    MARKETS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    markets: _containers.RepeatedCompositeFieldContainer[_feedback_pb2.Market]
    next_page_token: str
    def __init__(self, markets: _Optional[_Iterable[_Union[_feedback_pb2.Market, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...
