import datetime

from google.protobuf import timestamp_pb2 as _timestamp_pb2
from renown.common.v1 import common_pb2 as _common_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class RateRequest(_message.Message):
    __slots__ = ("request_id", "user", "url", "lat", "lon", "bid", "tag", "title")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    USER_FIELD_NUMBER: _ClassVar[int]
    URL_FIELD_NUMBER: _ClassVar[int]
    LAT_FIELD_NUMBER: _ClassVar[int]
    LON_FIELD_NUMBER: _ClassVar[int]
    BID_FIELD_NUMBER: _ClassVar[int]
    TAG_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    user: str
    url: str
    lat: float
    lon: float
    bid: int
    tag: str
    title: str
    def __init__(self, request_id: _Optional[str] = ..., user: _Optional[str] = ..., url: _Optional[str] = ..., lat: _Optional[float] = ..., lon: _Optional[float] = ..., bid: _Optional[int] = ..., tag: _Optional[str] = ..., title: _Optional[str] = ...) -> None: ...

class RateResponse(_message.Message):
    __slots__ = ("budget", "contributed", "rating_id", "url", "area")
    BUDGET_FIELD_NUMBER: _ClassVar[int]
    CONTRIBUTED_FIELD_NUMBER: _ClassVar[int]
    RATING_ID_FIELD_NUMBER: _ClassVar[int]
    URL_FIELD_NUMBER: _ClassVar[int]
    AREA_FIELD_NUMBER: _ClassVar[int]
    budget: int
    contributed: bool
    rating_id: int
    url: str
    area: str
    def __init__(self, budget: _Optional[int] = ..., contributed: bool = ..., rating_id: _Optional[int] = ..., url: _Optional[str] = ..., area: _Optional[str] = ...) -> None: ...

