"""Request ids: a write that is sent twice is made once."""

import json
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, Self

from renown.errors import Conflict
from service_kit import checks
from service_kit.clock import DAY_US
from service_kit.digests import digest
from service_kit.storage.connection import Reader
from service_kit.storage.database import Database
from service_kit.storage.writer import Transaction

MAX_REQUEST_ID_LENGTH = 128
KEPT_FOR_US = 7 * DAY_US

_COMMITS_KEPT = 100_000
_FORGOTTEN_AT_A_TIME = 5000

Outcome = Sequence[int]
"""What is remembered of a write. Numbers only, so that no name outlives its erasure here."""


class Ticket(NamedTuple):
    """The identity of a write. With no request id, every call counts as new."""

    request_id: str = ""
    key: str = ""
    fingerprint: str = ""

    @classmethod
    def of(cls, request: Any, end_user: str | None, content: bytes = b"") -> Self:
        """`content` is whatever else the write consists of, beyond the request."""
        request_id = checks.text("request_id", request.request_id, MAX_REQUEST_ID_LENGTH)
        kind = request.DESCRIPTOR.full_name.encode()
        fingerprint = digest(kind + request.SerializeToString(deterministic=True) + content)
        return cls(request_id, digest(f"{end_user or ''}\0{request_id}".encode()), fingerprint)

    def write(self, database: Database, act: Callable[[Transaction], Outcome]) -> Outcome:
        return database.write(lambda transaction: self.once(transaction, lambda: act(transaction)))

    def once(self, transaction: Transaction, act: Callable[[], Outcome]) -> Outcome:
        return Register(transaction, [self]).once(transaction, self, act)

    def recall(self, reader: Reader) -> Outcome | None:
        return Register(reader, [self]).recall(self)


class Register:
    """What is known of some tickets, from one look at the record."""

    def __init__(self, reader: Reader, tickets: Iterable[Ticket]) -> None:
        sql = "SELECT key, fingerprint, outcome FROM requests WHERE key IN ?"
        rows = reader.rows(sql, [ticket.key for ticket in tickets])
        self._made = {key: (fingerprint, outcome) for key, fingerprint, outcome in rows}

    def once(self, transaction: Transaction, ticket: Ticket, act: Callable[[], Outcome]) -> Outcome:
        """Does `act`, unless this write was made before. Either way, returns its outcome."""
        outcome = self.recall(ticket)
        if outcome is None:
            outcome = act()
            if ticket.request_id:
                made = self._made[ticket.key] = ticket.fingerprint, json.dumps(outcome)
                row = ticket.key, *made, transaction.now_us
                transaction.insert("requests", "key, fingerprint, outcome, time_us", [row])
        return outcome

    def recall(self, ticket: Ticket) -> Outcome | None:
        if ticket.key not in self._made:
            return None
        fingerprint, stored = self._made[ticket.key]
        if fingerprint != ticket.fingerprint:
            raise Conflict(
                f"request_id {ticket.request_id!r} was used for a different request: use a new one",
                reason="REQUEST_ID_REUSED",
                field="request_id",
            )
        outcome: Outcome = json.loads(stored)
        return outcome


def forget_old(database: Database) -> None:
    """Drops expired request ids, and commits too old for any follower to be waiting at."""
    expired = f"SELECT key FROM requests WHERE time_us < ? LIMIT {_FORGOTTEN_AT_A_TIME}"
    cutoff_us = database.clock() - KEPT_FOR_US

    def forget(transaction: Transaction) -> None:
        transaction.execute(f"DELETE FROM requests WHERE key IN ({expired})", cutoff_us)
        oldest_kept = transaction.head.position - _COMMITS_KEPT
        transaction.execute("DELETE FROM commits WHERE position < ?", oldest_kept)

    while database.row(expired, cutoff_us):
        database.write(forget)
