"""Running counts of ratings and clicks, so that no measure reads the history.

Votes are counted in later, from the log of changes, so that they do not wait for it.
"""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from service_kit.storage.connection import Reader, Row
from service_kit.storage.writer import Transaction

_COMMITS_AT_A_TIME = 5000
_FEW = 3
_Z_95 = 1.96
_NONE: Mapping[int, int] = {}


class Ratio(NamedTuple):
    pages: int
    mean: float | None
    margin: float | None


def is_behind(reader: Reader, position: int) -> bool:
    """Whether a change up to this position is yet to be counted."""
    sql = "SELECT 1 FROM changes WHERE position > ? AND position <= ? LIMIT 1"
    return bool(reader.row(sql, _counted_to(reader), position))


def count_ratings(transaction: Transaction) -> None:
    start = _counted_to(transaction)
    # Never this very commit, to which other writes may yet add.
    stop = min(start + _COMMITS_AT_A_TIME, transaction.head.position - 1)
    if stop <= start:
        return
    runs = "c.position > ? AND c.position <= ? AND c.first_rating IS NOT NULL"
    areas = transaction.rows(
        f"""SELECT area, SUM(last_rating - first_rating + 1) FROM changes c
        WHERE {runs} GROUP BY area""",
        start,
        stop,
    )
    votes = transaction.rows(
        f"""SELECT r.page_id, COUNT(*) FROM changes c CROSS JOIN ratings r
        WHERE {runs} AND r.id = c.first_rating AND r.period_id IS NOT NULL GROUP BY r.page_id""",
        start,
        stop,
    )
    for area, ratings in areas:
        add(transaction, "coverage", {"area": area}, ratings=ratings)
    _add_to_pages(transaction, ratings=dict(votes))
    transaction.execute("DELETE FROM counted_to")
    transaction.add("counted_to", position=stop)


def take_back(transaction: Transaction, areas: Iterable[str], voted_pages: Iterable[int]) -> None:
    """Uncounts voided ratings. A count may dip below zero until they are counted in."""
    for area, ratings in Counter(areas).items():
        add(transaction, "coverage", {"area": area}, ratings=-ratings)
    _add_to_pages(transaction, ratings={page: -n for page, n in Counter(voted_pages).items()})


def count_clicks(transaction: Transaction, clicks: list[tuple[str, int]]) -> None:
    """A click is an area and a page."""
    for area, count in Counter(area for area, _ in clicks).items():
        add(transaction, "coverage", {"area": area}, clicks=count)
    _add_to_pages(transaction, clicks=Counter(page_id for _, page_id in clicks))


def add(transaction: Transaction, table: str, key: Mapping[str, object], **counts: int) -> None:
    columns = [*key, *counts]
    sums = ", ".join(f"{name} = {table}.{name} + excluded.{name}" for name in counts)
    transaction.execute(
        f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))}) "
        f"ON CONFLICT ({', '.join(key)}) DO UPDATE SET {sums}",
        *key.values(),
        *counts.values(),
    )


def coverage(reader: Reader, after_area: str, count: int) -> list[tuple[str, int, int]]:
    sql = """SELECT area, ratings, clicks FROM coverage
        WHERE area > ? AND (ratings > 0 OR clicks > 0) ORDER BY area LIMIT ?"""
    return reader.rows(sql, after_area, count)


def totals(reader: Reader) -> Row:
    """Areas, ratings and clicks."""
    return reader.rows(
        """SELECT COUNT(*), COALESCE(SUM(ratings), 0), COALESCE(SUM(clicks), 0) FROM coverage
        WHERE ratings > 0 OR clicks > 0"""
    )[0]


def rating_ratio(reader: Reader) -> Ratio:
    """Equation 1 of the Gloe paper."""
    rows = reader.rows("SELECT ratings, clicks, pages FROM ratios")
    logs = [(math.log10(ratings / clicks), pages) for ratings, clicks, pages in rows]
    count = sum(pages for _, pages in logs)
    if not count:
        return Ratio(0, None, None)
    mean = math.fsum(value * pages for value, pages in logs) / count
    squares = math.fsum((value - mean) ** 2 * pages for value, pages in logs)
    return Ratio(
        count, mean, _Z_95 * math.sqrt(squares / (count - 1) / count) if count > 1 else None
    )


def _counted_to(reader: Reader) -> int:
    return reader.value("SELECT position FROM counted_to") or 0


def _add_to_pages(
    transaction: Transaction, ratings: Mapping[int, int] = _NONE, clicks: Mapping[int, int] = _NONE
) -> None:
    page_ids = sorted({*ratings, *clicks})
    gone = transaction.rows(
        "DELETE FROM page_usage WHERE page_id IN ? RETURNING page_id, ratings, clicks", page_ids
    )
    before = {page_id: (old_ratings, old_clicks) for page_id, old_ratings, old_clicks in gone}
    moved: Counter[tuple[int, int]] = Counter()
    rows = []
    for page_id in page_ids:
        old = before.get(page_id, (0, 0))
        new = old[0] + ratings.get(page_id, 0), old[1] + clicks.get(page_id, 0)
        moved[old] -= 1
        moved[new] += 1
        rows.append((page_id, *new))
    transaction.insert("page_usage", "page_id, ratings, clicks", rows)
    for pair, pages in moved.items():
        if pages and min(pair) > 0 and max(pair) > _FEW:
            add(transaction, "ratios", {"ratings": pair[0], "clicks": pair[1]}, pages=pages)
    if rows:
        transaction.execute("DELETE FROM ratios WHERE pages = 0")
