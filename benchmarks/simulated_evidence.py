"""Check the default model on simulated markets, where the truth is known.

    python -m benchmarks.simulated_evidence

Each model is fitted on four fifths of the workers, and judged on the rest.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from benchmarks.markdown import print_table
from reputation_service.model import pooled
from reputation_service.model.arrays import Floats, Mask, sum_by
from reputation_service.model.simulation import Market, MarketSpec, hidden_blocks, simulate
from reputation_service.model.table import DAY_US, NO_RATER, FeedbackTable
from reputation_service.model.validation import is_held_out

BASE = MarketSpec(workers=5000, mean_tasks=12, blocks=hidden_blocks(4, 5), home_share=0)
LONG = replace(BASE, workers=3000, mean_tasks=40, home_share=0.5)
FINE = replace(BASE, workers=60_000, mean_tasks=11, blocks=hidden_blocks(50, 100), home_share=0.7)
BLOCK_MARKETS = {
    "4 blocks of 5": BASE,
    "The same, a fifth of the workers": replace(BASE, workers=1000),
    "The same, pass or fail": replace(BASE, is_binary=True, workers=10_000, block_sd=0.15),
    "10 blocks of 6": replace(BASE, blocks=hidden_blocks(10, 6)),
    "Paths that cut across 3 blocks": replace(
        BASE, blocks=[[f"{parent}/{block}" for parent in "abcde"] for block in "xyz"]
    ),
    "5,000 categories in 50 blocks": FINE,
}
INTERVAL_MARKETS = {
    "Steady skills": LONG,
    "Steady skills, pass or fail": replace(LONG, is_binary=True),
    "Drift of 0.1 a year": replace(LONG, drift_sd=0.1),
    "Drift of 0.1 a year, pass or fail": replace(LONG, drift_sd=0.1, is_binary=True),
    "Learning with experience": replace(LONG, mean_score=0.5, learning=0.03),
    "Near the top of the scale": replace(LONG, mean_score=0.95),
    "Swings of 0.06 within a few tasks": replace(LONG, swing_sd=0.06),
}
TIME_MARKETS = {
    "Skills drift": replace(LONG, drift_sd=0.1),
    "Workers improve": replace(LONG, mean_score=0.5, learning=0.03),
    "Workers decline": replace(LONG, mean_score=0.7, learning=-0.03),
    "Workers are rusty after a break": replace(LONG, rust=0.2),
    "Nothing changes": LONG,
}
COLUMN_MARKETS = {
    "Weight: large jobs are less noisy": replace(BASE, weight_spread=1),
    "Rater: harsh and lenient clients": replace(BASE, raters=1000),
    "Rater: a regular client with a view of their own": replace(
        BASE, raters=1000, harshness_sd=0, rapport_sd=0.1, regular_share=0.6
    ),
}
HISTORY_BANDS = ((0, 1), (1, 5), (5, 50), (50, 10**9))
IDLE_DAYS = 90


@dataclass(frozen=True)
class Trial:
    """A model, and the workers that it has not seen."""

    model: pooled.PooledModel
    table: FeedbackTable
    truth: Floats

    @classmethod
    def on(cls, market: Market) -> Trial:
        held_out = is_held_out(market.table)
        model = pooled.fit(market.table.take(~held_out))
        return cls(model, market.table.take(held_out), market.truth[held_out])

    def error(self, quality: Floats, rows: Mask) -> float:
        """Return the mean squared distance from the truth, over rows that have a history."""
        return float(np.mean((quality - self.truth)[rows & (self.table.position > 0)] ** 2))


def true_posterior(market: Market, table: FeedbackTable) -> Floats:
    """Predict each row from its worker's earlier ones, knowing the market's true parameters."""
    residual = table.score - market.category_mean[table.category]
    covariance = market.skill_covariance()
    noise = np.var(market.table.score - market.truth)
    predicted = table.score.copy()
    for start, stop in pairwise(table.bounds):
        taken = table.category[start:stop]
        joint = covariance[np.ix_(taken, taken)] + np.eye(len(taken)) * noise
        # A Cholesky factor splits each score into its prediction from the past and a surprise.
        root = np.linalg.cholesky(joint)
        predicted[start:stop] -= root.diagonal() * np.linalg.solve(root, residual[start:stop])
    return predicted


def first_task_gain(market: Market, trial: Trial) -> float:
    """Return the model's share of the true posterior's gain over the running average."""
    predicted = trial.model.backtest(trial.table)
    is_first = predicted.category_count == 0
    average = trial.error(trial.table.running_average(), is_first)
    best = trial.error(true_posterior(market, trial.table), is_first)
    return (average - trial.error(predicted.quality, is_first)) / (average - best)


def time_gain(market: Market, trial: Trial) -> float:
    """Return the share of error removed from a posterior that knows all but the effect of time."""
    category, rows = market.table.category, trial.table.position > 0
    over_time = replace(
        market, category_mean=sum_by(category, market.truth) / np.bincount(category)
    )
    timeless = trial.error(true_posterior(over_time, trial.table), rows)
    return 1 - trial.error(trial.model.backtest(trial.table).quality, rows) / timeless


def block_recovery(market: Market, model: pooled.PooledModel) -> float:
    """Return the share of categories whose strongest transfer comes from their own block."""
    transfer = model.transfer(market.table.categories)
    np.fill_diagonal(transfer, -np.inf)
    return float(np.mean(market.block[transfer.argmax(axis=1)] == market.block))


def coverage(trial: Trial) -> list[float]:
    """Return how often intervals hold the truth: by length of history, then after a long break."""
    predicted, table = trial.model.backtest(trial.table), trial.table
    is_covered = (predicted.low <= trial.truth) & (trial.truth <= predicted.high)
    bands = [(low <= table.position) & (table.position < high) for low, high in HISTORY_BANDS]
    was_idle = (np.diff(table.time_us, prepend=0) > IDLE_DAYS * DAY_US) & (table.position > 0)
    return [float(is_covered[rows].mean()) for rows in (*bands, was_idle)]


def calibration_error(trial: Trial) -> float:
    """Return the widest gap between mean prediction and mean truth, over tenths of predictions."""
    quality = trial.model.backtest(trial.table).quality
    tenths = np.array_split((quality - trial.truth)[quality.argsort()], 10)
    return max(abs(float(tenth.mean())) for tenth in tenths)


def column_gain(market: Market) -> float:
    """Return the share of the error that knowing weights and raters removes."""
    rows = len(market.table)
    blind = replace(market.table, weight=np.ones(rows), rater=np.full(rows, NO_RATER))
    with_columns, without = (
        trial.error(trial.model.backtest(trial.table).quality, trial.table.position > 0)
        for trial in (Trial.on(market), Trial.on(replace(market, table=blind)))
    )
    return 1 - with_columns / without


def _block_rows() -> Iterator[list[str]]:
    for name, spec in BLOCK_MARKETS.items():
        market = simulate(spec)
        trial = Trial.on(market)
        shares = first_task_gain(market, trial), block_recovery(market, trial.model)
        yield [name, f"{len(market.table):,}", *(f"{share:.1%}" for share in shares)]


def _interval_rows() -> Iterator[list[str]]:
    for name, spec in INTERVAL_MARKETS.items():
        trial = Trial.on(simulate(spec))
        shares = (f"{share:.0%}" for share in coverage(trial))
        yield [name, *shares, f"{calibration_error(trial):.3f}"]


def _time_rows() -> Iterator[list[str]]:
    for name, spec in TIME_MARKETS.items():
        market = simulate(spec)
        yield [name, f"{time_gain(market, Trial.on(market)):.1%}"]


def _column_rows() -> Iterator[list[str]]:
    for name, spec in COLUMN_MARKETS.items():
        yield [name, f"{column_gain(simulate(spec)):.1%}"]
    market = simulate(BASE)
    rng, rows = np.random.default_rng(0), len(market.table)
    table = replace(market.table, weight=rng.lognormal(0, 1, rows), rater=rng.choice(1000, rows))
    yield ["Both, drawn at random", f"{column_gain(replace(market, table=table)):.1%}"]


def main() -> None:
    """Print the tables."""
    print_table(["Market", "Rows", "Share of the best gain", "Blocks recovered"], _block_rows())
    bands = ["No scores", "1–4", "5–49", "50 or more", f"Idle {IDLE_DAYS} days"]
    print_table(["Market", *bands, "Calibration gap"], _interval_rows())
    print_table(["Market", "Error removed"], _time_rows())
    print_table(["Column", "Error removed"], _column_rows())


if __name__ == "__main__":
    main()
