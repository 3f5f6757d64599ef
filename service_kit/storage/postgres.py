"""A record in one schema of a PostgreSQL database, shared by any number of replicas."""

import os
import re
import socket
import time
import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.types.numeric import IntLoader

from renown.errors import DataLoss, FailedPrecondition, ResourceExhausted, Unavailable
from service_kit.storage.connection import Connection, Row, Store
from service_kit.storage.watchdog import Watchdog

# The URL may override these. They make a lost server an error in seconds instead of minutes.
_DEFAULTS = {
    "application_name": "renown",
    "connect_timeout": "2",
    "keepalives_idle": "2",
    "keepalives_interval": "1",
    "target_session_attrs": "read-write",
    "tcp_user_timeout": "4000",
}
_WATCHDOG = Watchdog()
_TYPES = {
    "INTEGER": "BIGINT",
    "REAL": "DOUBLE PRECISION",
    "TEXT": 'TEXT COLLATE "C"',  # Orders by code point, as SQLite and Python do.
    "BLOB": "BYTEA",
    "WITHOUT ROWID": "",
}


@lru_cache(maxsize=1024)
def _dialect(sql: str) -> bytes:
    sql = sql.replace("%", "%%").replace("NOT IN ?", "<> ALL(?)").replace("IN ?", "= ANY(?)")
    return sql.replace("?", "%s").encode()


def _explained(error: psycopg.Error) -> Exception:
    cause = str(error).partition("\n")[0]
    if isinstance(error, psycopg.errors.DiskFull):
        return ResourceExhausted("the database's disk is full", reason="STORAGE_FULL")
    if isinstance(error, psycopg.errors.DataCorrupted | psycopg.errors.IndexCorrupted):
        return DataLoss(f"the database is damaged ({cause}): restore it from a backup")
    if isinstance(error, psycopg.errors.InsufficientPrivilege):
        return FailedPrecondition(
            f"the role in RENOWN_DATABASE_URL lacks a right ({cause}): it must own Renown's "
            "schemas, or have CREATE on the database to make them"
        )
    if isinstance(
        error,
        psycopg.OperationalError
        | psycopg.errors.ReadOnlySqlTransaction
        | psycopg.errors.IdleInTransactionSessionTimeout,
    ):
        return Unavailable(f"cannot reach the database: {cause}")
    return error


class _Line:
    """A psycopg connection. Use it inside `with`, which watches the wait and explains a failure."""

    def __init__(self, url: str) -> None:
        try:
            self._options: dict[str, Any] = _DEFAULTS | conninfo_to_dict(url)
        except psycopg.Error:
            # The library's message would quote the password.
            raise FailedPrecondition("RENOWN_DATABASE_URL is not a PostgreSQL URL") from None
        self.waiting_since: float | None = None
        try:
            self.db, self._server = self._connect()
        except psycopg.ProgrammingError as error:
            raise FailedPrecondition(f"RENOWN_DATABASE_URL: {error}") from None
        except psycopg.Error as error:
            raise _explained(error) from error
        _WATCHDOG.watch(self)

    def __enter__(self) -> None:
        self.waiting_since = time.monotonic()

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self.waiting_since = None
        if isinstance(error, psycopg.Error):
            raise _explained(error) from error

    def server_answers(self) -> bool:
        try:
            db, server = self._connect()
        except psycopg.Error:
            return False
        db.close()
        return server == self._server

    def cut(self) -> None:
        with (
            suppress(psycopg.Error, OSError),
            socket.socket(fileno=os.dup(self.db.fileno())) as end,
        ):
            end.shutdown(socket.SHUT_RDWR)

    def _connect(self) -> tuple[psycopg.Connection, object]:
        db = psycopg.connect(autocommit=True, client_encoding="utf8", **self._options)
        return db, db.execute("SELECT pg_postmaster_start_time()").fetchone()


