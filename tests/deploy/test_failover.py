"""Patroni with etcd and three PostgreSQL nodes in synchronous mode. Run by `make failover`."""

import itertools
import json
import os
import shutil
import signal
import subprocess
import tempfile
import time
import urllib.request
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

import load
from benchmarks import postgres
from deployment import Deployment
from renown.testing import free_port
from support import eventually

pytestmark = [pytest.mark.failover, pytest.mark.timeout(400)]


class Cluster:
    def __init__(self, stack):
        self._stack = stack
        self._folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="renown-")))
        if postgres.USER:
            shutil.chown(self._folder, postgres.USER)
        self._etcd, peer = (f"127.0.0.1:{free_port()}" for _ in range(2))
        self._start(
            "etcd",
            "etcd",
            *("--listen-client-urls", f"http://{self._etcd}"),
            *("--advertise-client-urls", f"http://{self._etcd}"),
            *("--listen-peer-urls", f"http://{peer}"),
            *("--initial-advertise-peer-urls", f"http://{peer}"),
            *("--initial-cluster", f"default=http://{peer}"),
        )
        self._ports = {name: (free_port(), free_port()) for name in ("a", "b", "c")}
        self._nodes = {name: self._start_node(name) for name in self._ports}
        hosts = ",".join(f"127.0.0.1:{port}" for port, _ in self._ports.values())
        self.url = f"postgresql://renown@{hosts}/postgres"

    def roles(self):
        for _, api_port in self._ports.values():
            with (
                suppress(OSError),
                urllib.request.urlopen(f"http://127.0.0.1:{api_port}/cluster") as answer,
            ):
                members = json.load(answer)["members"]
                return {
                    m["role"]: m["name"] for m in members if m["state"] in ("running", "streaming")
                }
        return {}

    def kill(self, name):
        """As a power cut would: the agent and the database at once, with no goodbye."""
        self._nodes[name].kill()
        self._nodes[name].wait()
        with suppress(FileNotFoundError):
            postgres.signal_all(self._folder / name, signal.SIGKILL)
            (self._folder / name / "postmaster.pid").unlink()

    def _start_node(self, name):
        database, api = (f"127.0.0.1:{port}" for port in self._ports[name])
        config = {
            "scope": "renown",
            "name": name,
            "etcd3": {"host": self._etcd},
            "restapi": {"listen": api, "connect_address": api},
            "bootstrap": {
                "initdb": [{"encoding": "UTF8"}],
                "dcs": {
                    "synchronous_mode": True,
                    "synchronous_mode_strict": True,
                    # The shortest lease that Patroni allows.
                    "ttl": 20,
                    "loop_wait": 2,
                    "retry_timeout": 3,
                },
            },
            "postgresql": {
                "listen": database,
                "connect_address": database,
                "data_dir": str(self._folder / name),
                "bin_dir": str(postgres.find_programs()),
                "pgpass": str(self._folder / f"{name}.pgpass"),
                "parameters": {"unix_socket_directories": str(self._folder)},
                "pg_hba": [f"host {db} all 127.0.0.1/32 trust" for db in ("all", "replication")],
                "authentication": {
                    "superuser": {"username": "renown"},
                    "replication": {"username": "replicator"},
                },
            },
        }
        (self._folder / f"{name}.yaml").write_text(json.dumps(config))
        node = self._start(name, "patroni", f"{name}.yaml")
        self._stack.callback(self.kill, name)
        return node

    def _start(self, name, *command):
        with (self._folder / f"{name}.log").open("wb") as log:
            process = subprocess.Popen(
                command,
                cwd=self._folder,
                env={"PATH": os.environ["PATH"], "LANG": "C.UTF-8"},
                user=postgres.USER,
                stdout=log,
                stderr=log,
            )
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        return process


def longest_pause_s(writes, kill):
    """Kills something, waits for votes to flow again, and returns how long they had stopped."""
    start = len(writes.vote_times) - 1
    kill()
    time.sleep(1)
    flowing = len(writes.vote_times) + 300
    eventually(lambda: len(writes.vote_times) > flowing, patience_s=120)
    return max(b - a for a, b in itertools.pairwise(writes.vote_times[start:]))


def test_losing_the_leader_and_then_a_replica_loses_no_write(tmp_path):
    with ExitStack() as stack:
        cluster = Cluster(stack)
        eventually(lambda: cluster.roles().keys() >= {"leader", "sync_standby", "replica"}, 180)
        replicas = [
            stack.enter_context(Deployment(tmp_path / n, database_url=cluster.url, **load.SETTINGS))
            for n in "ab"
        ]
        servers = [replica.serve("reputation", "geo") for replica in replicas]
        addresses = {
            name: [replica.settings[f"{name}_address"] for replica in replicas]
            for name in ("geo", "reputation")
        }
        client = stack.enter_context(replicas[0].client(**addresses, long_timeout=90))
        leader = cluster.roles()["leader"]
        with load.Load(client) as writes:
            eventually(lambda: len(writes.vote_times) > 300 and writes.models)
            leader_pause_s = longest_pause_s(writes, lambda: cluster.kill(leader))
            replica_pause_s = longest_pause_s(writes, servers[0].kill)
        assert cluster.roles()["leader"] != leader
        writes.check(client)
        assert replicas[1].json("verify") == {"reputation": [], "geo": []}
    print(f"\n{writes.summary()}; none lost or doubled")
    print(f"Votes paused for {leader_pause_s:.1f} s on losing the PostgreSQL leader,")
    print(f"and for {replica_pause_s:.2f} s on losing a Renown replica.")
