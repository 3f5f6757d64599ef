"""Settling periods: what each area's winner is paid."""

from itertools import islice, takewhile
from typing import NamedTuple

from geo_service.ledger import accounts, contests, pages, periods
from geo_service.ledger.periods import Period
from geo_service.ledger.schema import names_of
from geo_service.settings import GeoSettings
from service_kit.storage.connection import Reader
from service_kit.storage.writer import Transaction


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


class Standing(NamedTuple):
    area: str
    user: str
    url: str
    title: str
    amount: int
    score: int


def amount_for(score: int, rules: GeoSettings) -> int:
    """Capped below the winning score, so that a group that nobody else backs always loses."""
    if not rules.bonus_cap_percent:
        return rules.bonus
    return min(rules.bonus, score * rules.bonus_cap_percent // 100)


def settle(transaction: Transaction, rules: GeoSettings, *, close_current: bool) -> Settlement:
    """Pays every period that has ended and is unpaid."""
    open_period = (periods.close_current if close_current else periods.current)(transaction, rules)
    ended = transaction.rows(
        f"UPDATE periods SET paid = 1 WHERE paid = 0 AND id < ? RETURNING {periods.COLUMNS}",
        open_period.id,
    )
    due = [
        (period.id, winner, amount)
        for period in map(Period._make, sorted(ended))
        for winner in contests.winners(transaction, period)
        if (amount := amount_for(winner.score, rules))
    ]
    first = transaction.allocate("bonuses", len(due))
    names = names_of(transaction, [winner.user_id for _, winner, _ in due])
    books = accounts.Books(transaction, rules, names.values())
    for bonus_id, (period_id, winner, amount) in enumerate(due, first):
        transaction.add(
            "bonuses", id=bonus_id, period_id=period_id, amount=amount, **winner._asdict()
        )
        books.post(names[winner.user_id], accounts.Kind.BONUS, amount, bonus_id)
    books.save()
    return Settlement(first, len(due), open_period.ends_us)


def standings(
    reader: Reader, rules: GeoSettings, period: Period, within: str, start: str, count: int
) -> list[Standing]:
    """The leaders of the cells from `start` on whose geohash begins with `within`."""
    leaders = contests.winners(reader, period, start)
    found = list(islice(takewhile(lambda leader: leader.area.startswith(within), leaders), count))
    names = names_of(reader, [leader.user_id for leader in found])
    page_of = {row[0]: row[1:] for row in pages.labels(reader, [w.page_id for w in found])}
    return [
        Standing(area, names[user_id], *page_of[page_id], amount_for(score, rules), score)
        for area, page_id, user_id, score in found
    ]


def listed(
    reader: Reader, after_id: int, before_id: int, count: int, *, newest_first: bool = False
) -> list[Bonus]:
    rows = reader.rows(
        f"""SELECT b.id, COALESCE(u.name, ''), b.area, p.url, COALESCE(p.title, ''), b.amount,
            b.score, d.ends_us
        FROM bonuses b LEFT JOIN users u ON u.id = b.user_id JOIN pages p ON p.id = b.page_id
        JOIN periods d ON d.id = b.period_id
        WHERE b.id > ? AND b.id < ? AND NOT EXISTS (SELECT 1 FROM hidden WHERE page_id = p.id)
        ORDER BY b.id {"DESC" if newest_first else "ASC"} LIMIT ?""",
        after_id,
        before_id,
        count,
    )
    return [Bonus(*row) for row in rows]
