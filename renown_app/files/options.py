"""What a user can say about a file that the file cannot say itself."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, tzinfo
from enum import StrEnum


class DecimalMark(StrEnum):
    POINT = "point"
    COMMA = "comma"


class TimeUnit(StrEnum):
    SECONDS = "seconds"
    MILLISECONDS = "milliseconds"
    EXCEL = "excel"
    YYYYMMDD = "yyyymmdd"


@dataclass(frozen=True)
class Options:
    """Where one is None, the file must settle the matter if it arises."""

    columns: Mapping[str, str] = field(default_factory=dict)
    """The heading to read each field from."""
    ignore: Sequence[str] = ()
    day_first: bool | None = None
    zone: tzinfo = UTC
    time_unit: TimeUnit | None = None
    decimal: DecimalMark | None = None
    encoding: str | None = None
    quotes: bool = True
    sheet: str | None = None
