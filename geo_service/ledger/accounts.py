"""Budgets, and the entries that make them up."""

from enum import StrEnum

from geo_service.settings import GeoSettings
from service_kit.storage.connection import Reader
from service_kit.storage.writer import Transaction


class Kind(StrEnum):
    OPENING = "opening"
    BID = "bid"
    BONUS = "bonus"


def budget_of(reader: Reader, rules: GeoSettings, user: str) -> int:
    budget = reader.value(
        "SELECT budget FROM accounts JOIN users ON id = user_id WHERE name = ?", user
    )
    return rules.opening_budget if budget is None else int(budget)


def opened(transaction: Transaction, rules: GeoSettings, user_id: int) -> int:
    """The user's budget. Their account is opened if this is its first use."""
    budget = transaction.value("SELECT budget FROM accounts WHERE user_id = ?", user_id)
    if budget is not None:
        return int(budget)
    transaction.add("accounts", user_id=user_id, budget=0)
    post(transaction, user_id, Kind.OPENING, rules.opening_budget)
    return rules.opening_budget


def post(
    transaction: Transaction, user_id: int, kind: Kind, amount: int, cause_id: int | None = None
) -> None:
    """The only way that a budget changes."""
    transaction.add(
        "entries",
        id=transaction.allocate("entries"),
        user_id=user_id,
        kind=kind.value,
        amount=amount,
        time_us=transaction.now_us,
        cause_id=cause_id,
    )
    transaction.execute(
        "UPDATE accounts SET budget = budget + ? WHERE user_id = ?", amount, user_id
    )
