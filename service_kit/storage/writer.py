"""The one thread that writes to a record. Writes that arrive together share a commit."""

import json
import queue
import secrets
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from itertools import chain
from typing import Any, NamedTuple, TypeVar

from renown.errors import DataLoss, ResourceExhausted, Unavailable
from service_kit.clock import Clock
from service_kit.storage.connection import Connection, Reader, Row, Store

Item = TypeVar("Item")
Result = TypeVar("Result")

_MAX_BATCH = 256
STORAGE_FAILURES = (DataLoss, ResourceExhausted, Unavailable)


class Head(NamedTuple):
    """Names a commit."""

    position: int
    token: int


class Transaction(Reader):
    """A write in progress. Nobody else is writing, on any replica.

    New rows wait for the next statement, and then go a table at a time: a statement costs a round
    trip or the GIL, whatever its size.
    """

    def __init__(self, connection: Connection, clock: Clock) -> None:
        self._connection = connection
        self._unsent: dict[tuple[str, str], list[Sequence[Any]]] = defaultdict(list)
        token = secrets.randbits(63)
        ((position, counters),) = connection.rows(
            "UPDATE head SET position = position + 1, token = ? RETURNING position, counters", token
        )
        self._counters: dict[str, int] = json.loads(counters)
        self.head = Head(position, token)
        self.now_us = clock()

    def rows(self, sql: str, *parameters: Any) -> list[Row]:
        self._send()
        return self._connection.rows(sql, *parameters)

    def execute(self, sql: str, *parameters: Any) -> int:
        self._send()
        return self._connection.execute(sql, *parameters)

    def add(self, table: str, **values: Any) -> None:
        self._unsent[table, ", ".join(values)].append(tuple(values.values()))

    def insert(self, table: str, columns: str, rows: Iterable[Sequence[Any]]) -> None:
        self._unsent[table, columns].extend(rows)

    def allocate(self, counter: str, count: int = 1) -> int:
        """The first of `count` consecutive ids. Ids rise, may have gaps and are never reused."""
        first = self._counters.get(counter, 0) + 1
        self._counters[counter] = first + count - 1
        return first

    @contextmanager
    def undone_on_failure(self) -> Iterator[None]:
        self.execute("SAVEPOINT job")
        try:
            yield
            self.execute("RELEASE job")
        except STORAGE_FAILURES:
            raise  # The whole transaction is lost.
        except Exception:
            self._unsent.clear()
            self.execute("ROLLBACK TO job")
            self.execute("RELEASE job")
            raise

    def seal(self) -> None:
        self.add("commits", **self.head._asdict())
        self.execute("UPDATE head SET counters = ?", json.dumps(self._counters))

    def _send(self) -> None:
        while self._unsent:
            (table, columns), rows = self._unsent.popitem()
            if rows:
                self._connection.insert(table, columns, rows)


Together = Callable[[Transaction, list[Item]], Sequence[Result | Exception]]
"""Writes many items in one go, and gives each its result or its refusal."""


class _Job(NamedTuple):
    act: Together[Any, Any]
    item: Any
    done: Future[Any]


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

    def submit(self, act: Together[Item, Result], item: Item) -> Future[Result]:
        """Items that wait for the same `act` are given to it together."""
        job = _Job(act, item, Future())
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
        alike = defaultdict(list)
        for job in jobs:
            alike[job.act].append(job)
        try:
            outcomes = self._commit(alike.values())
        except Exception as failure:  # noqa: BLE001
            outcomes = [failure] * len(jobs)
            if isinstance(failure, DataLoss):
                self.damage = failure
            if self._store.shared:
                self._disconnect()
        for job, outcome in zip(chain(*alike.values()), outcomes, strict=True):
            if isinstance(outcome, Exception):
                job.done.set_exception(outcome)
            else:
                job.done.set_result(outcome)

    def _commit(self, groups: Iterable[list[_Job]]) -> list[Any]:
        connection = self._connected()
        with connection.transaction():
            transaction = Transaction(connection, self._clock)
            outcomes = [each for jobs in groups for each in self._attempt(jobs, transaction)]
            transaction.seal()
        self.head = transaction.head
        return outcomes

    @staticmethod
    def _attempt(jobs: list[_Job], transaction: Transaction) -> Sequence[Any]:
        """Each job's result or exception. An act that fails leaves the others standing."""
        try:
            with transaction.undone_on_failure():
                return jobs[0].act(transaction, [job.item for job in jobs])
        except STORAGE_FAILURES:
            raise
        except Exception as refusal:  # noqa: BLE001
            return [refusal] * len(jobs)

    def _connected(self) -> Connection:
        self._connection = self._connection or self._store.connect(writing=True)
        return self._connection

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None
