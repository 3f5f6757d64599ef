"""Times: ISO 8601, common date spellings, and numbers."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from functools import cached_property, lru_cache
from itertools import repeat

from dateutil import parser

from renown.wire import EPOCH
from renown_app.files.cells import BadCell, Reader, Survey, is_number, must_be, shown
from renown_app.files.numbers import Numbers
from renown_app.files.options import Options, TimeUnit
from renown_app.files.table import Cell, is_blank

_EARLIEST_S, _LATEST_S = -2_208_988_800, 10_000_000_000  # The years 1900 and 2286.
_EXCEL_EPOCH = date(1899, 12, 30)
# As Unix seconds these ranges are a few hours or days of 1970, so a file wholly in one is suspect.
_LOOKALIKES = {
    TimeUnit.EXCEL: (32_874, 54_789, "a spreadsheet's day number"),
    TimeUnit.YYYYMMDD: (19_000_101, 21_001_231, "a date with no dashes"),
}
_EXPECTED = "a date such as 2030-01-31 or 2030-01-31T09:00:00Z, or Unix seconds"

_ISO_PATTERN = r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:[.,]\d+)?)?(?:Z|[+-]\d\d(?::?\d\d)?)?)?"
_RARE_ISO_PATTERN = r"(?:\d{8}T|\d{4}-\d\d-\d\dT|\d{4}-W\d\d-\dT?)[\d:]*(?:Z|[+-][\d:]+)?"
_ISO = re.compile(f"{_ISO_PATTERN}|{_RARE_ISO_PATTERN}", re.ASCII)
_ALL_ISO = re.compile(rf"(?:{_ISO_PATTERN}\n)*", re.ASCII)
_YEAR_FIRST = re.compile(r"(\d{4})([-/.]) ?(\d\d?)\2 ?(\d\d?)(?!\d)\.?(.*)")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d:])\.?(.*)")
_MONTH_NAME = re.compile(r"(?<![a-z])(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)", re.I)
_CLOCK = re.compile(r"\d:\d\d|\d ?[ap]\.?m", re.I)
_NUMERIC = re.compile(r"[+-]?[\d., ]+(?:[eE][+-]?\d+)?")
# dateutil takes GMT+2 in the POSIX sense, as two hours west, which no person means.
_OFFSET_DRESSING = re.compile(r"(?:GMT|UTC) ?(?=[+-]\d)| \([A-Za-z ]+\)$")
_POSIX_ZONE = re.compile(r"(?:\d:\d\d|[AP]M) ?[A-Z]{3,5}[+-]\d")
_LONGEST_SPELLING = 100


class Times(Reader):
    def __init__(self, options: Options, numbers: Numbers, survey: Survey) -> None:
        self._options, self._numbers, self._survey = options, numbers, survey

    def one(self, cell: Cell) -> datetime:
        try:
            moment = self._read(cell)
            moment = moment if moment.tzinfo else self._local(moment, cell)
            return moment.astimezone(UTC)
        except (ValueError, ArithmeticError):
            raise must_be(_EXPECTED, cell) from None

    def plain(self, cells: Sequence[str], joined: str) -> Sequence[object] | None:
        if _ALL_ISO.fullmatch(joined) and self._options.zone is UTC:
            with suppress(ValueError):
                moments = map(datetime.fromisoformat, cells)
                return [m if m.tzinfo else datetime.combine(m, m.time(), UTC) for m in moments]
        elif self._options.time_unit in (None, TimeUnit.SECONDS):
            seconds = self._numbers.plain(cells, joined)
            if not seconds or min(seconds) < 0 or max(seconds) >= _LATEST_S:
                return None
            if not self._mistakable(seconds[0]):
                return list(map(datetime.fromtimestamp, seconds, repeat(UTC)))
        return None

    def _read(self, cell: Cell) -> datetime:
        if isinstance(cell, datetime):
            return cell
        if isinstance(cell, date):
            return datetime.combine(cell, time())
        if not isinstance(cell, str):
            if not is_number(cell):
                raise must_be(_EXPECTED, cell)
            return self._counted(cell)
        text = " ".join(cell.split())
        if parts := _YEAR_LAST.fullmatch(text):
            first, _, second, year, rest = parts.groups()
            day, month = (first, second) if self._day_first(parts) else (second, first)
            return _spelt(f"{_full_year(year)}-{month}-{day}{rest}")
        if _NUMERIC.fullmatch(text) and not _YEAR_FIRST.fullmatch(text):
            return self._counted(text)
        return _spelt(text)

    def _local(self, moment: datetime, cell: Cell) -> datetime:
        zone = self._options.zone
        early, late = (moment.replace(tzinfo=zone, fold=fold) for fold in (0, 1))
        if early.utcoffset() != late.utcoffset() and moment.time() != time():
            raise BadCell(
                f"{shown(cell)} came twice or not at all in {zone}, as the clocks changed: "
                f"add its offset, {early:%z} or {late:%z}"
            )
        return early

    def _day_first(self, parts: re.Match[str]) -> bool:
        first, second = int(parts[1]), int(parts[3])
        declared = self._options.day_first
        if declared is not None:
            if (second if declared else first) > 12:
                flag = "--day-first" if declared else "--month-first"
                raise BadCell(f"{shown(parts[0])} is not a date under {flag}")
            return declared
        if first == second or max(first, second) > 12:
            return first > 12
        if len(self._orders) == 1:
            return True in self._orders
        raise BadCell(
            f"{shown(parts[0])} could be day first or month first, and the file has "
            f"{'dates of both kinds' if self._orders else 'no date that settles it'}: "
            "use --day-first or --month-first"
        )

    @cached_property
    def _orders(self) -> set[bool]:
        """For the dates that can be read only one way, whether the day is first."""
        found = (_YEAR_LAST.match(cell.strip()) for cell in self._survey() if isinstance(cell, str))
        pairs = {(int(parts[1]), int(parts[3])) for parts in found if parts}
        return {
            first > 12 for first, second in pairs if min(first, second) <= 12 < max(first, second)
        }

    def _counted(self, cell: Cell) -> datetime:
        number, unit = self._numbers.unbounded(cell), self._options.time_unit
        if unit is TimeUnit.EXCEL:
            since = timedelta(milliseconds=round(number * 86_400_000))
            return datetime.combine(_EXCEL_EPOCH, time()) + since
        if unit is TimeUnit.YYYYMMDD:
            return datetime.fromisoformat(f"{number:.15g}")
        if other := self._mistakable(number):
            raise BadCell(
                f"{shown(cell)} could be Unix seconds or {_LOOKALIKES[other][2]}: "
                f"use --time-unit seconds or --time-unit {other}"
            )
        per_second = 1000 if unit is TimeUnit.MILLISECONDS else 1
        if not _EARLIEST_S <= number / per_second < _LATEST_S:
            advice = "" if unit else "if it counts milliseconds, use --time-unit milliseconds"
            raise must_be(f"Unix {unit or 'seconds'} between the years 1900 and 2286", cell, advice)
        return EPOCH + timedelta(seconds=number / per_second)

    def _mistakable(self, number: float) -> TimeUnit | None:
        if self._options.time_unit is None and (unit := _lookalike(number)):
            return unit if self._all_alike else None
        return None

    @cached_property
    def _all_alike(self) -> bool:
        """Whether every number among the times could be something other than seconds."""
        for cell in self._survey():
            with suppress(BadCell):
                if not is_blank(cell) and not _lookalike(self._numbers.unbounded(cell)):
                    return False
        return True


def looks_like_a_date(cell: Cell) -> bool:
    if not isinstance(cell, str):
        return isinstance(cell, date)
    text = " ".join(cell.split())
    if parts := _YEAR_LAST.fullmatch(text):
        return parts[2] != "." or len(parts[4]) == 4  # 1.2.10 is a version.
    try:
        return bool(_spelt(text))
    except BadCell:
        return True
    except (ValueError, ArithmeticError):
        return False


def _lookalike(number: float) -> TimeUnit | None:
    return next((u for u, (low, high, _) in _LOOKALIKES.items() if low <= number <= high), None)


def _full_year(year: str) -> int:
    """As POSIX has it, 69 is 1969 and 68 is 2068."""
    return int(year) if len(year) == 4 else 1900 + int(year) + 100 * (int(year) < 69)


@lru_cache(maxsize=10_000)
def _spelt(text: str) -> datetime:
    """A date whose order is not in doubt: the year is first, or the month has a name."""
    if parts := _YEAR_FIRST.fullmatch(text):
        year, _, month, day, rest = parts.groups()
        rest = f" 0{rest[1:]}" if rest[:1] + rest[2:3] == " :" else rest  # 9:30 is 09:30.
        text = f"{year}-{month:0>2}-{day:0>2}{rest}"
        date(int(year), int(month), int(day))  # dateutil would swap a month of 13 with the day.
    if _ISO.fullmatch(text):
        return datetime.fromisoformat(text)
    if not (_CLOCK.search(parts[5]) if parts else _MONTH_NAME.search(text)):
        raise ValueError(text)
    text = _OFFSET_DRESSING.sub("", text)
    if len(text) > _LONGEST_SPELLING or _POSIX_ZONE.search(text):
        raise ValueError(text)
    # dateutil fills in what is missing from a default, so two defaults show whether anything is.
    one, other = (
        parser.parse(text, default=datetime.combine(day, time()), tzinfos=_zone)
        for day in (date(2000, 1, 1), date(2004, 3, 3))
    )
    if one != other:
        raise ValueError(text)
    return one


def _zone(name: str | None, offset_s: int | None) -> int | None:
    if name and offset_s is None:
        raise BadCell(
            f"has the zone {name!r}, and such names mean different things in different places: "
            "write an offset such as +01:00, or leave it out and use --timezone"
        )
    return offset_s
