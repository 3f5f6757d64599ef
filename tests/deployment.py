"""Servers and commands as real processes, the way an operator runs them."""

import json
import os
import subprocess
import sys

from renown import Client
from renown.testing import free_port
from support import eventually

RENOWN = [sys.executable, "-m", "renown_app"]


class Deployment:
    """One data folder and its addresses. Its servers are killed when the block ends."""

    def __init__(self, folder, **settings):
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)
        addresses = {
            f"{part}_address": f"127.0.0.1:{free_port()}" for part in ("reputation", "geo", "web")
        }
        self.settings = {"data": folder / "data", **addresses, **settings}
        self._servers = []

    @property
    def environment(self):
        own = {f"RENOWN_{k.upper()}": str(v) for k, v in self.settings.items() if v is not None}
        return os.environ | own

    def client(self, **options):
        addresses = {name: self.settings[f"{name}_address"] for name in ("reputation", "geo")}
        return Client(**addresses | options)

    def serve(self, *arguments, wait=True, under=()):
        """`under` is a command that runs the server, such as a shell that sets a limit."""
        output = self.folder / f"server-{len(self._servers)}.log"
        with output.open("wb") as sink:
            server = subprocess.Popen(
                [*under, *RENOWN, "serve", *arguments],
                env=self.environment,
                stdout=sink,
                stderr=sink,
            )
        server.output = output
        self._servers.append(server)
        if wait:
            eventually(lambda: "is ready" in output.read_text() or server.poll() is not None)
            assert server.poll() is None, output.read_text()
        return server

    def run(self, *arguments):
        command = [*RENOWN, *map(str, arguments)]
        return subprocess.run(
            command, env=self.environment, cwd=self.folder, capture_output=True, text=True
        )

    def json(self, *arguments):
        done = self.run(*arguments, "--json")
        assert done.returncode == 0, done.stdout + done.stderr
        return json.loads(done.stdout)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        for server in self._servers:
            server.kill()
            server.wait()
