"""The reputation service beside LightGBM."""

import gc
import itertools
import random
import statistics
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import grpc
import psutil
from grpc_health.v1 import health_pb2, health_pb2_grpc

from benchmarks.boosting_peers import BoostingPeer
from benchmarks.speed import servers
from benchmarks.speed.reputation_peer import boosting_handlers
from benchmarks.speed.timing import (
    Latencies,
    Targets,
    heading,
    latencies,
    row,
    seconds,
    side_by_side,
)
from renown import Client, Feedback
from renown.testing import Services, services
from renown.wire import EPOCH
from reputation_service.model.simulation import MarketSpec, hidden_blocks, simulate
from reputation_service.model.table import FeedbackTable

PAPER_WORKERS, PAPER_TASKS = 115_436, 666_229

_LONG_HISTORY = 50_000
_BATCH = 1000
_EMPTY = "An empty gRPC call"
_MIN_CORRELATION = 0.8


class Refit(NamedTuple):
    seconds: float
    memory_gb: float


def market_spec(share_of_paper: float) -> MarketSpec:
    workers = round(PAPER_WORKERS * share_of_paper)
    return MarketSpec(workers=workers, mean_tasks=PAPER_TASKS / PAPER_WORKERS, drift_sd=0.05)


def feedback_of(table: FeedbackTable) -> Iterator[Feedback]:
    columns = table.worker, table.category, table.score, table.time_us
    for worker, code, score, time_us in zip(*(c.tolist() for c in columns), strict=True):
        at = EPOCH + timedelta(microseconds=time_us)
        yield Feedback(f"w{worker}", table.categories[code], score, at)


@contextmanager
def loaded(table: FeedbackTable, **settings: Any) -> Iterator[Services]:
    with services("reputation", **servers.QUIET | settings) as ours:
        ours.client.reputation.import_feedback(feedback_of(table))
        wait_for_preloading(ours.client)
        yield ours


def wait_for_preloading(ours: Client) -> None:
    """So that it does not run beside whatever is timed next."""
    ours.reputation.predict_many([])  # Has the server take in the latest writes.
    while servers.metric(ours.reputation.metrics(), "renown_reputation_markets_preloading"):
        time.sleep(0.1)


def run(share_of_paper: float, calls: int, data: Path, targets: Targets) -> None:
    spec = market_spec(share_of_paper)
    table = simulate(spec).table
    with loaded(table, data=data) as ours:
        started = time.perf_counter()
        peer = BoostingPeer.train(table, is_rich=True)
        theirs_s = time.perf_counter() - started
        serve_peer = partial(servers.peer, "reputation", partial(boosting_handlers, table, peer))
        refit = _refit(ours)
        preload_s = seconds(partial(wait_for_preloading, ours.client))
        memory_gb = servers.peak_memory_gb(ours.process.pid)
        _cached_predictions(ours.client, table, calls, targets)
        with serve_peer() as theirs:
            _batches(ours.client, theirs, table, targets, "preloaded", "asked about before")
    # What a worker costs for whom the cache has no room, or whom preloading has yet to reach.
    serve_cold = partial(services, "reputation", data=data, preload_workers=False, **servers.QUIET)
    with serve_cold() as cold:
        _uncached_predictions(cold.client, table.categories[0], calls, targets)
    with serve_cold() as cold, serve_peer() as theirs:
        _batches(cold.client, theirs, table, targets, "read from the record")

    heading("Preloading every worker after a refit", "seconds", "the server's peak GB")
    row(preload_s, memory_gb)
    heading("Refit", "", "rows", "categories", "seconds", "peak GB")
    row("LightGBM, from rows in memory", len(table), len(table.categories), theirs_s, "")
    row("Renown", len(table), len(table.categories), *refit)
    targets.at_least("Refit, against LightGBM", theirs_s / refit.seconds, 2)
    larger = _refit_of(replace(spec, workers=spec.workers * 10))
    finer = _refit_of(replace(spec, blocks=hidden_blocks(100, 50)))
    targets.at_most("Refit time on ten times the rows", larger.seconds / refit.seconds, 10)
    targets.at_most("Refit memory on ten times the rows", larger.memory_gb, 4, " GB")
    targets.at_most("Refit memory on 5,000 categories", finer.memory_gb, 4, " GB")


def _refit_of(spec: MarketSpec) -> Refit:
    table = simulate(spec).table
    with loaded(table) as ours:
        refit = _refit(ours)
    row("Renown", len(table), len(table.categories), *refit)
    return refit


def _refit(ours: Services) -> Refit:
    server, peak_gb = psutil.Process(ours.process.pid), 0.0
    with ThreadPoolExecutor(1) as thread:
        refitting = thread.submit(seconds, ours.client.reputation.refit)
        while not refitting.done():
            peak_gb = max([peak_gb, *(servers.peak_memory_gb(c.pid) for c in server.children())])
            time.sleep(0.05)
    return Refit(refitting.result(), peak_gb)


