"""The geo service beside PostgreSQL, PostGIS and the paper's SQL shards."""

import itertools
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import harmonic_mean
from typing import Any

from benchmarks import postgres
from benchmarks.speed import geo_peers, servers
from benchmarks.speed.corpus import RADIUS_KM, Corpus, Point, centres
from benchmarks.speed.timing import (
    Latencies,
    Targets,
    fsync_ms,
    heading,
    latencies,
    row,
    seconds,
    side_by_side,
)
from renown import Client
from renown.testing import Services, services
from service_kit.processes import spawn

CALLERS = 32
_ROUNDS = 5
_VOTES_A_SECOND = 500
_SPEEDUPS = {"paper": (3, 2), "busy": (7, 5)}
"""The aims against the best peer: behind gRPC, and called directly."""

_OURS, _BEHIND_GRPC, _DIRECT = "Renown", "B-tree behind gRPC", "B-tree, direct"
_TRANSACTIONS = "PostgreSQL behind gRPC, a transaction for each"
_voters = itertools.count()


class Bench:
    """One corpus, loaded into every contender."""

    def __init__(self, corpus: Corpus, queries: int, folder: Path, targets: Targets) -> None:
        self._corpus, self._queries, self._targets = corpus, queries, targets
        self._folder, self.data = folder, folder / "data"
        self._name = f"{corpus.ratings:,} ratings" + (", every bid 1" if corpus.all_ones else "")
        self._suffix = ", bids of 1" if corpus.all_ones else ""

    def run(self) -> None:
        with ExitStack() as stack:
            url = stack.enter_context(postgres.Server(*geo_peers.POSTGRES_TUNING)).url()
            self._postgres = geo_peers.Postgres(url)
            self._load()
            handlers = partial(geo_peers.postgres_handlers, url)
            self._peer = stack.enter_context(servers.peer("geo", handlers))
            with self._restarted() as ours:
                self._compare_queries(ours.client)
                memory_gb = servers.peak_memory_gb(ours.process.pid)
                data_mb = (
                    servers.metric(ours.client.geo.metrics(), "renown_geo_cache_bytes") / 2**20
                )
            if self._corpus.all_ones:
                return
            self._targets.at_most("Peak memory, with a whole-Earth query", memory_gb, 1.5, " GB")
            self._with_small_cache(max(round(data_mb / 10), 1))
            with self._restarted() as ours:
                self._compare_rate(ours.client)
                self._pay_bonuses(ours.client)
            with self._restarted() as ours:
                self._query_during_votes(ours)

    def _load(self) -> None:
        self._folder.mkdir(exist_ok=True)
        file = self._folder / "corpus.csv"
        self._corpus.write(file)
        theirs = seconds(lambda: self._postgres.load(file))
        self._has_postgis = self._postgres.load_postgis()
        self._postgres.settle()
        self._sql_shards = geo_peers.SqlShards(self._folder / "sql-shards", file)
        with services("geo", data=self.data) as ours:
            imported = seconds(lambda: servers.command(ours, "geo", "import", file))
            sharded = seconds(lambda: await_shards(ours.client))
        heading(f"Loading {self._name}", "", "seconds")
        row("`renown geo import`", imported)
        row("Shard files, written afterwards in the background", sharded)
        row("PostgreSQL: COPY, a table of pages, and indexes", theirs)
        if not self._corpus.all_ones:
            self._targets.at_most("Import, against PostgreSQL", imported / theirs, 3)

    @contextmanager
    def _restarted(self, **settings: Any) -> Iterator[Services]:
        started = time.perf_counter()
        with services("geo", data=self.data, **servers.QUIET | settings) as ours:
            ours.client.geo.query(*centres("busy", 1, 0)[0], RADIUS_KM)
            self._restart_s = time.perf_counter() - started
            ours.client.geo.query(0, 0, 20_016)  # Warms whatever fits.
            await_shards(ours.client)
            yield ours

    def _compare_queries(self, ours: Client) -> None:
        contenders: dict[str, Callable[[float, float, float], Any]] = {
            _OURS: ours.geo.query,
            _BEHIND_GRPC: self._peer.geo.query,
            _DIRECT: self._postgres.query,
            "SQL shards, direct": self._sql_shards.query,
        }
        if self._has_postgis:
            contenders["PostGIS, direct"] = self._postgres.query_postgis
        heading(f"Query on {self._name} (ms)", "Workload", "", "mean", "median", "p99")
        for workload, (behind_grpc, direct) in _SPEEDUPS.items():
            _check_agreement(contenders, centres(workload, self._queries // 10, seed=1))
            timed = self._timed(contenders, workload, seed=2)
            for name, times in timed.items():
                row(workload, name, times.mean, times.median, times.p99)
            own = timed.pop(_OURS)
            served = timed.pop(_BEHIND_GRPC)
            on, at_least = f"{workload}{self._suffix}", self._targets.at_least
            at_least(
                f"Query mean, against the peer behind gRPC ({on})",
                served.mean / own.mean,
                behind_grpc,
            )
            best = min(times.mean for times in timed.values())
            at_least(f"Query mean, against the best direct peer ({on})", best / own.mean, direct)
            best = min(times.p99 for times in [served, *timed.values()])
            at_least(f"Query p99, against the best peer ({on})", best / own.p99, 10)
        if not self._corpus.all_ones:
            self._targets.at_most("Restart to first answer", self._restart_s, 3, " s")

    def _timed(self, contenders: dict[str, Any], workload: str, seed: int) -> dict[str, Latencies]:
        calls = {name: partial(_ask, query) for name, query in contenders.items()}
        # A small cache comes to hold the areas that the workload favours.
        latencies(calls[_OURS], centres(workload, self._queries, seed + 100))
        return side_by_side(calls, centres(workload, self._queries, seed))

    def _with_small_cache(self, cache_mb: int) -> None:
        with self._restarted(cache_mb=cache_mb) as ours:
            contenders = {_OURS: ours.client.geo.query, _BEHIND_GRPC: self._peer.geo.query}
            for workload in _SPEEDUPS:
                timed = self._timed(contenders, workload, seed=3)
                self._targets.at_least(
                    f"Query mean with a tenth of the data cached ({workload})",
                    timed[_BEHIND_GRPC].mean / timed[_OURS].mean,
                    1,
                )

    def _query_during_votes(self, ours: Services) -> None:
        places = centres("busy", self._queries, seed=4)
        ask = partial(_ask, ours.client.geo.query)
        quiet = latencies(ask, centres("busy", self._queries, seed=5))
        voter, pipe = spawn(_vote_steadily, ours.environment["RENOWN_GEO_ADDRESS"], places)
        try:
            pipe.recv()
            loud = latencies(ask, places)
        finally:
            voter.kill()
            voter.join()
        measure = f"Query p99 during {_VOTES_A_SECOND} votes a second, against quiet"
        self._targets.at_most(measure, loud.p99 / quiet.p99, 3)

    def _compare_rate(self, ours: Client) -> None:
        heading(
            f"Rate, {CALLERS} callers (fsync {fsync_ms(self._folder):.2f} ms)", "", "votes a second"
        )
        with servers.peer("geo", geo_peers.idle_handlers) as idle:
            clients = {_OURS: ours, _TRANSACTIONS: self._peer, "A handler that does nothing": idle}
            rounds = [centres("busy", self._queries, seed) for seed in range(10, 10 + _ROUNDS)]
            rates = [[votes_a_second(c, places) for c in clients.values()] for places in rounds]
        rate_of = dict(zip(clients, map(harmonic_mean, zip(*rates, strict=True)), strict=True))
        for name, rate in rate_of.items():
            row(name, rate)
        speedup = rate_of[_OURS] / rate_of[_TRANSACTIONS]
        self._targets.at_least("Rate throughput, against PostgreSQL", speedup, 2)

    def _pay_bonuses(self, ours: Client) -> None:
        def cost_s(client: Client) -> float:
            client.geo.pay_bonuses(close_current=True)
            votes_a_second(client, centres("busy", 1000, seed=7))
            return seconds(lambda: client.geo.pay_bonuses(close_current=True))

        with services("geo") as empty:
            ratio = cost_s(ours) / cost_s(empty.client)
        self._targets.at_most("PayBonuses of 1,000 votes, against an empty history", ratio, 2)


def await_shards(client: Client) -> None:
    """So that the writing of shard files does not run beside whatever is timed next."""
    client.geo.query(0, 0, 0)  # The lag is as of the last look at the ledger.
    while servers.metric(client.geo.metrics(), "renown_geo_shard_lag"):
        time.sleep(0.5)


def vote(client: Client, place: Point) -> None:
    number = next(_voters)
    url = f"https://votes.example/{number % 50_000}"
    client.geo.rate(f"voter{number // 20}", url, *place, bid=3, tag="c1/t1", title="A page")


def votes_a_second(client: Client, places: Sequence[Point]) -> float:
    with ThreadPoolExecutor(CALLERS) as callers:
        shares = [places[start::CALLERS] for start in range(CALLERS)]
        work = partial(latencies, partial(vote, client))
        return len(places) / seconds(lambda: list(callers.map(work, shares)))


def _vote_steadily(pipe: Connection, address: str, places: Sequence[Point]) -> None:
    global _voters
    _voters = itertools.count(10**8)
    with Client(geo=address) as client, ThreadPoolExecutor(8) as callers:
        started = time.perf_counter()
        for sent, place in zip(range(600 * _VOTES_A_SECOND), itertools.cycle(places), strict=False):
            time.sleep(max(started + sent / _VOTES_A_SECOND - time.perf_counter(), 0))
            callers.submit(vote, client, place)
            if sent == _VOTES_A_SECOND:
                pipe.send("under way")


def _ask(query: Callable[[float, float, float], Any], place: Point) -> Any:
    return query(*place, RADIUS_KM)


def _check_agreement(contenders: dict[str, Any], places: Sequence[Point]) -> None:
    for place in places:
        answers = {
            name: [
                (i[0], i[6]) if isinstance(i, tuple) else (i.url, i.score) for i in _ask(q, place)
            ]
            for name, q in contenders.items()
        }
        for name, answer in answers.items():
            if answer != answers[_OURS]:
                raise SystemExit(f"{name} and {_OURS} disagree at {place}")
