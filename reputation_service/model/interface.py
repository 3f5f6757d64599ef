"""What every reputation model offers. All scores and qualities here are on the 0 to 1 scale."""

from __future__ import annotations

import enum
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from reputation_service.model.arrays import Floats, Ints, Mask
from reputation_service.model.table import FeedbackTable

DECIMALS = 9
"""Differences beyond this are rounding: they order no workers and are no error to improve on."""


class NotEnoughDataError(ValueError):
    """A method cannot be fitted to so little feedback. The message says what it needs."""


class Basis(enum.IntEnum):
    """What a prediction rests on. The first that applies is reported."""

    NO_HISTORY = 1
    """The worker has no feedback: this is what to expect of a newcomer."""
    POSTERIOR_MEAN = 2
    """The worker's scores and a prior alone: before any refit, or below the paper's η."""
    UNSEEN_CATEGORY = 3
    """The model was not fitted on this category, and treats it like others under its parent."""
    OTHER_CATEGORIES = 4
    """The worker has no feedback in this category: the answer is transferred from others."""
    SAME_CATEGORY = 5
    """The worker's feedback in this category, along with any in others."""


@dataclass(frozen=True)
class Predictions:
    """Columns with one entry for each question asked."""

    quality: Floats
    """The expected next score."""
    low: Floats
    high: Floats
    """With `low`, a 90% interval for the worker's expected quality (not for a single score)."""
    basis: Ints
    """Values of `Basis`."""
    count: Ints
    """The worker's scores in all categories."""
    category_count: Ints
    """The worker's scores in the category asked about."""

    @classmethod
    def joined(cls, parts: Iterable[Predictions]) -> Predictions:
        """Put one or more batches end to end."""
        columns = zip(*(vars(part).values() for part in parts), strict=True)
        return cls(*map(np.concatenate, columns))

    def take(self, rows: Ints) -> Predictions:
        return Predictions(*(column[rows] for column in vars(self).values()))


@dataclass(frozen=True)
class Contribution:
    """How far a worker's feedback in one past category moved a prediction."""

    category: str
    effect: float
    count: int
    average: float


@dataclass(frozen=True)
class Explanation:
    """`baseline` plus the effects of `parts` is `quality`."""

    quality: float
    baseline: float
    """The prediction for a worker with no feedback."""
    parts: tuple[Contribution, ...]
    """One for each category that the worker has feedback in, largest effect first."""
    average: float | None
    """The plain average of all the worker's scores, if there are any."""
    count: int


def share_removed(error: float, baseline_error: float) -> float:
    """Return the share of a baseline's error that is gone. Of no error, it is 0 or else -1."""
    if round(baseline_error, DECIMALS):
        return 1 - error / baseline_error
    return -1.0 if round(error, DECIMALS) else 0.0


@dataclass(frozen=True)
class Validation:
    """Mean squared errors on the scores of held-out workers, each after their first."""

    rows: int
    squared_error: float
    average_squared_error: float
    """The error of the plain running average on the same rows."""

    @property
    def improvement(self) -> float:
        """The share of the running average's error that the model removes."""
        return share_removed(self.squared_error, self.average_squared_error)


@dataclass(frozen=True)
class CategorySummary:
    """A category as the fit saw it."""

    path: str
    group: str
    """Its parent path or, for a flat category, the name of its cluster; empty under the root."""
    count: int
    average: float


@dataclass(frozen=True)
class Description:
    """A model, for people to inspect."""

    method: str
    settings: Mapping[str, Any]
    """What was asked for and what the fit chose, as JSON values."""
    rows: int
    workers: int
    categories: tuple[CategorySummary, ...]
    """Busiest first."""
    validation: Validation | None
    """None when no held-out worker had two scores."""

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> Description:
        """Undo `dataclasses.asdict`, with or without a trip through JSON."""
        categories = tuple(CategorySummary(**each) for each in values["categories"])
        validation = Validation(**values["validation"]) if values["validation"] else None
        return cls(**{**values, "categories": categories, "validation": validation})

    def has_seen(self, paths: Sequence[str]) -> Mask:
        """Mark the categories that the fit had feedback in."""
        return np.fromiter(map(self._paths.__contains__, paths), np.bool_, len(paths))

    @cached_property
    def _paths(self) -> frozenset[str]:
        return frozenset(category.path for category in self.categories)


@dataclass(frozen=True)
class Payload:
    """A model as plain data, to store or to send between processes. It names no worker or rater."""

    method: str
    values: Mapping[str, Any]
    """JSON values."""
    arrays: Mapping[str, NDArray[Any]]
    """Numeric arrays, which `numpy.savez` writes without pickling."""


class WorkerState(Protocol):
    """A worker's history as folded by one model. Immutable, and of no use to any other model."""

    @property
    def nbytes(self) -> int:
        """Roughly the memory that keeping this state takes."""


StateT = TypeVar("StateT", bound=WorkerState)


class Model(Protocol[StateT]):
    """An immutable predictor, safe to share between threads. Hold one as `Model[Any]`.

    Every answer is finite, whatever the categories and raters. Each method's package has a
    `fit(table)` that makes a model and a `load(payload)` that restores one.
    """

    @property
    def empty_state(self) -> StateT:
        """The state of a worker with no feedback."""

    def fold(self, table: FeedbackTable) -> dict[int, StateT]:
        """Fold each worker's whole history into a state, by worker key."""

    def extend(self, state: StateT, table: FeedbackTable) -> StateT:
        """Return the state after more rows of the same worker, none dated before those in it."""

    def predict(
        self, states: Sequence[StateT], categories: Sequence[str], times_us: Sequence[int]
    ) -> Predictions:
        """Answer one question per position.

        Everything in a state counts: to ask about the past, fold only the rows before it.
        A time before the state's last row is read as that row's time.
        """

    def explain(self, state: StateT, category: str, time_us: int) -> Explanation:
        """Split one prediction among the categories of the worker's history."""

    def backtest(self, table: FeedbackTable) -> Predictions:
        """Predict every row, at its time, from its worker's earlier rows alone."""

    def percentiles(self, categories: Sequence[str], qualities: Floats) -> Floats:
        """Place each quality among the fitted market's workers in its category.

        From 0 to 100, or NaN where the model knows no workers to compare with.
        """

    def describe(self) -> Description:
        """Say what was fitted, on how much, and how well it validated."""

    def transfer(self, categories: Sequence[str]) -> Floats:
        """Return how much quality in `categories[j]` says about `categories[i]`, at `[i, j]`.

        For the pooled method that is their correlation; for the paper's, its α.
        The caller picks the categories, so a large market never needs its whole matrix.
        """

    def to_payload(self) -> Payload:
        """Return everything that `load` needs."""
