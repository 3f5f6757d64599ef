"""Settling periods: who won in each area, and what they are paid."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from geo_service.ledger import accounts, pages, periods
from geo_service.settings import GeoSettings
from service_kit.storage.connection import Reader
from service_kit.storage.writer import Transaction


class Winner(NamedTuple):
    area: str
    page_id: int
    user_id: int
    score: int


class Settlement(NamedTuple):
    """The bonuses that one call paid have consecutive ids."""

    first_bonus: int
    paid: int
    period_ends_us: int


class Bonus(NamedTuple):
    id: int
    user: str
    area: str
    url: str
    title: str
    amount: int
    score: int
    period_ended_us: int


def amount_for(score: int, rules: GeoSettings) -> int:
    """Capped below the winning score, so that a group that nobody else backs always loses."""
    if not rules.bonus_cap_percent:
        return rules.bonus
    return min(rules.bonus, score * rules.bonus_cap_percent // 100)


def winners(reader: Reader, period_id: int) -> Iterator[Winner]:
    leaders = reader.rows(
        """SELECT area, page_id, score FROM (
            SELECT area, page_id, SUM(bid) AS score,
                RANK() OVER (PARTITION BY area ORDER BY SUM(bid) DESC) AS place
            FROM standing WHERE period_id = ? GROUP BY area, page_id
        ) AS sums WHERE place = 1 AND score > 0 ORDER BY area""",
        period_id,
    )
    for area, tied in groupby(leaders, itemgetter(0)):
        contribution, page_id, score = min(
            (contribution, page_id, score)
            for _, page_id, score in tied
            if (contribution := pages.contribution(reader, area, page_id))
        )
        yield Winner(area, page_id, contribution.user_id, score)


def settle(transaction: Transaction, rules: GeoSettings, *, close_current: bool) -> Settlement:
    """Pays every period that has ended and is unpaid."""
    open_period = (periods.close_current if close_current else periods.current)(transaction, rules)
    ended = transaction.rows(
        "UPDATE periods SET paid = 1 WHERE paid = 0 AND id < ? RETURNING id", open_period.id
    )
    due = [
        (period_id, winner, amount)
        for (period_id,) in sorted(ended)
        for winner in winners(transaction, period_id)
        if (amount := amount_for(winner.score, rules))
    ]
    first = transaction.allocate("bonuses", len(due))
    for bonus_id, (period_id, winner, amount) in enumerate(due, first):
        transaction.add(
            "bonuses", id=bonus_id, period_id=period_id, amount=amount, **winner._asdict()
        )
        accounts.opened(transaction, rules, winner.user_id)
        accounts.post(transaction, winner.user_id, accounts.Kind.BONUS, amount, bonus_id)
    return Settlement(first, len(due), open_period.ends_us)


def listed(reader: Reader, first_id: int, count: int) -> list[Bonus]:
    rows = reader.rows(
        """SELECT b.id, u.name, b.area, p.url, COALESCE(p.title, ''), b.amount, b.score, d.ends_us
        FROM bonuses b JOIN users u ON u.id = b.user_id JOIN pages p ON p.id = b.page_id
        JOIN periods d ON d.id = b.period_id WHERE b.id >= ? ORDER BY b.id LIMIT ?""",
        first_id,
        count,
    )
    return [Bonus(*row) for row in rows]
