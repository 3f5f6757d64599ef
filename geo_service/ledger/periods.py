"""Bonus periods. The open one is the last, and a period that nobody noticed has no row."""

from typing import NamedTuple

from geo_service.settings import GeoSettings
from service_kit.clock import SECOND_US
from service_kit.storage.connection import Reader
from service_kit.storage.writer import Transaction

COLUMNS = "id, ends_us, cell_length, allowances"


class Period(NamedTuple):
    id: int
    """0 until it has a row."""
    ends_us: int
    """No two periods share it, and unlike the id it means the same after a restore."""
    cell_length: int
    """Fixed as it begins, so that its winners are found in the areas that receipts named."""
    allowances: int
    """The sum of the allowances of all earlier periods."""


def at(reader: Reader, rules: GeoSettings, now_us: int) -> Period:
    """The open period."""
    row = reader.row(f"SELECT {COLUMNS} FROM periods ORDER BY id DESC LIMIT 1")
    last = Period(*row) if row else None
    return last if last and now_us < last.ends_us else _following(last, rules, now_us)


def current(transaction: Transaction, rules: GeoSettings) -> Period:
    """The open period, with a row."""
    period = at(transaction, rules, transaction.now_us)
    return period if period.id else _begin(transaction, period)


def close_current(transaction: Transaction, rules: GeoSettings) -> Period:
    """Ends the open period now, and returns the next."""
    closing, now_us = current(transaction, rules), transaction.now_us
    began_us = transaction.value(
        "SELECT ends_us FROM periods WHERE id < ? ORDER BY id DESC LIMIT 1", closing.id
    )
    closing = closing._replace(ends_us=max(now_us, (began_us or 0) + 1))
    transaction.execute("UPDATE periods SET ends_us = ? WHERE id = ?", closing.ends_us, closing.id)
    return _begin(transaction, _following(closing, rules, now_us))


def any_due(reader: Reader, now_us: int) -> bool:
    return bool(reader.row("SELECT 1 FROM periods WHERE paid = 0 AND ends_us <= ?", now_us))


def _following(last: Period | None, rules: GeoSettings, now_us: int) -> Period:
    length_us = rules.period_seconds * SECOND_US
    number, allowances = now_us // length_us, 0
    if last:
        number = max(number, last.ends_us // length_us)
        ended = 1 + number - last.ends_us // length_us
        allowances = last.allowances + ended * rules.allowance
    return Period(0, (number + 1) * length_us, rules.bonus_area_length, allowances)


def _begin(transaction: Transaction, period: Period) -> Period:
    period = period._replace(id=transaction.allocate("periods"))
    transaction.add("periods", **period._asdict())
    return period
