"""What the geo service's calls take and return."""

from dataclasses import dataclass
from datetime import datetime

from renown.results import Listing


@dataclass(slots=True)
class Rating:
    """A rating to import. With an `id`, a new version replaces the old."""

    url: str
    lat: float
    lon: float
    title: str | None = None
    tag: str | None = None
    bid: int = 1
    user: str | None = None
    at: datetime | None = None
    id: str | None = None
    line: int | None = None
    """Where the row stands in its file, for error messages."""


@dataclass(slots=True)
class Receipt:
    budget: int
    """What the user has left."""
    contributed: bool
    """Whether this was the first bid for the page in its area."""
    rating_id: int
    url: str
    area: str


@dataclass(slots=True)
class Item:
    """A ranked page. Its tag and position are those of its nearest matching rating."""

    url: str
    title: str
    tag: str
    lat: float
    lon: float
    distance_km: float
    score: int


@dataclass(slots=True)
class Bonus:
    id: int
    user: str
    area: str
    url: str
    title: str
    amount: int
    score: int
    """The credit that the page drew in the area during the period."""
    period_ended_at: datetime


@dataclass(eq=False)
class Payout(Listing[Bonus]):
    """The bonuses that one call paid: the first 1,000 of `paid`."""

    items: list[Bonus]
    paid: int
    period_ends_at: datetime


@dataclass(slots=True)
class Account:
    user: str
    budget: int
