import datetime

from google.protobuf import timestamp_pb2 as _timestamp_pb2
from renown.common.v1 import common_pb2 as _common_pb2
from renown.reputation.v1 import evaluation_pb2 as _evaluation_pb2
from renown.reputation.v1 import models_pb2 as _models_pb2
from renown.reputation.v1 import predictions_pb2 as _predictions_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Outcome(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    OUTCOME_UNSPECIFIED: _ClassVar[Outcome]
    OUTCOME_ADDED: _ClassVar[Outcome]
    OUTCOME_CHANGED: _ClassVar[Outcome]
    OUTCOME_UNCHANGED: _ClassVar[Outcome]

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
OUTCOME_UNSPECIFIED: Outcome
OUTCOME_ADDED: Outcome
OUTCOME_CHANGED: Outcome
OUTCOME_UNCHANGED: Outcome
RANK_BY_UNSPECIFIED: RankBy
RANK_BY_QUALITY: RankBy
RANK_BY_LOW: RankBy
SPLIT_UNSPECIFIED: Split
SPLIT_WORKER: Split
SPLIT_TIME: Split

class Feedback(_message.Message):
    __slots__ = ("worker", "category", "score", "sub_scores", "at", "id", "rater", "weight", "line")
    WORKER_FIELD_NUMBER: _ClassVar[int]
    CATEGORY_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    SUB_SCORES_FIELD_NUMBER: _ClassVar[int]
    AT_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    RATER_FIELD_NUMBER: _ClassVar[int]
    WEIGHT_FIELD_NUMBER: _ClassVar[int]
    LINE_FIELD_NUMBER: _ClassVar[int]
    worker: str
    category: str
    score: float
    sub_scores: _containers.RepeatedScalarFieldContainer[float]
    at: _timestamp_pb2.Timestamp
    id: str
    rater: str
    weight: float
    line: int
    def __init__(self, worker: _Optional[str] = ..., category: _Optional[str] = ..., score: _Optional[float] = ..., sub_scores: _Optional[_Iterable[float]] = ..., at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., id: _Optional[str] = ..., rater: _Optional[str] = ..., weight: _Optional[float] = ..., line: _Optional[int] = ...) -> None: ...

class Receipt(_message.Message):
    __slots__ = ("id", "outcome")
    ID_FIELD_NUMBER: _ClassVar[int]
    OUTCOME_FIELD_NUMBER: _ClassVar[int]
    id: str
    outcome: Outcome
    def __init__(self, id: _Optional[str] = ..., outcome: _Optional[_Union[Outcome, str]] = ...) -> None: ...

class RecordFeedbackRequest(_message.Message):
    __slots__ = ("request_id", "market", "feedback")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    MARKET_FIELD_NUMBER: _ClassVar[int]
    FEEDBACK_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    market: str
    feedback: Feedback
    def __init__(self, request_id: _Optional[str] = ..., market: _Optional[str] = ..., feedback: _Optional[_Union[Feedback, _Mapping]] = ...) -> None: ...

class RecordFeedbackResponse(_message.Message):
    __slots__ = ("receipt",)
    RECEIPT_FIELD_NUMBER: _ClassVar[int]
    receipt: Receipt
    def __init__(self, receipt: _Optional[_Union[Receipt, _Mapping]] = ...) -> None: ...

class BatchRecordFeedbackRequest(_message.Message):
    __slots__ = ("request_id", "market", "feedback")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    MARKET_FIELD_NUMBER: _ClassVar[int]
    FEEDBACK_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    market: str
    feedback: _containers.RepeatedCompositeFieldContainer[Feedback]
    def __init__(self, request_id: _Optional[str] = ..., market: _Optional[str] = ..., feedback: _Optional[_Iterable[_Union[Feedback, _Mapping]]] = ...) -> None: ...

class BatchRecordFeedbackResponse(_message.Message):
    __slots__ = ("receipts",)
    RECEIPTS_FIELD_NUMBER: _ClassVar[int]
    receipts: _containers.RepeatedCompositeFieldContainer[Receipt]
    def __init__(self, receipts: _Optional[_Iterable[_Union[Receipt, _Mapping]]] = ...) -> None: ...

class ImportFeedbackRequest(_message.Message):
    __slots__ = ("rows", "commit", "market", "scale")
    ROWS_FIELD_NUMBER: _ClassVar[int]
    COMMIT_FIELD_NUMBER: _ClassVar[int]
    MARKET_FIELD_NUMBER: _ClassVar[int]
    SCALE_FIELD_NUMBER: _ClassVar[int]
    rows: _containers.RepeatedCompositeFieldContainer[Feedback]
    commit: _common_pb2.ImportCommit
    market: str
    scale: Scale
    def __init__(self, rows: _Optional[_Iterable[_Union[Feedback, _Mapping]]] = ..., commit: _Optional[_Union[_common_pb2.ImportCommit, _Mapping]] = ..., market: _Optional[str] = ..., scale: _Optional[_Union[Scale, _Mapping]] = ...) -> None: ...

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
    feedback: _containers.RepeatedCompositeFieldContainer[Feedback]
    next_page_token: str
    def __init__(self, feedback: _Optional[_Iterable[_Union[Feedback, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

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
    feedback: _containers.RepeatedCompositeFieldContainer[Feedback]
    next_page_token: str
    def __init__(self, feedback: _Optional[_Iterable[_Union[Feedback, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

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
    workers: _containers.RepeatedCompositeFieldContainer[Worker]
    next_page_token: str
    def __init__(self, workers: _Optional[_Iterable[_Union[Worker, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class Worker(_message.Message):
    __slots__ = ("name", "count", "average")
    NAME_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    AVERAGE_FIELD_NUMBER: _ClassVar[int]
    name: str
    count: int
    average: float
    def __init__(self, name: _Optional[str] = ..., count: _Optional[int] = ..., average: _Optional[float] = ...) -> None: ...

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
    prediction: _predictions_pb2.Prediction
    def __init__(self, prediction: _Optional[_Union[_predictions_pb2.Prediction, _Mapping]] = ...) -> None: ...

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
    __slots__ = ("market", "questions")
    MARKET_FIELD_NUMBER: _ClassVar[int]
    QUESTIONS_FIELD_NUMBER: _ClassVar[int]
    market: str
    questions: _containers.RepeatedCompositeFieldContainer[Question]
    def __init__(self, market: _Optional[str] = ..., questions: _Optional[_Iterable[_Union[Question, _Mapping]]] = ...) -> None: ...

class BatchPredictQualityResponse(_message.Message):
    __slots__ = ("predictions",)
    PREDICTIONS_FIELD_NUMBER: _ClassVar[int]
    predictions: _containers.RepeatedCompositeFieldContainer[_predictions_pb2.Prediction]
    def __init__(self, predictions: _Optional[_Iterable[_Union[_predictions_pb2.Prediction, _Mapping]]] = ...) -> None: ...

class RankWorkersRequest(_message.Message):
    __slots__ = ("market", "category", "workers", "by", "at")
    MARKET_FIELD_NUMBER: _ClassVar[int]
    CATEGORY_FIELD_NUMBER: _ClassVar[int]
    WORKERS_FIELD_NUMBER: _ClassVar[int]
    BY_FIELD_NUMBER: _ClassVar[int]
    AT_FIELD_NUMBER: _ClassVar[int]
    market: str
    category: str
    workers: _containers.RepeatedScalarFieldContainer[str]
    by: RankBy
    at: _timestamp_pb2.Timestamp
    def __init__(self, market: _Optional[str] = ..., category: _Optional[str] = ..., workers: _Optional[_Iterable[str]] = ..., by: _Optional[_Union[RankBy, str]] = ..., at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class RankWorkersResponse(_message.Message):
    __slots__ = ("predictions",)
    PREDICTIONS_FIELD_NUMBER: _ClassVar[int]
    predictions: _containers.RepeatedCompositeFieldContainer[_predictions_pb2.Prediction]
    def __init__(self, predictions: _Optional[_Iterable[_Union[_predictions_pb2.Prediction, _Mapping]]] = ...) -> None: ...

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
    skills: _containers.RepeatedCompositeFieldContainer[_predictions_pb2.Skill]
    next_page_token: str
    def __init__(self, worker: _Optional[str] = ..., count: _Optional[int] = ..., average: _Optional[float] = ..., model_version: _Optional[int] = ..., skills: _Optional[_Iterable[_Union[_predictions_pb2.Skill, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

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

class Scale(_message.Message):
    __slots__ = ("low", "high")
    LOW_FIELD_NUMBER: _ClassVar[int]
    HIGH_FIELD_NUMBER: _ClassVar[int]
    low: float
    high: float
    def __init__(self, low: _Optional[float] = ..., high: _Optional[float] = ...) -> None: ...

class Market(_message.Message):
    __slots__ = ("name", "low", "high", "feedback_count", "model_version")
    NAME_FIELD_NUMBER: _ClassVar[int]
    LOW_FIELD_NUMBER: _ClassVar[int]
    HIGH_FIELD_NUMBER: _ClassVar[int]
    FEEDBACK_COUNT_FIELD_NUMBER: _ClassVar[int]
    MODEL_VERSION_FIELD_NUMBER: _ClassVar[int]
    name: str
    low: float
    high: float
    feedback_count: int
    model_version: int
    def __init__(self, name: _Optional[str] = ..., low: _Optional[float] = ..., high: _Optional[float] = ..., feedback_count: _Optional[int] = ..., model_version: _Optional[int] = ...) -> None: ...

class DeclareMarketRequest(_message.Message):
    __slots__ = ("request_id", "market", "scale")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    MARKET_FIELD_NUMBER: _ClassVar[int]
    SCALE_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    market: str
    scale: Scale
    def __init__(self, request_id: _Optional[str] = ..., market: _Optional[str] = ..., scale: _Optional[_Union[Scale, _Mapping]] = ...) -> None: ...

class DeclareMarketResponse(_message.Message):
    __slots__ = ("market",)
    MARKET_FIELD_NUMBER: _ClassVar[int]
    market: Market
    def __init__(self, market: _Optional[_Union[Market, _Mapping]] = ...) -> None: ...

class GetMarketRequest(_message.Message):
    __slots__ = ("market",)
    MARKET_FIELD_NUMBER: _ClassVar[int]
    market: str
    def __init__(self, market: _Optional[str] = ...) -> None: ...

class GetMarketResponse(_message.Message):
    __slots__ = ("market",)
    MARKET_FIELD_NUMBER: _ClassVar[int]
    market: Market
    def __init__(self, market: _Optional[_Union[Market, _Mapping]] = ...) -> None: ...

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
    markets: _containers.RepeatedCompositeFieldContainer[Market]
    next_page_token: str
    def __init__(self, markets: _Optional[_Iterable[_Union[Market, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...
