"""The reputation service beside LightGBM."""

import itertools
import random
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import grpc
import numpy as np
import psutil
from grpc_health.v1 import health_pb2, health_pb2_grpc

from benchmarks.boosting_peers import BoostingPeer
from benchmarks.speed import servers
from benchmarks.speed.reputation_peer import boosting_handlers
from benchmarks.speed.timing import Targets, heading, latencies, row, seconds, side_by_side
from renown import Client, Feedback
from renown.testing import Services, services
from renown.wire import EPOCH
from reputation_service.model.simulation import MarketSpec, hidden_blocks, simulate
from reputation_service.model.table import FeedbackTable

PAPER_WORKERS, PAPER_TASKS = 115_436, 666_229

_LONG_HISTORY = 50_000
_BATCH = 1000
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
        yield ours


def run(share_of_paper: float, calls: int, data: Path, targets: Targets) -> None:
    spec = market_spec(share_of_paper)
    table = simulate(spec).table
    with loaded(table, data=data) as ours:
        started = time.perf_counter()
        peer = BoostingPeer.train(table, is_rich=True)
        theirs_s = time.perf_counter() - started
        refit = _refit(ours)
        _single_predictions(ours.client, table, calls, targets)
        with servers.peer("reputation", partial(boosting_handlers, table, peer)) as theirs:
            _batches(ours.client, theirs, table, targets)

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


def _single_predictions(ours: Client, table: FeedbackTable, calls: int, targets: Targets) -> None:
    rng, category = random.Random(0), table.categories[0]
    for worker, length in (("short", 5), ("long", _LONG_HISTORY)):
        ours.reputation.import_feedback(
            Feedback(worker, rng.choice(table.categories), rng.random(), EPOCH + timedelta(hours=n))
            for n in range(length)
        )
    predict = partial(ours.reputation.predict_quality, category=category)
    predict("long")
    with ours.reputation.transport.connection.open(grpc) as channel:
        health: Any = health_pb2_grpc.HealthStub(channel)
        timed = side_by_side(
            {
                "An empty gRPC call": lambda _: health.Check(health_pb2.HealthCheckRequest()),
                "history of 5": lambda _: predict("short"),
                f"history of {_LONG_HISTORY:,}": lambda _: predict("long"),
                "worker not cached": lambda number: predict(f"w{number}"),
            },
            range(calls),
        )
    with ThreadPoolExecutor(1) as thread:
        refitting = thread.submit(ours.reputation.refit)
        meanwhile = itertools.takewhile(lambda _: not refitting.done(), itertools.repeat("short"))
        during = latencies(predict, meanwhile)
    heading("PredictQuality (ms)", "", "mean", "median", "p99")
    for name, times in [*timed.items(), ("history of 5, during a refit", during)]:
        row(name, times.mean, times.median, times.p99)
    empty = timed.pop("An empty gRPC call")
    for (name, times), aim in zip(timed.items(), (1.5, 1.5, 3), strict=True):
        targets.at_most(
            f"PredictQuality, {name}, against an empty call", times.mean / empty.mean, aim
        )
    targets.at_most("PredictQuality p99 during a refit", during.p99, 100, " ms")
    slowdown = during.median / timed["history of 5"].median
    targets.at_most("PredictQuality median during a refit, against quiet", slowdown, 2)


def _batches(ours: Client, theirs: Client, table: FeedbackTable, targets: Targets) -> None:
    rng, workers = random.Random(1), len(table.bounds) - 1
    shuffled = [f"w{number}" for number in rng.sample(range(workers), workers)]
    batches = [shuffled[n : n + _BATCH] for n in range(0, min(workers - _BATCH, 40_000), _BATCH)]
    category = table.categories[0]

    def many(client: Client, names: list[str]) -> list[float]:
        return [p.quality for p in client.reputation.predict_many([(n, category) for n in names])]

    def rank(client: Client, names: list[str]) -> object:
        return client.reputation.rank(category, names)

    check = batches.pop()
    if np.corrcoef(many(ours, check), many(theirs, check))[0, 1] < _MIN_CORRELATION:
        raise SystemExit("LightGBM and Renown disagree about who is good")
    heading(f"{_BATCH:,} workers at a time (mean ms)", "", "Renown", "LightGBM behind gRPC")
    for (name, call), own in zip(
        {"Batch": many, "Ranking": rank}.items(), (batches[::2], batches[1::2]), strict=True
    ):
        for state in ("not cached", "cached"):
            timed = side_by_side(
                {"ours": partial(call, ours), "theirs": partial(call, theirs)}, own
            )
            row(f"{name}, {state}", timed["ours"].mean, timed["theirs"].mean)
            speedup = timed["theirs"].mean / timed["ours"].mean
            targets.at_least(f"{name} of {_BATCH:,}, {state}, against LightGBM", speedup, 2)
