"""A vote: the debit, the rating and the log of it, in one transaction."""

from typing import NamedTuple

from geo_service.ledger import accounts, changes, pages, periods
from geo_service.ledger.schema import TAGS, USERS
from geo_service.settings import GeoSettings
from renown.errors import InsufficientBudget
from renown.geo.areas import area_of
from service_kit.storage.writer import Transaction


class Vote(NamedTuple):
    user: str
    url: str
    lat: float
    lon: float
    bid: int
    tag: str | None
    title: str | None

    @property
    def area(self) -> str:
        return area_of(self.lat, self.lon)


class Receipt(NamedTuple):
    rating_id: int
    budget: int
    contributed: bool


def cast(transaction: Transaction, rules: GeoSettings, vote: Vote) -> Receipt:
    user_id = USERS.intern(transaction, vote.user)
    budget = accounts.opened(transaction, rules, user_id)
    if abs(vote.bid) >= budget:
        largest = max(budget - 1, 0)
        raise InsufficientBudget(
            f"bid {vote.bid} is too large for a budget of {budget}: "
            f"the largest bid allowed is {largest}",
            field="bid",
            largest_bid=str(largest),
        )
    rating_id, area = transaction.allocate("ratings"), vote.area
    tag_id = TAGS.intern(transaction, vote.tag) if vote.tag else None
    offer = pages.Offer(rating_id, vote.title, tag_id)
    page_id, first_tag_id = pages.take_in(transaction, vote.url, offer)
    contributed = vote.bid > 0 and pages.contribution(transaction, area, page_id) is None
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
        period_id=periods.current(transaction, rules).id,
    )
    transaction.add("user_ratings", user_id=user_id, rating_id=rating_id)
    accounts.post(transaction, user_id, accounts.Kind.BID, -abs(vote.bid), rating_id)
    changes.log_appends(transaction, [(area, rating_id, rating_id)])
    return Receipt(rating_id, budget - abs(vote.bid), contributed)
