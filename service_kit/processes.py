"""Child processes that never outlive their parent."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, Self, TypeVar

from renown.errors import RenownError, Unavailable

T = TypeVar("T")

_CONTEXT = multiprocessing.get_context("spawn")  # gRPC does not survive a fork.
_WORKER_NICENESS = 10


def spawn(target: Callable[..., object], *arguments: Any) -> tuple[BaseProcess, Connection]:
    """Runs `target(pipe, *arguments)` in a new process. Returns it and the pipe's reading end."""
    reading, writing = _CONTEXT.Pipe(duplex=False)
    process = _CONTEXT.Process(target=_child, args=(target, writing, *arguments))
    with _interrupts_held():
        process.start()
    writing.close()
    return process, reading


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A child inherits the mask, so Ctrl-C cannot reach it while it is still loading."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    resource_tracker.ensure_running()  # Left until the child starts, it would lift the mask.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _child(target: Callable[..., object], *arguments: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which stops us.
    threading.Thread(target=_die_with_parent, daemon=True).start()
    target(*arguments)


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


class Workers:
    """Runs long computations apart: on a thread, one would hold the GIL against every call."""

    def __init__(self) -> None:
        self._running: set[BaseProcess] = set()
        self._stopped = False

    def run(self, compute: Callable[..., T], *arguments: Any) -> T:
        """Returns `compute(*arguments)` from a process of its own, or raises what it raised."""
        process, pipe = spawn(_compute, compute, *arguments)
        self._running.add(process)
        try:
            if self._stopped:
                process.kill()
            result: T | Exception = pipe.recv()
        except EOFError:
            if self._stopped:
                raise Unavailable("the server is stopping") from None
            raise RenownError("the worker process died: did it run out of memory?") from None
        finally:
            self._running.discard(process)
            pipe.close()
            process.join()
        if isinstance(result, Exception):
            raise result
        return result

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._stopped = True
        for process in list(self._running):
            process.kill()


def _compute(pipe: Connection, compute: Callable[..., object], *arguments: Any) -> None:
    if hasattr(os, "nice"):
        os.nice(_WORKER_NICENESS)
    try:
        pipe.send(compute(*arguments))
    except Exception as failure:  # noqa: BLE001
        pipe.send(failure)
