"""Votes: the debit, the rating and the log of each, in one transaction."""

from typing import NamedTuple

from geo_service.cells import AREA_LENGTH, cell_of
from geo_service.ledger import accounts, changes, contests, pages
from geo_service.ledger.schema import TAGS
from geo_service.settings import GeoSettings
from renown.errors import FailedPrecondition, InsufficientBudget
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


class Poll:
    """Takes votes one after another, having read at once all that they need."""

    def __init__(self, transaction: Transaction, rules: GeoSettings, votes: list[Vote]) -> None:
        self._transaction = transaction
        self._books = accounts.Books(transaction, rules, [vote.user for vote in votes])
        self._pages = pages.stored(transaction, [vote.url for vote in votes])
        self._tags = TAGS.ids_of(transaction, [vote.tag for vote in votes if vote.tag])
        rated = {(self._cell(vote), vote.url) for vote in votes if vote.url in self._pages}
        self._contributed = {
            (cell, url)
            for cell, url in rated
            if contests.has_contributor(transaction, cell, self._pages[url].id)
        }

    def cast(self, vote: Vote) -> Receipt:
        """A refusal comes before any change, so it leaves the other votes standing."""
        self._check(vote)
        transaction, period, cell = self._transaction, self._books.period, self._cell(vote)
        rating_id, area = transaction.allocate("ratings"), cell[:AREA_LENGTH]
        user_id = self._books.post(vote.user, accounts.Kind.BID, -abs(vote.bid), rating_id)
        offer = pages.Offer(rating_id, vote.title, self._tag_id(vote.tag) if vote.tag else None)
        page = pages.take_in(transaction, vote.url, self._pages.get(vote.url), offer)
        self._pages[vote.url] = page
        if contributed := vote.bid > 0 and (cell, vote.url) not in self._contributed:
            self._contributed.add((cell, vote.url))
        transaction.add(
            "ratings",
            id=rating_id,
            origin=rating_id,
            area=area,
            lat=vote.lat,
            lon=vote.lon,
            page_id=page.id,
            bid=vote.bid,
            tag_id=offer.tag_id or page.tag_id,
            user_id=user_id,
            time_us=transaction.now_us,
            period_id=period.id,
        )
        transaction.add("user_ratings", user_id=user_id, rating_id=rating_id)
        if vote.note:
            transaction.add("notes", rating_id=rating_id, note=vote.note)
        changes.log_appends(transaction, [(area, rating_id, rating_id)])
        return Receipt(rating_id, self._books.budget(vote.user), contributed, period.cell_length)

    def close(self) -> None:
        self._books.save()

    def _check(self, vote: Vote) -> None:
        budget = self._books.budget(vote.user)
        if abs(vote.bid) >= budget:
            largest = max(budget - 1, 0)
            raise InsufficientBudget(
                f"bid {vote.bid} is too large for a budget of {budget}: "
                f"the largest bid allowed is {largest}",
                field="bid",
                largest_bid=str(largest),
            )
        if vote.url in self._pages and self._pages[vote.url].hidden:
            raise FailedPrecondition(f"{vote.url} is hidden, and takes no bids", field="url")

    def _cell(self, vote: Vote) -> str:
        return cell_of(vote.lat, vote.lon, self._books.period.cell_length)

    def _tag_id(self, tag: str) -> int:
        if tag not in self._tags:
            self._tags |= TAGS.add(self._transaction, [tag])
        return self._tags[tag]
