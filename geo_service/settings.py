"""The rules of the economy that an operator may set."""

from pydantic import Field, SecretStr

from service_kit.settings import Settings

MAX_CREDITS = 10**9
"""The most that one bid, bonus or opening budget can be."""


class GeoSettings(Settings):
    opening_budget: int = Field(100, ge=0, le=MAX_CREDITS)
    """Credits that an account opens with."""
    period_seconds: int = Field(86_400, ge=1, le=366 * 86_400)
    """The length of a bonus period. Periods are counted from midnight UTC on 1 January 1970."""
    bonus: int = Field(50, ge=0, le=MAX_CREDITS)
    """Credits paid for the winning page of an area and period."""
    bonus_cap_percent: int = Field(50, ge=0, le=100)
    """A bonus is at most this share of what its page drew. 0 turns the cap off."""
    bonus_area_length: int = Field(3, ge=3, le=7)
    """The length of a bonus area's geohash: 3 is about 156 km across, and 5 about 5 km."""
    pay_on_schedule: bool = True
    """Pay the bonuses as each period ends, with no call."""
    allowance: int = Field(0, ge=0, le=MAX_CREDITS)
    """Credits that every open account gains as each period ends."""
    reputation_link: bool = True
    """Report how contributions were received to the reputation service, for trusted ranking."""
    reputation_market: str = Field("geo", min_length=1, max_length=64)
    """The market of the reputation service that holds those reports."""
    reputation_key: SecretStr | None = None
    """An admin key of the reputation service. By default, the first among the server keys."""
