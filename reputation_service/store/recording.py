"""Everyday writes: record, correct and delete."""

import secrets
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import chain, count
from typing import NamedTuple

from renown.errors import NotFound
from reputation_service.store import changes, markets, rows
from reputation_service.store.rows import Feedback, Stored
from service_kit.digests import digest
from service_kit.imports import digest_of, key_of_id
from service_kit.storage.connection import Reader
from service_kit.storage.writer import Transaction

_SERIALS_PER_BATCH = 2**14
"""A batch's undated rows get neighbouring keys, which spares its commit a page for each."""


class Effect(IntEnum):
    """Request ids remember these numbers."""

    ADDED = 1
    CHANGED = 2
    UNCHANGED = 3


class Submission(NamedTuple):
    id: str | None
    feedback: Feedback

    def key(self, serial: int) -> str:
        """Lacking an id, dated feedback gets the key that an import would give it."""
        if self.id:
            return key_of_id(self.id)
        if self.feedback.time_us is None:
            batch, place = divmod(serial, _SERIALS_PER_BATCH)
            return f"{digest(str(batch).encode())}.{place}"
        return f"{digest_of(self.feedback)}.{serial}"


def record(
    transaction: Transaction, market_id: int, submissions: Sequence[Submission]
) -> list[int]:
    """Stores them in order. Returns two numbers for each: its effect, and its key's serial."""
    serials = _serials(transaction, market_id, submissions)
    keys = list(map(Submission.key, submissions, serials))
    named = [key for key, submission in zip(keys, submissions, strict=True) if submission.id]
    before = rows.current(transaction, market_id, named) if named else {}
    after: dict[str, Stored] = {}
    effects = []
    numbers = count(transaction.allocate("feedback", len(keys)))
    for key, (_, feedback) in zip(keys, submissions, strict=True):
        old = after.get(key) or before.get(key)
        if old and feedback in (old.feedback, old.undated):
            effects.append(Effect.UNCHANGED)
        else:
            effects.append(Effect.CHANGED if old else Effect.ADDED)
            after[key] = rows.versioned(feedback, key, next(numbers), old, transaction.now_us)
    if after:
        replaced = [before[key] for key in after if key in before]
        _remove(transaction, market_id, replaced)
        _add(transaction, market_id, list(after.values()))
        growth = len(after) - len(replaced)
        markets.count_edits(transaction, market_id, edits=len(after), growth=growth)
    return list(chain.from_iterable(zip(effects, serials, strict=True)))


def delete(transaction: Transaction, market: markets.Market, feedback_id: str) -> None:
    found = rows.current(transaction, market.id, [key_of_id(feedback_id)])
    if not found:
        raise NotFound(
            f"the market {market.name!r} has no feedback with the id {feedback_id!r}", field="id"
        )
    _remove(transaction, market.id, list(found.values()))
    markets.count_edits(transaction, market.id, edits=1, growth=-1)


def _add(transaction: Transaction, market_id: int, new: Sequence[Stored]) -> None:
    paths = (row.feedback.category for row in new)
    categories = markets.intern_categories(transaction, market_id, paths)
    placed = list(zip(rows.add(transaction, market_id, new, categories), new, strict=True))
    keys = [(market_id, row.key, row.number, worker_id) for worker_id, row in placed]
    transaction.insert("feedback_keys", rows.KEY_COLUMNS, keys)
    if given := [(row.number, row.feedback.given_id) for row in new if row.feedback.given_id]:
        transaction.insert("given_ids", "number, id", given)
    changes.log_added(transaction, market_id, [(worker_id, row.key) for worker_id, row in placed])


def _remove(transaction: Transaction, market_id: int, old: Sequence[Stored]) -> None:
    if old:
        rows.remove(transaction, market_id, old)
        changes.log_rewritten(transaction, market_id, (row.worker_id for row in old))


def _serials(reader: Reader, market_id: int, submissions: Sequence[Submission]) -> list[int]:
    """Makes every submission with no id a new row, however like another it is."""
    first = secrets.randbelow(2**63 // _SERIALS_PER_BATCH) * _SERIALS_PER_BATCH
    serials = [0 if each.id else first + place for place, each in enumerate(submissions)]
    alike = defaultdict(list)
    for place, submission in enumerate(submissions):
        if not submission.id and submission.feedback.time_us is not None:
            alike[digest_of(submission.feedback)].append(place)
    guesses = [f"{values}.{n}" for values, places in alike.items() for n in range(len(places))]
    taken = rows.current(reader, market_id, guesses) if guesses else {}
    repeated = {key.partition(".")[0] for key in taken}
    for values, places in alike.items():
        free = _free_serials(reader, market_id, values) if values in repeated else count()
        for place in places:
            serials[place] = next(free)
    return serials


def _free_serials(reader: Reader, market_id: int, values: str) -> Iterator[int]:
    sql = "SELECT key FROM feedback_keys WHERE market_id = ? AND key > ? AND key < ?"
    taken = {key for (key,) in reader.rows(sql, market_id, f"{values}.", f"{values}/")}
    return (serial for serial in count() if f"{values}.{serial}" not in taken)
