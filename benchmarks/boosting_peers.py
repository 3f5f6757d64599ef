"""LightGBM on a worker's history, as a marketplace's data scientist would build it."""

from __future__ import annotations

from dataclasses import dataclass

import lightgbm
import numpy as np
from numpy.typing import NDArray

from reputation_service.model.arrays import Floats, Ints
from reputation_service.model.evaluation.baselines import fading_sum
from reputation_service.model.table import FeedbackTable
from reputation_service.model.validation import is_held_out

PARAMETERS = {
    "objective": "l2",
    "learning_rate": 0.07,
    "num_leaves": 31,
    "min_data_in_leaf": 100,
    "verbose": -1,
}
FORGETTING_RATES = (0.95, 0.8, 0.5)
BUSIEST_CATEGORIES = 30


@dataclass(frozen=True)
class BoostingPeer:
    """The plain peer sees counts and means by category; the rich one adds recency and time."""

    booster: lightgbm.Booster
    is_rich: bool
    busiest: Ints

    @classmethod
    def train(cls, table: FeedbackTable, *, is_rich: bool) -> BoostingPeer:
        """Train on four fifths of the workers, and stop early on the rest."""
        busiest = np.argsort(-np.bincount(table.category))[:BUSIEST_CATEGORIES]
        features, held_out = build_features(table, busiest, is_rich=is_rich), is_held_out(table)
        train = lightgbm.Dataset(
            features[~held_out], table.score[~held_out], categorical_feature=[0]
        )
        booster = lightgbm.train(
            PARAMETERS,
            train,
            num_boost_round=2000,
            valid_sets=[train.create_valid(features[held_out], table.score[held_out])],
            callbacks=[lightgbm.early_stopping(25, verbose=False)],
        )
        return cls(booster, is_rich, busiest)

    def backtest(self, table: FeedbackTable) -> Floats:
        """Predict every row from its worker's earlier rows."""
        features = build_features(table, self.busiest, is_rich=self.is_rich)
        return np.clip(np.asarray(self.booster.predict(features), np.float64), 0, 1)


def build_features(table: FeedbackTable, busiest: Ints, *, is_rich: bool) -> NDArray[np.float32]:
    """Describe each row by its category and its worker's earlier rows. NaN means no history."""
    parents = [path.rpartition("/")[0] for path in table.categories]
    parent = np.unique(parents, return_inverse=True)[1][table.category]
    columns = [table.category.astype(np.float64), *_summarise(table, is_rich)]
    for key in (table.category, parent) if parent.any() else (table.category,):
        cell = table.worker * len(table.categories) + key
        order = np.argsort(cell, kind="stable")
        rows = table.take(order)
        by_cell = FeedbackTable(
            cell[order], rows.category, rows.score, rows.time_us, rows.weight, rows.rater, ()
        )
        restore = np.argsort(order)
        columns += [column[restore] for column in _summarise(by_cell, is_rich)]
    for category in busiest:
        is_in = (table.category == category).astype(np.float64)
        count = table.earlier_sum(is_in)
        columns += [count, table.earlier_sum(is_in * table.score) / np.where(count, count, np.nan)]
    return np.array(columns, np.float32).T


def _summarise(table: FeedbackTable, is_rich: bool) -> list[Floats]:
    columns = [table.position.astype(np.float64), table.running_average()]
    if not is_rich:
        return columns
    seen = np.where(table.position > 0, 1.0, np.nan)
    for rate in FORGETTING_RATES:
        total_weight = (1 - rate**table.position * seen) / (1 - rate)
        columns.append(fading_sum(table, table.score, rate) / total_weight)
    seconds = table.time_us // 1_000_000
    gap = np.diff(seconds, prepend=0)
    age = seconds - seconds[np.arange(len(table)) - table.position]
    return [*columns, np.roll(table.score, 1) * seen, gap * seen, age * seen]
