"""The rules of the economy that an operator may set."""

from pydantic import Field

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
