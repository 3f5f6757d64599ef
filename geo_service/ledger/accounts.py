"""Budgets, and the entries that make them up.

The allowance is lazy. Periods carry its running total, an account remembers the total as of its
last change, and the difference is booked at its next.
"""

from enum import StrEnum
from typing import NamedTuple

from geo_service.ledger import periods, pseudonyms
from geo_service.ledger.periods import Period
from geo_service.ledger.schema import USERS
from geo_service.settings import GeoSettings
from service_kit.storage.connection import Reader
from service_kit.storage.writer import Transaction


class Kind(StrEnum):
    OPENING = "opening"
    BID = "bid"
    BONUS = "bonus"
    GRANT = "grant"
    ALLOWANCE = "allowance"


class Entry(NamedTuple):
    id: int
    kind: str
    amount: int
    budget: int
    time_us: int
    url: str


def unbooked(reader: Reader, rules: GeoSettings, user: str, now_us: int) -> Entry:
    """The entry that the account is owed, perhaps of nothing. Its `budget` is the user's."""
    account = reader.row(
        "SELECT budget, allowances FROM accounts JOIN users ON id = user_id WHERE name = ?", user
    )
    if account is None:
        opening = _opening_budget(reader, rules, user)
        return Entry(0, Kind.OPENING, opening, opening, now_us, "")
    owed = periods.at(reader, rules, now_us).allowances - account[1]
    return Entry(0, Kind.ALLOWANCE, owed, account[0] + owed, now_us, "")


def entries(reader: Reader, user: str, before_id: int, count: int) -> list[Entry]:
    rows = reader.rows(
        """SELECT e.id, e.kind, e.amount, e.budget, e.time_us, COALESCE(p.url, '') FROM entries e
        LEFT JOIN ratings r ON e.kind = 'bid' AND r.id = e.cause_id
        LEFT JOIN bonuses b ON e.kind = 'bonus' AND b.id = e.cause_id
        LEFT JOIN pages p ON p.id = COALESCE(r.page_id, b.page_id)
            AND NOT EXISTS (SELECT 1 FROM hidden WHERE page_id = p.id)
        WHERE e.user_id = ? AND e.id < ? ORDER BY e.id DESC LIMIT ?""",
        USERS.id_of(reader, user) or 0,
        before_id,
        count,
    )
    return [Entry(*row) for row in rows]


def opened(transaction: Transaction, rules: GeoSettings, period: Period, user_id: int) -> int:
    """The user's budget, once their account is open and its allowance booked."""
    account = transaction.row("SELECT budget, allowances FROM accounts WHERE user_id = ?", user_id)
    if account is None:
        user = transaction.value("SELECT name FROM users WHERE id = ?", user_id)
        transaction.add("accounts", user_id=user_id, budget=0, allowances=period.allowances)
        return post(transaction, user_id, Kind.OPENING, _opening_budget(transaction, rules, user))
    if owed := period.allowances - account[1]:
        sql = "UPDATE accounts SET allowances = ? WHERE user_id = ?"
        transaction.execute(sql, period.allowances, user_id)
        return post(transaction, user_id, Kind.ALLOWANCE, owed)
    return int(account[0])


def grant(transaction: Transaction, rules: GeoSettings, user: str, amount: int) -> int:
    user_id = USERS.intern(transaction, user)
    opened(transaction, rules, periods.current(transaction, rules), user_id)
    return post(transaction, user_id, Kind.GRANT, amount)


def post(
    transaction: Transaction, user_id: int, kind: Kind, amount: int, cause_id: int | None = None
) -> int:
    """The only way that a budget changes. Returns the new one."""
    budget: int = transaction.value(
        "UPDATE accounts SET budget = budget + ? WHERE user_id = ? RETURNING budget",
        amount,
        user_id,
    )
    transaction.add(
        "entries",
        id=transaction.allocate("entries"),
        user_id=user_id,
        kind=kind.value,
        amount=amount,
        budget=budget,
        time_us=transaction.now_us,
        cause_id=cause_id,
    )
    return budget


def _opening_budget(reader: Reader, rules: GeoSettings, user: str) -> int:
    sql = "SELECT 1 FROM tombstones WHERE pseudonym = ? AND had_account = 1"
    return 0 if reader.row(sql, pseudonyms.for_reading(reader)(user)) else rules.opening_budget
