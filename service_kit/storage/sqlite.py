"""A record in a SQLite file."""

import json
import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import Any

from renown.errors import DataLoss, ResourceExhausted, Unavailable
from service_kit.storage.connection import Connection, Row, Store

_ROWS_PER_INSERT = 250
_CHECKPOINT_PATIENCE_S = 20

_WRITING = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    PRAGMA secure_delete = ON;
    PRAGMA temp_store = MEMORY;
    PRAGMA cache_size = -32768;
    PRAGMA journal_size_limit = 67108864;
"""


_json = json.JSONEncoder(ensure_ascii=False).encode


@lru_cache(maxsize=1024)
def _dialect(sql: str) -> str:
    return sql.replace("IN ?", "IN (SELECT value FROM json_each(?))")


class SqliteConnection(Connection):
    def __init__(self, path: Path, mode: str, setup: str = "") -> None:
        self._path = path
        self._begin = "BEGIN" if mode == "ro" else "BEGIN IMMEDIATE"
        try:
            self._db = sqlite3.connect(
                f"{path.absolute().as_uri()}?mode={mode}",
                uri=True,
                isolation_level=None,
                check_same_thread=False,
                cached_statements=256,
            )
            self._db.executescript(setup)
        except sqlite3.Error as error:
            raise self._explained(error) from error

    def rows(self, sql: str, *parameters: Any) -> list[Row]:
        try:
            return self._run(sql, parameters).fetchall()
        except sqlite3.Error as error:
            raise self._explained(error) from error

    def execute(self, sql: str, *parameters: Any) -> int:
        try:
            return self._run(sql, parameters).rowcount
        except sqlite3.Error as error:
            raise self._explained(error) from error

    def insert(self, table: str, columns: str, rows: Iterable[Sequence[Any]]) -> None:
        # Many rows to a statement: `executemany` gives up the GIL at each row, and beside a busy
        # thread then waits for it at each row.
        marks = f"({','.join('?' * (columns.count(',') + 1))})"
        rows = iter(rows)
        try:
            while part := list(islice(rows, _ROWS_PER_INSERT)):
                sql = f"INSERT INTO {table} ({columns}) VALUES {','.join([marks] * len(part))}"
                self._db.execute(sql, list(chain.from_iterable(part)))
        except sqlite3.Error as error:
            raise self._explained(error) from error

    def batches(self, sql: str, *parameters: Any, size: int = 5000) -> Iterator[list[Row]]:
        try:
            cursor = self._run(sql, parameters)
            while batch := cursor.fetchmany(size):
                yield batch
        except sqlite3.Error as error:
            raise self._explained(error) from error

    def begin(self) -> None:
        self.execute(self._begin)

    def rollback(self) -> None:
        self._db.rollback()

    def define(self, script: str) -> None:
        for statement in script.split(";\n"):  # `executescript` would commit.
            self.execute(statement)

    def tables(self) -> dict[str, list[str]]:
        names = self.rows("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name")
        return {
            name: [column for (column,) in self.rows("SELECT name FROM pragma_table_info(?)", name)]
            for (name,) in names
            if not name.startswith("sqlite_")
        }

    def close(self) -> None:
        self._db.close()

    def _run(self, sql: str, parameters: Sequence[Any]) -> sqlite3.Cursor:
        if "IN ?" in sql:
            sql = _dialect(sql)
            parameters = [_json(p) if isinstance(p, list) else p for p in parameters]
        return self._db.execute(sql, parameters)

    def _explained(self, error: sqlite3.Error) -> Exception:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_FULL:
                return ResourceExhausted(
                    f"the disk that holds {self._path.name} is full: make room, then try again",
                    reason="STORAGE_FULL",
                )
            case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
                return _damaged(self._path, str(error))
            case sqlite3.SQLITE_READONLY:
                return Unavailable(
                    f"cannot write to {self._path} or its folder: check their owner and mode"
                )
            case sqlite3.SQLITE_IOERR | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_BUSY:
                return Unavailable(
                    f"cannot use {self._path.name} ({error}): is its disk full, or over a quota?"
                )
        return error


def _damaged(path: Path, cause: str) -> DataLoss:
    return DataLoss(f"{path} is damaged ({cause}). It was left as it is: restore it from a backup")


@dataclass(frozen=True)
class SqliteStore(Store):
    """One process owns the file, so nobody else needs keeping out."""

    path: Path
    shared = False

    def __str__(self) -> str:
        return str(self.path)

    def connect(self, *, writing: bool) -> Connection:
        self.check_present()
        if writing:
            return SqliteConnection(self.path, "rw", _WRITING)
        return SqliteConnection(self.path, "ro", "PRAGMA cache_size = -6000")

    def check_present(self) -> None:
        try:
            size = self.path.stat().st_size
        except FileNotFoundError:
            raise DataLoss(f"{self.path} is missing: restore it from a backup") from None
        if not size:
            raise _damaged(self.path, "it is empty")  # SQLite would take it for a new database.

    def exists(self) -> bool:
        return self.path.exists()

    @contextmanager
    def migrating(self, *, afresh: bool = False) -> Iterator[Connection]:
        # A new record appears whole, so that one without a schema can only be a damaged one.
        path = self.path.with_suffix(".new") if afresh or not self.exists() else self.path
        with closing(SqliteConnection(path, "rwc", _WRITING)) as writer, writer.transaction():
            yield writer
        path.replace(self.path)

    def exclusively(self, job: str) -> AbstractContextManager[None]:
        return nullcontext()

    def rewrite(self, writer: Connection, tables: Sequence[str]) -> None:
        # secure_delete zeroes a row where it lies, but not the copies left by earlier page splits.
        with writer.transaction():
            for table in tables:
                writer.execute(f"CREATE TEMP TABLE kept AS SELECT * FROM {table}")
                writer.execute(f"DELETE FROM {table}")
                writer.execute(f"INSERT INTO {table} SELECT * FROM kept")
                writer.execute("DROP TABLE kept")
        deadline = time.monotonic() + _CHECKPOINT_PATIENCE_S
        while writer.value("PRAGMA wal_checkpoint(TRUNCATE)"):
            if time.monotonic() > deadline:
                raise Unavailable("a long read still holds the old data on disk: call again")

    def damage(self) -> list[str]:
        with self.snapshot() as reader:
            return [found for (found,) in reader.rows("PRAGMA integrity_check") if found != "ok"]
