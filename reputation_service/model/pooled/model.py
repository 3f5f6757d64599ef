"""Each category's scores, shrunk towards the worker's others and then towards the market."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace

import numpy as np

from reputation_service.model import validation
from reputation_service.model.arrays import Floats
from reputation_service.model.interface import (
    Basis,
    CategorySummary,
    Contribution,
    Description,
    Explanation,
    Payload,
    Predictions,
    Validation,
)
from reputation_service.model.percentiles import percentile_of, quantiles_by_category
from reputation_service.model.table import FeedbackTable

METHOD = "pooled"


@dataclass(frozen=True)
class PooledSettings:
    """The method has nothing that must be set: the fit chooses by validation."""


@dataclass(frozen=True)
class State:
    """The count and the sum of a worker's scores, by category."""

    totals: Mapping[str, tuple[int, float]]

    @property
    def nbytes(self) -> int:
        return 200 + 150 * len(self.totals)


@dataclass(frozen=True)
class PooledModel:
    """See `Model`."""

    mean: float
    description: Description
    quantiles: Floats
    empty_state = State({})

    def fold(self, table: FeedbackTable) -> dict[int, State]:
        return {
            int(table.worker[start]): self.extend(self.empty_state, table.take(slice(start, end)))
            for start, end in zip(table.bounds[:-1], table.bounds[1:], strict=True)
        }

    def extend(self, state: State, table: FeedbackTable) -> State:
        totals = dict(state.totals)
        for code, score in zip(table.category.tolist(), table.score.tolist(), strict=True):
            count, total = totals.get(table.categories[code], (0, 0.0))
            totals[table.categories[code]] = (count + 1, total + score)
        return State(totals)

    def predict(
        self, states: Sequence[State], categories: Sequence[str], times_us: Sequence[int]
    ) -> Predictions:
        explained = list(map(self.explain, states, categories, times_us))
        quality = np.array([each.quality for each in explained])
        count = np.array([each.count for each in explained], np.int64)
        own = np.array(
            [s.totals.get(c, (0, 0))[0] for s, c in zip(states, categories, strict=True)], np.int64
        )
        reach = 0.4 / np.sqrt(1 + own + count / 4)
        fitted = np.where(own > 0, Basis.SAME_CATEGORY, Basis.OTHER_CATEGORIES)
        basis = np.where(self.description.rows > 0, fitted, Basis.POSTERIOR_MEAN)
        low, high = np.maximum(quality - reach, 0), np.minimum(quality + reach, 1)
        return Predictions(
            quality, low, high, np.where(count > 0, basis, Basis.NO_HISTORY), count, own
        )

    def explain(self, state: State, category: str, time_us: int) -> Explanation:
        count = sum(n for n, _ in state.totals.values())
        own = state.totals.get(category, (0, 0))[0]
        parts = [
            Contribution(
                path,
                (total - n * self.mean) * ((path == category) + 2 / (count + 1)) / (own + 2),
                n,
                total / n,
            )
            for path, (n, total) in state.totals.items()
        ]
        return Explanation(
            self.mean + sum(part.effect for part in parts),
            self.mean,
            tuple(sorted(parts, key=lambda part: -abs(part.effect))),
            sum(total for _, total in state.totals.values()) / count if count else None,
            count,
        )

    def backtest(self, table: FeedbackTable) -> Predictions:
        states: list[State] = []
        for row, position in enumerate(table.position):
            earlier = table.take(slice(row - 1, row))
            states.append(self.extend(states[-1], earlier) if position else self.empty_state)
        paths = [table.categories[code] for code in table.category]
        return self.predict(states, paths, table.time_us.tolist())

    def percentiles(self, categories: Sequence[str], qualities: Floats) -> Floats:
        return np.array([percentile_of(self.quantiles[-1], quality) for quality in qualities])

    def describe(self) -> Description:
        return self.description

    def transfer(self, categories: Sequence[str]) -> Floats:
        return (1 + np.eye(len(categories))) / 2

    def to_payload(self) -> Payload:
        values = {"mean": self.mean, "description": asdict(self.description)}
        return Payload(METHOD, values, {"quantiles": self.quantiles})


def prior_model() -> PooledModel:
    """Return the model that serves a market before its first refit."""
    return PooledModel(0.5, Description(METHOD, {}, 0, 0, (), None), np.full((1, 1), np.nan))


def fit(table: FeedbackTable, settings: PooledSettings | None = None) -> PooledModel:
    """Fit to any number of rows. With none, the result is the prior model."""
    counts = np.bincount(table.category)
    totals = np.bincount(table.category, table.score)
    categories = tuple(
        CategorySummary(
            table.categories[c],
            table.categories[c].rpartition("/")[0],
            int(counts[c]),
            float(totals[c] / counts[c]),
        )
        for c in np.argsort(-counts)
        if counts[c]
    )
    model = replace(prior_model(), mean=float((table.score.sum() + 0.5) / (len(table) + 1)))
    scores = validation.score(model, table)
    description = Description(METHOD, {}, len(table), len(table.bounds) - 1, categories, scores)
    quantiles = quantiles_by_category(table.category * 0, table.score, 1)
    return replace(model, description=description, quantiles=quantiles)


def load(payload: Payload) -> PooledModel:
    """Restore a model from `to_payload`."""
    fields = dict(payload.values["description"])
    fields["categories"] = tuple(CategorySummary(**each) for each in fields["categories"])
    fields["validation"] = fields["validation"] and Validation(**fields["validation"])
    return PooledModel(payload.values["mean"], Description(**fields), payload.arrays["quantiles"])
