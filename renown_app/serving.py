"""`renown serve`: each part in a process of its own, and none outlives the command."""

import argparse
import gc
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable, Sequence
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any

from renown.errors import RenownError, Unavailable
from renown_app.parts import PARTS, AllSettings, running, settings_from
from service_kit import logs
from service_kit.processes import spawn

# A busy thread holds the others up for this long at each turn. Python's default is 5 ms.
_GIL_TURN_S = 0.0005
# At the default of 700, one batch of rows sets off dozens of collections that free nothing.
_ALLOCATIONS_PER_COLLECTION = 50_000


class _Stop:
    """Becomes readable when the process is told to stop, so it can be awaited beside others."""

    def __init__(self, *signals: signal.Signals) -> None:
        self.reading, self._writing = socket.socketpair()
        self._writing.setblocking(False)
        # Any thread may be the one to get a signal, and Python then writes to this descriptor.
        signal.set_wakeup_fd(self._writing.fileno())
        for number in signals:
            # The handler holds this object, so that a signal during exit finds the sockets open.
            signal.signal(number, lambda *_: self)

    def when_input_ends(self) -> None:
        def watch() -> None:
            while os.read(sys.stdin.fileno(), 4096):
                pass
            self._writing.send(b"\0")

        threading.Thread(target=watch, daemon=True).start()


def main(arguments: Sequence[str]) -> None:
    flags = vars(_parser().parse_intermixed_args(arguments))
    parts = list(dict.fromkeys(flags.pop("parts"))) or PARTS
    stop = _Stop(signal.SIGTERM, signal.SIGINT)
    if flags.pop("stop_with_input"):
        stop.when_input_ends()
    settings = settings_from(**flags)
    if len(parts) == 1:
        _run(parts[0], settings, stop, lambda address: _announce({parts[0]: address}))
    else:
        _supervise(parts, settings, stop)


def tune_interpreter() -> None:
    sys.setswitchinterval(_GIL_TURN_S)
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
    gc.freeze()  # What is loaded by now stays, and need not be walked at each collection.


def _run(part: str, settings: AllSettings, stop: _Stop, ready: Callable[[str], object]) -> None:
    logs.configure(part, settings.log_level)
    with running(part, settings) as address:
        tune_interpreter()
        ready(address)
        wait([stop.reading])


def _run_as_child(pipe: Connection, part: str, settings: AllSettings) -> None:
    try:
        _run(part, settings, _Stop(signal.SIGTERM), pipe.send)
    except (RenownError, OSError) as error:
        pipe.send(error)


def _supervise(parts: Sequence[str], settings: AllSettings, stop: _Stop) -> None:
    part_of: dict[Any, str] = {}
    processes: list[BaseProcess] = []
    try:
        for part in parts:
            process, pipe = spawn(_run_as_child, part, settings)
            processes.append(process)
            part_of[pipe] = part
        addresses: dict[str, str] = {}
        while stop.reading not in (ready := wait([stop.reading, *part_of])):
            for speaker in ready:
                addresses[part_of[speaker]] = _hear(speaker, part_of[speaker])
            if len(addresses) == len(parts):
                _announce({part: addresses[part] for part in parts})
    finally:
        for process in processes:
            process.terminate()
        for process in processes:
            process.join()


def _hear(pipe: Any, part: str) -> str:
    """A part says its address, or why it cannot start. Its pipe closes when it dies."""
    try:
        said: str | Exception = pipe.recv()
    except EOFError:
        raise Unavailable(f"the {part} process ended unexpectedly") from None
    if isinstance(said, Exception):
        raise said
    return said


def _announce(addresses: dict[str, str]) -> None:
    places = ", ".join(f"{part} on {address}" for part, address in addresses.items())
    print(f"Renown is ready: {places}", flush=True)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="renown serve",
        usage=f"%(prog)s [{'|'.join(PARTS)}] [settings]",
        description="Run the servers until they are stopped. "
        "Each setting is also a variable: --cache-mb is RENOWN_CACHE_MB.",
        allow_abbrev=False,
    )
    parser.add_argument("parts", nargs="*", type=_part, help="All of them, if left out.")
    for name, field in AllSettings.model_fields.items():
        default = "" if field.default in (None, "") else f" Default: {field.default}."
        flag = f"--{name.replace('_', '-')}"
        meaning = f"{field.description}{default}".replace("%", "%%")
        if field.annotation is bool:
            parser.add_argument(flag, action=argparse.BooleanOptionalAction, help=meaning)
        else:
            parser.add_argument(flag, metavar="VALUE", help=meaning)
    parser.add_argument(
        "--stop-with-input", action="store_true", help="Stop when standard input closes."
    )
    return parser


def _part(name: str) -> str:
    if name not in PARTS:
        raise argparse.ArgumentTypeError(f"{name!r} is not one of {', '.join(PARTS)}")
    return name
