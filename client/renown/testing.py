"""Real, throwaway services for your own tests. They need the full `renown` package installed."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from renown.client import Client
from renown.errors import FailedPrecondition

_PARTS = ("reputation", "geo", "web")
_START_PATIENCE_S = 60


@dataclass(frozen=True)
class Services:
    client: Client
    environment: dict[str, str]
    """The RENOWN_ variables that lead your own code, or a subprocess, to these services."""
    process: subprocess.Popen[bytes]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


@contextmanager
def services(*parts: str, **settings: object) -> Iterator[Services]:
    """Runs both services, or the parts named, on loopback and on empty data.

    Settings are named as their variables are, in lower case and less the prefix:
    `services(opening_budget=10)`. The RENOWN_ variables of this process are ignored.
    """
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="renown-")))
        ports: set[int] = set()
        while len(ports) < len(_PARTS):
            ports.add(free_port())
        chosen = {f"{part}_address": f"127.0.0.1:{ports.pop()}" for part in _PARTS}
        chosen |= {"data": str(folder / "data")} | {k: str(v) for k, v in settings.items()}
        environment = {f"RENOWN_{name.upper()}": value for name, value in chosen.items()}
        process = _serve(parts or _PARTS[:2], environment, folder, stack)
        client = Client(
            reputation=chosen["reputation_address"],
            geo=chosen["geo_address"],
            api_key=chosen.get("api_key"),
            tls=False,
        )
        yield Services(stack.enter_context(client), environment, process)


def _serve(
    parts: tuple[str, ...], environment: dict[str, str], folder: Path, stack: ExitStack
) -> subprocess.Popen[bytes]:
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("RENOWN_")}
    output = folder / "output"
    with output.open("wb") as sink:
        process = subprocess.Popen(
            [sys.executable, "-m", "renown_app", "serve", *parts, "--stop-with-input"],
            env=inherited | environment,
            stdin=subprocess.PIPE,  # It closes when this process ends, however that happens.
            stdout=sink,
            stderr=sink,
        )
    stack.callback(process.wait)  # After Ctrl-C Popen gives up waiting, with the data in use.
    stack.enter_context(process)
    stack.callback(process.terminate)
    deadline = time.monotonic() + _START_PATIENCE_S
    while b"Renown is ready" not in output.read_bytes():
        if process.poll() is not None or time.monotonic() > deadline:
            raise FailedPrecondition(f"the services did not start: {output.read_text()}")
        time.sleep(0.02)
    return process
