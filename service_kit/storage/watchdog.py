"""Cuts connections to a database that has stopped answering.

TCP notices a machine that has gone, but not a frozen server, nor a deposed leader that waits for
standbys which now follow another. A timeout on statements would cut honest long ones too.
"""

import logging
import threading
import time
import weakref
from typing import Protocol

log = logging.getLogger(__name__)

_SUSPECT_AFTER_S = 1.5


class Watched(Protocol):
    waiting_since: float | None

    def server_answers(self) -> bool:
        """Whether a new connection reaches the same server as this one."""

    def cut(self) -> None:
        """Makes the statement that is waiting fail."""


class Watchdog:
    def __init__(self) -> None:
        self._watched: weakref.WeakSet[Watched] = weakref.WeakSet()
        self._lock = threading.Lock()
        self._thread = threading.Thread(target=self._run, name="watchdog", daemon=True)

    def watch(self, connection: Watched) -> None:
        with self._lock:
            self._watched.add(connection)
            if not self._thread.is_alive():
                self._thread.start()

    def _run(self) -> None:
        while True:
            time.sleep(_SUSPECT_AFTER_S / 3)
            # One question settles it for all: a process has one database.
            if (stuck := self._stuck()) and not stuck[0].server_answers():
                log.warning("the database has stopped answering")
                for connection in self._stuck():
                    connection.cut()

    def _stuck(self) -> list[Watched]:
        """Those that have waited too long, longest first."""
        now = time.monotonic()
        with self._lock:
            waits = [(now - (c.waiting_since or now), c) for c in self._watched]
        waits.sort(key=lambda wait: -wait[0])
        return [connection for waited_s, connection in waits if waited_s > _SUSPECT_AFTER_S]
