"""What the geo service's calls take and return."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from renown.results import Listing, Page


@dataclass(slots=True)
class Box:
    """Inclusive bounds in degrees. With `west` greater than `east`, it crosses the antimeridian."""

    south: float
    west: float
    north: float
    east: float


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
    weighted_score: float
    """In a trusted or trending list, the weighted sum by which it is ranked. Otherwise 0."""


@dataclass(slots=True)
class RecentPage:
    url: str
    title: str
    tag: str
    lat: float
    lon: float
    distance_km: float
    score: int
    rated_at: datetime
    """The time of its latest matching bid in favour."""


@dataclass(slots=True)
class Channel:
    """An entry of a channel menu. The counts take in the channels below it."""

    channel: str
    pages: int
    ratings: int
    score: int


@dataclass(slots=True)
class Contributor:
    user: str
    score: int
    """The sum of the matching bids on the pages that they contributed."""
    pages: int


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


@dataclass(slots=True)
class Standing:
    """What an area would pay if the open period ended now."""

    area: str
    user: str
    url: str
    title: str
    amount: int
    score: int


@dataclass(eq=False)
class Standings(Page[Standing]):
    period_ends_at: datetime


class EntryKind(StrEnum):
    OPENING = "opening"
    BID = "bid"
    BONUS = "bonus"
    GRANT = "grant"
    ALLOWANCE = "allowance"
    UNKNOWN = "unknown"


@dataclass(slots=True)
class Entry:
    """A line of a statement. An `id` of 0 marks credit to be booked at the budget's next change."""

    id: int
    kind: EntryKind
    amount: int
    budget: int
    """The budget after this entry."""
    at: datetime
    url: str


@dataclass(slots=True)
class Bookmark:
    rating_id: int
    url: str
    title: str
    tag: str
    lat: float
    lon: float
    bid: int
    note: str
    at: datetime


@dataclass(slots=True)
class HiddenPage:
    url: str
    title: str


@dataclass(slots=True)
class RatingRatio:
    """The mean of log10(ratings / clicks) over `pages` pages, give or take `margin` at 95%."""

    pages: int
    mean: float | None
    margin: float | None


@dataclass(slots=True)
class Sessions:
    count: int
    success: float
    """The share that ended in success."""
    path_length: float
    """The mean number of queries in a session."""


@dataclass(slots=True)
class ChannelSessions:
    channel: str
    sessions: Sessions
    """Where a click or a rating is a success."""
    rating_sessions: Sessions
    """Where only a rating is."""


@dataclass(slots=True)
class Statistics:
    areas: int
    ratings: int
    clicks: int
    rating_ratio: RatingRatio
    sessions: Sessions
    rating_sessions: Sessions
    unreported_periods: int
    """Settled periods that trusted ranking does not reflect yet."""


@dataclass(slots=True)
class AreaCoverage:
    """An area, with its centre."""

    area: str
    lat: float
    lon: float
    ratings: int
    clicks: int
