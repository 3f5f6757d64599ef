"""Removes a person, as a worker and as a rater."""

from collections.abc import Sequence

from reputation_service.store import changes, markets
from reputation_service.store.schema import PEOPLE
from service_kit.storage.connection import Reader
from service_kit.storage.writer import Transaction

_OWN = "FROM feedback WHERE market_id = ? AND worker_id = ?"
_RATED = "market_id = ? AND rater_id = ?"


def erase(transaction: Transaction, name: str, market_id: int | None) -> Sequence[int]:
    """From one market, or from all. Returns how many rows were deleted, and how many anonymised.

    No import may be pending. The caller then scrubs `TABLES_WITH_NAMES`.
    """
    person = PEOPLE.id_of(transaction, name)
    holding = markets_holding(transaction, name)
    erasing = [each for each in holding if market_id in (None, each)]
    deleted = anonymised = 0
    for each in erasing:
        for theirs in (_OWN, f"FROM feedback WHERE {_RATED}"):
            sql = f"DELETE FROM given_ids WHERE number IN (SELECT number {theirs})"
            transaction.execute(sql, each, person)
        sql = f"DELETE FROM feedback_keys WHERE market_id = ? AND key IN (SELECT key {_OWN})"
        transaction.execute(sql, each, each, person)
        own = transaction.execute(f"DELETE {_OWN}", each, person)
        sql = f"UPDATE feedback SET rater_id = NULL WHERE {_RATED}"
        rated = transaction.execute(sql, each, person)
        markets.count_edits(transaction, each, edits=own + rated, growth=-own)
        changes.log_market(transaction, each)
        deleted, anonymised = deleted + own, anonymised + rated
    transaction.execute(
        "DELETE FROM rosters WHERE name = ? AND market_id IN "
        "(SELECT id FROM markets WHERE id NOT IN ?)",
        name,
        list(holding.keys() - erasing),
    )
    if len(erasing) == len(holding):
        transaction.execute("DELETE FROM people WHERE name = ?", name)
    return deleted, anonymised


def markets_holding(reader: Reader, name: str) -> dict[int, str]:
    """The names, by id, of the markets in which this person has got or given a score."""
    rows = reader.rows(
        """SELECT m.id, m.name FROM people p CROSS JOIN markets m WHERE p.name = ? AND (
            EXISTS (SELECT 1 FROM feedback WHERE market_id = m.id AND worker_id = p.id)
            OR EXISTS (SELECT 1 FROM feedback WHERE market_id = m.id AND rater_id = p.id)
        ) ORDER BY m.name""",
        name,
    )
    return dict(rows)
