"""Keeps heavy calls from taking every thread."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from renown.errors import ResourceExhausted


class Lane:
    """A few calls of one kind run at once, a few more wait, and the rest are refused."""

    def __init__(self, kind: str, *, running: int = 1, waiting: int = 7) -> None:
        self._kind = kind
        self._running = threading.Semaphore(running)
        self._admitted = threading.Semaphore(running + waiting)

    @contextmanager
    def turn(self) -> Iterator[None]:
        if not self._admitted.acquire(blocking=False):
            raise ResourceExhausted(f"too many {self._kind} are under way: try again later")
        try:
            with self._running:
                yield
        finally:
            self._admitted.release()
