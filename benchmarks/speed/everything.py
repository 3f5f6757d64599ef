"""Every RPC through the SDK and over HTTP, and the commands that do more than make one call."""

import http.client
import itertools
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any

from google.protobuf.json_format import MessageToJson

from benchmarks.speed import geo, servers
from benchmarks.speed.corpus import RADIUS_KM, centres
from benchmarks.speed.timing import Targets, heading, latencies, row, seconds
from renown import Box, Client, Feedback, Rating
from renown.calls import Call, Upload, method_of
from renown.testing import Services, services
from renown_app.parts import PARTS, SERVICES, blueprint

Case = tuple[str, Callable[[int], Call[Any]]]
"""A remark, and the call to make on each turn."""

_TURNS = 5
_LONG_MS = 1500
_SPOT = (-48.9, -123.4)  # In the ocean, far from any city.


class _Describing:
    """A service whose methods return their call instead of making it."""

    def __init__(self, service: object) -> None:
        self._service = service

    def __getattr__(self, name: str) -> Callable[..., Call[Any]]:
        return partial(getattr(type(self._service), name), self._service)


def run(folder: Path, crowd: int, targets: Targets) -> None:
    """`folder` has the data that the other sections left."""
    with services(*PARTS, data=folder / "data", **servers.QUIET) as ours:
        client = ours.client
        client.geo.import_ratings(Rating(f"https://spot.example/{n}", *_SPOT) for n in range(crowd))
        client.geo.query(0, 0, 20_016)
        geo.await_shards(client)
        heading("Every RPC (median ms)", "", "SDK", "HTTP")
        untimed = {
            method.name for name in SERVICES for method in blueprint(name).descriptor.methods
        }
        for service, cases in (
            (client.geo, _geo_cases(client, crowd)),
            (client.reputation, _reputation_cases(client)),
        ):
            for remark, describe in cases:
                untimed.discard(_time(ours, service.transport.send, remark, describe))
        row("GetMetrics", latencies(lambda _: client.geo.metrics(), range(_TURNS)).median, "")
        if untimed:
            raise SystemExit(f"these RPCs have no case: {sorted(untimed)}")
        _time_commands(ours, folder, targets)


def _time(
    ours: Services, send: Callable[..., Any], remark: str, describe: Callable[[int], Call[Any]]
) -> str:
    turns, first = itertools.count(1), describe(0)
    method = method_of(first.request.DESCRIPTOR)
    path = f"/{method.containing_service.full_name}/{method.name}"

    def median_ms(make: Callable[[Call[Any]], object]) -> float:
        return latencies(make, (describe(next(turns)) for _ in range(_TURNS))).median

    cells: list[str | float] = [latencies(send, [first]).median, ""]
    if float(cells[0]) < _LONG_MS:
        cells[0] = median_ms(send)
        if not isinstance(first.request, Upload):
            with closing(http.client.HTTPConnection(ours.environment["RENOWN_WEB_ADDRESS"])) as web:
                cells[1] = median_ms(partial(_post, web, path))
    row(f"{method.name}, {remark}" if remark else method.name, *cells)
    return str(method.name)


def _post(web: http.client.HTTPConnection, path: str, call: Call[Any]) -> None:
    request: Any = call.request
    web.request("POST", path, MessageToJson(request), {"Content-Type": "application/json"})
    answer = web.getresponse()
    body = answer.read()
    if answer.status != 200:
        raise SystemExit(f"{path}: {body.decode()}")


