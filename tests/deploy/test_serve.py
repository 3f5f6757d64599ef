import json
import os
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from multiprocessing.connection import Connection

import pytest

from deployment import Deployment
from renown.testing import services
from service_kit.processes import spawn
from support import eventually

URL = "https://example.org/"


@pytest.fixture
def deployment(tmp_path):
    with Deployment(tmp_path) as deployment:
        yield deployment


def failure(done):
    """The one line that a failed command printed."""
    assert done.returncode != 0
    (line,) = (line for line in done.stderr.splitlines() if not line.startswith("{"))
    return line


def test_serve_runs_everything_logs_json_and_stops_on_sigterm(deployment):
    assert deployment.run("health").returncode == 1
    server = deployment.serve("--log-level", "debug", "--opening-budget", "40")
    assert deployment.json("health") == {"reputation": "SERVING", "geo": "SERVING"}
    vote = ("geo", "rate", "ana", URL, "--lat", -33.9, "--lon", 18.4, "--bid", 10)
    title = "[red]\x1b[2J"
    assert deployment.json(*vote, "--title", title, "--request-id", "r-1")["budget"] == 30
    table = deployment.run("geo", "query", "--lat", -33.9, "--lon", 18.4, "--radius-km", 1).stdout
    assert r"[red]\x1b[2J" in table
    assert "largest bid allowed is 29" in failure(deployment.run(*vote[:-1], 30))
    assert "is in use by another server" in failure(deployment.run("serve", "geo"))

    server.send_signal(signal.SIGTERM)
    assert server.wait() == 0
    lines = [line for line in server.output.read_text().splitlines() if "is ready" not in line]
    events = list(map(json.loads, lines))
    assert [event["method"] for event in events if event.get("request_id") == "r-1"] == ["Rate"]
    assert {"geo", "reputation"} <= {e["part"] for e in events if e["event"] == "stopped"}


def test_no_part_outlives_a_killed_serve_and_nothing_is_lost(deployment):
    server = deployment.serve()
    with deployment.client() as client:
        client.geo.rate("ana", URL, 1, 1, 10)
        client.reputation.record("ana", "writing", 0.9)
        server.kill()
        eventually(lambda: "SERVING" not in deployment.run("health").stdout)
        deployment.serve()
        assert client.geo.account("ana").budget == 90
        assert client.reputation.predict_quality("ana", "writing").count == 1


def test_a_port_that_is_taken_stops_every_part_with_one_message(deployment):
    host, port = deployment.settings["geo_address"].split(":")
    with socket.create_server((host, int(port)), reuse_port=True):
        assert f"{port}: the port is in use" in failure(deployment.run("serve"))


def test_a_bad_setting_is_named(deployment):
    assert "RENOWN_GEO_ADDRESS: must be host:port" in failure(
        deployment.run("serve", "--geo-address", "50052")
    )
    deployment.settings["database_url"] = "mysql://me:hunter2@127.0.0.1/db"
    assert failure(deployment.run("serve", "geo")).endswith("is not a PostgreSQL URL")


def test_users_get_throwaway_services_for_their_own_tests(monkeypatch):
    monkeypatch.setenv("RENOWN_SERVER_KEYS", "admin:of-the-real-deployment")
    with services(opening_budget=10) as running:
        assert running.client.geo.rate("ana", URL, 1, 1, 3).budget == 7
        assert running.client.reputation.predict_quality("ana", "writing").count == 0
    assert running.process.returncode == 0


def test_throwaway_services_have_stopped_before_their_data_goes_after_ctrl_c():
    with suppress(KeyboardInterrupt), services("geo") as running:
        running.process.send_signal(signal.SIGSTOP)  # Stands in for a slow stop.
        threading.Timer(0.6, running.process.send_signal, [signal.SIGCONT]).start()
        raise KeyboardInterrupt
    assert running.process.returncode == 0


def test_the_demo_makes_both_papers_points(deployment):
    shown = deployment.json("demo")
    qualities = [prediction["quality"] for prediction in shown["predictions"]]
    assert max(qualities) - min(qualities) > 0.5
    assert shown["ranking_before"][0]["url"] != shown["ranking_after"][0]["url"]
    assert [bonus["url"] for bonus in shown["bonuses"]] == [shown["ranking_after"][0]["url"]]
    assert list(deployment.folder.iterdir()) == []


def test_ctrl_c_does_not_reach_a_child_that_is_still_loading():
    process, pipe = spawn(Connection.send, "loaded")
    os.kill(process.pid, signal.SIGINT)
    assert pipe.recv() == "loaded"
    process.join()


def test_ctrl_c_while_the_command_loads_is_no_traceback():
    program = """
import sys
class Interrupt:
    def find_spec(self, name, *_):
        if name == "typer":
            raise KeyboardInterrupt
sys.meta_path.insert(0, Interrupt())
from renown_app.__main__ import main
main()
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"")


def test_a_signal_while_a_part_exits_is_no_traceback():
    program = """
import signal
from renown_app.serving import _Stop
_Stop(signal.SIGTERM)
signal.raise_signal(signal.SIGTERM)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
