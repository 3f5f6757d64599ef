import datetime

from google.protobuf import timestamp_pb2 as _timestamp_pb2
from renown.common.v1 import common_pb2 as _common_pb2
from renown.geo.v1 import operating_pb2 as _operating_pb2
from renown.geo.v1 import resources_pb2 as _resources_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class RateRequest(_message.Message):
    __slots__ = ("request_id", "user", "url", "lat", "lon", "bid", "tag", "title", "note", "viewer")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    USER_FIELD_NUMBER: _ClassVar[int]
    URL_FIELD_NUMBER: _ClassVar[int]
    LAT_FIELD_NUMBER: _ClassVar[int]
    LON_FIELD_NUMBER: _ClassVar[int]
    BID_FIELD_NUMBER: _ClassVar[int]
    TAG_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    NOTE_FIELD_NUMBER: _ClassVar[int]
    VIEWER_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    user: str
    url: str
    lat: float
    lon: float
    bid: int
    tag: str
    title: str
    note: str
    viewer: str
    def __init__(self, request_id: _Optional[str] = ..., user: _Optional[str] = ..., url: _Optional[str] = ..., lat: _Optional[float] = ..., lon: _Optional[float] = ..., bid: _Optional[int] = ..., tag: _Optional[str] = ..., title: _Optional[str] = ..., note: _Optional[str] = ..., viewer: _Optional[str] = ...) -> None: ...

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
    __slots__ = ("lat", "lon", "radius_km", "channel", "users", "limit", "page_token", "box", "friends_of", "since", "until", "min_score", "exclude_urls", "order", "trusted", "viewer")
    LAT_FIELD_NUMBER: _ClassVar[int]
    LON_FIELD_NUMBER: _ClassVar[int]
    RADIUS_KM_FIELD_NUMBER: _ClassVar[int]
    CHANNEL_FIELD_NUMBER: _ClassVar[int]
    USERS_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    BOX_FIELD_NUMBER: _ClassVar[int]
    FRIENDS_OF_FIELD_NUMBER: _ClassVar[int]
    SINCE_FIELD_NUMBER: _ClassVar[int]
    UNTIL_FIELD_NUMBER: _ClassVar[int]
    MIN_SCORE_FIELD_NUMBER: _ClassVar[int]
    EXCLUDE_URLS_FIELD_NUMBER: _ClassVar[int]
    ORDER_FIELD_NUMBER: _ClassVar[int]
    TRUSTED_FIELD_NUMBER: _ClassVar[int]
    VIEWER_FIELD_NUMBER: _ClassVar[int]
    lat: float
    lon: float
    radius_km: float
    channel: str
    users: _containers.RepeatedScalarFieldContainer[str]
    limit: int
    page_token: str
    box: _resources_pb2.Box
    friends_of: str
    since: _timestamp_pb2.Timestamp
    until: _timestamp_pb2.Timestamp
    min_score: int
    exclude_urls: _containers.RepeatedScalarFieldContainer[str]
    order: _resources_pb2.Order
    trusted: bool
    viewer: str
    def __init__(self, lat: _Optional[float] = ..., lon: _Optional[float] = ..., radius_km: _Optional[float] = ..., channel: _Optional[str] = ..., users: _Optional[_Iterable[str]] = ..., limit: _Optional[int] = ..., page_token: _Optional[str] = ..., box: _Optional[_Union[_resources_pb2.Box, _Mapping]] = ..., friends_of: _Optional[str] = ..., since: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., until: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., min_score: _Optional[int] = ..., exclude_urls: _Optional[_Iterable[str]] = ..., order: _Optional[_Union[_resources_pb2.Order, str]] = ..., trusted: bool = ..., viewer: _Optional[str] = ...) -> None: ...

