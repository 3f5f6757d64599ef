"""Moving ratings in and out, moderating, and measuring."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from geo_service import inputs, urls
from geo_service.cells import centre_of
from geo_service.handlers.parts import Parts, fields_of, seek
from geo_service.ledger import exporting, importing, moderation, sessions, tallies
from geo_service.trust import link
from renown.errors import InvalidArgument, ResourceExhausted
from renown.geo.v1 import geo_pb2, resources_pb2
from renown.geo.v1 import operating_pb2 as pb
from service_kit import checks, paging
from service_kit.access import Caller
from service_kit.clock import set_time
from service_kit.imports import spooled

_MAX_VOIDED_BY_ID = 1000


class Operating(Parts):
    def import_ratings(
        self, stream: Iterator[geo_pb2.ImportRatingsRequest], caller: Caller
    ) -> geo_pb2.ImportRatingsResponse:
        check = partial(inputs.imported_rating, own_prefix=exporting.id_prefix(self.ledger))
        with (
            self.import_lane.turn(),
            spooled(stream, self.scratch, importing.SPOOL_COLUMNS, check) as spool,
        ):
            return geo_pb2.ImportRatingsResponse(report=importing.store(self.imports, spool))

    def export_ratings(
        self, request: pb.ExportRatingsRequest, caller: Caller
    ) -> pb.ExportRatingsResponse:
        limit, cursor = paging.limit_of(request), paging.cursor_of(request, int, int, int)
        with self.ledger.snapshot() as reader:
            tagged, after_id, until_id = cursor or (0, 0, exporting.last_id(reader))
            found = exporting.rows(reader, tagged, after_id, until_id, limit + 1)
            prefix = exporting.id_prefix(reader)
        page, token = paging.cut(request, found, lambda last: (*last[:2], until_id))
        response = pb.ExportRatingsResponse(next_page_token=token)
        for _, rating_id, url, lat, lon, title, tag, bid, user, time_us in page:
            rating = response.ratings.add(
                id=f"{prefix}{rating_id}",
                url=url,
                lat=lat,
                lon=lon,
                title=title,
                tag=tag,
                bid=bid,
                user=user,
            )
            set_time(rating.at, time_us)
        return response

    def hide_page(self, request: pb.HidePageRequest, caller: Caller) -> pb.HidePageResponse:
        hide = moderation.hiding(self.ledger, urls.normalise(request.url), hidden=True)
        return pb.HidePageResponse(changed=bool(self.write(request, caller, hide)))

    def restore_page(
        self, request: pb.RestorePageRequest, caller: Caller
    ) -> pb.RestorePageResponse:
        restore = moderation.hiding(self.ledger, urls.normalise(request.url), hidden=False)
        return pb.RestorePageResponse(changed=bool(self.write(request, caller, restore)))

    def list_hidden_pages(
        self, request: pb.ListHiddenPagesRequest, caller: Caller
    ) -> pb.ListHiddenPagesResponse:
        found = moderation.hidden_pages(self.ledger, *seek(request, ""))
        page, token = paging.cut(request, found, lambda last: (last[1],))
        return pb.ListHiddenPagesResponse(
            pages=[{"url": url, "title": title} for _, url, title in page], next_page_token=token
        )

    def retitle_page(
        self, request: pb.RetitlePageRequest, caller: Caller
    ) -> pb.RetitlePageResponse:
        url, title = urls.normalise(request.url), inputs.title(request.title)
        if title is None:
            raise checks.missing("title")
        changed = self.write(request, caller, partial(moderation.retitle, url=url, title=title))
        return pb.RetitlePageResponse(changed=bool(changed))

    def void_ratings(
        self, request: pb.VoidRatingsRequest, caller: Caller
    ) -> pb.VoidRatingsResponse:
        checks.at_most("rating_ids", request.rating_ids, _MAX_VOIDED_BY_ID)
        user, rating_ids = checks.optional_name("user", request.user), list(request.rating_ids)
        if bool(user) == bool(rating_ids):
            raise InvalidArgument("give either rating_ids or a user", field="rating_ids")
        void = (
            partial(moderation.void_all_of, user=user)
            if user
            else partial(moderation.void_listed, rating_ids=rating_ids)
        )
        return pb.VoidRatingsResponse(voided=self.write(request, caller, void))

    def erase_user(self, request: pb.EraseUserRequest, caller: Caller) -> pb.EraseUserResponse:
        user = checks.name("user", request.user)
        with self.imports.alone():  # A pending import may hold the name.
            self.usage.write()
            voided = self.write(request, caller, partial(moderation.erase, user=user))
            self.wake_link()
            self.ledger.scrub(*moderation.TABLES_WITH_NAMES)
        return pb.EraseUserResponse(voided=voided)

    def get_statistics(
        self, request: pb.GetStatisticsRequest, caller: Caller
    ) -> pb.GetStatisticsResponse:
        self._count_in()
        with self.ledger.snapshot() as reader:
            areas, ratings, clicks = tallies.totals(reader)
            return pb.GetStatisticsResponse(
                areas=areas,
                ratings=ratings,
                clicks=clicks,
                rating_ratio=fields_of(tallies.rating_ratio(reader)),
                unreported_periods=link.unreported_periods(reader),
                **_sessions(sessions.overall(reader, self.ledger.clock())),
            )

    def list_channel_sessions(
        self, request: pb.ListChannelSessionsRequest, caller: Caller
    ) -> pb.ListChannelSessionsResponse:
        start, count = seek(request, "")
        self._count_in()
        with self.ledger.snapshot() as reader:
            found = sessions.by_channel(reader, self.ledger.clock(), start, count)
        # The token names the next channel, since no text comes before the empty one.
        page, token = paging.cut(request, found, lambda _: (found[-1][0],))
        return pb.ListChannelSessionsResponse(
            channels=[{"channel": channel, **_sessions(totals)} for channel, totals in page],
            next_page_token=token,
        )

    def list_coverage(
        self, request: pb.ListCoverageRequest, caller: Caller
    ) -> pb.ListCoverageResponse:
        after_area, count = seek(request, "")
        self._count_in()
        found = tallies.coverage(self.ledger, after_area, count)
        page, token = paging.cut(request, found, lambda last: (last[0],))
        response = pb.ListCoverageResponse(next_page_token=token)
        for area, ratings, clicks in page:
            lat, lon = centre_of(area)
            response.areas.add(area=area, lat=lat, lon=lon, ratings=ratings, clicks=clicks)
        return response

    def _count_in(self) -> None:
        with suppress(ResourceExhausted):  # On a full disk, reads go on.
            self.usage.write()


def _sessions(totals: list[sessions.Total]) -> dict[str, resources_pb2.Sessions]:
    return {
        field: resources_pb2.Sessions(
            count=count, success=successes / max(count, 1), path_length=queries / max(count, 1)
        )
        for field, (count, successes, queries) in zip(
            ("sessions", "rating_sessions"), totals, strict=True
        )
    }
