"""Bonus periods. The open one is the last, and a period that nobody noticed has no row."""

from typing import NamedTuple

from geo_service.settings import GeoSettings
from service_kit.clock import SECOND_US
from service_kit.storage.writer import Transaction


class Period(NamedTuple):
    id: int
    ends_us: int


def current(transaction: Transaction, rules: GeoSettings) -> Period:
    """The open period, begun now if the last one has ended."""
    last = transaction.row("SELECT id, ends_us FROM periods ORDER BY id DESC LIMIT 1")
    if last and transaction.now_us < last[1]:
        return Period(*last)
    return _begin(transaction, rules)


def close_current(transaction: Transaction, rules: GeoSettings) -> Period:
    """Ends the open period now, and returns the next."""
    closing = current(transaction, rules)
    transaction.execute(
        "UPDATE periods SET ends_us = ? WHERE id = ?", transaction.now_us, closing.id
    )
    return _begin(transaction, rules)


def _begin(transaction: Transaction, rules: GeoSettings) -> Period:
    length_us = rules.period_seconds * SECOND_US
    ends_us = (transaction.now_us // length_us + 1) * length_us
    period = Period(transaction.allocate("periods"), ends_us)
    transaction.add("periods", id=period.id, ends_us=ends_us, paid=0)
    return period