class PostgresConnection(Connection):
    def __init__(self, store: "PostgresStore", writing: bool) -> None:
        # A writer waits for the head row, and must then see what was committed meanwhile.
        level = "READ COMMITTED" if writing else "REPEATABLE READ READ ONLY"
        self._begin = f"BEGIN ISOLATION LEVEL {level}"
        self._line = _Line(store.url)
        self._db = self._line.db
        self._db.adapters.register_loader("numeric", IntLoader)  # The type of SUM(integers).
        self._cursor = self._db.cursor()
        self.execute(f"SET search_path = {store.schema}")
        self.execute("SET jit = off")
        if writing:  # A frozen replica must not hold the head row for ever.
            self.execute("SET idle_in_transaction_session_timeout = '30s'")

    def rows(self, sql: str, *parameters: Any) -> list[Row]:
        with self._line:
            return self._cursor.execute(_dialect(sql), parameters).fetchall()

    def execute(self, sql: str, *parameters: Any) -> int:
        with self._line:
            return self._cursor.execute(_dialect(sql), parameters).rowcount

    def insert(self, table: str, columns: str, rows: Iterable[Sequence[Any]]) -> None:
        rows = list(rows)
        if len(rows) == 1:  # COPY takes two round trips.
            marks = ",".join("?" * len(rows[0]))
            self.execute(f"INSERT INTO {table} ({columns}) VALUES ({marks})", *rows[0])
            return
        statement = _dialect(f"COPY {table} ({columns}) FROM STDIN")
        with self._line, self._cursor.copy(statement) as copy:
            for row in rows:
                copy.write_row(row)

    def batches(self, sql: str, *parameters: Any, size: int = 5000) -> Iterator[list[Row]]:
        with self._line, self._db.cursor(f"batches_{uuid.uuid4().hex}") as cursor:
            cursor.execute(_dialect(sql), parameters)
            while batch := cursor.fetchmany(size):
                self._line.waiting_since = None  # The caller's time is no wait of ours.
                yield batch
                self._line.waiting_since = time.monotonic()

    def begin(self) -> None:
        self.execute(self._begin)

    def rollback(self) -> None:
        with suppress(Unavailable), self._line:  # A lost connection has rolled back already.
            self._db.rollback()

    def define(self, script: str) -> None:
        self.execute(re.sub(rf"\b({'|'.join(_TYPES)})\b", lambda word: _TYPES[word[0]], script))

    def tables(self) -> dict[str, list[str]]:
        return dict(
            self.rows(
                """SELECT table_name, array_agg(column_name::text ORDER BY ordinal_position)
                FROM information_schema.columns
                JOIN information_schema.tables USING (table_schema, table_name)
                WHERE table_schema = current_schema AND table_type = 'BASE TABLE'
                GROUP BY table_name ORDER BY table_name"""
            )
        )

    def close(self) -> None:
        self._db.close()


@dataclass(frozen=True)
class PostgresStore(Store):
    url: str = field(repr=False)
    schema: str
    shared = True

    def __str__(self) -> str:
        return f"the PostgreSQL schema {self.schema}"

    def connect(self, *, writing: bool) -> Connection:
        return PostgresConnection(self, writing)

    def exists(self) -> bool:
        with self.snapshot() as reader:
            sql = "SELECT tablename FROM pg_tables WHERE schemaname = ? LIMIT 1"
            if table := reader.value(sql, self.schema):
                # A role with no rights sees no tables, and must not take that for no record.
                reader.rows(f'SELECT FROM {self.schema}."{table}" LIMIT 0')
            return bool(table)

    def check_present(self) -> None:
        pass  # Every statement would fail.

    @contextmanager
    def migrating(self, *, afresh: bool = False) -> Iterator[Connection]:
        with (
            self.exclusively("migration"),
            closing(self.connect(writing=True)) as writer,
            writer.transaction(),
        ):
            if afresh:
                writer.execute(f"DROP SCHEMA IF EXISTS {self.schema} CASCADE")
            if writer.value("SELECT current_schema") is None:
                writer.execute(f"CREATE SCHEMA {self.schema}")
            yield writer

    @contextmanager
    def exclusively(self, job: str) -> Iterator[None]:
        with closing(self.connect(writing=False)) as holder:  # Closing it releases the lock.
            holder.execute("SELECT pg_advisory_lock(hashtext(?), hashtext(?))", self.schema, job)
            yield

    def rewrite(self, writer: Connection, tables: Sequence[str]) -> None:
        writer.execute(f"VACUUM (SKIP_LOCKED) {', '.join(tables)}")

    def damage(self) -> list[str]:
        return []  # PostgreSQL checks its own pages as it reads them.
