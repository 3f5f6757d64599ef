import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import grpc
import pytest

from geo_service.handlers import GeoHandlers
from renown import Client, Rating, errors
from renown_app.health import status_of
from service_kit import imports

URL = "https://example.org/"


@pytest.fixture
def held(monkeypatch):
    """Makes GetAccount wait inside the server until `held.release` is set."""

    class Held:
        entered, release = threading.Semaphore(0), threading.Event()

    answer = GeoHandlers.get_account

    def wait_then_answer(*arguments):
        Held.entered.release()
        Held.release.wait()
        return answer(*arguments)

    monkeypatch.setattr(GeoHandlers, "get_account", wait_then_answer)
    yield Held
    Held.release.set()


def test_overload_sheds_calls_and_recovers(sqlite_rig, held):
    sqlite_rig.configure(max_calls=4)
    geo = sqlite_rig.geo
    with ThreadPoolExecutor(4) as threads:
        waiting = [threads.submit(geo.account, "ana") for _ in range(4)]
        for _ in waiting:
            held.entered.acquire()
        with pytest.raises(errors.ResourceExhausted) as refusal:
            geo.query(0, 0, 1)
        held.release.set()
    assert refusal.value.reason == "OVERLOADED"
    assert [call.result().budget for call in waiting] == [100] * 4
    assert geo.query(0, 0, 1) == []


def test_a_stop_finishes_the_calls_under_way_and_says_it_is_not_serving(sqlite_rig, held):
    with Client(geo=sqlite_rig.start("geo")) as client, ThreadPoolExecutor(2) as threads:
        under_way = threads.submit(client.geo.account, "ana")
        held.entered.acquire()
        stopping = threads.submit(sqlite_rig.stop)
        while (status := status_of(client.geo.transport.connection)) == "SERVING":
            pass
        held.release.set()
        assert (status, under_way.result().budget) == ("NOT_SERVING", 100)
        stopping.result()


def test_stalled_imports_take_only_their_own_lane(sqlite_rig):
    geo, release = sqlite_rig.geo, threading.Event()

    def stalled_rows():
        release.wait()
        yield Rating(URL, 0, 0)

    with ThreadPoolExecutor(10) as threads:
        calls = [threads.submit(geo.import_ratings, stalled_rows()) for _ in range(10)]
        refusal = next(as_completed(calls)).exception()
        assert geo.rate("ana", URL, 0, 0, 5).budget == 95
        release.set()
    assert isinstance(refusal, errors.ResourceExhausted)
    assert geo.query(0, 0, 1)[0].score == 6


def test_an_import_past_the_row_limit_is_refused_at_once(sqlite_rig, monkeypatch):
    monkeypatch.setattr(imports, "MAX_ROWS", 100)
    with pytest.raises(errors.InvalidArgument, match="up to 100 rows"):
        sqlite_rig.geo.import_ratings(Rating(URL, 0, 0) for _ in range(10**9))


def test_an_error_about_long_foreign_text_still_arrives_typed(sqlite_rig):
    with pytest.raises(errors.InvalidArgument) as refusal:
        sqlite_rig.geo.import_ratings([Rating("🌍" * 2000, 0, 0)] * 500)
    assert refusal.value.reason == "BAD_ROWS"


def test_bytes_that_are_no_request_are_an_invalid_argument(sqlite_rig):
    with grpc.insecure_channel(sqlite_rig.start("geo")) as channel:
        with pytest.raises(grpc.RpcError) as failure:
            channel.unary_unary("/renown.geo.v1.GeoService/Rate")(b"\x12\x02\xff\xfe")
        assert failure.value.code() is grpc.StatusCode.INVALID_ARGUMENT
