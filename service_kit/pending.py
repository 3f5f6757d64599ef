"""The other half of an import: copy it in short transactions, unseen, and then commit it once.

The record has a table `pending_imports (id, last, abandoned)`, and hides from its readers every row
whose number lies from the `id` to the `last` of one of them.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from renown.errors import Unavailable
from service_kit.storage.database import Database
from service_kit.storage.writer import Transaction
from service_kit.tickets import Outcome, Ticket

T = TypeVar("T")


class Filled(NamedTuple):
    """A table that imports add rows to."""

    table: str
    indexed: str
    """A column that leads an index, to delete by."""
    number: str
    """The column that tells which import a row is from."""


class PendingImport:
    """A run of `count` row numbers from `first`, which nobody sees until `publish`."""

    def __init__(self, database: Database, transaction: Transaction, counter: str, count: int):
        self._database = database
        self.first = transaction.allocate(counter, count + 1)  # One spare, so never none.
        self.last = self.first + count
        self.begun_us, self.begun_position = transaction.now_us, transaction.head.position
        transaction.add("pending_imports", id=self.first, last=self.last, abandoned=0)
        self._under_way: Future[Any] | None = None

    def write(self, act: Callable[[Transaction], T]) -> T:
        return self.write_behind(act).result()

    def write_behind(self, act: Callable[[Transaction], T]) -> Future[T]:
        """Returns at once, so that the next batch is prepared while this one is written."""

        def while_pending(transaction: Transaction) -> T:
            # After a failover our lock is gone, and another replica may have dropped our rows.
            sql = "SELECT 1 FROM pending_imports WHERE id = ? AND abandoned = 0"
            if not transaction.row(sql, self.first):
                raise Unavailable("the import was interrupted, and stored nothing: run it again")
            return act(transaction)

        self.wait()
        self._under_way = self._database.submit(while_pending)
        return self._under_way

    def wait(self) -> None:
        if self._under_way:
            self._under_way.result()

    def insert(self, table: str, columns: str, rows: Iterable[Sequence[Any]]) -> None:
        self.write_behind(lambda transaction: transaction.insert(table, columns, rows))

    def publish(self, ticket: Ticket, act: Callable[[Transaction], Outcome]) -> Outcome:
        """Shows the rows in the commit that does `act`, which does not see them yet."""

        def show(transaction: Transaction) -> Outcome:
            outcome = act(transaction)
            transaction.execute("DELETE FROM pending_imports WHERE id = ?", self.first)
            return outcome

        return self.write(lambda transaction: ticket.once(transaction, lambda: show(transaction)))


@dataclass(frozen=True)
class Imports:
    """One runs at a time, on any replica, and whatever it leaves unpublished is dropped."""

    database: Database
    filled: Sequence[Filled]

    @contextmanager
    def alone(self) -> Iterator[None]:
        """Keeps other imports out, and starts with none pending."""
        with self.database.exclusively("import"):
            self._drop_pending()
            try:
                yield
            finally:
                self._drop_pending()

    def replan(self, *others: str) -> None:
        """After a large import, PostgreSQL would keep plans made for small tables for a minute."""
        if self.database.store.shared:
            for table in (*(filled.table for filled in self.filled), *others):
                self._execute(f"ANALYZE (SKIP_LOCKED) {table}")

    def drop_abandoned(self) -> None:
        if self.database.row("SELECT 1 FROM pending_imports"):
            with self.alone():
                pass

    def _drop_pending(self) -> None:
        for first, last in self.database.rows("SELECT id, last FROM pending_imports"):
            self._execute("UPDATE pending_imports SET abandoned = 1 WHERE id = ?", first)
            for filled in self.filled:
                self._delete(filled, first, last)
            self._execute("DELETE FROM pending_imports WHERE id = ?", first)

    def _delete(self, filled: Filled, first: int, last: int) -> None:
        doomed = f"FROM {filled.table} WHERE {filled.number} BETWEEN ? AND ?"
        with self.database.snapshot() as reader:
            for batch in reader.batches(f"SELECT DISTINCT {filled.indexed} {doomed}", first, last):
                keys = [key for (key,) in batch]
                self._execute(f"DELETE {doomed} AND {filled.indexed} IN ?", first, last, keys)

    def _execute(self, sql: str, *parameters: Any) -> None:
        self.database.write(lambda transaction: transaction.execute(sql, *parameters))
