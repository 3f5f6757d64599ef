import datetime

from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Order(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ORDER_UNSPECIFIED: _ClassVar[Order]
    ORDER_SCORE: _ClassVar[Order]
    ORDER_DISTANCE: _ClassVar[Order]

class EntryKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ENTRY_KIND_UNSPECIFIED: _ClassVar[EntryKind]
    ENTRY_KIND_OPENING: _ClassVar[EntryKind]
    ENTRY_KIND_BID: _ClassVar[EntryKind]
    ENTRY_KIND_BONUS: _ClassVar[EntryKind]
    ENTRY_KIND_GRANT: _ClassVar[EntryKind]
    ENTRY_KIND_ALLOWANCE: _ClassVar[EntryKind]
ORDER_UNSPECIFIED: Order
ORDER_SCORE: Order
ORDER_DISTANCE: Order
ENTRY_KIND_UNSPECIFIED: EntryKind
ENTRY_KIND_OPENING: EntryKind
ENTRY_KIND_BID: EntryKind
ENTRY_KIND_BONUS: EntryKind
ENTRY_KIND_GRANT: EntryKind
ENTRY_KIND_ALLOWANCE: EntryKind

class Box(_message.Message):
    __slots__ = ("south", "west", "north", "east")
    SOUTH_FIELD_NUMBER: _ClassVar[int]
    WEST_FIELD_NUMBER: _ClassVar[int]
    NORTH_FIELD_NUMBER: _ClassVar[int]
    EAST_FIELD_NUMBER: _ClassVar[int]
    south: float
    west: float
    north: float
    east: float
    def __init__(self, south: _Optional[float] = ..., west: _Optional[float] = ..., north: _Optional[float] = ..., east: _Optional[float] = ...) -> None: ...

class Item(_message.Message):
    __slots__ = ("url", "title", "tag", "lat", "lon", "distance_km", "score", "weighted_score")
    URL_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    TAG_FIELD_NUMBER: _ClassVar[int]
    LAT_FIELD_NUMBER: _ClassVar[int]
    LON_FIELD_NUMBER: _ClassVar[int]
    DISTANCE_KM_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    WEIGHTED_SCORE_FIELD_NUMBER: _ClassVar[int]
    url: str
    title: str
    tag: str
    lat: float
    lon: float
    distance_km: float
    score: int
    weighted_score: float
    def __init__(self, url: _Optional[str] = ..., title: _Optional[str] = ..., tag: _Optional[str] = ..., lat: _Optional[float] = ..., lon: _Optional[float] = ..., distance_km: _Optional[float] = ..., score: _Optional[int] = ..., weighted_score: _Optional[float] = ...) -> None: ...

class RecentPage(_message.Message):
    __slots__ = ("url", "title", "tag", "lat", "lon", "distance_km", "score", "rated_at")
    URL_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    TAG_FIELD_NUMBER: _ClassVar[int]
    LAT_FIELD_NUMBER: _ClassVar[int]
    LON_FIELD_NUMBER: _ClassVar[int]
    DISTANCE_KM_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    RATED_AT_FIELD_NUMBER: _ClassVar[int]
    url: str
    title: str
    tag: str
    lat: float
    lon: float
    distance_km: float
    score: int
    rated_at: _timestamp_pb2.Timestamp
    def __init__(self, url: _Optional[str] = ..., title: _Optional[str] = ..., tag: _Optional[str] = ..., lat: _Optional[float] = ..., lon: _Optional[float] = ..., distance_km: _Optional[float] = ..., score: _Optional[int] = ..., rated_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class Channel(_message.Message):
    __slots__ = ("channel", "pages", "ratings", "score")
    CHANNEL_FIELD_NUMBER: _ClassVar[int]
    PAGES_FIELD_NUMBER: _ClassVar[int]
    RATINGS_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    channel: str
    pages: int
    ratings: int
    score: int
    def __init__(self, channel: _Optional[str] = ..., pages: _Optional[int] = ..., ratings: _Optional[int] = ..., score: _Optional[int] = ...) -> None: ...

class Contributor(_message.Message):
    __slots__ = ("user", "score", "pages")
    USER_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    PAGES_FIELD_NUMBER: _ClassVar[int]
    user: str
    score: int
    pages: int
    def __init__(self, user: _Optional[str] = ..., score: _Optional[int] = ..., pages: _Optional[int] = ...) -> None: ...

class Bookmark(_message.Message):
    __slots__ = ("rating_id", "url", "title", "tag", "lat", "lon", "bid", "note", "at")
    RATING_ID_FIELD_NUMBER: _ClassVar[int]
    URL_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    TAG_FIELD_NUMBER: _ClassVar[int]
    LAT_FIELD_NUMBER: _ClassVar[int]
    LON_FIELD_NUMBER: _ClassVar[int]
    BID_FIELD_NUMBER: _ClassVar[int]
    NOTE_FIELD_NUMBER: _ClassVar[int]
    AT_FIELD_NUMBER: _ClassVar[int]
    rating_id: int
    url: str
    title: str
    tag: str
    lat: float
    lon: float
    bid: int
    note: str
    at: _timestamp_pb2.Timestamp
    def __init__(self, rating_id: _Optional[int] = ..., url: _Optional[str] = ..., title: _Optional[str] = ..., tag: _Optional[str] = ..., lat: _Optional[float] = ..., lon: _Optional[float] = ..., bid: _Optional[int] = ..., note: _Optional[str] = ..., at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class Entry(_message.Message):
    __slots__ = ("id", "kind", "amount", "budget", "at", "url")
    ID_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    AMOUNT_FIELD_NUMBER: _ClassVar[int]
    BUDGET_FIELD_NUMBER: _ClassVar[int]
    AT_FIELD_NUMBER: _ClassVar[int]
    URL_FIELD_NUMBER: _ClassVar[int]
    id: int
    kind: EntryKind
    amount: int
    budget: int
    at: _timestamp_pb2.Timestamp
    url: str
    def __init__(self, id: _Optional[int] = ..., kind: _Optional[_Union[EntryKind, str]] = ..., amount: _Optional[int] = ..., budget: _Optional[int] = ..., at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., url: _Optional[str] = ...) -> None: ...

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

class Standing(_message.Message):
    __slots__ = ("area", "user", "url", "title", "amount", "score")
    AREA_FIELD_NUMBER: _ClassVar[int]
    USER_FIELD_NUMBER: _ClassVar[int]
    URL_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    AMOUNT_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    area: str
    user: str
    url: str
    title: str
    amount: int
    score: int
    def __init__(self, area: _Optional[str] = ..., user: _Optional[str] = ..., url: _Optional[str] = ..., title: _Optional[str] = ..., amount: _Optional[int] = ..., score: _Optional[int] = ...) -> None: ...

class HiddenPage(_message.Message):
    __slots__ = ("url", "title")
    URL_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    url: str
    title: str
    def __init__(self, url: _Optional[str] = ..., title: _Optional[str] = ...) -> None: ...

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

class RatingRatio(_message.Message):
    __slots__ = ("pages", "mean", "margin")
    PAGES_FIELD_NUMBER: _ClassVar[int]
    MEAN_FIELD_NUMBER: _ClassVar[int]
    MARGIN_FIELD_NUMBER: _ClassVar[int]
    pages: int
    mean: float
    margin: float
    def __init__(self, pages: _Optional[int] = ..., mean: _Optional[float] = ..., margin: _Optional[float] = ...) -> None: ...

class Sessions(_message.Message):
    __slots__ = ("count", "success", "path_length")
    COUNT_FIELD_NUMBER: _ClassVar[int]
    SUCCESS_FIELD_NUMBER: _ClassVar[int]
    PATH_LENGTH_FIELD_NUMBER: _ClassVar[int]
    count: int
    success: float
    path_length: float
    def __init__(self, count: _Optional[int] = ..., success: _Optional[float] = ..., path_length: _Optional[float] = ...) -> None: ...

class ChannelSessions(_message.Message):
    __slots__ = ("channel", "sessions", "rating_sessions")
    CHANNEL_FIELD_NUMBER: _ClassVar[int]
    SESSIONS_FIELD_NUMBER: _ClassVar[int]
    RATING_SESSIONS_FIELD_NUMBER: _ClassVar[int]
    channel: str
    sessions: Sessions
    rating_sessions: Sessions
    def __init__(self, channel: _Optional[str] = ..., sessions: _Optional[_Union[Sessions, _Mapping]] = ..., rating_sessions: _Optional[_Union[Sessions, _Mapping]] = ...) -> None: ...

class AreaCoverage(_message.Message):
    __slots__ = ("area", "lat", "lon", "ratings", "clicks")
    AREA_FIELD_NUMBER: _ClassVar[int]
    LAT_FIELD_NUMBER: _ClassVar[int]
    LON_FIELD_NUMBER: _ClassVar[int]
    RATINGS_FIELD_NUMBER: _ClassVar[int]
    CLICKS_FIELD_NUMBER: _ClassVar[int]
    area: str
    lat: float
    lon: float
    ratings: int
    clicks: int
    def __init__(self, area: _Optional[str] = ..., lat: _Optional[float] = ..., lon: _Optional[float] = ..., ratings: _Optional[int] = ..., clicks: _Optional[int] = ...) -> None: ...
