"""Renown with its records in PostgreSQL, beside Renown on SQLite."""

import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import psycopg

from benchmarks import postgres
from benchmarks.speed import geo, geo_peers, reputation, servers
from benchmarks.speed.corpus import RADIUS_KM, Corpus, Point, centres
from benchmarks.speed.timing import Targets, fsync_ms, heading, row, side_by_side
from renown import Client
from renown.testing import services
from reputation_service.model.simulation import simulate


def run(ratings: int, calls: int, folder: Path, targets: Targets) -> None:
    file = folder / "records.csv"
    Corpus(ratings, seed=1).write(file)
    table = simulate(reputation.market_spec(0.05)).table
    places = centres("busy", calls, seed=8)
    with ExitStack() as stack:
        url = stack.enter_context(postgres.Server(*geo_peers.POSTGRES_TUNING)).url()
        clients = {}
        for name, settings in {"SQLite": {}, "PostgreSQL": {"database_url": url}}.items():
            running = stack.enter_context(services(**servers.QUIET | settings))
            servers.command(running, "geo", "import", file)
            clients[name] = client = running.client
            client.reputation.import_feedback(reputation.feedback_of(table))
            client.reputation.refit()
            for place in places:
                _query(client, place)
            geo.await_shards(client)
        imported_bytes = _ledger_bytes(url)

        title = f"Records in PostgreSQL: {ratings:,} ratings (fsync {fsync_ms(folder):.2f} ms)"
        heading(title, "", *clients)
        for measure, call in {
            "Query, warm, mean ms": _query,
            "PredictQuality, mean ms": lambda c, _: c.reputation.predict_quality("w1", "tech/web"),
            "Rate, one caller, mean ms": geo.vote,
        }.items():
            timed = side_by_side({name: partial(call, c) for name, c in clients.items()}, places)
            row(measure, *(times.mean for times in timed.values()))
            if call is _query:
                slowdown = timed["PostgreSQL"].mean / timed["SQLite"].mean
                targets.at_most("Warm Query on PostgreSQL, against SQLite", slowdown, 1.5)
        rates = [geo.votes_a_second(client, places) for client in clients.values()]
        row(f"Rate, {geo.CALLERS} callers, votes a second", *rates)
        row("Ledger, bytes for each imported rating", "", imported_bytes / ratings)
        row("Ledger, bytes for each vote", "", (_ledger_bytes(url) - imported_bytes) / (2 * calls))

        started = time.perf_counter()
        with services("geo", database_url=url) as newcomer:
            _query(newcomer.client, places[0])
            row("A new replica's first answer, seconds", "", time.perf_counter() - started)


def _query(client: Client, place: Point) -> object:
    return client.geo.query(*place, RADIUS_KM)


def _ledger_bytes(url: str) -> int:
    with psycopg.connect(url, autocommit=True) as db:
        db.execute("VACUUM ANALYZE")
        ((size,),) = db.execute(
            """SELECT SUM(pg_total_relation_size(oid)) FROM pg_class
            WHERE relnamespace = 'renown_geo'::regnamespace AND relkind = 'r'"""
        ).fetchall()
    return int(size)