def _cached_predictions(ours: Client, table: FeedbackTable, calls: int, targets: Targets) -> None:
    rng = random.Random(0)
    for worker, length in (("short", 5), ("long", _LONG_HISTORY)):
        ours.reputation.import_feedback(
            Feedback(worker, rng.choice(table.categories), rng.random(), EPOCH + timedelta(hours=n))
            for n in range(length)
        )
    wait_for_preloading(ours)
    predict = partial(ours.reputation.predict_quality, category=table.categories[0])
    predict("long")
    cases = {
        "history of 5": lambda _: predict("short"),
        f"history of {_LONG_HISTORY:,}": lambda _: predict("long"),
        "worker preloaded": lambda number: predict(f"w{number}"),
    }
    quiet = _beside_an_empty_call(ours, cases, calls, targets, 1.5)["history of 5"]
    for name, job in (
        ("a refit", ours.reputation.refit),
        ("the preloading after it", partial(wait_for_preloading, ours)),
    ):
        during = _latencies_during(job, partial(predict, "short"))
        row(f"history of 5, during {name}", during.mean, during.median, during.p99)
        targets.at_most(f"PredictQuality p99 during {name}", during.p99, 100, " ms")
        slowdown = during.median / quiet.median
        targets.at_most(f"PredictQuality median during {name}, against quiet", slowdown, 2)


def _uncached_predictions(ours: Client, category: str, calls: int, targets: Targets) -> None:
    predict = partial(ours.reputation.predict_quality, category=category)
    predict("short")  # Loads the model.
    cases = {"worker read from the record": lambda number: predict(f"w{number}")}
    _beside_an_empty_call(ours, cases, calls, targets, 3)


def _beside_an_empty_call(
    ours: Client,
    cases: Mapping[str, Callable[[int], Any]],
    calls: int,
    targets: Targets,
    aim: float,
) -> dict[str, Latencies]:
    with ours.reputation.transport.connection.open(grpc) as channel:
        health: Any = health_pb2_grpc.HealthStub(channel)
        empty = {_EMPTY: lambda _: health.Check(health_pb2.HealthCheckRequest())}
        timed = side_by_side({**empty, **cases}, range(calls))
    heading("PredictQuality (ms)", "", "mean", "median", "p99")
    for name, times in timed.items():
        row(name, times.mean, times.median, times.p99)
    for name in cases:
        ratio = timed[name].mean / timed[_EMPTY].mean
        targets.at_most(f"PredictQuality, {name}, against an empty call", ratio, aim)
    return timed


def _latencies_during(job: Callable[[], object], call: Callable[[], object]) -> Latencies:
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(job)
        turns = itertools.takewhile(lambda turn: not (turn and running.done()), itertools.count())
        timed = latencies(lambda _: call(), turns)
        running.result()
    return timed


def _batches(
    ours: Client, theirs: Client, table: FeedbackTable, targets: Targets, *passes: str
) -> None:
    """In the first pass, nobody has been asked about in a batch before."""
    rng, workers = random.Random(1), len(table.bounds) - 1
    shuffled = [f"w{number}" for number in rng.sample(range(workers), workers)]
    batches = [shuffled[n : n + _BATCH] for n in range(0, min(workers - _BATCH, 80_000), _BATCH)]
    category, clients = table.categories[0], {"ours": ours, "theirs": theirs}

    check = [(name, category) for name in batches.pop()]
    answers = [[p.quality for p in c.reputation.predict_many(check)] for c in clients.values()]
    if statistics.correlation(*answers) < _MIN_CORRELATION:
        raise SystemExit("LightGBM and Renown disagree about who is good")
    many = {side: client.reputation.predict_many for side, client in clients.items()}
    rank = {side: partial(client.reputation.rank, category) for side, client in clients.items()}
    cases: list[tuple[str, Any, Any]] = [
        ("Batch", many, [[(name, category) for name in batch] for batch in batches[::2]]),
        ("Ranking", rank, batches[1::2]),
    ]
    gc.freeze()  # Or a collection of this process's own data would fall on one side or the other.
    heading(f"{_BATCH:,} workers at a time (mean ms)", "", "Renown", "LightGBM behind gRPC")
    for (name, calls, inputs), state in itertools.product(cases, passes):
        timed = side_by_side(calls, inputs)
        row(f"{name}, {state}", timed["ours"].mean, timed["theirs"].mean)
        speedup = timed["theirs"].mean / timed["ours"].mean
        targets.at_least(f"{name} of {_BATCH:,}, {state}, against LightGBM", speedup, 2)
