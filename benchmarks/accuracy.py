"""Compare the default model with averages and LightGBM on real feedback.

    python -m benchmarks.accuracy DATA_FOLDER

Each CSV file in the folder has the columns worker, category, score (0 to 1) and time (Unix
seconds). Workers whose id has a CRC-32 divisible by 5 are the test set. Every method is fitted
on the others, and predicts each test score after a worker's first from the earlier ones alone.
"""

from __future__ import annotations

import argparse
import csv
import zlib
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np

from benchmarks.boosting_peers import BoostingPeer, forgetting_sum
from benchmarks.markdown import print_table
from reputation_service.model import pooled
from reputation_service.model.arrays import Floats
from reputation_service.model.table import FeedbackTable

PRIOR_STRENGTHS = (0.25, 0.5, 1, 2, 4, 8, 16, 32)
RATES = (0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95, 0.98, 0.99)


def read_split(path: Path) -> tuple[FeedbackTable, FeedbackTable]:
    """Return a file's training and test workers."""
    with path.open(newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    names = dict.fromkeys(row["worker"] for row in rows)
    keys = {name: key for key, name in enumerate(names)}
    table = FeedbackTable.from_columns(
        [keys[row["worker"]] for row in rows],
        [row["category"] for row in rows],
        [float(row["score"]) for row in rows],
        [int(row["time"]) * 1_000_000 for row in rows],
    )
    is_test = np.array([zlib.crc32(name.encode()) % 5 == 0 for name in names])[table.worker]
    return table.take(~is_test), table.take(is_test)


def tuned_average(train: FeedbackTable, test: FeedbackTable, rates: Sequence[float]) -> Floats:
    """Pull a worker's average towards the market's, with the settings that suit `train` best."""
    mean = float(train.score.mean())

    def predict(table: FeedbackTable, rate: float, strength: float) -> Floats:
        weight = forgetting_sum(table, np.ones(len(table)), rate) + strength
        return mean + forgetting_sum(table, table.score - mean, rate) / weight

    def error(settings: tuple[float, float]) -> float:
        return float(_squared_errors(train, predict(train, *settings)).sum())

    return predict(test, *min(product(rates, PRIOR_STRENGTHS), key=error))


def plain_peer(train: FeedbackTable, test: FeedbackTable) -> Floats:
    """LightGBM on counts and means."""
    return BoostingPeer.train(train, is_rich=False).backtest(test)


def rich_peer(train: FeedbackTable, test: FeedbackTable) -> Floats:
    """LightGBM with recency and time as well."""
    return BoostingPeer.train(train, is_rich=True).backtest(test)


def renown(train: FeedbackTable, test: FeedbackTable) -> Floats:
    """The default model."""
    return pooled.fit(train).backtest(test).quality


RICH_PEER = "LightGBM, with moving averages and time gaps too"
OURS = "**Renown**"
METHODS: dict[str, Callable[[FeedbackTable, FeedbackTable], Floats]] = {
    "Bayesian average, tuned": partial(tuned_average, rates=[1]),
    "Moving average, tuned": partial(tuned_average, rates=RATES),
    "LightGBM on counts and means by category": plain_peer,
    RICH_PEER: rich_peer,
    OURS: renown,
}


def compare(train: FeedbackTable, test: FeedbackTable) -> list[str]:
    """Return each method's fall in squared error in percent, then our lead over the rich peer."""
    baseline = _squared_errors(test, test.running_average())
    errors = {name: _squared_errors(test, method(train, test)) for name, method in METHODS.items()}
    gains = [f"{100 * (1 - each.sum() / baseline.sum()):.1f}" for each in errors.values()]
    # A worker's rows are not independent, so the standard error is taken over workers.
    lead = (
        100 * np.add.reduceat(errors[RICH_PEER] - errors[OURS], test.bounds[:-1]) / baseline.sum()
    )
    return [*gains, f"{lead.sum():+.1f} ± {lead.std() * np.sqrt(len(lead)):.1f}"]


def _squared_errors(table: FeedbackTable, quality: Floats) -> Floats:
    return np.where(table.position > 0, (quality - table.score) ** 2, 0)


def main() -> None:
    """Print one column for each file."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("data_folder", type=Path)
    folder = parser.parse_args().data_folder
    files = sorted(folder.glob("*.csv"))
    if not files:
        parser.error(f"{folder} holds no CSV files")
    columns = [compare(*read_split(path)) for path in files]
    names = [*METHODS, "Lead over the second LightGBM, ± standard error"]
    print_table(["Method", *(path.stem for path in files)], zip(names, *columns, strict=True))


if __name__ == "__main__":
    main()
