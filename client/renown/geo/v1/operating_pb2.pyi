from renown.geo.v1 import resources_pb2 as _resources_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ExportRatingsRequest(_message.Message):
    __slots__ = ("limit", "page_token")
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    limit: int
    page_token: str
    def __init__(self, limit: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ExportRatingsResponse(_message.Message):
    __slots__ = ("ratings", "next_page_token")
    RATINGS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    ratings: _containers.RepeatedCompositeFieldContainer[_resources_pb2.Rating]
    next_page_token: str
    def __init__(self, ratings: _Optional[_Iterable[_Union[_resources_pb2.Rating, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class HidePageRequest(_message.Message):
    __slots__ = ("request_id", "url")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    URL_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    url: str
    def __init__(self, request_id: _Optional[str] = ..., url: _Optional[str] = ...) -> None: ...

class HidePageResponse(_message.Message):
    __slots__ = ("changed",)
    CHANGED_FIELD_NUMBER: _ClassVar[int]
    changed: bool
    def __init__(self, changed: bool = ...) -> None: ...

class RestorePageRequest(_message.Message):
    __slots__ = ("request_id", "url")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    URL_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    url: str
    def __init__(self, request_id: _Optional[str] = ..., url: _Optional[str] = ...) -> None: ...

class RestorePageResponse(_message.Message):
    __slots__ = ("changed",)
    CHANGED_FIELD_NUMBER: _ClassVar[int]
    changed: bool
    def __init__(self, changed: bool = ...) -> None: ...

class ListHiddenPagesRequest(_message.Message):
    __slots__ = ("limit", "page_token")
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    limit: int
    page_token: str
    def __init__(self, limit: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListHiddenPagesResponse(_message.Message):
    __slots__ = ("pages", "next_page_token")
    PAGES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    pages: _containers.RepeatedCompositeFieldContainer[_resources_pb2.HiddenPage]
    next_page_token: str
    def __init__(self, pages: _Optional[_Iterable[_Union[_resources_pb2.HiddenPage, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class RetitlePageRequest(_message.Message):
    __slots__ = ("request_id", "url", "title")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    URL_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    url: str
    title: str
    def __init__(self, request_id: _Optional[str] = ..., url: _Optional[str] = ..., title: _Optional[str] = ...) -> None: ...

class RetitlePageResponse(_message.Message):
    __slots__ = ("changed",)
    CHANGED_FIELD_NUMBER: _ClassVar[int]
    changed: bool
    def __init__(self, changed: bool = ...) -> None: ...

class VoidRatingsRequest(_message.Message):
    __slots__ = ("request_id", "rating_ids", "user")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    RATING_IDS_FIELD_NUMBER: _ClassVar[int]
    USER_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    rating_ids: _containers.RepeatedScalarFieldContainer[int]
    user: str
    def __init__(self, request_id: _Optional[str] = ..., rating_ids: _Optional[_Iterable[int]] = ..., user: _Optional[str] = ...) -> None: ...

class VoidRatingsResponse(_message.Message):
    __slots__ = ("voided",)
    VOIDED_FIELD_NUMBER: _ClassVar[int]
    voided: int
    def __init__(self, voided: _Optional[int] = ...) -> None: ...

class EraseUserRequest(_message.Message):
    __slots__ = ("request_id", "user")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    USER_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    user: str
    def __init__(self, request_id: _Optional[str] = ..., user: _Optional[str] = ...) -> None: ...

class EraseUserResponse(_message.Message):
    __slots__ = ("voided",)
    VOIDED_FIELD_NUMBER: _ClassVar[int]
    voided: int
    def __init__(self, voided: _Optional[int] = ...) -> None: ...

class GetStatisticsRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class GetStatisticsResponse(_message.Message):
    __slots__ = ("areas", "ratings", "clicks", "rating_ratio", "sessions", "rating_sessions", "unreported_periods")
    AREAS_FIELD_NUMBER: _ClassVar[int]
    RATINGS_FIELD_NUMBER: _ClassVar[int]
    CLICKS_FIELD_NUMBER: _ClassVar[int]
    RATING_RATIO_FIELD_NUMBER: _ClassVar[int]
    SESSIONS_FIELD_NUMBER: _ClassVar[int]
    RATING_SESSIONS_FIELD_NUMBER: _ClassVar[int]
    UNREPORTED_PERIODS_FIELD_NUMBER: _ClassVar[int]
    areas: int
    ratings: int
    clicks: int
    rating_ratio: _resources_pb2.RatingRatio
    sessions: _resources_pb2.Sessions
    rating_sessions: _resources_pb2.Sessions
    unreported_periods: int
    def __init__(self, areas: _Optional[int] = ..., ratings: _Optional[int] = ..., clicks: _Optional[int] = ..., rating_ratio: _Optional[_Union[_resources_pb2.RatingRatio, _Mapping]] = ..., sessions: _Optional[_Union[_resources_pb2.Sessions, _Mapping]] = ..., rating_sessions: _Optional[_Union[_resources_pb2.Sessions, _Mapping]] = ..., unreported_periods: _Optional[int] = ...) -> None: ...

class ListChannelSessionsRequest(_message.Message):
    __slots__ = ("limit", "page_token")
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    limit: int
    page_token: str
    def __init__(self, limit: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListChannelSessionsResponse(_message.Message):
    __slots__ = ("channels", "next_page_token")
    CHANNELS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    channels: _containers.RepeatedCompositeFieldContainer[_resources_pb2.ChannelSessions]
    next_page_token: str
    def __init__(self, channels: _Optional[_Iterable[_Union[_resources_pb2.ChannelSessions, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ListCoverageRequest(_message.Message):
    __slots__ = ("limit", "page_token")
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    limit: int
    page_token: str
    def __init__(self, limit: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListCoverageResponse(_message.Message):
    __slots__ = ("areas", "next_page_token")
    AREAS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    areas: _containers.RepeatedCompositeFieldContainer[_resources_pb2.AreaCoverage]
    next_page_token: str
    def __init__(self, areas: _Optional[_Iterable[_Union[_resources_pb2.AreaCoverage, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...
