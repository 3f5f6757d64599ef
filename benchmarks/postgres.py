"""A throwaway PostgreSQL server on loopback, for benchmarks and tests."""

import itertools
import os
import shutil
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Self

import psutil
import psycopg

from renown.testing import free_port

USER = "postgres" if os.geteuid() == 0 else None
"""Whom to run it as: it refuses to run as root."""


def find_programs() -> Path | None:
    folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"))
    if initdb := shutil.which("initdb"):
        folders.insert(0, Path(initdb).resolve().parent)
    return folders[-1] if folders else None


def signal_all(data: Path, number: int) -> None:
    """Signals every process of a server. Each leads a process group of its own."""
    postmaster = psutil.Process(int((data / "postmaster.pid").read_text().split()[0]))
    for process in [postmaster, *postmaster.children()]:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


class Server:
    def __init__(self, *options: str) -> None:
        self._port = free_port()
        self._options = (
            f"port={self._port}",
            "listen_addresses=127.0.0.1",
            "unix_socket_directories=''",
            *(options or ("fsync=off", "shared_buffers=32MB")),
        )
        self._names = (f"db{n}" for n in itertools.count())

    def __enter__(self) -> Self:
        self._folder = Path(tempfile.mkdtemp(prefix="renown-postgres-"))
        if USER:
            shutil.chown(self._folder, USER)
        self._run("initdb", "-D", "data", "-U", "renown", "-A", "trust", "-E", "UTF8", "--no-sync")
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()
        shutil.rmtree(self._folder)

    def start(self) -> None:
        flags = " ".join(f"-c {option}" for option in self._options)
        self._run("pg_ctl", "-D", "data", "-l", "log", "-o", flags, "--wait", "start")

    def stop(self) -> None:
        self._run("pg_ctl", "-D", "data", "-m", "immediate", "--wait", "stop")

    def signal(self, number: int) -> None:
        signal_all(self._folder / "data", number)

    def url(self, database: str = "postgres") -> str:
        return f"postgresql://renown@127.0.0.1:{self._port}/{database}"

    def new_database(self) -> str:
        name = next(self._names)
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def _run(self, program: str, *arguments: str) -> None:
        command = [str((find_programs() or Path()) / program), *arguments]
        subprocess.run(command, cwd=self._folder, user=USER, check=True, capture_output=True)
