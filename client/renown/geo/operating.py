"""Calls for those who run the service: moving ratings, moderating, and measuring."""

from collections.abc import Iterable

from renown.calls import Call, Mode, Service, import_call, rpc
from renown.geo.types import AreaCoverage, ChannelSessions, HiddenPage, Rating, Statistics
from renown.geo.v1 import geo_pb2 as pb
from renown.geo.v1 import operating_pb2, resources_pb2
from renown.results import ImportReport, Page, page_of
from renown.wire import build, decoder, invalid, moment_of, or_new_id, several, timestamp


class Operating(Service[Mode]):
    @rpc
    def import_ratings(
        self, rows: Iterable[Rating], *, dry_run: bool = False, request_id: str | None = None
    ) -> Call[ImportReport]:
        """Streams ratings in, all or nothing. They cost no credit, and repeating them is safe."""
        return import_call(pb.ImportRatingsRequest(), rows, _rating, dry_run, request_id)

    @rpc
    def export_ratings(
        self, *, limit: int | None = None, page_token: str | None = None
    ) -> Call[Page[Rating]]:
        """Every rating that counts, as rows that another service's `import_ratings` takes."""
        request = build(operating_pb2.ExportRatingsRequest, limit=limit, page_token=page_token)
        return Call(
            request, lambda reply: Page(list(map(_exported, reply.ratings)), reply.next_page_token)
        )

    @rpc
    def hide_page(self, url: str, *, request_id: str | None = None) -> Call[bool]:
        """Takes a page out of every list and contest. False if it was hidden already."""
        request = build(operating_pb2.HidePageRequest, request_id=or_new_id(request_id), url=url)
        return Call(request, lambda reply: reply.changed)

    @rpc
    def restore_page(self, url: str, *, request_id: str | None = None) -> Call[bool]:
        """Brings a hidden page back, with its ratings. False if it was not hidden."""
        request = build(operating_pb2.RestorePageRequest, request_id=or_new_id(request_id), url=url)
        return Call(request, lambda reply: reply.changed)

    @rpc
    def hidden_pages(
        self, *, limit: int | None = None, page_token: str | None = None
    ) -> Call[Page[HiddenPage]]:
        """The hidden pages, by URL."""
        request = build(operating_pb2.ListHiddenPagesRequest, limit=limit, page_token=page_token)
        return Call(request, page_of(HiddenPage, "pages"))

    @rpc
    def retitle_page(self, url: str, title: str, *, request_id: str | None = None) -> Call[bool]:
        """Corrects a page's title for good. False if it had that title already."""
        request = build(
            operating_pb2.RetitlePageRequest, request_id=or_new_id(request_id), url=url, title=title
        )
        return Call(request, lambda reply: reply.changed)

    @rpc
    def void_ratings(
        self,
        rating_ids: Iterable[int] | None = None,
        *,
        user: str | None = None,
        request_id: str | None = None,
    ) -> Call[int]:
        """Stops these ratings, or all of a user's, from counting. Returns how many did count."""
        request = build(
            operating_pb2.VoidRatingsRequest,
            request_id=or_new_id(request_id),
            rating_ids=several("rating_ids", rating_ids),
            user=user,
        )
        return Call(request, lambda reply: reply.voided, long=True)

    @rpc
    def erase_user(self, user: str, *, request_id: str | None = None) -> Call[int]:
        """Deletes every trace of a user, and returns how many of their ratings it voided."""
        request = build(operating_pb2.EraseUserRequest, request_id=or_new_id(request_id), user=user)
        return Call(request, lambda reply: reply.voided, long=True)

    @rpc
    def statistics(self) -> Call[Statistics]:
        """The rating-to-click ratio, session success and totals of the whole service."""
        return Call(operating_pb2.GetStatisticsRequest(), decoder(Statistics))

    @rpc
    def channel_sessions(
        self, *, limit: int | None = None, page_token: str | None = None
    ) -> Call[Page[ChannelSessions]]:
        """Session success and path length by channel."""
        request = build(
            operating_pb2.ListChannelSessionsRequest, limit=limit, page_token=page_token
        )
        return Call(request, page_of(ChannelSessions, "channels"))

    @rpc
    def coverage(
        self, *, limit: int | None = None, page_token: str | None = None
    ) -> Call[Page[AreaCoverage]]:
        """Ratings and clicks by area."""
        request = build(operating_pb2.ListCoverageRequest, limit=limit, page_token=page_token)
        return Call(request, page_of(AreaCoverage, "areas"))


def _rating(row: Rating) -> resources_pb2.Rating:
    if not isinstance(row, Rating):
        raise invalid("rating", row, "a Rating")
    return build(
        resources_pb2.Rating,
        url=row.url,
        lat=row.lat,
        lon=row.lon,
        title=row.title,
        tag=row.tag,
        bid=row.bid,
        user=row.user,
        at=timestamp("at", row.at),
        id=row.id,
        line=row.line,
    )


def _exported(row: resources_pb2.Rating) -> Rating:
    return Rating(
        row.url,
        row.lat,
        row.lon,
        row.title or None,
        row.tag or None,
        row.bid,
        row.user or None,
        moment_of(row.at),
        row.id,
    )