class QueryResponse(_message.Message):
    __slots__ = ("items", "next_page_token")
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    items: _containers.RepeatedCompositeFieldContainer[_resources_pb2.Item]
    next_page_token: str
    def __init__(self, items: _Optional[_Iterable[_Union[_resources_pb2.Item, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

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
    bonuses: _containers.RepeatedCompositeFieldContainer[_resources_pb2.Bonus]
    paid: int
    period_ends_at: _timestamp_pb2.Timestamp
    def __init__(self, bonuses: _Optional[_Iterable[_Union[_resources_pb2.Bonus, _Mapping]]] = ..., paid: _Optional[int] = ..., period_ends_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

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
    rows: _containers.RepeatedCompositeFieldContainer[_resources_pb2.Rating]
    commit: _common_pb2.ImportCommit
    def __init__(self, rows: _Optional[_Iterable[_Union[_resources_pb2.Rating, _Mapping]]] = ..., commit: _Optional[_Union[_common_pb2.ImportCommit, _Mapping]] = ...) -> None: ...

class ImportRatingsResponse(_message.Message):
    __slots__ = ("report",)
    REPORT_FIELD_NUMBER: _ClassVar[int]
    report: _common_pb2.ImportReport
    def __init__(self, report: _Optional[_Union[_common_pb2.ImportReport, _Mapping]] = ...) -> None: ...

class ListRecentPagesRequest(_message.Message):
    __slots__ = ("lat", "lon", "radius_km", "box", "channel", "friends_of", "limit", "page_token")
    LAT_FIELD_NUMBER: _ClassVar[int]
    LON_FIELD_NUMBER: _ClassVar[int]
    RADIUS_KM_FIELD_NUMBER: _ClassVar[int]
    BOX_FIELD_NUMBER: _ClassVar[int]
    CHANNEL_FIELD_NUMBER: _ClassVar[int]
    FRIENDS_OF_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    lat: float
    lon: float
    radius_km: float
    box: _resources_pb2.Box
    channel: str
    friends_of: str
    limit: int
    page_token: str
    def __init__(self, lat: _Optional[float] = ..., lon: _Optional[float] = ..., radius_km: _Optional[float] = ..., box: _Optional[_Union[_resources_pb2.Box, _Mapping]] = ..., channel: _Optional[str] = ..., friends_of: _Optional[str] = ..., limit: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListRecentPagesResponse(_message.Message):
    __slots__ = ("pages", "next_page_token")
    PAGES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    pages: _containers.RepeatedCompositeFieldContainer[_resources_pb2.RecentPage]
    next_page_token: str
    def __init__(self, pages: _Optional[_Iterable[_Union[_resources_pb2.RecentPage, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ListTrendingPagesRequest(_message.Message):
    __slots__ = ("lat", "lon", "radius_km", "box", "channel", "friends_of", "limit", "page_token")
    LAT_FIELD_NUMBER: _ClassVar[int]
    LON_FIELD_NUMBER: _ClassVar[int]
    RADIUS_KM_FIELD_NUMBER: _ClassVar[int]
    BOX_FIELD_NUMBER: _ClassVar[int]
    CHANNEL_FIELD_NUMBER: _ClassVar[int]
    FRIENDS_OF_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    lat: float
    lon: float
    radius_km: float
    box: _resources_pb2.Box
    channel: str
    friends_of: str
    limit: int
    page_token: str
    def __init__(self, lat: _Optional[float] = ..., lon: _Optional[float] = ..., radius_km: _Optional[float] = ..., box: _Optional[_Union[_resources_pb2.Box, _Mapping]] = ..., channel: _Optional[str] = ..., friends_of: _Optional[str] = ..., limit: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListTrendingPagesResponse(_message.Message):
    __slots__ = ("items", "next_page_token")
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    items: _containers.RepeatedCompositeFieldContainer[_resources_pb2.Item]
    next_page_token: str
    def __init__(self, items: _Optional[_Iterable[_Union[_resources_pb2.Item, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ListChannelsRequest(_message.Message):
    __slots__ = ("lat", "lon", "radius_km", "box", "channel", "friends_of", "limit", "page_token")
    LAT_FIELD_NUMBER: _ClassVar[int]
    LON_FIELD_NUMBER: _ClassVar[int]
    RADIUS_KM_FIELD_NUMBER: _ClassVar[int]
    BOX_FIELD_NUMBER: _ClassVar[int]
    CHANNEL_FIELD_NUMBER: _ClassVar[int]
    FRIENDS_OF_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    lat: float
    lon: float
    radius_km: float
    box: _resources_pb2.Box
    channel: str
    friends_of: str
    limit: int
    page_token: str
    def __init__(self, lat: _Optional[float] = ..., lon: _Optional[float] = ..., radius_km: _Optional[float] = ..., box: _Optional[_Union[_resources_pb2.Box, _Mapping]] = ..., channel: _Optional[str] = ..., friends_of: _Optional[str] = ..., limit: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListChannelsResponse(_message.Message):
    __slots__ = ("channels", "next_page_token")
    CHANNELS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    channels: _containers.RepeatedCompositeFieldContainer[_resources_pb2.Channel]
    next_page_token: str
    def __init__(self, channels: _Optional[_Iterable[_Union[_resources_pb2.Channel, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ListContributorsRequest(_message.Message):
    __slots__ = ("lat", "lon", "channel", "limit", "page_token")
    LAT_FIELD_NUMBER: _ClassVar[int]
    LON_FIELD_NUMBER: _ClassVar[int]
    CHANNEL_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    lat: float
    lon: float
    channel: str
    limit: int
    page_token: str
    def __init__(self, lat: _Optional[float] = ..., lon: _Optional[float] = ..., channel: _Optional[str] = ..., limit: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListContributorsResponse(_message.Message):
    __slots__ = ("contributors", "next_page_token")
    CONTRIBUTORS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    contributors: _containers.RepeatedCompositeFieldContainer[_resources_pb2.Contributor]
    next_page_token: str
    def __init__(self, contributors: _Optional[_Iterable[_Union[_resources_pb2.Contributor, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ListBonusesRequest(_message.Message):
    __slots__ = ("after_id", "newest_first", "limit", "page_token")
    AFTER_ID_FIELD_NUMBER: _ClassVar[int]
    NEWEST_FIRST_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    after_id: int
    newest_first: bool
    limit: int
    page_token: str
    def __init__(self, after_id: _Optional[int] = ..., newest_first: bool = ..., limit: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListBonusesResponse(_message.Message):
    __slots__ = ("bonuses", "next_page_token")
    BONUSES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    bonuses: _containers.RepeatedCompositeFieldContainer[_resources_pb2.Bonus]
    next_page_token: str
    def __init__(self, bonuses: _Optional[_Iterable[_Union[_resources_pb2.Bonus, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ListStandingsRequest(_message.Message):
    __slots__ = ("area", "limit", "page_token")
    AREA_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    area: str
    limit: int
    page_token: str
    def __init__(self, area: _Optional[str] = ..., limit: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListStandingsResponse(_message.Message):
    __slots__ = ("standings", "next_page_token", "period_ends_at")
    STANDINGS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    PERIOD_ENDS_AT_FIELD_NUMBER: _ClassVar[int]
    standings: _containers.RepeatedCompositeFieldContainer[_resources_pb2.Standing]
    next_page_token: str
    period_ends_at: _timestamp_pb2.Timestamp
    def __init__(self, standings: _Optional[_Iterable[_Union[_resources_pb2.Standing, _Mapping]]] = ..., next_page_token: _Optional[str] = ..., period_ends_at: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class FollowRequest(_message.Message):
    __slots__ = ("request_id", "user", "friend")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    USER_FIELD_NUMBER: _ClassVar[int]
    FRIEND_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    user: str
    friend: str
    def __init__(self, request_id: _Optional[str] = ..., user: _Optional[str] = ..., friend: _Optional[str] = ...) -> None: ...

class FollowResponse(_message.Message):
    __slots__ = ("changed",)
    CHANGED_FIELD_NUMBER: _ClassVar[int]
    changed: bool
    def __init__(self, changed: bool = ...) -> None: ...

class UnfollowRequest(_message.Message):
    __slots__ = ("request_id", "user", "friend")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    USER_FIELD_NUMBER: _ClassVar[int]
    FRIEND_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    user: str
    friend: str
    def __init__(self, request_id: _Optional[str] = ..., user: _Optional[str] = ..., friend: _Optional[str] = ...) -> None: ...

class UnfollowResponse(_message.Message):
    __slots__ = ("changed",)
    CHANGED_FIELD_NUMBER: _ClassVar[int]
    changed: bool
    def __init__(self, changed: bool = ...) -> None: ...

class ListFriendsRequest(_message.Message):
    __slots__ = ("user", "limit", "page_token")
    USER_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    user: str
    limit: int
    page_token: str
    def __init__(self, user: _Optional[str] = ..., limit: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListFriendsResponse(_message.Message):
    __slots__ = ("friends", "next_page_token")
    FRIENDS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    friends: _containers.RepeatedScalarFieldContainer[str]
    next_page_token: str
    def __init__(self, friends: _Optional[_Iterable[str]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ListBookmarksRequest(_message.Message):
    __slots__ = ("user", "channel", "limit", "page_token")
    USER_FIELD_NUMBER: _ClassVar[int]
    CHANNEL_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    user: str
    channel: str
    limit: int
    page_token: str
    def __init__(self, user: _Optional[str] = ..., channel: _Optional[str] = ..., limit: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListBookmarksResponse(_message.Message):
    __slots__ = ("bookmarks", "next_page_token")
    BOOKMARKS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    bookmarks: _containers.RepeatedCompositeFieldContainer[_resources_pb2.Bookmark]
    next_page_token: str
    def __init__(self, bookmarks: _Optional[_Iterable[_Union[_resources_pb2.Bookmark, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ListEntriesRequest(_message.Message):
    __slots__ = ("user", "limit", "page_token")
    USER_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    user: str
    limit: int
    page_token: str
    def __init__(self, user: _Optional[str] = ..., limit: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListEntriesResponse(_message.Message):
    __slots__ = ("entries", "next_page_token")
    ENTRIES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    entries: _containers.RepeatedCompositeFieldContainer[_resources_pb2.Entry]
    next_page_token: str
    def __init__(self, entries: _Optional[_Iterable[_Union[_resources_pb2.Entry, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class GrantCreditsRequest(_message.Message):
    __slots__ = ("request_id", "user", "amount")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    USER_FIELD_NUMBER: _ClassVar[int]
    AMOUNT_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    user: str
    amount: int
    def __init__(self, request_id: _Optional[str] = ..., user: _Optional[str] = ..., amount: _Optional[int] = ...) -> None: ...

class GrantCreditsResponse(_message.Message):
    __slots__ = ("user", "budget")
    USER_FIELD_NUMBER: _ClassVar[int]
    BUDGET_FIELD_NUMBER: _ClassVar[int]
    user: str
    budget: int
    def __init__(self, user: _Optional[str] = ..., budget: _Optional[int] = ...) -> None: ...

class RecordClickRequest(_message.Message):
    __slots__ = ("request_id", "url", "lat", "lon", "viewer")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    URL_FIELD_NUMBER: _ClassVar[int]
    LAT_FIELD_NUMBER: _ClassVar[int]
    LON_FIELD_NUMBER: _ClassVar[int]
    VIEWER_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    url: str
    lat: float
    lon: float
    viewer: str
    def __init__(self, request_id: _Optional[str] = ..., url: _Optional[str] = ..., lat: _Optional[float] = ..., lon: _Optional[float] = ..., viewer: _Optional[str] = ...) -> None: ...

class RecordClickResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...
