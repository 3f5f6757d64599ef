"""Compare the default model with averages and LightGBM on real feedback.

    python -m benchmarks.accuracy DATA_FOLDER

Each CSV file in the folder has the columns worker, category, score (0 to 1) and time (Unix
seconds). Workers whose id has a CRC-32 divisible by 5 are the test set. Every method is fitted
on the others, and predicts each test score after a worker's first from the earlier ones alone.
"""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.boosting_peers import BoostingPeer
from benchmarks.feedback_file import read_split
from benchmarks.markdown import print_table
from reputation_service.model import pooled
from reputation_service.model.arrays import Floats
from reputation_service.model.evaluation.baselines import BAYESIAN, MOVING, tune_baselines
from reputation_service.model.evaluation.metrics import improvement, improvement_standard_error
from reputation_service.model.table import FeedbackTable

BASELINES = {BAYESIAN: "Bayesian average, tuned", MOVING: "Moving average, tuned"}
PLAIN_PEER = "LightGBM on counts and means by category"
RICH_PEER = "LightGBM, with moving averages and time gaps too"
OURS = "**Renown**"
LEAD = "Lead over the second LightGBM, ± standard error"


def predictions(train: FeedbackTable, test: FeedbackTable) -> Iterator[tuple[str, Floats]]:
    """Yield each method's name, and its prediction of every test row."""
    for name, _, average in tune_baselines(train):
        if name in BASELINES:
            yield BASELINES[name], average.backtest(test)
    yield PLAIN_PEER, BoostingPeer.train(train, is_rich=False).backtest(test)
    yield RICH_PEER, BoostingPeer.train(train, is_rich=True).backtest(test)
    yield OURS, pooled.fit(train).backtest(test).quality


def compare(train: FeedbackTable, test: FeedbackTable) -> dict[str, str]:
    """Return each method's fall in squared error in percent, then our lead over the rich peer."""
    baseline = _squared_errors(test, test.running_average())
    errors = {name: _squared_errors(test, quality) for name, quality in predictions(train, test)}
    gains = {name: f"{100 * improvement(each, baseline):.1f}" for name, each in errors.items()}
    saved = errors[RICH_PEER] - errors[OURS]
    lead = improvement(baseline - saved, baseline)
    error = improvement_standard_error(baseline - saved, baseline, test.worker)
    return gains | {LEAD: f"{100 * lead:+.1f} ± {100 * error:.1f}"}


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
    rows = ([name, *(column[name] for column in columns)] for name in columns[0])
    print_table(["Method", *(path.stem for path in files)], rows)


if __name__ == "__main__":
    main()
