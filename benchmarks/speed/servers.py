"""Ours and the peers', each in a process of its own behind the same gRPC server."""

import os
import re
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from renown import Client
from renown.testing import Services
from renown_app.parts import blueprint, settings_from
from renown_app.serving import tune_interpreter
from service_kit.processes import spawn
from service_kit.server import serving

QUIET: dict[str, Any] = {"refit_after": 0, "pay_on_schedule": False}
"""So that a refit runs when it is being timed, and not beside something else that is."""


@contextmanager
def peer(service: str, open_handlers: Callable[..., Any]) -> Iterator[Client]:
    """Serves these handlers in place of a service's own."""
    with tempfile.TemporaryDirectory() as folder:
        process, pipe = spawn(_serve_peer, service, open_handlers, folder)
        try:
            with Client(**{service: pipe.recv()}) as client:
                yield client
        finally:
            process.kill()
            process.join()


def _serve_peer(pipe: Connection, service: str, handlers: Callable[..., Any], folder: str) -> None:
    settings = settings_from(data=folder, **{f"{service}_address": "127.0.0.1:0"})
    with serving(replace(blueprint(service), open=handlers), settings) as address:
        tune_interpreter()
        pipe.send(address)
        threading.Event().wait()


def command(running: Services, *arguments: object) -> None:
    subprocess.run(
        [sys.executable, "-m", "renown_app", *map(str, arguments)],
        env=os.environ | running.environment,
        stdout=subprocess.DEVNULL,
        check=True,
    )


def peak_memory_gb(pid: int) -> float:
    """0 once the process has ended."""
    try:
        return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1e6
    except (OSError, IndexError):
        return 0


def metric(text: str, name: str) -> float:
    return float(re.findall(rf"^{name} (.+)$", text, re.MULTILINE)[0])
