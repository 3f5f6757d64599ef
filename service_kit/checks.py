"""Checks on the fields of a request. Each returns the value to use, or names the field."""

import math
import unicodedata
from collections.abc import Sized
from typing import Any

from renown.errors import InvalidArgument
from renown.wire import invalid
from service_kit.clock import SECOND_US

MAX_NAME_LENGTH = 256
MAX_PATH_LENGTH = 256
MAX_PATH_DEPTH = 16

_YEAR_1_S, _YEAR_10000_S = -62_135_596_800, 253_402_300_800


def missing(field: str) -> InvalidArgument:
    return InvalidArgument(f"{field} is required", field=field)


def at_most(field: str, values: Sized, limit: int, unit: str = "items") -> None:
    if len(values) > limit:
        raise InvalidArgument(
            f"{field} has {len(values):,} {unit}, and the limit is {limit:,}",
            reason="LIMIT_EXCEEDED",
            field=field,
        )


def text(field: str, value: str, limit: int) -> str:
    """Free text, which may be empty."""
    at_most(field, value, limit, "characters")
    if "\0" in value:
        raise invalid(field, value, "text without a NUL character")
    return value


def name(field: str, value: str) -> str:
    if not value or value.isspace():
        raise missing(field)
    return text(field, value, MAX_NAME_LENGTH)


def optional_name(field: str, value: str) -> str | None:
    return name(field, value) if value else None


def path(field: str, value: str) -> str:
    """A tag or category in the one spelling that is stored and compared. It may be empty."""
    if not value:
        return value
    folded = unicodedata.normalize("NFC", text(field, value, MAX_PATH_LENGTH).casefold())
    segments = [segment for part in folded.split("/") if (segment := part.strip())]
    at_most(field, segments, MAX_PATH_DEPTH, "segments")
    # Folding can lengthen a path, and what we return must be accepted back.
    return text(field, "/".join(segments), MAX_PATH_LENGTH)


def number(message: Any, field: str, low: float, high: float) -> float:
    """A required, finite number within bounds."""
    value: float = getattr(message, field)
    if not value and not message.HasField(field):
        raise missing(field)
    if not (low <= value <= high and math.isfinite(value)):
        bounds = f"from {low:g} to {high:g}" if high < math.inf else f"finite, and {low:g} or more"
        raise invalid(field, value, bounds)
    return value + 0.0  # So that -0.0 and 0.0 are one value.


def optional_time(message: Any, field: str) -> int | None:
    if not message.HasField(field):
        return None
    stamp = getattr(message, field)
    if not (_YEAR_1_S <= stamp.seconds < _YEAR_10000_S and 0 <= stamp.nanos < 10**9):
        raise invalid(field, (stamp.seconds, stamp.nanos), "a time in the years 1 to 9999")
    return int(stamp.seconds * SECOND_US + stamp.nanos // 1000)
