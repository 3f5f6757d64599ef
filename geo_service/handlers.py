"""The RPCs: each checks its request and hands it on."""

from collections.abc import Iterator

from geo_service import inputs
from geo_service.ledger import accounts, bonuses, importing, voting
from geo_service.search.atlas import Atlas
from geo_service.search.finder import Finder
from geo_service.search.ranking import Rank
from geo_service.settings import GeoSettings
from renown.geo.v1 import geo_pb2 as pb
from renown.geo.v1 import resources_pb2
from service_kit import checks, paging
from service_kit.access import Caller
from service_kit.blueprint import Resources
from service_kit.clock import to_timestamp
from service_kit.imports import spooled
from service_kit.lanes import Lane


class GeoHandlers:
    def __init__(self, rules: GeoSettings, resources: Resources, atlas: Atlas) -> None:
        self._rules, self._ledger, self._scratch = rules, resources.database, resources.scratch
        self._atlas = atlas
        self._finder = Finder(self._ledger, atlas)
        self._imports = Lane("imports", running=2)

    def rate(self, request: pb.RateRequest, caller: Caller) -> pb.RateResponse:
        vote = inputs.vote(request)
        rating_id, budget, contributed = caller.ticket(request).write(
            self._ledger, lambda transaction: voting.cast(transaction, self._rules, vote)
        )
        return pb.RateResponse(
            budget=budget,
            contributed=bool(contributed),
            rating_id=rating_id,
            url=vote.url,
            area=vote.area,
        )

    def query(self, request: pb.QueryRequest, caller: Caller) -> pb.QueryResponse:
        question, limit = inputs.question(request), paging.limit_of(request)
        cursor = paging.cursor_of(request, int, int, float, str)
        now = self._atlas.catch_up()
        as_of, after = (cursor[0], Rank(*cursor[1:])) if cursor else (now, None)
        found = self._finder.best(question, limit + 1, as_of, after)
        page, token = paging.cut(request, found, lambda last: (as_of, *last[:3]))
        response = pb.QueryResponse(next_page_token=token)
        add = response.items.add
        for negated_score, _, url, title, tag, lat, lon, km in page:
            add(
                url=url,
                title=title,
                tag=tag,
                lat=lat,
                lon=lon,
                distance_km=km,
                score=-negated_score,
            )
        return response

    def pay_bonuses(self, request: pb.PayBonusesRequest, caller: Caller) -> pb.PayBonusesResponse:
        first, paid, period_ends_us = caller.ticket(request).write(
            self._ledger,
            lambda t: bonuses.settle(t, self._rules, close_current=request.close_current),
        )
        listed = bonuses.listed(self._ledger, first, min(paid, paging.MAX_LIMIT))
        return pb.PayBonusesResponse(
            bonuses=map(_bonus, listed), paid=paid, period_ends_at=to_timestamp(period_ends_us)
        )

    def get_account(self, request: pb.GetAccountRequest, caller: Caller) -> pb.GetAccountResponse:
        user = checks.name("user", request.user)
        budget = accounts.budget_of(self._ledger, self._rules, user)
        return pb.GetAccountResponse(user=user, budget=budget)

    def import_ratings(
        self, stream: Iterator[pb.ImportRatingsRequest], caller: Caller
    ) -> pb.ImportRatingsResponse:
        with (
            self._imports.turn(),
            spooled(
                stream, self._scratch, importing.SPOOL_COLUMNS, inputs.imported_rating
            ) as spool,
        ):
            return pb.ImportRatingsResponse(report=importing.store(self._ledger, spool))


def _bonus(bonus: bonuses.Bonus) -> resources_pb2.Bonus:
    fields = bonus._asdict()
    return resources_pb2.Bonus(period_ended_at=to_timestamp(fields.pop("period_ended_us")), **fields)
