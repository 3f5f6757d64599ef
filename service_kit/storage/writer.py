"""The one thread that writes to a record. Writes that arrive together share a commit."""

import json
import queue
import secrets
import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from renown.errors import DataLoss, ResourceExhausted, Unavailable
from service_kit.clock import Clock
from service_kit.storage.connection import Connection, Reader, Row, Store

_MAX_BATCH = 256
STORAGE_FAILURES = (DataLoss, ResourceExhausted, Unavailable)


class Head(NamedTuple):
    """Names a commit."""

    position: int
    token: int


class Transaction(Reader):
    """A write in progress. Nobody else is writing, on any replica."""

    def __init__(self, connection: Connection, clock: Clock) -> None:
        self._connection = connection
        token = secrets.randbits(63)
        ((position, counters),) = connection.rows(
            "UPDATE head SET position = position + 1, token = ? RETURNING position, counters", token
        )
        self._counters: dict[str, int] = json.loads(counters)
        self.head = Head(position, token)
        self.now_us = clock()

    def rows(self, sql: str, *parameters: Any) -> list[Row]:
        return self._connection.rows(sql, *parameters)

    def execute(self, sql: str, *parameters: Any) -> int:
        return self._connection.execute(sql, *parameters)

    def add(self, table: str, **values: Any) -> None:
        marks = ", ".join("?" * len(values))
        self.execute(
            f"INSERT INTO {table} ({', '.join(values)}) VALUES ({marks})", *values.values()
        )

    def insert(self, table: str, columns: str, rows: Iterable[Sequence[Any]]) -> None:
        self._connection.insert(table, columns, rows)

    def allocate(self, counter: str, count: int = 1) -> int:
        """The first of `count` consecutive ids. Ids rise, may have gaps and are never reused."""
        first = self._counters.get(counter, 0) + 1
        self._counters[counter] = first + count - 1
        return first

    def seal(self) -> None:
        self.execute("UPDATE head SET counters = ?", json.dumps(self._counters))
        self.execute("INSERT INTO commits VALUES (?, ?)", *self.head)


@dataclass
class _Job:
    act: Callable[[Transaction], Any]
    done: Future[Any] = field(default_factory=Future)


class Writer:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store, self._clock = store, clock
        self._connection: Connection | None = None
        self._in_use = threading.Lock()
        self._jobs: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._closed = False
        self.damage: DataLoss | None = None
        self._accepting = threading.Lock()
        self.head = Head(*self._connected().rows("SELECT position, token FROM head")[0])
        """The last commit that this process made or saw."""
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    def submit(self, act: Callable[[Transaction], Any]) -> Future[Any]:
        job = _Job(act)
        with self._accepting:
            if self._closed:
                raise Unavailable("the server is stopping")
            self._jobs.put(job)
        return job.done

    def rewrite(self, tables: Sequence[str]) -> None:
        with self._in_use:
            self._store.rewrite(self._connected(), tables)

    def close(self) -> None:
        with self._accepting:
            self._closed = True
            self._jobs.put(None)
        self._thread.join()
        with self._in_use:
            self._disconnect()

    def _run(self) -> None:
        while True:
            waiting = [self._jobs.get()]
            while len(waiting) < _MAX_BATCH and not self._jobs.empty():
                waiting.append(self._jobs.get())
            if jobs := [job for job in waiting if job]:
                with self._in_use:
                    self._serve(jobs)
            if waiting[-1] is None:
                return

    def _serve(self, jobs: list[_Job]) -> None:
        outcomes: Sequence[Any]
        try:
            outcomes = self._commit(jobs)
        except Exception as failure:  # noqa: BLE001
            outcomes = [failure] * len(jobs)
            if isinstance(failure, DataLoss):
                self.damage = failure
            if self._store.shared:
                self._disconnect()
        for job, outcome in zip(jobs, outcomes, strict=True):
            if isinstance(outcome, Exception):
                job.done.set_exception(outcome)
            else:
                job.done.set_result(outcome)

    def _commit(self, jobs: list[_Job]) -> list[Any]:
        connection = self._connected()
        with connection.transaction():
            transaction = Transaction(connection, self._clock)
            outcomes = [self._attempt(job, transaction) for job in jobs]
            transaction.seal()
        self.head = transaction.head
        return outcomes

    @staticmethod
    def _attempt(job: _Job, transaction: Transaction) -> Any:
        """The job's result or its exception. A job that fails leaves the others standing."""
        transaction.execute("SAVEPOINT job")
        try:
            outcome = job.act(transaction)
        except STORAGE_FAILURES:
            raise
        except Exception as refusal:  # noqa: BLE001
            transaction.execute("ROLLBACK TO job")
            outcome = refusal
        transaction.execute("RELEASE job")
        return outcome

    def _connected(self) -> Connection:
        self._connection = self._connection or self._store.connect(writing=True)
        return self._connection

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None
