"""Every RPC, HTTP route and command, on small data and on large."""

import http.client
import itertools
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from google.protobuf.json_format import MessageToJson

from benchmarks.speed import commands, geo, reputation, servers
from benchmarks.speed.cases import SPOT, TURNS, geo_cases, reputation_cases
from benchmarks.speed.corpus import Corpus
from benchmarks.speed.timing import Targets, heading, latencies, row, seconds
from renown import Rating
from renown.calls import Call, Upload, method_of
from renown.testing import Services, services
from renown_app.parts import PARTS, SERVICES, blueprint
from reputation_service.model.simulation import simulate

_LONG_MS = 1500
_SMALL_SHARE = 0.01
_ROUTES = (
    ("GET", "/"),
    ("GET", "/site"),
    ("GET", "/who"),
    ("POST", "/guests"),
    ("GET", "/static/js/main.js"),
    ("GET", "/vendor/world-atlas/countries-50m.json"),
    ("GET", "/metrics"),
)


class _Timed(NamedTuple):
    calls: dict[str, list[str | float]]
    commands: dict[str, float]
    starts: dict[str, float]


def run(folder: Path, ratings: int, crowd: int, targets: Targets) -> None:
    """`folder` has the large data, which the other sections left."""
    _make_small(folder / "small", round(ratings * _SMALL_SHARE))
    small, large = (
        _time_all(folder / "small", round(crowd * _SMALL_SHARE)),
        _time_all(folder, crowd),
    )
    heading("Every call (median ms)", "", "SDK, small", "HTTP, small", "SDK, large", "HTTP, large")
    for name in large.calls:
        row(name, *small.calls[name], *large.calls[name])
    heading("Every command (seconds)", "", "small", "large")
    for name in large.commands:
        row(f"`renown {name}`", small.commands[name], large.commands[name])
    for name, start_s in large.starts.items():
        targets.at_most(name, start_s, 0.3, " s")


def _make_small(folder: Path, ratings: int) -> None:
    folder.mkdir()
    Corpus(ratings, seed=3).write(folder / "corpus.csv")
    table = simulate(reputation.market_spec(_SMALL_SHARE)).table
    with services(data=folder / "data", **servers.QUIET) as ours:
        servers.command(ours, "geo", "import", folder / "corpus.csv")
        ours.client.reputation.import_feedback(reputation.feedback_of(table))
        ours.client.reputation.refit()


def _time_all(folder: Path, crowd: int) -> _Timed:
    with services(*PARTS, data=folder / "data", web_guests=True, **servers.QUIET) as ours:
        client = ours.client
        client.geo.import_ratings(Rating(f"https://spot.example/{n}", *SPOT) for n in range(crowd))
        client.geo.query(0, 0, 20_016)
        geo.await_shards(client)
        reputation.wait_for_preloading(client)
        starts: dict[str, Callable[[], object]] = {
            "`renown --help`": partial(servers.command, ours, "--help"),
            "`import renown`": partial(
                subprocess.check_call, [sys.executable, "-c", "import renown"]
            ),
        }
        return _Timed(
            starts={
                name: statistics.median(seconds(start) for _ in range(TURNS))
                for name, start in starts.items()
            },
            calls=dict(_calls(ours)),
            commands=dict(commands.timed(ours, folder)),
        )


def _calls(ours: Services) -> Iterator[tuple[str, list[str | float]]]:
    client = ours.client
    untimed = {method.name for name in SERVICES for method in blueprint(name).descriptor.methods}
    for verb, path in _ROUTES:
        yield f"`{verb} {path}`", ["", _http_ms(ours, verb, path, ["{}"] * TURNS)]
    yield "GetMetrics", [latencies(lambda _: client.geo.metrics(), range(TURNS)).median, ""]
    for service, cases in (
        (client.geo, geo_cases(client)),
        (client.reputation, reputation_cases(client)),
    ):
        for remark, describe in cases:
            name, cells = _time(ours, service.transport.send, map(describe, itertools.count()))
            untimed.discard(name)
            yield f"{name}, {remark}" if remark else name, cells
    if untimed:
        raise SystemExit(f"these RPCs have no case: {sorted(untimed)}")


def _time(
    ours: Services, send: Callable[..., Any], calls: Iterator[Call[Any]]
) -> tuple[str, list[str | float]]:
    """The RPC's name, and its times through the SDK and over HTTP. A long one runs just twice."""
    first = next(calls)
    method, first_ms = method_of(first.request.DESCRIPTOR), latencies(send, [first]).median
    turns = TURNS if first_ms < _LONG_MS else 1
    sdk_ms = latencies(send, itertools.islice(calls, turns)).median if turns > 1 else first_ms
    if isinstance(first.request, Upload):
        return method.name, [sdk_ms, ""]
    requests: list[Any] = [call.request for call in itertools.islice(calls, turns)]
    path = f"/{method.containing_service.full_name}/{method.name}"
    return method.name, [sdk_ms, _http_ms(ours, "POST", path, list(map(MessageToJson, requests)))]


def _http_ms(ours: Services, verb: str, path: str, bodies: list[str]) -> float:
    headers = {"Content-Type": "application/json", "Accept-Encoding": "gzip"}
    with closing(http.client.HTTPConnection(ours.environment["RENOWN_WEB_ADDRESS"])) as web:

        def ask(body: str) -> None:
            web.request(verb, path, body if verb == "POST" else None, headers)
            answer = web.getresponse()
            content = answer.read()
            if answer.status != 200:
                raise SystemExit(f"{path}: {content!r}")

        return latencies(ask, bodies).median
