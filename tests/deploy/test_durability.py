import random
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import load
from deployment import Deployment
from renown import Rating, errors
from support import eventually

URL = "https://example.org/"
SOUND = {"reputation": [], "geo": []}


@pytest.mark.timeout(load.MAX_SECONDS)
def test_kill_9_under_load_loses_nothing_and_doubles_nothing(tmp_path, request):
    kills = request.config.getoption("--kills")
    with Deployment(tmp_path, **load.SETTINGS) as deployment, deployment.client() as client:

        def torment(service):
            rng = random.Random(service)
            for _ in range(kills // 2):
                starts = rng.random() < 0.9  # The rest are killed while they are still starting.
                server = deployment.serve(service, wait=starts)
                time.sleep(rng.expovariate(1 / 0.6))
                server.kill()
                server.wait()
            deployment.serve(service)

        with load.Load(client) as writes, ThreadPoolExecutor(2) as threads:
            list(threads.map(torment, SOUND))
            eventually(lambda: writes.scores and writes.feedback and writes.models)
        writes.check(client)
        assert deployment.json("verify") == SOUND
    print(f"\n{kills:,} kills: {writes.summary()}")


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    try:
        mount = ["mount", "-t", "tmpfs", "-o", "size=12m", "tmpfs", disk]
        subprocess.run(mount, check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("mounting a small disk needs root on Linux")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def test_a_full_disk_is_said_clearly_and_service_resumes(sqlite_rig, small_disk):
    sqlite_rig.configure(data=small_disk, opening_budget=10**6)
    geo, reputation = sqlite_rig.geo, sqlite_rig.reputation
    geo.rate("ana", URL, 1, 1, 1)
    reputation.record("ana", "writing", 0.5)
    with pytest.raises(OSError, match="No space"):
        (small_disk / "ballast").write_bytes(bytes(13 * 2**20))

    def acknowledged_until_full(write):
        for count in range(10_000):
            try:
                write()
            except errors.ResourceExhausted as refusal:
                assert (refusal.reason, "full" in refusal.message) == ("STORAGE_FULL", True)
                return count
        raise AssertionError("the disk never filled")

    votes = 1 + acknowledged_until_full(lambda: geo.rate("ana", URL, 1, 1, 1))
    scores = 1 + acknowledged_until_full(lambda: reputation.record("ana", "writing", 0.5))
    assert acknowledged_until_full(lambda: geo.import_ratings([Rating(URL, 1, 1)] * 500)) == 0
    assert geo.query(1, 1, 1)[0].score == votes
    assert reputation.predict_quality("ana", "writing").count == scores

    (small_disk / "ballast").unlink()
    assert geo.rate("ana", URL, 1, 1, 1).budget == 10**6 - votes - 1
    reputation.record("ana", "writing", 0.5)
    assert reputation.predict_quality("ana", "writing").count == scores + 1
    assert sqlite_rig.audit("geo") == sqlite_rig.audit("reputation") == []
    sqlite_rig.stop()


def test_12000_areas_work_with_1024_descriptors(tmp_path):
    limited = ["sh", "-c", 'ulimit -n 1024 && exec "$@"', "sh"]
    cells = [(row * 1.41 - 70, column * 1.41 - 170) for row in range(100) for column in range(120)]
    with Deployment(tmp_path) as deployment, deployment.client() as client:
        server = deployment.serve("geo", under=limited)
        client.geo.import_ratings(Rating(URL, lat, lon) for lat, lon in cells)
        shards = deployment.settings["data"] / "geo/shards"
        eventually(lambda: len(list(shards.glob("*.db"))) == 12_000, patience_s=150)
        server.kill()
        deployment.serve("geo", under=limited)
        client.geo.rate("ana", URL, 0, 0, 1)
        assert client.geo.query(0, 0, 30_000)[0].score == 12_001
