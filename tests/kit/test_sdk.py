import asyncio
import inspect
import subprocess
import sys
import threading
from datetime import datetime

import pytest

from geo_service.handlers import GeoHandlers
from renown import AsyncClient, Client, Feedback, Rating, errors
from renown.testing import free_port
from reputation_service.handlers.predictions import PredictionHandlers

URL = "https://example.org/"


def test_the_async_client_has_the_same_methods_as_coroutines(sqlite_rig):
    addresses = {name: sqlite_rig.start(name) for name in ("geo", "reputation")}

    async def use():
        async with AsyncClient(**addresses) as client:
            await client.geo.import_ratings([Rating(URL, 1, 1, bid=3)])
            await asyncio.gather(*(client.geo.rate("ana", URL, 1, 1, 2) for _ in range(10)))
            await client.reputation.record_many([Feedback("ana", "writing", 0.9)])
            with pytest.raises(errors.InsufficientBudget):
                await client.geo.rate("ana", URL, 1, 1, 80)
            with pytest.raises(errors.InvalidArgument, match=r"rows\[0\]: lat"):
                await client.geo.import_ratings([Rating(URL, "north", 1)])
            assert inspect.iscoroutinefunction(client.geo.rate)
            assert inspect.signature(client.geo.rate) == inspect.signature(sqlite_rig.geo.rate)
            prediction = await client.reputation.predict_quality("ana", "writing")
            return await client.geo.query(1, 1, 1), prediction.count

    assert asyncio.run(use()) == (sqlite_rig.geo.query(1, 1, 1), 1)
    assert sqlite_rig.geo.query(1, 1, 1)[0].score == 23


def test_a_write_whose_answer_is_lost_is_retried_and_made_once(sqlite_rig, monkeypatch):
    rate, answers = GeoHandlers.rate, []

    def lose_two_answers(*arguments):
        answers.append(rate(*arguments))
        if len(answers) <= 2:
            raise errors.Unavailable("lost")
        return answers[-1]

    monkeypatch.setattr(GeoHandlers, "rate", lose_two_answers)
    assert sqlite_rig.geo.rate("ana", URL, 1, 1, 10).budget == 90
    assert (len(answers), sqlite_rig.geo.account("ana").budget) == (3, 90)


def test_an_enum_value_from_a_later_server_is_unknown(sqlite_rig, monkeypatch):
    def answer_with(handlers, name, change):
        handler = getattr(handlers, name)

        def later(*arguments):
            change(response := handler(*arguments))
            return response

        monkeypatch.setattr(handlers, name, later)

    answer_with(GeoHandlers, "list_entries", lambda r: setattr(r.entries[0], "kind", 99))
    answer_with(PredictionHandlers, "predict_quality", lambda r: setattr(r.prediction, "basis", 99))
    sqlite_rig.geo.rate("ana", URL, 1, 1, 5)
    assert sqlite_rig.geo.statement("ana")[0].kind == "unknown"
    assert sqlite_rig.reputation.predict_quality("ana", "writing").basis == "unknown"


def test_a_call_has_a_deadline(sqlite_rig, monkeypatch):
    released = threading.Event()
    monkeypatch.setattr(GeoHandlers, "get_account", lambda *_: released.wait())
    with Client(geo=sqlite_rig.start("geo"), timeout=0.2) as client:
        with pytest.raises(errors.DeadlineExceeded, match=r"no answer in 0\.2 s"):
            client.geo.account("ana")
        released.set()


def test_one_service_works_while_the_other_is_absent_and_says_so(sqlite_rig, monkeypatch):
    absent = f"127.0.0.1:{free_port()}"
    monkeypatch.setenv("RENOWN_GEO_ADDRESS", sqlite_rig.start("geo"))
    monkeypatch.setenv("RENOWN_REPUTATION_ADDRESS", absent)
    with Client() as client, Client(timeout=1) as hasty:
        assert client.geo.account("ana").budget == 100
        with pytest.raises(errors.Unavailable, match=f"reputation service at {absent}"):
            hasty.reputation.predict_quality("ana", "writing")


def test_what_cannot_be_sent_is_refused_before_it_is():
    with Client(geo=f"127.0.0.1:{free_port()}") as client:
        with pytest.raises(errors.InvalidArgument, match="limit is 4,194,304"):
            client.geo.rate("ana", URL, 1, 1, 1, title="x" * 5_000_000)
        with pytest.raises(errors.InvalidArgument, match="rows must be"):
            client.geo.import_ratings(None)
        with pytest.raises(errors.InvalidArgument, match="end_user must be"):
            Client(end_user="\ud800")
        with pytest.raises(errors.InvalidArgument, match="timezone-aware"):
            client.reputation.record("ana", "writing", 0.5, at=datetime(2030, 1, 1))  # noqa: DTZ001


def test_the_sdk_imports_nothing_but_grpc_and_protobuf():
    listing = "import sys, grpc; before = set(sys.modules); import renown, renown.testing; "
    listing += "print(*{n.split('.')[0] for n in set(sys.modules) - before})"
    loaded = set(subprocess.check_output([sys.executable, "-c", listing], text=True).split())
    foreign = {name for name in loaded - sys.stdlib_module_names if not name.startswith("_")}
    assert foreign <= {"renown", "google"}


@pytest.mark.parametrize(
    "argument", [{"timeout": None}, {"timeout": 0}, {"long_timeout": "60"}, {"tls": "ca.pem"}]
)
def test_a_client_names_the_argument_that_it_cannot_use(argument):
    with pytest.raises(errors.InvalidArgument) as refusal:
        Client(**argument)
    assert [refusal.value.field] == list(argument)


def test_an_endless_timeout_has_not_already_passed(sqlite_rig):
    with Client(geo=sqlite_rig.start("geo"), timeout=float("inf")) as client:
        assert client.geo.account("ana").budget == 100
