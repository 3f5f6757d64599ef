"""What the reputation tests share."""

from datetime import UTC, datetime, timedelta
from functools import cache

import pytest

from renown import Feedback
from renown.wire import EPOCH
from reputation_service.model.simulation import MarketSpec, simulate
from service_kit.processes import Workers


def day(number):
    return datetime(2020, 1, 1, tzinfo=UTC) + timedelta(days=number)


@cache
def simulated(workers=80, seed=0):
    """Feedback in order of time, with no two of a worker's at the same time."""
    table = simulate(MarketSpec(workers=workers, seed=seed, raters=20, weight_spread=0.5)).table
    rows = [
        Feedback(
            f"w{table.worker[i]}",
            table.categories[table.category[i]],
            float(table.score[i]),
            EPOCH + timedelta(microseconds=int(table.time_us[i]) + i),
            rater=f"r{table.rater[i]}",
            weight=float(table.weight[i]),
        )
        for i in range(len(table))
    ]
    return tuple(sorted(rows, key=lambda row: row.at))


def fitted(rig, method="pooled"):
    rig.reputation.import_feedback(simulated())
    rig.reputation.refit(method)
    return rig.reputation


def numbers(predictions):
    """What two sets of answers must agree on, flat for `pytest.approx`."""
    return [x for p in predictions for x in (p.quality, p.low, p.high, p.count, p.category_count)]


def same_as(predictions):
    return pytest.approx(numbers(predictions), abs=1e-6)


def scores(reputation, worker, **options):
    """A worker's history, earliest first."""
    return [row.score for row in reputation.list_feedback(worker, limit=1000, **options)][::-1]


@pytest.fixture(autouse=True)
def fits_in_process(monkeypatch):
    """Spares each refit the second that a worker process takes to start."""
    monkeypatch.setattr(Workers, "run", lambda self, compute, *arguments: compute(*arguments))