def _geo_cases(client: Client, crowd: int) -> Iterator[Case]:
    g, places = _Describing(client.geo), centres("busy", 2 * _TURNS + 1, seed=9)
    users = [f"u{n}" for n in range(200)]
    yesterday = datetime.now(UTC) - timedelta(days=1)

    def around(method: str, radius_km: float = RADIUS_KM, **options: Any) -> Callable[[int], Any]:
        return lambda n: getattr(g, method)(*places[n], radius_km, **options)

    def url(n: int) -> str:
        return f"https://everything.example/{n}"

    yield "", lambda n: g.rate(f"e{n}", url(n), *places[n], 5, tag="c1/t1")
    yield "", lambda n: g.follow("e0", users[n])
    yield "1 km", around("query", 1)
    yield "48 km", around("query")
    yield "5,000 km", around("query", 5000)
    yield "a channel", around("query", channel="c1")
    yield "200 users", around("query", users=users)
    yield "friends", around("query", friends_of="e0")
    yield "a time window and a least score", around("query", since=yesterday, min_score=5)
    yield "by distance", around("query", order="distance")
    yield "trusted", around("query", trusted=True)
    yield "1,000 items", around("query", limit=1000)
    yield "a box of 2°", lambda n: g.query(box=_box_at(*places[n]))
    token = None
    for _ in range(20):
        token = client.geo.query(*places[0], 500, limit=1000, page_token=token).next_page_token
    yield "500 km, after 20,000 items", lambda n: g.query(*places[0], 500, page_token=token)
    yield f"{crowd:,} tied pages at one spot", lambda n: g.query(*_SPOT, 1)
    for method in ("recent", "trending", "channels"):
        yield "", around(method)
    yield "", lambda n: g.contributors(*places[n])
    yield "", lambda n: g.click(url(n), *places[n], viewer="v")
    for method in ("account", "statement", "bookmarks", "friends"):
        yield "", lambda n, method=method: getattr(g, method)(users[n])  # type: ignore[misc]
    for method in ("standings", "bonuses", "statistics", "channel_sessions", "hidden_pages"):
        yield "", lambda n, method=method: getattr(g, method)()  # type: ignore[misc]
    yield "1,000 areas", lambda n: g.coverage(limit=1000)
    yield "1,000 rows", lambda n: g.export_ratings(limit=1000)
    yield "1,000 rows", lambda n: g.import_ratings([Rating(url(n), *places[n])] * 1000)
    yield "", lambda n: g.pay_bonuses(close_current=True)
    yield "", lambda n: g.unfollow("e0", users[n])
    yield "", lambda n: g.grant(users[n], 5)
    yield "", lambda n: g.retitle_page(url(n), "Another title")
    yield "", lambda n: g.hide_page(url(n))
    yield "", lambda n: g.restore_page(url(n))
    yield "all of a user's", lambda n: g.void_ratings(user=users[n])
    yield "", lambda n: g.erase_user(users[n])


def _box_at(lat: float, lon: float) -> Box:
    return Box(lat - 1, max(lon - 1, -180), lat + 1, min(lon + 1, 180))


def _reputation_cases(client: Client) -> Iterator[Case]:
    r, category = _Describing(client.reputation), "tech/web"

    def workers(n: int) -> list[str]:
        return [f"w{n * 400 + k}" for k in range(1000)]

    def scores(n: int) -> list[Feedback]:
        return [Feedback(worker, category, n / 100) for worker in workers(n)]

    yield "", lambda n: r.record(f"w{n}", category, 0.5, id=f"e{n}")
    yield "1,000", lambda n: r.record_many(scores(n))
    yield "1,000 rows", lambda n: r.import_feedback(scores(n))
    yield "", lambda n: r.predict_quality(f"w{n}", category)
    yield "explained", lambda n: r.predict_quality(f"w{n}", category, explain=True)
    yield "explained, 50,000 scores", lambda n: r.predict_quality("long", category, explain=True)
    yield "1,000", lambda n: r.predict_many([(worker, category) for worker in workers(n)])
    yield "1,000", lambda n: r.rank(category, workers(n))
    yield "", lambda n: r.profile(f"w{n}")
    yield "", lambda n: r.list_feedback(f"w{n}")
    yield "1,000 rows", lambda n: r.export_feedback()
    for method in ("list_workers", "list_models", "model", "market", "list_markets"):
        yield "", lambda n, method=method: getattr(r, method)()  # type: ignore[misc]
    yield "", lambda n: r.declare_market(f"m{n}", low=1, high=5)
    yield "", lambda n: r.roll_back(1)
    yield "", lambda n: r.delete_feedback(f"e{n}")
    yield "", lambda n: r.erase_worker(f"w{n}")
    yield "", lambda n: r.refit()
    yield "all methods", lambda n: r.evaluate()


def _time_commands(ours: Services, folder: Path, targets: Targets) -> None:
    heading("Commands", "", "seconds")
    for command in (
        "health",
        "geo query --lat 48.85 --lon 2.35 --radius-km 48",
        "reputation predict w100 tech/web",
        "geo export {}/ratings.csv",
        "reputation export {}/feedback.csv",
        "verify",
        "backup {}/backup",
        "demo",
    ):
        arguments = [word.format(folder) for word in command.split()]
        name = " ".join(itertools.takewhile(str.isalpha, command.split()))
        row(f"`renown {name}`", seconds(partial(servers.command, ours, *arguments)))
    starts: dict[str, Callable[[], object]] = {
        "`renown --help`": partial(servers.command, ours, "--help"),
        "`import renown`": partial(subprocess.check_call, [sys.executable, "-c", "import renown"]),
    }
    for name, start in starts.items():
        targets.at_most(name, statistics.median(seconds(start) for _ in range(9)), 0.3, " s")
