"""Single rows of feedback: finding, adding and removing them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from reputation_service.store.schema import PEOPLE
from service_kit.imports import BATCH_ROWS
from service_kit.storage.connection import Reader, Row
from service_kit.storage.writer import Transaction

KEY_COLUMNS = "market_id, key, number, worker_id"

# Subqueries, where joins would let a planner with no statistics read whole tables.
SELECT_STORED = """SELECT
    (SELECT name FROM people WHERE id = f.worker_id),
    (SELECT path FROM categories WHERE id = f.category_id),
    f.score, f.time_us,
    (SELECT name FROM people WHERE id = f.rater_id),
    f.weight,
    (SELECT id FROM given_ids WHERE number = f.number),
    f.key, f.number, f.arrival, f.worker_id"""


class Feedback(NamedTuple):
    """As a caller gave it, checked. Keys are digests of these fields, so their order is fixed."""

    worker: str
    category: str
    score: float
    time_us: int | None
    rater: str | None
    weight: float
    given_id: str | None
    """None if it has no id, or an assigned one."""


class Stored(NamedTuple):
    feedback: Feedback
    key: str
    number: int
    arrival: int
    worker_id: int = 0
    """0 until it is in the record."""

    @classmethod
    def of(cls, row: Row) -> "Stored":
        """From the columns of `SELECT_STORED`."""
        return cls(Feedback._make(row[:7]), *row[7:])

    @property
    def undated(self) -> Feedback:
        """With `feedback`, what a caller can send again and change nothing."""
        return self.feedback._replace(time_us=None)


def versioned(new: Feedback, key: str, number: int, old: Stored | None, now_us: int) -> Stored:
    """A correction keeps its place in the history, unless it brings a time of its own."""
    if new.time_us is None:
        new = new._replace(time_us=old.feedback.time_us if old else now_us)
    return Stored(new, key, number, old.arrival if old else number)


def current(reader: Reader, market_id: int, keys: Iterable[str]) -> dict[str, Stored]:
    """The feedback that has these keys."""
    rows = reader.rows(
        f"""{SELECT_STORED} FROM feedback_keys k CROSS JOIN standing f
        WHERE k.market_id = ? AND k.key IN ?
        AND f.market_id = k.market_id AND f.worker_id = k.worker_id AND f.number = k.number""",
        market_id,
        list(keys),
    )
    return {stored.key: stored for stored in map(Stored.of, rows)}


def add(
    transaction: Transaction, market_id: int, rows: Sequence[Stored], categories: Mapping[str, int]
) -> list[int]:
    """Fills `feedback`, and leaves keys and ids to the caller. Returns each row's worker's id."""
    workers = [row.feedback.worker for row in rows]
    people = PEOPLE.intern_all(
        transaction, workers + [row.feedback.rater for row in rows if row.feedback.rater]
    )
    transaction.insert(
        "feedback",
        "market_id, worker_id, category_id, rater_id, score, time_us, weight, key, number, arrival",
        (
            (
                market_id,
                people[new.worker],
                categories[new.category],
                new.rater and people[new.rater],
                new.score,
                new.time_us,
                new.weight,
                key,
                number,
                arrival,
            )
            for new, key, number, arrival, _ in rows
        ),
    )
    worker_ids = [people[worker] for worker in workers]
    transaction.execute(
        "INSERT INTO rosters SELECT ?, name, id FROM people WHERE id IN ? ON CONFLICT DO NOTHING",
        market_id,
        list(set(worker_ids)),
    )
    return worker_ids


def remove(transaction: Transaction, market_id: int, rows: Sequence[Stored]) -> int:
    """Returns how many of the rows were still there."""
    removed = 0
    for start in range(0, len(rows), BATCH_ROWS):
        batch = rows[start : start + BATCH_ROWS]
        numbers = [row.number for row in batch]
        # The "+ 0" keeps SQLite from seeking every pair of a value and a number.
        delete = "DELETE FROM {} WHERE market_id = ? AND {} IN ? AND number + 0 IN ?".format
        worker_ids, keys = list({row.worker_id for row in batch}), [row.key for row in batch]
        removed += transaction.execute(
            delete("feedback", "worker_id"), market_id, worker_ids, numbers
        )
        transaction.execute(delete("feedback_keys", "key"), market_id, keys, numbers)
        transaction.execute("DELETE FROM given_ids WHERE number IN ?", numbers)
    return removed
