"""The half of an import that both services share: check each row, and find which are new.

Rows wait in a spool file, so that the record is not touched until all of them have passed. The
service then copies the new ones in short transactions, and publishes them with one commit.
"""

import hashlib
import re
import uuid
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from itertools import chain, groupby, islice
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from renown.common.v1 import common_pb2 as pb
from renown.errors import InvalidArgument
from service_kit.digests import digest
from service_kit.storage.connection import Connection, Row
from service_kit.storage.sqlite import SqliteConnection
from service_kit.tickets import Outcome, Ticket

T = TypeVar("T")

MAX_ROWS = 50_000_000
BATCH_ROWS = 5000

_MAX_PROBLEMS_LISTED = 10_000
_PROBLEMS_IN_AN_ERROR = 8
_ASSIGNED_ID = re.compile(r"auto:([A-Za-z0-9+/]{16}(\.[0-9]{1,9}(\.[0-9a-f]{16})?)?)")
_THROWAWAY = """
    PRAGMA page_size = 16384;
    PRAGMA journal_mode = OFF;
    PRAGMA synchronous = OFF;
    PRAGMA cache_size = -65536;
    PRAGMA threads = 1;
"""


class Checked(NamedTuple):
    """A row that has passed."""

    id: str | None
    values: tuple[str | int | float | None, ...]
    """One for each column of the spool. Their order is part of the stored format."""
    recognisable: bool = True
    """Whether, lacking an id, equal values in another file would be this same row."""


Known = Mapping[str, tuple[Container[str], int]]
"""For keys that the record holds: the digests that mean no change, and the row's number."""


def assigned_id(key: str) -> str:
    """An id for a row that came with none, by which it can be corrected or imported again."""
    return f"auto:{key}"


def key_of_id(row_id: str) -> str:
    assigned = _ASSIGNED_ID.fullmatch(row_id)
    return assigned[1] if assigned else digest(b"id\0" + row_id.encode())


def digest_of(values: Sequence[str | int | float | None]) -> str:
    return digest("\0".join(["" if value is None else str(value) for value in values]).encode())


class Spool:
    """A received import. `db` is a private SQLite database, in which the service may work.

    Its table `received` has the service's columns and `place`, the row's place in the stream.
    After `sort_out`, the table `fresh` (place, key, digest, replaces) lists the rows to store.
    """

    def __init__(self, db: Connection, columns: str) -> None:
        self.db = db
        self.report = pb.ImportReport()
        self._columns = f"identity, content, kind, {columns}"
        self._content = hashlib.blake2b(digest_size=8)
        self.count = 0
        db.execute(f"CREATE TABLE received (place INTEGER PRIMARY KEY, {self._columns})")
        db.execute("CREATE TABLE fresh (place INTEGER, key TEXT, digest TEXT, replaces INTEGER)")

    def receive(self, stream: Iterable[Any], check: Callable[[Any], Checked], about: str) -> None:
        for request in stream:
            rows = self._checked(request.rows, check)
            self.db.insert("received", f"place, {self._columns}", rows)
            if request.HasField("commit"):
                self.dry_run: bool = request.commit.dry_run
                content = about.encode() + self._content.digest()
                self.ticket = Ticket.of(request.commit, None, content)
                break
        else:
            raise InvalidArgument("the import ended with no commit", field="commit")
        if self.report.bad and not self.dry_run:
            raise self._refusal()

    def sort_out(self, look_up: Callable[[list[str]], Known]) -> None:
        """Compares the rows with the record. The caller keeps other imports out meanwhile."""
        for batch in batched(self._identified()):
            known = look_up([key for _, key, _ in batch])
            fresh = []
            for place, key, content in batch:
                unchanged, replaces = known.get(key, ((), None))
                if content not in unchanged:
                    fresh.append((place, key, content, replaces))
            self.db.insert("fresh", "place, key, digest, replaces", fresh)
            changed = sum(row[3] is not None for row in fresh)
            self.report.changed += changed
            self.report.added += len(fresh) - changed
            self.report.unchanged += len(batch) - len(fresh)

    def outcome(self) -> Outcome:
        report = self.report
        return report.added, report.changed, report.unchanged, report.superseded

    def _checked(self, rows: Iterable[Any], check: Callable[[Any], Checked]) -> Iterator[Row]:
        for row in rows:
            self.count += 1
            if self.count > MAX_ROWS:
                raise InvalidArgument(
                    f"an import takes up to {MAX_ROWS:,} rows: split it",
                    reason="LIMIT_EXCEEDED",
                    field="rows",
                )
            try:
                row_id, values, recognisable = check(row)
            except InvalidArgument as error:
                self.report.bad += 1
                if self.report.bad <= _MAX_PROBLEMS_LISTED:
                    line = row.line or self.count
                    self.report.problems.add(line=line, field=error.field, message=error.message)
                continue
            content = digest_of(values)
            identity = key_of_id(row_id) if row_id else content
            self._content.update(f"{identity}{content}".encode())
            kind = "id" if row_id else "values" if recognisable else "file"
            yield self.count, identity, content, kind, *values

    def _identified(self) -> Iterator[tuple[int, str, str]]:
        """Each row's place, key and digest, in the order of keys, which an index takes fastest."""
        batches = self.db.batches(
            "SELECT identity, place, content, kind FROM received ORDER BY identity, place"
        )
        this_file = self._content.hexdigest()
        for identity, alike in groupby(chain.from_iterable(batches), itemgetter(0)):
            for occurrence, (_, place, content, kind) in enumerate(alike):
                if kind == "values":
                    yield place, f"{identity}.{occurrence}", content
                elif kind == "file":
                    yield place, f"{identity}.{occurrence}.{this_file}", content
            if kind == "id":
                self.report.superseded += occurrence
                yield place, identity, content

    def _refusal(self) -> InvalidArgument:
        shown = self.report.problems[:_PROBLEMS_IN_AN_ERROR]
        lines = [f"nothing was imported: {self.report.bad:,} of {self.count:,} rows are bad"]
        lines += [f"line {problem.line}: {problem.message}" for problem in shown]
        if self.report.bad > len(shown):
            lines.append("A dry run lists the rest.")
        return InvalidArgument("\n".join(lines), reason="BAD_ROWS", field=shown[0].field)


@contextmanager
def spooled(
    stream: Iterable[Any],
    scratch: Path,
    columns: str,
    check: Callable[[Any], Checked],
    about: str = "",
) -> Iterator[Spool]:
    """Receives a whole stream. `about` is whatever, beside its rows, makes it this request."""
    path = scratch / f"import-{uuid.uuid4().hex}.db"
    try:
        with closing(SqliteConnection(path, "rwc", _THROWAWAY)) as db:
            db.begin()  # Never committed: it only spares each statement a commit of its own.
            spool = Spool(db, columns)
            spool.receive(stream, check, about)
            yield spool
    finally:
        path.unlink(missing_ok=True)


def batched(items: Iterable[T]) -> Iterator[list[T]]:
    items = iter(items)
    while batch := list(islice(items, BATCH_ROWS)):
        yield batch


def report_of(outcome: Outcome) -> pb.ImportReport:
    added, changed, unchanged, superseded = outcome
    return pb.ImportReport(added=added, changed=changed, unchanged=unchanged, superseded=superseded)
