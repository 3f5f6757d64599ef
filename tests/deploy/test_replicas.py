"""Two replicas of each service on one PostgreSQL database."""

import random
import shutil
import signal
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from benchmarks import postgres
from deployment import Deployment
from renown import Client, Feedback, Rating, errors, transport
from renown.geo.areas import area_of
from renown_app import maintenance
from renown_app.health import status_of
from rig import Rig
from support import eventually

URL = "https://example.org/"


@pytest.fixture
def pair(postgres_server, tmp_path):
    with Rig(tmp_path / "a", postgres_server.new_database()) as a, a.replica(tmp_path / "b") as b:
        yield a, b


def together(act, items):
    with ThreadPoolExecutor(16) as threads:
        return list(threads.map(act, items))


def total(geo):
    return sum(item.score for item in geo.query(1, 1, 400, limit=1000))


def shards_of(data):
    return {path.stem for path in data.glob("geo/shards/*.db")}


def test_replicas_that_start_together_migrate_once_each_in_its_own_schema(pair):
    together(
        lambda job: job[0].start(job[1]), [(r, s) for s in ("geo", "reputation") for r in pair]
    )
    with pair[0].store("geo").snapshot() as ledger:
        assert ledger.value("SELECT COUNT(*) FROM head") == 1
        assert ledger.value("SELECT COUNT(*) FROM renown_reputation.head") == 1


def test_one_budget_one_request_id_and_one_payout_across_replicas(pair):
    geos = [rig.geo for rig in pair]

    def spend(n):
        try:
            return geos[n % 2].rate("ana", URL, 1, 1, 7, request_id=f"r{n // 2}").budget
        except errors.InsufficientBudget:
            return None

    assert Counter(filter(None, together(spend, range(60)))) == dict.fromkeys(range(2, 100, 7), 2)
    pair[0].clock.advance(days=1)
    assert sorted(map(len, together(lambda geo: geo.pay_bonuses(), geos * 3))) == [0] * 5 + [1]
    assert [geo.account("ana").budget for geo in geos] == [51, 51]
    assert pair[0].audit("geo") == []


def test_a_follower_never_skips_a_rating_whatever_order_ids_commit_in(pair):
    geos = [rig.geo for rig in pair]

    def write_then_read_elsewhere(n):
        here, there = geos[n % 2], geos[1 - n % 2]
        if n % 5:
            here.rate(f"u{n}", f"{URL}{n}", 1, n % 3, 1)
        else:  # An import takes its ids long before it commits.
            here.import_ratings([Rating(f"{URL}{n}", 1, n % 3, user=f"u{n}")])
        return [item.url for item in there.query(1, 1, 400, users=[f"u{n}"])]

    assert together(write_then_read_elsewhere, range(60)) == [[f"{URL}{n}"] for n in range(60)]
    assert list(map(total, geos)) == [60, 60]


def test_a_running_replica_keeps_nothing_that_a_restore_took_away(pair, tmp_path):
    a, b = pair
    a.geo.rate("ana", URL, 1, 1, 1)
    a.reputation.record("ana", "writing", 0.5)
    maintenance.backup(a.settings, tmp_path / "backup")
    a.geo.rate("ana", f"{URL}lost", 1, 1, 10)
    a.reputation.record("ana", "writing", 0.0)
    assert (total(b.geo), b.reputation.predict_quality("ana", "writing").count) == (11, 2)
    a.stop()
    maintenance.restore(a.settings, tmp_path / "backup", replace=True)
    a.geo.rate("ana", f"{URL}kept", 1, 1, 20)  # It gets the position and the ids of the lost one.
    a.reputation.record("ana", "writing", 1.0)
    assert [(i.url, i.score) for i in b.geo.query(1, 1, 1)] == [(f"{URL}kept", 20), (URL, 1)]
    seen = b.reputation.predict_quality("ana", "writing")
    assert seen == a.reputation.predict_quality("ana", "writing")


def test_refits_take_turns_and_every_replica_takes_up_the_model(pair):
    rng = random.Random(0)
    services = [rig.reputation for rig in pair]
    services[0].record_many(
        [Feedback(f"w{n % 40}", "abc"[n % 3], rng.random()) for n in range(400)]
    )
    assert sorted(together(lambda service: service.refit().version, services)) == [1, 2]
    services[1].record("w1", "a", 0.1)
    first, second = (service.predict_quality("w1", "a") for service in services)
    assert (first, first.model_version, first.count) == (second, 2, 11)


