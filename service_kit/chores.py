"""Work that a server does by itself, again and again."""

import logging
import threading
from collections.abc import Callable
from typing import Self

from renown.errors import RenownError

log = logging.getLogger(__name__)

_STOP_PATIENCE_S = 5


class Chore:
    """Runs `act` on a thread: at once, then after each pause. A failure waits for the next turn."""

    def __init__(self, name: str, act: Callable[[], object], *, every_s: float) -> None:
        self._name, self._act, self.every_s = name, act, every_s
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)
        self._woken = threading.Event()
        self.stopping = False

    def wake(self) -> None:
        """Cuts the pause short."""
        self._woken.set()

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stopping = True
        self.wake()
        self._thread.join(_STOP_PATIENCE_S)

    def _run(self) -> None:
        failing = False
        while not self.stopping:
            try:
                self._act()
                failing = False
            except Exception as error:
                if not (failing or self.stopping):  # One line for an outage, not one a second.
                    expected = isinstance(error, RenownError | OSError)
                    log.warning("%s failed: %s", self._name, error, exc_info=not expected)
                failing = True
            self._woken.wait(self.every_s)
            self._woken.clear()
