"""A throwaway PostgreSQL server on loopback."""

import itertools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import psycopg

from renown.testing import free_port


def find_programs():
    folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"))
    if initdb := shutil.which("initdb"):
        folders.insert(0, Path(initdb).resolve().parent)
    return folders[-1] if folders else None


class Server:
    def __init__(self, *options):
        self.port = free_port()
        self._options = options or ("fsync=off", "shared_buffers=32MB")
        self._names = (f"test{n}" for n in itertools.count())
        self._user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="renown-postgres-"))
        if self._user:
            shutil.chown(self.folder, self._user)
        self.run("initdb", "-D", "data", "-U", "renown", "-A", "trust", "-E", "UTF8", "--no-sync")
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = [f"port={self.port}", "listen_addresses=127.0.0.1", "unix_socket_directories=''"]
        flags = " ".join(f"-c {option}" for option in (*options, *self._options))
        self.run("pg_ctl", "-D", "data", "-l", "log", "-o", flags, "--wait", "start")

    def stop(self):
        self.run("pg_ctl", "-D", "data", "-m", "immediate", "--wait", "stop")

    def url(self, database="postgres"):
        return f"postgresql://renown@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        name = next(self._names)
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def run(self, program, *arguments):
        command = [find_programs() / program, *arguments]
        subprocess.run(command, cwd=self.folder, user=self._user, check=True, capture_output=True)
