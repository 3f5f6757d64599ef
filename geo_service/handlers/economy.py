"""Spending, earning and accounting for credit."""

from functools import partial
from typing import NamedTuple

from geo_service import inputs
from geo_service.cells import cell_of
from geo_service.handlers.parts import NO_LAST_ID, Parts, fields_of, seek
from geo_service.ledger import accounts, bonuses, contests, periods, voting
from geo_service.ledger.sessions import Act
from renown.errors import Conflict, FailedPrecondition
from renown.geo.v1 import geo_pb2 as pb
from renown.geo.v1 import resources_pb2
from service_kit import checks, paging
from service_kit.access import Caller
from service_kit.clock import to_timestamp
from service_kit.storage.writer import Transaction
from service_kit.tickets import Outcome, Register, Ticket


class _Ballot(NamedTuple):
    ticket: Ticket
    vote: voting.Vote
    viewer: str


class Economy(Parts):
    def rate(self, request: pb.RateRequest, caller: Caller) -> pb.RateResponse:
        vote = inputs.vote(request)
        viewer = checks.optional_name("viewer", request.viewer) or vote.user
        ballot = _Ballot(caller.ticket(request), vote, viewer)
        receipt = self.ledger.submit_together(self._cast_all, ballot).result()
        rating_id, budget, contributed, length = receipt
        return pb.RateResponse(
            budget=budget,
            contributed=bool(contributed),
            rating_id=rating_id,
            url=vote.url,
            area=cell_of(vote.lat, vote.lon, length),
        )

    def get_account(self, request: pb.GetAccountRequest, caller: Caller) -> pb.GetAccountResponse:
        user = checks.name("user", request.user)
        with self.ledger.snapshot() as reader:
            owed = accounts.unbooked(reader, self.rules, user, self.ledger.clock())
        return pb.GetAccountResponse(user=user, budget=owed.budget)

    def list_entries(
        self, request: pb.ListEntriesRequest, caller: Caller
    ) -> pb.ListEntriesResponse:
        user, (before_id, count) = checks.name("user", request.user), seek(request, NO_LAST_ID)
        with self.ledger.snapshot() as reader:
            found = accounts.entries(reader, user, before_id, count)
            owed = accounts.unbooked(reader, self.rules, user, self.ledger.clock())
        if owed.amount and not request.page_token:
            found.insert(0, owed)
        page, token = paging.cut(request, found, lambda last: (last.id or found[1].id + 1,))
        return pb.ListEntriesResponse(entries=map(_entry, page), next_page_token=token)

    def grant_credits(
        self, request: pb.GrantCreditsRequest, caller: Caller
    ) -> pb.GrantCreditsResponse:
        user, amount = checks.name("user", request.user), inputs.grant(request.amount)
        budget = self.write(request, caller, lambda t: accounts.grant(t, self.rules, user, amount))
        return pb.GrantCreditsResponse(user=user, budget=budget)

    def pay_bonuses(self, request: pb.PayBonusesRequest, caller: Caller) -> pb.PayBonusesResponse:
        first, paid, period_ends_us = caller.ticket(request).write(
            self.ledger,
            lambda t: bonuses.settle(t, self.rules, close_current=request.close_current),
        )
        self.wake_link()
        listed = bonuses.listed(self.ledger, first - 1, first + paid, paging.MAX_LIMIT)
        return pb.PayBonusesResponse(
            bonuses=map(_bonus, listed), paid=paid, period_ends_at=to_timestamp(period_ends_us)
        )

    def list_bonuses(
        self, request: pb.ListBonusesRequest, caller: Caller
    ) -> pb.ListBonusesResponse:
        newest_first = request.newest_first
        last_id, count = seek(request, NO_LAST_ID if newest_first else request.after_id)
        after_id, before_id = (request.after_id, last_id) if newest_first else (last_id, NO_LAST_ID)
        found = bonuses.listed(self.ledger, after_id, before_id, count, newest_first=newest_first)
        page, token = paging.cut(request, found, lambda last: (last.id,))
        return pb.ListBonusesResponse(bonuses=map(_bonus, page), next_page_token=token)

    def list_standings(
        self, request: pb.ListStandingsRequest, caller: Caller
    ) -> pb.ListStandingsResponse:
        within = inputs.geohash(request.area)
        start, count = seek(request, within)
        with self.ledger.snapshot() as reader:
            period = periods.at(reader, self.rules, self.ledger.clock())
            cells = within[: period.cell_length], start[: period.cell_length]
            found = bonuses.standings(reader, self.rules, period, *cells, count)
        page, token = paging.cut(request, found, lambda last: (contests.after(last.area),))
        return pb.ListStandingsResponse(
            standings=map(fields_of, page),
            next_page_token=token,
            period_ends_at=to_timestamp(period.ends_us),
        )

    def _cast_all(
        self, transaction: Transaction, ballots: list[_Ballot]
    ) -> list[Outcome | Exception]:
        register = Register(transaction, [ballot.ticket for ballot in ballots])
        poll = voting.Poll(transaction, self.rules, [ballot.vote for ballot in ballots])

        def cast(ballot: _Ballot) -> Outcome:
            receipt = poll.cast(ballot.vote)
            self.usage.note(ballot.viewer, Act.RATING)
            return receipt

        outcomes: list[Outcome | Exception] = []
        for ballot in ballots:
            try:
                outcomes.append(register.once(transaction, ballot.ticket, partial(cast, ballot)))
            except (Conflict, FailedPrecondition) as refusal:
                outcomes.append(refusal)
        poll.close()
        return outcomes


def _entry(entry: accounts.Entry) -> resources_pb2.Entry:
    kind = f"ENTRY_KIND_{entry.kind.upper()}"
    return resources_pb2.Entry(**fields_of(entry._replace(kind=kind), at="time_us"))


def _bonus(bonus: bonuses.Bonus) -> resources_pb2.Bonus:
    return resources_pb2.Bonus(**fields_of(bonus, period_ended_at="period_ended_us"))
