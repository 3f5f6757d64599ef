"""An open record: many readers, and one writer."""

import threading
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Any, TypeVar

from renown.errors import DataLoss, ResourceExhausted, Unavailable
from service_kit.clock import Clock, system_clock
from service_kit.storage.connection import Connection, Reader, Row, Store
from service_kit.storage.writer import Head, Item, Together, Transaction, Writer

T = TypeVar("T")

_MAX_READERS = 16
_READER_PATIENCE_S = 10


class Database(Reader):
    def __init__(self, store: Store, clock: Clock = system_clock) -> None:
        self.store = store
        self.clock = clock
        self._writer = Writer(store, clock)
        self._idle: deque[Connection] = deque()
        self._readers = threading.Semaphore(_MAX_READERS)
        self._jobs: dict[str, threading.Lock] = defaultdict(threading.Lock)

    def rows(self, sql: str, *parameters: Any) -> list[Row]:
        with self._borrowed() as connection:
            return connection.rows(sql, *parameters)

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """A reader for which time stands still."""
        with self._borrowed() as connection, connection.transaction():
            yield connection

    def write(self, act: Callable[[Transaction], T]) -> T:
        """Runs `act` on the writer's thread, all or nothing, and returns once it is on disk."""
        return self.submit(act).result()

    def submit(self, act: Callable[[Transaction], T]) -> Future[T]:
        return self.submit_together(lambda transaction, _: [act(transaction)], None)

    def submit_together(self, act: Together[Item, T], item: Item) -> Future[T]:
        """For frequent writes: `act` gets all the items that are waiting for it."""
        self.check_intact()
        return self._writer.submit(act, item)

    def head(self) -> Head:
        """The latest commit. It changes whenever anything does."""
        return head_of(self) if self.store.shared else self._writer.head

    @contextmanager
    def exclusively(self, job: str) -> Iterator[None]:
        """Waits until no thread of any replica is doing this job."""
        with self._jobs[job], self.store.exclusively(job):
            yield

    def scrub(self, *tables: str) -> None:
        """Removes from disk every trace of the rows that were deleted from these tables."""
        self._writer.rewrite(tables)

    def check_intact(self) -> None:
        """Once damage is seen nothing more is written, so that what is left can be saved."""
        if damage := self._writer.damage:
            raise DataLoss(damage.message)

    def check_present(self) -> None:
        """SQLite would go on committing to a file that was deleted, and lose all of it."""
        try:
            self.store.check_present()
        except DataLoss as loss:
            self._writer.damage = loss
            raise

    def close(self) -> None:
        self._close_idle()
        self._writer.close()  # Last, so that SQLite folds its log into the file.

    @contextmanager
    def _borrowed(self) -> Iterator[Connection]:
        if not self._readers.acquire(timeout=_READER_PATIENCE_S):
            raise ResourceExhausted("every database connection is busy: try again later")
        connection = None
        try:
            connection = self._take_idle() or self.store.connect(writing=False)
            yield connection
        except Unavailable:
            self._close_idle()  # What broke this connection has broken them too.
            if connection:
                connection.close()
                connection = None
            raise
        except DataLoss as damage:
            self._writer.damage = damage
            raise
        finally:
            if connection:
                self._idle.append(connection)
            self._readers.release()

    def _take_idle(self) -> Connection | None:
        try:
            return self._idle.pop()
        except IndexError:
            return None

    def _close_idle(self) -> None:
        while connection := self._take_idle():
            connection.close()


def head_of(reader: Reader) -> Head:
    return Head(*reader.rows("SELECT position, token FROM head")[0])


class Follower:
    """Keeps something in memory in step with a record.

    `advance(reader, since)` must take in what was committed after position `since`. If `since`
    is None it must forget all that it knew: this is the first call, or a restore took commits away.
    """

    def __init__(self, database: Database, advance: Callable[[Reader, int | None], None]) -> None:
        self._database, self._advance = database, advance
        self._seen: Head | None = None
        self._lock = threading.Lock()

    def catch_up(self) -> int:
        """Takes in every write acknowledged so far, on any replica. Returns the position."""
        head = self._database.head()
        if head == self._seen:
            return head.position
        with self._lock:
            if head != self._seen:
                with self._database.snapshot() as reader:
                    head = head_of(reader)
                    self._advance(reader, self._still_valid_position(reader))
                self._seen = head
        return head.position

    def _still_valid_position(self, reader: Reader) -> int | None:
        seen = self._seen
        if seen and reader.row("SELECT 1 FROM commits WHERE position = ? AND token = ?", *seen):
            return seen.position
        return None
