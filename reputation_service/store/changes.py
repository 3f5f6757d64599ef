"""The log of what recent commits did, which caches follow."""

from collections.abc import Iterable
from typing import NamedTuple

from service_kit.storage.connection import Reader
from service_kit.storage.database import Database
from service_kit.storage.writer import Transaction

_PRUNED_AT_A_TIME = 2000


class Change(NamedTuple):
    market_id: int
    worker: str | None
    """None if anything in the market may have changed: its scale, its model or any history."""
    only_added: bool


def log_added(transaction: Transaction, market_id: int, rows: Iterable[tuple[int, str]]) -> None:
    """A row is a worker's id and a feedback's key."""
    _log(transaction, market_id, rows)


def log_rewritten(transaction: Transaction, market_id: int, worker_ids: Iterable[int]) -> None:
    _log(transaction, market_id, ((worker_id, None) for worker_id in set(worker_ids)))


def log_market(transaction: Transaction, market_id: int) -> None:
    _log(transaction, market_id, [(None, None)])


def since(reader: Reader, position: int) -> list[Change]:
    rows = reader.rows(
        """SELECT market_id, (SELECT name FROM people WHERE id = worker_id), key IS NOT NULL
        FROM changes WHERE position > ?""",
        position,
    )
    return list(map(Change._make, rows))


def keys_added_since(reader: Reader, market_id: int, position: int) -> list[str]:
    sql = "SELECT key FROM changes WHERE position > ? AND market_id = ? AND key IS NOT NULL"
    return [key for (key,) in reader.rows(sql, position, market_id)]


def prune(database: Database) -> None:
    """Drops what is older than any commit that a follower can go on from, or an import needs."""
    old = f"""SELECT position FROM changes WHERE position < (SELECT MIN(position) FROM commits)
        AND NOT EXISTS (SELECT 1 FROM pending_imports) LIMIT {_PRUNED_AT_A_TIME}"""
    while database.row(old):
        database.write(lambda t: t.execute(f"DELETE FROM changes WHERE position IN ({old})"))


def _log(
    transaction: Transaction, market_id: int, rows: Iterable[tuple[int | None, str | None]]
) -> None:
    entries = ((transaction.head.position, market_id, *row) for row in rows)
    transaction.insert("changes", "position, market_id, worker_id, key", entries)