class QueryRequest(_message.Message):
    __slots__ = ("lat", "lon", "radius_km", "channel", "users", "limit", "page_token")
    LAT_FIELD_NUMBER: _ClassVar[int]
    LON_FIELD_NUMBER: _ClassVar[int]
    RADIUS_KM_FIELD_NUMBER: _ClassVar[int]
    CHANNEL_FIELD_NUMBER: _ClassVar[int]
    USERS_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    lat: float
    lon: float
    radius_km: float
    channel: str
    users: _containers.RepeatedScalarFieldContainer[str]
    limit: int
    page_token: str
    def __init__(self, lat: _Optional[float] = ..., lon: _Optional[float] = ..., radius_km: _Optional[float] = ..., channel: _Optional[str] = ..., users: _Optional[_Iterable[str]] = ..., limit: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class QueryResponse(_message.Message):
    __slots__ = ("items", "next_page_token")
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    items: _containers.RepeatedCompositeFieldContainer[Item]
    next_page_token: str
    def __init__(self, items: _Optional[_Iterable[_Union[Item, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class Item(_message.Message):
    __slots__ = ("url", "title", "tag", "lat", "lon", "distance_km", "score")
    URL_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    TAG_FIELD_NUMBER: _ClassVar[int]
    LAT_FIELD_NUMBER: _ClassVar[int]
    LON_FIELD_NUMBER: _ClassVar[int]
    DISTANCE_KM_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    url: str
    title: str
    tag: str
    lat: float
    lon: float
    distance_km: float
    score: int
    def __init__(self, url: _Optional[str] = ..., title: _Optional[str] = ..., tag: _Optional[str] = ..., lat: _Optional[float] = ..., lon: _Optional[float] = ..., distance_km: _Optional[float] = ..., score: _Optional[int] = ...) -> None: ...

class PayBonusesRequest(_message.Message):
    __slots__ = ("request_id", "close_current")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    CLOSE_CURRENT_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    close_current: bool
    def __init__(self, request_id: _Optional[str] = ..., close_current: bool = ...) -> None: ...

class PayBonusesResponse(_message.Message):
    __slots__ = ("bonuses", "paid", "period_ends_at")
    BONUSES_FIELD_NUMBER: _ClassVar[int]
    PAID_FIELD_NUMBER: _ClassVar[int]
    PERIOD_ENDS_AT_FIELD_NUMBER: _ClassVar[int]
    bonuses: _containers.RepeatedCompositeFieldContainer[Bonus]
    paid: int
    period_ends_at: _timestamp_pb2.Timestamp
    def __init__(self, bonuses: _Optional[_Iterable[_Union[Bonus, _Mapping]]] = ..., paid: _Optional[int] = ..., period_ends_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class Bonus(_message.Message):
    __slots__ = ("id", "user", "area", "url", "title", "amount", "score", "period_ended_at")
    ID_FIELD_NUMBER: _ClassVar[int]
    USER_FIELD_NUMBER: _ClassVar[int]
    AREA_FIELD_NUMBER: _ClassVar[int]
    URL_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    AMOUNT_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    PERIOD_ENDED_AT_FIELD_NUMBER: _ClassVar[int]
    id: int
    user: str
    area: str
    url: str
    title: str
    amount: int
    score: int
    period_ended_at: _timestamp_pb2.Timestamp
    def __init__(self, id: _Optional[int] = ..., user: _Optional[str] = ..., area: _Optional[str] = ..., url: _Optional[str] = ..., title: _Optional[str] = ..., amount: _Optional[int] = ..., score: _Optional[int] = ..., period_ended_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class GetAccountRequest(_message.Message):
    __slots__ = ("user",)
    USER_FIELD_NUMBER: _ClassVar[int]
    user: str
    def __init__(self, user: _Optional[str] = ...) -> None: ...

class GetAccountResponse(_message.Message):
    __slots__ = ("user", "budget")
    USER_FIELD_NUMBER: _ClassVar[int]
    BUDGET_FIELD_NUMBER: _ClassVar[int]
    user: str
    budget: int
    def __init__(self, user: _Optional[str] = ..., budget: _Optional[int] = ...) -> None: ...

class ImportRatingsRequest(_message.Message):
    __slots__ = ("rows", "commit")
    ROWS_FIELD_NUMBER: _ClassVar[int]
    COMMIT_FIELD_NUMBER: _ClassVar[int]
    rows: _containers.RepeatedCompositeFieldContainer[Rating]
    commit: _common_pb2.ImportCommit
    def __init__(self, rows: _Optional[_Iterable[_Union[Rating, _Mapping]]] = ..., commit: _Optional[_Union[_common_pb2.ImportCommit, _Mapping]] = ...) -> None: ...

class Rating(_message.Message):
    __slots__ = ("url", "lat", "lon", "title", "tag", "bid", "user", "at", "id", "line")
    URL_FIELD_NUMBER: _ClassVar[int]
    LAT_FIELD_NUMBER: _ClassVar[int]
    LON_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    TAG_FIELD_NUMBER: _ClassVar[int]
    BID_FIELD_NUMBER: _ClassVar[int]
    USER_FIELD_NUMBER: _ClassVar[int]
    AT_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    LINE_FIELD_NUMBER: _ClassVar[int]
    url: str
    lat: float
    lon: float
    title: str
    tag: str
    bid: int
    user: str
    at: _timestamp_pb2.Timestamp
    id: str
    line: int
    def __init__(self, url: _Optional[str] = ..., lat: _Optional[float] = ..., lon: _Optional[float] = ..., title: _Optional[str] = ..., tag: _Optional[str] = ..., bid: _Optional[int] = ..., user: _Optional[str] = ..., at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., id: _Optional[str] = ..., line: _Optional[int] = ...) -> None: ...

class ImportRatingsResponse(_message.Message):
    __slots__ = ("report",)
    REPORT_FIELD_NUMBER: _ClassVar[int]
    report: _common_pb2.ImportReport
    def __init__(self, report: _Optional[_Union[_common_pb2.ImportReport, _Mapping]] = ...) -> None: ...
