"""Numbers, with a decimal point or a decimal comma, and with or without thousands marks."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from renown_app.files.cells import BadCell, Reader, is_number, must_be, shown
from renown_app.files.columns import Field
from renown_app.files.options import DecimalMark
from renown_app.files.table import Cell

_LOOKALIKES = str.maketrans("\u2212\uff0d\uff0e\u00a0\u202f\u2009\u2019", "--.   '")
_SPELLING = (
    r"[+-]?(?=\{0}?\d)(?:[1-9]\d{{0,2}}(?:[{1} ']\d{{3}})+|\d*)(?:\{0}\d*)?(?:[eE][+-]?\d+)?"
)
_SPELLINGS = {
    DecimalMark.POINT: (re.compile(_SPELLING.format(".", ",")), str.maketrans("", "", ", '")),
    DecimalMark.COMMA: (re.compile(_SPELLING.format(",", ".")), str.maketrans(",", ".", ". '")),
}
_NOT_PLAIN = re.compile(r"[^0-9.\n-]")
_COULD_BE_THOUSANDS = re.compile(r"^-?[1-9]\d{0,2}\.\d{3}$", re.MULTILINE)


def readings(text: str, field: Field) -> dict[DecimalMark, float]:
    """What the text means under each decimal mark with which it makes sense."""
    text = text.strip().translate(_LOOKALIKES)
    found = {
        mark: float(text.translate(to_python))
        for mark, (spelling, to_python) in _SPELLINGS.items()
        if spelling.fullmatch(text)
    }
    if len(found) > 1 and not _reaches_thousands(field):
        return {mark: n for mark, n in found.items() if abs(n) < 1000} or found
    return found


class Notation:
    """Which decimal mark a file uses. It is asked only about a number such as 1,234."""

    def __init__(
        self,
        declared: DecimalMark | None,
        european: bool,
        survey: Callable[[], Iterable[tuple[Field, Cell]]],
    ) -> None:
        self._declared, self._european, self._survey = declared, european, survey

    def mark_in(self, text: str) -> DecimalMark | None:
        if self._declared:
            return self._declared
        if len(self._seen) == 1:
            return next(iter(self._seen))
        return DecimalMark.POINT if "." in text and not (self._seen or self._european) else None

    @cached_property
    def _seen(self) -> set[DecimalMark]:
        texts = ((cell, field) for field, cell in self._survey() if isinstance(cell, str))
        found = (readings(text, field) for text, field in texts if "." in text or "," in text)
        return {mark for marks in found if len(marks) == 1 for mark in marks}


class Numbers(Reader):
    def __init__(self, field: Field, notation: Notation) -> None:
        self._field, self._notation = field, notation
        self._whole = field.kind == "whole"

    def one(self, cell: Cell) -> float:
        number = self.unbounded(cell)
        low, high = self._field.bounds
        if not low <= number <= high:
            raise must_be(f"from {low:g} to {high:g}", cell, self._field.advice)
        if self._whole and not number.is_integer():
            raise must_be("a whole number", cell)
        return int(number) if self._whole else number

    def unbounded(self, cell: Cell) -> float:
        if isinstance(cell, str):
            return self._spelt(cell)
        if not is_number(cell) or math.isnan(number := float(str(cell))):
            raise must_be("a number", cell)
        return number

    def plain(self, cells: Sequence[str], joined: str) -> Sequence[float] | None:
        if _NOT_PLAIN.search(joined):
            return None
        if "." in joined and _reaches_thousands(self._field) and _COULD_BE_THOUSANDS.search(joined):
            return None
        try:
            numbers = list(map(int if self._whole else float, cells))
        except ValueError:
            return None
        low, high = self._field.bounds
        return numbers if low <= min(numbers) and max(numbers) <= high else None

    def _spelt(self, text: str) -> float:
        found = readings(text, self._field)
        if not found:
            raise must_be("a number", text)
        if len(set(found.values())) == 1:
            return found.popitem()[1]
        if mark := self._notation.mark_in(text):
            return found[mark]
        point, comma = found.values()
        raise BadCell(
            f"{shown(text)} could be {point:g} or {comma:g}: "
            "say which with --decimal point or --decimal comma"
        )


def _reaches_thousands(field: Field) -> bool:
    return max(map(abs, field.bounds)) >= 1000
