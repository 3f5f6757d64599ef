"""Budgets, and the entries that make them up.

The allowance is lazy. Periods carry its running total, an account remembers the total as of its
last change, and the difference is booked at its next.
"""

from collections.abc import Iterable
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


class _Account(NamedTuple):
    user_id: int | None
    budget: int
    """It includes what is owed."""
    owed: int
    owed_as: Kind


class Books:
    """Some users' accounts, read together and saved together. No budget changes anywhere else."""

    def __init__(self, transaction: Transaction, rules: GeoSettings, users: Iterable[str]) -> None:
        self._transaction = transaction
        self.period = periods.current(transaction, rules)
        self._accounts = _accounts(transaction, rules, self.period, users)
        self._changed: dict[int, int] = {}

    def budget(self, user: str) -> int:
        return self._accounts[user].budget

    def post(self, user: str, kind: Kind, amount: int, cause_id: int | None = None) -> int:
        """Books whatever the account is owed, and then this. Returns the user's id."""
        user_id, budget, owed, owed_as = self._accounts[user]
        user_id = user_id or USERS.add(self._transaction, [user])[user]
        if owed or owed_as is Kind.OPENING:
            self._enter(user_id, owed_as, owed, budget, None)
        self._enter(user_id, kind, amount, budget + amount, cause_id)
        self._accounts[user] = _Account(user_id, budget + amount, 0, Kind.ALLOWANCE)
        return user_id

    def save(self) -> None:
        self._transaction.execute("DELETE FROM accounts WHERE user_id IN ?", list(self._changed))
        rows = [(*account, self.period.allowances) for account in self._changed.items()]
        self._transaction.insert("accounts", "user_id, budget, allowances", rows)

    def _enter(
        self, user_id: int, kind: Kind, amount: int, budget: int, cause_id: int | None
    ) -> None:
        self._changed[user_id] = budget
        self._transaction.add(
            "entries",
            id=self._transaction.allocate("entries"),
            user_id=user_id,
            kind=kind.value,
            amount=amount,
            budget=budget,
            time_us=self._transaction.now_us,
            cause_id=cause_id,
        )


def grant(transaction: Transaction, rules: GeoSettings, user: str, amount: int) -> int:
    books = Books(transaction, rules, [user])
    books.post(user, Kind.GRANT, amount)
    books.save()
    return books.budget(user)


def unbooked(reader: Reader, rules: GeoSettings, user: str, now_us: int) -> Entry:
    """The entry that the account is owed, perhaps of nothing. Its `budget` is the user's."""
    account = _accounts(reader, rules, periods.at(reader, rules, now_us), [user])[user]
    return Entry(0, account.owed_as, account.owed, account.budget, now_us, "")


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


def _accounts(
    reader: Reader, rules: GeoSettings, period: Period, users: Iterable[str]
) -> dict[str, _Account]:
    accounts: dict[str, _Account] = {}
    unopened: dict[str, int | None] = dict.fromkeys(users)
    for user, user_id, budget, allowances in reader.rows(
        """SELECT name, id, budget, allowances FROM users LEFT JOIN accounts ON user_id = id
        WHERE name IN ?""",
        list(unopened),
    ):
        unopened[user] = user_id
        if budget is not None:
            owed = period.allowances - allowances
            accounts[user] = _Account(unopened.pop(user), budget + owed, owed, Kind.ALLOWANCE)
    if unopened:
        pseudonym = pseudonyms.for_reading(reader)
        sql = "SELECT pseudonym FROM tombstones WHERE pseudonym IN ? AND had_account = 1"
        erased = {found for (found,) in reader.rows(sql, list(map(pseudonym, unopened)))}
        for user, user_id in unopened.items():
            opening = 0 if pseudonym(user) in erased else rules.opening_budget
            accounts[user] = _Account(user_id, opening, opening, Kind.OPENING)
    return accounts