def test_a_new_replica_builds_only_the_shards_it_is_asked_about(pair):
    a, b = pair
    a.geo.import_ratings(Rating(URL, lat, 1) for lat in range(-60, 61, 10))
    assert b.geo.query(10, 1, 5)[0].score == 1
    a.stop()
    b.stop()
    assert (shards_of(a.settings.data), shards_of(b.settings.data)) == (set(), {area_of(10, 1)})


def test_the_sdk_balances_over_addresses_and_fails_over(pair):
    with Client(geo=[rig.start("geo") for rig in pair]) as client:

        def both_were_called():
            client.geo.account("ana")
            return all('calls_total{method="GetAccount"} 0' not in r.geo.metrics() for r in pair)

        eventually(both_were_called)
        pair[0].stop()
        assert [client.geo.rate("ana", URL, 1, 1, 1).budget for _ in range(4)] == [99, 98, 97, 96]


@pytest.mark.usefixtures("postgres_server")
@pytest.mark.parametrize("outage", ["stopped", "frozen"])
def test_an_outage_of_the_database_fails_calls_and_health_and_then_mends(
    tmp_path, monkeypatch, outage
):
    with postgres.Server() as server, Rig(tmp_path, server.url()) as rig:
        rig.geo.rate("ana", URL, 1, 1, 10)
        rig.reputation.record("ana", "writing", 0.5)
        assert total(rig.geo) == 10

        def statuses():
            return {status_of(sdk.transport.connection) for sdk in (rig.geo, rig.reputation)}

        def fails(call):
            with pytest.raises(errors.Unavailable, match="cannot reach the database"):
                call()

        monkeypatch.setattr(transport, "_RETRY_PAUSES_S", ())
        server.stop() if outage == "stopped" else server.signal(signal.SIGSTOP)
        try:
            calls = [
                lambda: total(rig.geo),
                lambda: rig.geo.rate("ana", URL, 1, 1, 1),
                lambda: rig.reputation.predict_quality("ana", "writing"),
            ]
            together(fails, calls)
            eventually(lambda: statuses() == {"NOT_SERVING"})
        finally:
            server.start() if outage == "stopped" else server.signal(signal.SIGCONT)
        eventually(lambda: statuses() == {"SERVING"})
        assert rig.geo.rate("ana", URL, 1, 1, 5).budget == 85
        assert (total(rig.geo), rig.reputation.predict_quality("ana", "writing").count) == (15, 1)


@pytest.mark.skipif(not shutil.which("haproxy"), reason="HAProxy is not installed")
def test_haproxy_keeps_each_area_on_one_replica_and_fails_over(pair, tmp_path):
    front = Deployment(tmp_path / "front")
    addresses = {}
    for name in ("geo", "reputation"):
        addresses[f"{name.upper()}_FRONT"] = front.settings[f"{name}_address"]
        addresses |= {f"{name.upper()}_{n}": rig.start(name) for n, rig in enumerate(pair, 1)}
    config = Path(__file__).parents[2] / "deploy/haproxy.cfg"
    places = [(lat + 0.7, 0.7) for lat in (1.40625 * n for n in range(-20, 20))]
    command = [shutil.which("haproxy"), "-f", config]
    with subprocess.Popen(command, env=addresses) as proxy, front.client() as client:
        try:
            client.reputation.record("ana", "writing", 0.5)
            client.geo.import_ratings(Rating(URL, *place) for place in places)
            for place in places * 2:
                assert client.geo.query(*place, 5)[0].score == 1
            with pytest.raises(errors.InsufficientBudget):
                client.geo.rate("ana", URL, 1, 1, 100)
            held = [rig.settings.data for rig in pair]
            eventually(lambda: sum(len(shards_of(data)) for data in held) >= len(places))
            here, there = map(shards_of, held)
            assert (len(here) + len(there), here & there) == (len(places), set())
            assert min(len(here), len(there)) >= 10
            pair[0].stop()
            assert [client.geo.query(*place, 5)[0].score for place in places] == [1] * len(places)
        finally:
            proxy.terminate()
