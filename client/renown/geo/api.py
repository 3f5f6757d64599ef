"""The geo service's calls."""

from collections.abc import Iterable
from datetime import UTC

from renown.calls import Call, Metadata, Mode, import_call, rpc
from renown.geo.areas import area_of
from renown.geo.types import Account, Bonus, Item, Payout, Rating, Receipt
from renown.geo.v1 import geo_pb2 as pb
from renown.monitoring import Monitored
from renown.results import ImportReport, Page, page_of
from renown.wire import build, decoder, or_new_id, several, timestamp


class Geo(Monitored[Mode]):
    """Which pages have drawn the most credit near here?"""

    @rpc
    def rate(
        self,
        user: str,
        url: str,
        lat: float,
        lon: float,
        bid: int,
        *,
        tag: str | None = None,
        title: str | None = None,
        request_id: str | None = None,
    ) -> Call[Receipt]:
        """Bids for a page at a place, or with a negative bid against it.

        Raises `InsufficientBudget` unless the bid is strictly smaller than the user's budget.
        """
        request = build(
            pb.RateRequest,
            request_id=or_new_id(request_id),
            user=user,
            url=url,
            lat=lat,
            lon=lon,
            bid=bid,
            tag=tag,
            title=title,
        )
        return Call(request, decoder(Receipt), _routing(request))

    @rpc
    def query(
        self,
        lat: float,
        lon: float,
        radius_km: float,
        *,
        channel: str | None = None,
        users: Iterable[str] | None = None,
        limit: int | None = None,
        page_token: str | None = None,
    ) -> Call[Page[Item]]:
        """The pages with the largest sums of bids within the radius, 50 at a time by default.

        `channel` counts only bids whose tag starts with its segments, and `users` only theirs.
        """
        request = build(
            pb.QueryRequest,
            lat=lat,
            lon=lon,
            radius_km=radius_km,
            channel=channel,
            users=several("users", users),
            limit=limit,
            page_token=page_token,
        )
        return Call(request, page_of(Item), _routing(request))

    @rpc
    def pay_bonuses(
        self, *, close_current: bool = False, request_id: str | None = None
    ) -> Call[Payout]:
        """Pays every ended period that is unpaid. `close_current` first ends the open one."""
        request = build(
            pb.PayBonusesRequest, request_id=or_new_id(request_id), close_current=close_current
        )
        return Call(request, _payout, long=True)

    @rpc
    def account(self, user: str) -> Call[Account]:
        """A user's budget. An unknown user has the opening budget."""
        return Call(build(pb.GetAccountRequest, user=user), decoder(Account))

    @rpc
    def import_ratings(
        self, rows: Iterable[Rating], *, dry_run: bool = False, request_id: str | None = None
    ) -> Call[ImportReport]:
        """Streams ratings in, all or nothing. They cost no credit, and repeating them is safe."""
        return import_call(pb.ImportRatingsRequest(), rows, _rating, dry_run, request_id)


def _routing(point: pb.RateRequest | pb.QueryRequest) -> Metadata:
    on_earth = abs(point.lat) <= 90 and abs(point.lon) <= 180
    return (("renown-area", area_of(point.lat, point.lon)),) if on_earth else ()


def _payout(reply: pb.PayBonusesResponse) -> Payout:
    bonuses = list(map(decoder(Bonus), reply.bonuses))
    return Payout(bonuses, reply.paid, reply.period_ends_at.ToDatetime(UTC))


def _rating(row: Rating) -> pb.Rating:
    return build(
        pb.Rating,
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
