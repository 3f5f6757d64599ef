"""What a database must offer.

SQL is written once, in the dialect that SQLite and PostgreSQL share, with two additions: a
parameter is `?`, and `IN ?` takes a list. Tables use the types INTEGER, REAL, TEXT and BLOB, and
may end in WITHOUT ROWID.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from typing import Any

Row = tuple[Any, ...]


class Reader(ABC):
    @abstractmethod
    def rows(self, sql: str, *parameters: Any) -> list[Row]: ...

    def row(self, sql: str, *parameters: Any) -> Row | None:
        rows = self.rows(sql, *parameters)
        return rows[0] if rows else None

    def value(self, sql: str, *parameters: Any) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(sql, *parameters)
        return rows[0][0] if rows else None


class Connection(Reader):
    """Raises `DataLoss`, `ResourceExhausted` or `Unavailable` when its storage fails."""

    @abstractmethod
    def execute(self, sql: str, *parameters: Any) -> int:
        """Returns how many rows changed."""

    @abstractmethod
    def insert(self, table: str, columns: str, rows: Iterable[Sequence[Any]]) -> None:
        """Adds many rows in the database's fastest way. `columns` are joined by commas."""

    @abstractmethod
    def batches(self, sql: str, *parameters: Any, size: int = 5000) -> Iterator[list[Row]]:
        """A long result, a part at a time."""

    @abstractmethod
    def begin(self) -> None: ...

    @abstractmethod
    def rollback(self) -> None:
        """Ends the open transaction, if there is one."""

    @abstractmethod
    def define(self, script: str) -> None:
        """Runs statements that change the schema, inside the open transaction."""

    @abstractmethod
    def tables(self) -> dict[str, list[str]]:
        """Each table's columns."""

    @abstractmethod
    def close(self) -> None: ...

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """On a reading connection, everything inside sees one moment."""
        self.begin()
        try:
            yield
            self.execute("COMMIT")
        except BaseException:
            self.rollback()
            raise


class Store(ABC):
    """Where a record lives. It can be sent to a worker process."""

    shared: bool
    """Whether other processes write to the record too."""

    @abstractmethod
    def connect(self, *, writing: bool) -> Connection: ...

    @abstractmethod
    def migrating(self, *, afresh: bool = False) -> AbstractContextManager[Connection]:
        """A transaction in which to change the schema. `afresh` starts it with no tables."""

    @abstractmethod
    def exists(self) -> bool: ...

    @abstractmethod
    def check_present(self) -> None:
        """Raises `DataLoss` if the record has gone, which an open connection may not notice."""

    @abstractmethod
    def exclusively(self, job: str) -> AbstractContextManager[None]:
        """Waits until no other process is doing this job."""

    @abstractmethod
    def rewrite(self, writer: Connection, tables: Sequence[str]) -> None:
        """Leaves no trace on disk of rows that were deleted from these tables."""

    @abstractmethod
    def damage(self) -> list[str]:
        """What a full check of the storage finds wrong."""

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        with closing(self.connect(writing=False)) as connection, connection.transaction():
            yield connection
