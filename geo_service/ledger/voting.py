"""A vote: the debit, the rating and the log of it, in one transaction."""

from typing import NamedTuple

from geo_service.cells import AREA_LENGTH, cell_of
from geo_service.ledger import accounts, changes, contests, pages, periods
from geo_service.ledger.schema import TAGS, USERS
from geo_service.settings import GeoSettings
from renown.errors import InsufficientBudget
from service_kit.storage.writer import Transaction


class Vote(NamedTuple):
    user: str
    url: str
    lat: float
    lon: float
    bid: int
    tag: str | None
    title: str | None
    note: str | None


class Receipt(NamedTuple):
    rating_id: int
    budget: int
    contributed: bool
    cell_length: int


def cast(transaction: Transaction, rules: GeoSettings, vote: Vote) -> Receipt:
    user_id = USERS.intern(transaction, vote.user)
    period = periods.current(transaction, rules)
    budget = accounts.opened(transaction, rules, period, user_id)
    if abs(vote.bid) >= budget:
        largest = max(budget - 1, 0)
        raise InsufficientBudget(
            f"bid {vote.bid} is too large for a budget of {budget}: "
            f"the largest bid allowed is {largest}",
            field="bid",
            largest_bid=str(largest),
        )
    cell = cell_of(vote.lat, vote.lon, period.cell_length)
    rating_id, area = transaction.allocate("ratings"), cell[:AREA_LENGTH]
    tag_id = TAGS.intern(transaction, vote.tag) if vote.tag else None
    offer = pages.Offer(rating_id, vote.title, tag_id)
    page_id, first_tag_id = pages.take_in(transaction, vote.url, offer)
    contributed = vote.bid > 0 and not contests.has_contributor(transaction, cell, page_id)
    transaction.add(
        "ratings",
        id=rating_id,
        origin=rating_id,
        area=area,
        lat=vote.lat,
        lon=vote.lon,
        page_id=page_id,
        bid=vote.bid,
        tag_id=tag_id or first_tag_id,
        user_id=user_id,
        time_us=transaction.now_us,
        period_id=period.id,
    )
    transaction.add("user_ratings", user_id=user_id, rating_id=rating_id)
    if vote.note:
        transaction.add("notes", rating_id=rating_id, note=vote.note)
    budget = accounts.post(transaction, user_id, accounts.Kind.BID, -abs(vote.bid), rating_id)
    changes.log_appends(transaction, [(area, rating_id, rating_id)])
    return Receipt(rating_id, budget, contributed, period.cell_length)
