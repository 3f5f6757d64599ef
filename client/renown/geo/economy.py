"""Calls that spend, earn and account for credit."""

from renown.calls import Call, Mode, Service, rpc
from renown.geo.routing import routing
from renown.geo.types import Account, Bonus, Entry, Payout, Receipt, Standing, Standings
from renown.geo.v1 import geo_pb2 as pb
from renown.results import Page, page_of
from renown.wire import build, decode_all, decoder, moment_of, or_new_id


class Economy(Service[Mode]):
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
        note: str | None = None,
        viewer: str | None = None,
        request_id: str | None = None,
    ) -> Call[Receipt]:
        """Bids for a page at a place, or with a negative bid against it.

        The `note` shows only in the user's bookmarks. The bid ends the session of `viewer`, who is
        the user by default. Raises `InsufficientBudget` unless the bid is smaller than the budget.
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
            note=note,
            viewer=viewer,
        )
        return Call(request, decoder(Receipt), routing(request))

    @rpc
    def account(self, user: str) -> Call[Account]:
        """A user's budget. An unknown user has the opening budget."""
        return Call(build(pb.GetAccountRequest, user=user), decoder(Account))

    @rpc
    def statement(
        self, user: str, *, limit: int | None = None, page_token: str | None = None
    ) -> Call[Page[Entry]]:
        """An account's entries, newest first. They add up to its budget."""
        request = build(pb.ListEntriesRequest, user=user, limit=limit, page_token=page_token)
        return Call(request, page_of(Entry, "entries"))

    @rpc
    def grant(self, user: str, amount: int, *, request_id: str | None = None) -> Call[Account]:
        """Adds credit to an account."""
        request = build(
            pb.GrantCreditsRequest, request_id=or_new_id(request_id), user=user, amount=amount
        )
        return Call(request, decoder(Account))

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
    def standings(
        self, *, area: str | None = None, limit: int | None = None, page_token: str | None = None
    ) -> Call[Standings]:
        """What each area would pay if the open period ended now. `area` is a geohash's start."""
        request = build(pb.ListStandingsRequest, area=area, limit=limit, page_token=page_token)
        return Call(request, _standings)

    @rpc
    def bonuses(
        self,
        *,
        after_id: int = 0,
        newest_first: bool = False,
        limit: int | None = None,
        page_token: str | None = None,
    ) -> Call[Page[Bonus]]:
        """The bonuses paid anywhere. To follow the list, pass the last id seen as `after_id`."""
        request = build(
            pb.ListBonusesRequest,
            after_id=after_id,
            newest_first=newest_first,
            limit=limit,
            page_token=page_token,
        )
        return Call(request, page_of(Bonus, "bonuses"))


def _payout(reply: pb.PayBonusesResponse) -> Payout:
    bonuses = decode_all(Bonus, reply.bonuses)
    return Payout(bonuses, reply.paid, moment_of(reply.period_ends_at))


def _standings(reply: pb.ListStandingsResponse) -> Standings:
    standings = decode_all(Standing, reply.standings)
    return Standings(standings, reply.next_page_token, moment_of(reply.period_ends_at))
