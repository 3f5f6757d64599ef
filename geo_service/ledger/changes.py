"""The log of what happened to each area, which shards and caches follow."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from service_kit.storage.connection import Connection, Reader, Row
from service_kit.storage.writer import Head, Transaction

_COLUMNS = "area, position, token, first_rating, last_rating"
_RATINGS = """
    FROM changes c CROSS JOIN ratings r {joins}
    WHERE c.area = ? AND c.position > ? AND r.id BETWEEN c.first_rating AND c.last_rating
    AND NOT EXISTS (SELECT 1 FROM voids WHERE rating_id = r.id)
    AND NOT EXISTS (SELECT 1 FROM hidden h WHERE h.page_id = r.page_id)
"""


class Standing(NamedTuple):
    """Where an area's log stands."""

    stamp: Head
    """The last commit that changed the area."""
    rewritten: int
    """The position of the last change that was not an append, or 0."""


def log_appends(transaction: Transaction, runs: Iterable[tuple[str, int, int]]) -> None:
    """A run is an area, and the first and last ids of the ratings added to it."""
    rows = ((area, *transaction.head, first, last) for area, first, last in runs)
    transaction.insert("changes", _COLUMNS, rows)


def log_rewrites(transaction: Transaction, areas: Iterable[str]) -> None:
    """Has these areas rebuilt. Views know how to append, and nothing else."""
    rows = ((area, *transaction.head, None, None) for area in areas)
    transaction.insert("changes", _COLUMNS, rows)


def log_retitle(transaction: Transaction, page_id: int) -> None:
    transaction.execute(
        """INSERT INTO retitled VALUES (?, ?)
        ON CONFLICT (page_id) DO UPDATE SET position = excluded.position""",
        page_id,
        transaction.head.position,
    )


def retitled(reader: Reader, since: int) -> list[int]:
    rows = reader.rows("SELECT page_id FROM retitled WHERE position > ?", since)
    return [page_id for (page_id,) in rows]


def stamps(reader: Reader, since: int | None) -> dict[str, Head]:
    """The last commit of each area that changed after this position, or of every area."""
    if since is not None:
        sql = "SELECT area, position, token FROM changes WHERE position > ? ORDER BY position"
        return {area: Head(*stamp) for area, *stamp in reader.rows(sql, since)}
    # Hops from each area to the next through the index, where GROUP BY would read all history.
    last = "(SELECT {} FROM changes WHERE area = a.area ORDER BY position DESC LIMIT 1)"
    rows = reader.rows(
        f"""WITH RECURSIVE a(area) AS (
            SELECT MIN(area) FROM changes UNION ALL
            SELECT (SELECT MIN(area) FROM changes WHERE area > a.area) FROM a WHERE area IS NOT NULL
        )
        SELECT area, {last.format("position")}, {last.format("token")}
        FROM a WHERE area IS NOT NULL"""
    )
    return {area: Head(*stamp) for area, *stamp in rows}


def standing(reader: Reader, area: str) -> Standing:
    position, token, rewritten = reader.row(
        """SELECT position, token,
            (SELECT MAX(position) FROM changes WHERE area = c.area AND first_rating IS NULL)
        FROM changes c WHERE area = ? ORDER BY position DESC LIMIT 1""",
        area,
    ) or (0, 0, 0)
    return Standing(Head(position, token), rewritten or 0)


def only_appended(reader: Reader, area: str, then: Standing, now: Standing) -> bool:
    """Whether a view of the area as it stood then needs only the ratings that came since."""
    sql = "SELECT 1 FROM changes WHERE area = ? AND position = ? AND token = ? LIMIT 1"
    return then.rewritten == now.rewritten and reader.row(sql, area, *then.stamp) is not None


def ratings(reader: Connection, area: str, since: int) -> Iterator[list[Row]]:
    """The area's ratings after a position, in the order of `Columns.from_rows`."""
    return reader.batches(
        """SELECT r.lat, r.lon, r.page_id, r.bid, COALESCE(r.tag_id, 0), 0,
            COALESCE(r.user_id, 0), r.time_us, c.position"""
        + _RATINGS.format(joins="")
        + "ORDER BY c.position, c.first_rating, r.id",
        area,
        since,
    )


def readable_ratings(reader: Connection, area: str, since: int) -> Iterator[list[Row]]:
    """The same ratings, in the columns of a shard's `ratings` table."""
    joins = "JOIN pages p ON p.id = r.page_id LEFT JOIN tags t ON t.id = r.tag_id"
    return reader.batches(
        "SELECT r.id, p.url, t.path, r.lat, r.lon, r.bid, r.user_id, r.time_us"
        + _RATINGS.format(joins=joins),
        area,
        since,
    )
