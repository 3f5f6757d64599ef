"""Looking around a place."""

import heapq
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from geo_service import inputs, urls
from geo_service.cells import AREA_LENGTH, cell_of
from geo_service.handlers.parts import Parts, fields_of
from geo_service.ledger import pages, people, periods
from geo_service.ledger.schema import names_of
from geo_service.ledger.sessions import Act
from geo_service.search import merits, summaries
from geo_service.search.finder import Found, Question
from geo_service.search.ranking import PLAIN, SCORE, Criteria, Merit, Rank
from renown.errors import FailedPrecondition
from renown.geo.v1 import geo_pb2 as pb
from service_kit import checks, paging
from service_kit.access import Caller
from service_kit.clock import to_timestamp
from service_kit.digests import digest

T = TypeVar("T")
Items = TypeVar("Items", pb.QueryResponse, pb.ListTrendingPagesResponse)

_CURSOR = int, int, str, int, int, str
"""The position and the time of the first page, its basis, and the last rank."""
_PLAIN_FIELDS = {"lat", "lon", "radius_km", "box", "channel", "limit", "page_token", "viewer"}


class Searching(Parts):
    def query(self, request: pb.QueryRequest, caller: Caller) -> pb.QueryResponse:
        question, criteria, basis = inputs.place(request), PLAIN, ""
        viewer = checks.optional_name("viewer", request.viewer)
        if not _PLAIN_FIELDS.issuperset([field.name for field, _ in request.ListFields()]):
            question, criteria, basis = self._refined(request, question)
        page, token = self._ranked(request, question, criteria, basis)
        response = _with_items(pb.QueryResponse(next_page_token=token), page, criteria)
        if viewer and not request.page_token:
            self.usage.note(viewer, Act.QUERY, question.channel)
        return response

    def list_recent_pages(
        self, request: pb.ListRecentPagesRequest, caller: Caller
    ) -> pb.ListRecentPagesResponse:
        question, basis = self._among_friends(request, inputs.place(request))
        page, token = self._ranked(request, question, merits.RECENT, basis)
        response = pb.ListRecentPagesResponse(next_page_token=token)
        for found in page:
            fields = fields_of(found)
            del fields["minor"]
            response.pages.add(rated_at=to_timestamp(-fields.pop("major")), **fields)
        return response

    def list_trending_pages(
        self, request: pb.ListTrendingPagesRequest, caller: Caller
    ) -> pb.ListTrendingPagesResponse:
        question, basis = self._among_friends(request, inputs.place(request))
        cursor = paging.cursor_of(request, *_CURSOR)
        now_us = cursor[1] if cursor else self.ledger.clock()
        question = question._replace(
            since_us=now_us - merits.TRENDING_WINDOW_US, until_us=now_us + 1
        )
        criteria = merits.trending(now_us)
        page, token = self._ranked(request, question, criteria, basis, now_us)
        return _with_items(pb.ListTrendingPagesResponse(next_page_token=token), page, criteria)

    def list_channels(
        self, request: pb.ListChannelsRequest, caller: Caller
    ) -> pb.ListChannelsResponse:
        question, _ = self._among_friends(request, inputs.place(request))
        page, token = self._summarised(
            request,
            lambda as_of: summaries.channels(self.finder, self.atlas, question, as_of),
            lambda entry: (-entry.pages, entry.channel),
            str,
        )
        return pb.ListChannelsResponse(channels=map(fields_of, page), next_page_token=token)

    def list_contributors(
        self, request: pb.ListContributorsRequest, caller: Caller
    ) -> pb.ListContributorsResponse:
        point, channel = inputs.point(request), checks.path("channel", request.channel)
        cell = cell_of(*point, periods.at(self.ledger, self.rules, self.ledger.clock()).cell_length)
        page, token = self._summarised(
            request,
            lambda as_of: summaries.contributors(self.ledger, self.atlas, cell, channel, as_of),
            lambda contributor: (-contributor.score, contributor.user_id),
            int,
        )
        names = names_of(self.ledger, [contributor.user_id for contributor in page])
        response = pb.ListContributorsResponse(next_page_token=token)
        for user_id, score, page_count in page:
            response.contributors.add(user=names.get(user_id), score=score, pages=page_count)
        return response

    def record_click(
        self, request: pb.RecordClickRequest, caller: Caller
    ) -> pb.RecordClickResponse:
        url, area = urls.normalise(request.url), cell_of(*inputs.point(request), AREA_LENGTH)
        viewer = checks.optional_name("viewer", request.viewer)
        self.usage.click(caller.ticket(request), area, pages.id_of(self.ledger, url), viewer)
        return pb.RecordClickResponse()

    def _refined(self, request: pb.QueryRequest, place: Question) -> tuple[Question, Criteria, str]:
        since_us, until_us = inputs.window(request)
        excluded = inputs.excluded_urls(request)
        question, basis = self._among_friends(request, place, inputs.users(request))
        question = question._replace(
            since_us=since_us,
            until_us=until_us,
            excluded_page_ids=pages.ids_of(self.ledger, excluded) if excluded else (),
        )
        merit = None
        if request.trusted:
            version, trust = self.weights.current()
            merit, basis = Merit(trust.weighted_bids), basis + version
        floors = ((SCORE, request.min_score),) if request.HasField("min_score") else ()
        return question, Criteria(merit, inputs.nearest_first(request), floors), basis

    def _among_friends(
        self, request: Any, place: Question, users: Sequence[str] = ()
    ) -> tuple[Question, str]:
        """The question with its bidders, and a digest of them if they can change between pages."""
        friends_of = checks.optional_name("friends_of", request.friends_of)
        user_ids = people.bidders(self.ledger, users, friends_of)
        basis = digest(repr(user_ids).encode()) if friends_of else ""
        return place._replace(user_ids=user_ids), basis

    def _ranked(
        self, request: Any, question: Question, criteria: Criteria, basis: str, now_us: int = 0
    ) -> tuple[Sequence[Found], str]:
        """`basis` stands for what the ranking rests on, beyond the request and the ratings."""
        limit, cursor = paging.limit_of(request), paging.cursor_of(request, *_CURSOR)
        as_of, after = self.atlas.catch_up(), None
        if cursor:
            if cursor[2] != basis:
                raise FailedPrecondition(
                    "the friends or the weights have changed since the first page: start again",
                    field="page_token",
                )
            as_of, after = cursor[0], Rank(*cursor[3:])
        found = self.finder.best(question, criteria, limit + 1, as_of, after)
        return paging.cut(
            request,
            found,
            lambda last: (as_of, now_us, basis, int(last.major), int(last.minor), last.url),
        )

    def _summarised(
        self,
        request: Any,
        summarise: Callable[[int], list[T]],
        rank: Callable[[T], tuple[int, int | str]],
        tie_breaker: type[int | str],
    ) -> tuple[Sequence[T], str]:
        limit, cursor = paging.limit_of(request), paging.cursor_of(request, int, int, tie_breaker)
        now = self.atlas.catch_up()
        as_of = cursor[0] if cursor else now
        rest = [row for row in summarise(as_of) if not cursor or rank(row) > cursor[1:]]
        found = heapq.nsmallest(limit + 1, rest, rank)
        return paging.cut(request, found, lambda last: (as_of, *rank(last)))


def _with_items(response: Items, page: Sequence[Found], criteria: Criteria) -> Items:
    add = response.items.add
    for _, _, url, title, tag, lat, lon, km, score in page:
        add(url=url, title=title, tag=tag, lat=lat, lon=lon, distance_km=km, score=score)
    if criteria.merit:
        for item, found in zip(response.items, page, strict=True):
            demerit = found.minor if criteria.nearest_first else found.major
            item.weighted_score = -demerit / merits.FULL_WEIGHT
    return response
