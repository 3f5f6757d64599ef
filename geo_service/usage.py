"""Holds clicks and viewers' queries in memory, and writes them in batches, off their calls."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from threading import Lock
from typing import NamedTuple

from geo_service.ledger import sessions, tallies
from geo_service.ledger.sessions import Act, Event
from renown.errors import Conflict, RenownError
from service_kit.chores import Chore
from service_kit.metrics import Metrics
from service_kit.storage.database import Database
from service_kit.storage.writer import Transaction
from service_kit.tickets import Outcome, Register, Ticket

MAX_WAITING = 200_000
_AT_A_TIME = 2000


class Click(NamedTuple):
    ticket: Ticket
    area: str
    page_id: int
    event: Event | None


class Usage:
    def __init__(self, ledger: Database, metrics: Metrics) -> None:
        self._ledger = ledger
        self._waiting: deque[Event | Click] = deque()
        self._writing = Lock()
        self._dropped = metrics.counter("usage_dropped", "Clicks and session events not recorded")

    @contextmanager
    def running(self) -> Iterator[None]:
        # Seldom, since each commit costs the next query a look at the ledger.
        with Chore("recording usage", self.write, every_s=5):
            yield
        with suppress(RenownError):  # A stop goes ahead without the database.
            self.write()

    def note(self, viewer: str, act: Act, channel: str = "") -> None:
        self._hold(Event(viewer, self._ledger.clock(), act, channel))

    def click(self, ticket: Ticket, area: str, page_id: int, viewer: str | None) -> None:
        event = Event(viewer, self._ledger.clock(), Act.CLICK) if viewer else None
        self._hold(Click(ticket, area, page_id, event))

    def write(self) -> None:
        """Brings the measures up to now. With nothing to add, it commits nothing."""
        ledger = self._ledger
        with self._writing:
            position, due = ledger.head().position, len(self._waiting)
            for start in range(0, due, _AT_A_TIME):
                batch = [self._waiting.popleft() for _ in range(min(_AT_A_TIME, due - start))]
                try:
                    ledger.write(partial(_store, batch=batch))
                except Exception:  # It may have been committed, so it is not tried again.
                    self._dropped.inc(len(batch))
                    raise
            while tallies.is_behind(ledger, position):
                ledger.write(tallies.count_ratings)
            if sessions.need_folding(ledger, ledger.clock()):
                ledger.write(sessions.fold)

    def _hold(self, happening: Event | Click) -> None:
        if len(self._waiting) < MAX_WAITING:
            self._waiting.append(happening)
        else:
            self._dropped.inc()


def _store(transaction: Transaction, batch: list[Event | Click]) -> None:
    events: list[Event] = []
    clicks: list[tuple[str, int]] = []

    def take(click: Click) -> Outcome:
        clicks.append((click.area, click.page_id))
        if click.event:
            events.append(click.event)
        return ()

    register = Register(transaction, [click.ticket for click in batch if isinstance(click, Click)])
    for happening in batch:
        if isinstance(happening, Click):
            with suppress(Conflict):
                register.once(transaction, happening.ticket, partial(take, happening))
        else:
            events.append(happening)
    sessions.store(transaction, events)
    tallies.count_clicks(transaction, clicks)
    tallies.count_ratings(transaction)
