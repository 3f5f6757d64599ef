"""Viewers' sessions, from raw events to totals by channel.

Events wait a minute in a table, so that those of several replicas fall into order. They are then
folded into open sessions, and those into totals as they end. A reader folds the rest for itself.
"""

from collections import defaultdict
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from geo_service.ledger import pseudonyms, tallies
from service_kit.clock import SECOND_US
from service_kit.storage.connection import Reader
from service_kit.storage.writer import Transaction

_TIMEOUT_US = 30 * 60 * SECOND_US
_SETTLING_US = 60 * SECOND_US


class Act(IntEnum):
    """A session's goal is the least act that is a success."""

    QUERY = 0
    CLICK = 1
    RATING = 2


GOALS = Act.CLICK, Act.RATING


class Event(NamedTuple):
    viewer: str
    time_us: int
    act: int
    channel: str = ""


class Total(NamedTuple):
    sessions: int = 0
    successes: int = 0
    queries: int = 0

    def plus(self, other: Iterable[int]) -> "Total":
        return Total(*map(sum, zip(self, other, strict=True)))


class _Open(NamedTuple):
    channel: str
    queries: int
    last_us: int


Totals = dict[tuple[str, int], Total]
"""By channel and goal."""


class _Replay:
    """The stored sessions, carried forward through the events up to a moment."""

    def __init__(self, reader: Reader, until_us: int) -> None:
        rows = reader.rows("SELECT viewer, goal, channel, queries, last_us FROM sessions")
        self.stored = {(viewer, goal): _Open(*rest) for viewer, goal, *rest in rows}
        self.open = dict(self.stored)
        self.ended: Totals = defaultdict(Total)
        sql = "SELECT viewer, time_us, act, channel FROM events WHERE time_us <= ?"
        for event in reader.rows(f"{sql} ORDER BY time_us, id", until_us):
            for goal in GOALS:
                self._take(Event(*event), int(goal))
        for key in list(self.open):
            self._time_out(key, until_us)

    def _take(self, event: Event, goal: int) -> None:
        key = event.viewer, goal
        self._time_out(key, event.time_us)
        session = self.open.get(key)
        if event.act == Act.QUERY:
            queries = session.queries + 1 if session else 1
            self.open[key] = _Open(event.channel, queries, event.time_us)
        elif session and event.act >= goal:
            self._end(key, success=True)
        elif session:
            self.open[key] = session._replace(last_us=event.time_us)

    def _time_out(self, key: tuple[str, int], now_us: int) -> None:
        if key in self.open and now_us - self.open[key].last_us >= _TIMEOUT_US:
            self._end(key, success=False)

    def _end(self, key: tuple[str, int], *, success: bool) -> None:
        session = self.open.pop(key)
        under = session.channel, key[1]
        self.ended[under] = self.ended[under].plus((1, success, session.queries))


def store(transaction: Transaction, events: list[Event]) -> None:
    pseudonym = pseudonyms.for_writing(transaction)
    numbered = enumerate(events, transaction.allocate("events", len(events)))
    rows = [(n, pseudonym(e.viewer), e.time_us, int(e.act), e.channel) for n, e in numbered]
    transaction.insert("events", "id, viewer, time_us, act, channel", rows)


def need_folding(reader: Reader, now_us: int) -> bool:
    """Waits until a minute's worth is due, since a fold reads every open session."""
    due_us = now_us - 2 * _SETTLING_US
    return bool(
        reader.row("SELECT 1 FROM events WHERE time_us <= ? LIMIT 1", due_us)
        or reader.row("SELECT 1 FROM sessions WHERE last_us <= ? LIMIT 1", due_us - _TIMEOUT_US)
    )


def fold(transaction: Transaction) -> None:
    until_us = transaction.now_us - _SETTLING_US
    replay = _Replay(transaction, until_us)
    transaction.execute("DELETE FROM events WHERE time_us <= ?", until_us)
    changed = {viewer for (viewer, _), _ in replay.stored.items() ^ replay.open.items()}
    transaction.execute("DELETE FROM sessions WHERE viewer IN ?", list(changed))
    rows = [(*key, *session) for key, session in replay.open.items() if key[0] in changed]
    transaction.insert("sessions", "viewer, goal, channel, queries, last_us", rows)
    for (channel, goal), total in replay.ended.items():
        key = {"channel": channel, "goal": goal}
        tallies.add(transaction, "session_totals", key, **total._asdict())


def overall(reader: Reader, now_us: int) -> list[Total]:
    """A total for each goal."""
    sql = "SELECT goal, SUM(sessions), SUM(successes), SUM(queries) FROM session_totals"
    totals = {goal: Total(*sums) for goal, *sums in reader.rows(f"{sql} GROUP BY goal")}
    for (_, goal), total in _Replay(reader, now_us).ended.items():
        totals[goal] = total.plus(totals.get(goal, Total()))
    return [totals.get(goal, Total()) for goal in GOALS]


def by_channel(
    reader: Reader, now_us: int, start: str, count: int
) -> list[tuple[str, list[Total]]]:
    """The channels from `start` on, with a total for each goal."""
    totals = _Replay(reader, now_us).ended
    for channel, goal, *stored in reader.rows(
        """SELECT channel, goal, sessions, successes, queries FROM session_totals
        WHERE channel >= ? ORDER BY channel LIMIT ?""",
        start,
        count * len(GOALS),
    ):
        totals[channel, goal] = totals[channel, goal].plus(stored)
    channels = sorted({channel for channel, _ in totals if channel >= start})[:count]
    return [(channel, [totals[channel, goal] for goal in GOALS]) for channel in channels]
