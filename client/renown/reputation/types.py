"""What the reputation service's calls take and return. Scores are on the market's scale."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any, TypedDict


@dataclass(slots=True)
class Feedback:
    """The score that a worker got for one task. With an `id`, a new version replaces the old."""

    worker: str
    category: str
    score: float | Sequence[float]
    """One score, or sub-scores to average."""
    at: datetime | None = None
    id: str | None = None
    rater: str | None = None
    weight: float | None = None
    """The size of the job, in any unit."""
    line: int | None = None
    """Where the row stands in its file, for error messages."""


class Outcome(StrEnum):
    ADDED = "added"
    CHANGED = "changed"
    UNCHANGED = "unchanged"
    UNKNOWN = "unknown"


@dataclass(slots=True)
class Receipt:
    id: str
    """As given, or as assigned."""
    outcome: Outcome


@dataclass(slots=True)
class Worker:
    name: str
    count: int
    average: float


@dataclass(slots=True)
class Erasure:
    deleted: int
    """Their own feedback."""
    anonymised: int
    """Scores that they gave to others."""
    remaining_markets: list[str]
    """Markets that still hold the name."""


class Basis(StrEnum):
    """What a prediction rests on. The first that applies is given."""

    NO_HISTORY = "no_history"
    POSTERIOR_MEAN = "posterior_mean"
    UNSEEN_CATEGORY = "unseen_category"
    OTHER_CATEGORIES = "other_categories"
    SAME_CATEGORY = "same_category"
    UNKNOWN = "unknown"


@dataclass(slots=True)
class Contribution:
    """How far a worker's feedback in one category moved a prediction."""

    category: str
    effect: float
    count: int
    average: float


@dataclass(slots=True)
class Explanation:
    """`baseline`, the prediction for a newcomer, plus the effects of `parts` is the quality."""

    baseline: float
    parts: list[Contribution]
    average: float | None
    """The plain average of the worker's scores."""


@dataclass(slots=True)
class Prediction:
    worker: str
    category: str
    quality: float
    """The expected next score."""
    low: float
    high: float
    """With `low`, a 90% interval for the worker's expected quality."""
    basis: Basis
    count: int
    """The worker's scores that were used, in all categories."""
    category_count: int
    model_version: int
    """0 before the market's first refit."""
    explanation: Explanation | None


@dataclass(slots=True)
class Skill:
    """A worker in one category."""

    category: str
    quality: float
    low: float
    high: float
    basis: Basis
    category_count: int
    average: float | None
    percentile: float | None
    """From 0 to 100, among the category's workers. None before the first refit."""


@dataclass(slots=True)
class Profile:
    worker: str
    count: int
    average: float | None
    model_version: int
    skills: list[Skill]
    """The worker's own categories, most worked first, and then the model's others."""
    next_page_token: str


class Method(StrEnum):
    POOLED = "pooled"
    BINOMIAL = "binomial"
    MULTINOMIAL = "multinomial"
    UNKNOWN = "unknown"


class PaperSettings(TypedDict, total=False):
    """Settings of the binomial and multinomial methods. None means the default."""

    estimate: str | None
    """Either "point" or "sampling"."""
    threshold: float | None
    """Binomial: θ, above which a score is good."""
    classes: int | None
    """Multinomial: K, the number of equal classes of score."""
    min_history: int | None
    """η: a worker with fewer scores gets the posterior mean."""
    prior: Sequence[float] | None
    """Beta's (good, bad), or Dirichlet's K values from the lowest class up."""
    samples: int | None
    seed: int | None
    hierarchy: str | None
    """Either "auto" or "flat"."""
    clusters: int | None
    """L: how many groups to make of flat categories."""


@dataclass(slots=True)
class Validation:
    """Mean squared errors, with the scale taken as 0 to 1, on workers whom the fit left out."""

    rows: int
    squared_error: float
    average_squared_error: float
    """Of the plain running average."""
    improvement: float
    """The share of the average's error that the model removes."""


@dataclass(slots=True)
class Comparison:
    """A model beside the one that was live before it."""

    previous_version: int
    current: Validation
    previous: Validation
    on_new_feedback: bool
    """Whether both were judged on feedback that came after the previous fit."""


@dataclass(slots=True)
class Model:
    version: int
    method: Method
    live: bool
    automatic: bool
    promoted: bool
    """False for an automatic refit that validated worse, and so was not used."""
    fitted_at: datetime | None
    feedback_count: int
    worker_count: int
    category_count: int
    settings: dict[str, Any]
    validation: Validation | None
    comparison: Comparison | None


@dataclass(slots=True)
class Category:
    path: str
    group: str
    """Its parent path or, for a flat category, the name of its cluster."""
    count: int
    average: float


@dataclass(slots=True)
class TransferRow:
    category: str
    coefficients: list[float]
    """How much quality in each of `Transfer.categories` says about this one."""


@dataclass(slots=True)
class Transfer:
    categories: list[str]
    rows: list[TransferRow]


@dataclass(slots=True)
class ModelDetail:
    model: Model
    categories: list[Category]
    """One page of the hierarchy, busiest first."""
    next_page_token: str
    transfer: Transfer


@dataclass(slots=True)
class Market:
    name: str
    low: float
    high: float
    feedback_count: int
    model_version: int
