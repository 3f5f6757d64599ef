"""The RPCs that declare and list markets."""

from renown.reputation.v1 import feedback_pb2
from renown.reputation.v1 import reputation_pb2 as pb
from reputation_service.handlers import inputs
from reputation_service.store import markets
from service_kit import paging
from service_kit.access import Caller
from service_kit.storage.database import Database


class MarketHandlers:
    def __init__(self, database: Database) -> None:
        self._database = database

    def declare_market(
        self, request: pb.DeclareMarketRequest, caller: Caller
    ) -> pb.DeclareMarketResponse:
        name, scale = inputs.market_name(request), inputs.scale(request.scale)
        caller.ticket(request).write(
            self._database, lambda transaction: [markets.declare(transaction, name, scale).id]
        )
        return pb.DeclareMarketResponse(market=_market(markets.get(self._database, name)))

    def get_market(self, request: pb.GetMarketRequest, caller: Caller) -> pb.GetMarketResponse:
        market = markets.get(self._database, inputs.market_name(request))
        return pb.GetMarketResponse(market=_market(market))

    def list_markets(
        self, request: pb.ListMarketsRequest, caller: Caller
    ) -> pb.ListMarketsResponse:
        (after,) = paging.cursor_of(request, str) or ("",)
        later = [market for market in markets.every(self._database) if market.name > after]
        page, token = paging.cut(request, later, lambda last: (last.name,))
        return pb.ListMarketsResponse(markets=map(_market, page), next_page_token=token)


def _market(market: markets.Market) -> feedback_pb2.Market:
    return feedback_pb2.Market(
        name=market.name,
        low=market.scale.low,
        high=market.scale.high,
        feedback_count=market.feedback_count,
        model_version=market.live_version,
    )
