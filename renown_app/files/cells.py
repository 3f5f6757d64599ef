"""From cells to values: what all kinds share, and text."""

import math
import re
import reprlib
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from uuid import UUID

from python_calamine import CellError

from renown_app.files.table import Cell

Survey = Callable[[], Iterator[Cell]]
"""Goes through all of a field's cells, which may settle how to read a doubtful one."""

_EXACT_BELOW = 2**53
_SURROGATE = re.compile("[\ud800-\udfff]")

_short = reprlib.Repr()
_short.maxstring = 80


class BadCell(Exception):
    """Its message follows the name of the field."""


def shown(cell: Cell) -> str:
    if isinstance(cell, CellError):
        return f"the spreadsheet error {cell.value}"
    return _short.repr(cell) if isinstance(cell, str | list | dict) else str(cell)[:80]


def must_be(expected: str, cell: Cell, advice: str = "") -> BadCell:
    return BadCell(f"must be {expected}, not {shown(cell)}" + (f": {advice}" if advice else ""))


def is_number(cell: Cell) -> bool:
    return type(cell) in (int, float, Decimal)


class Reader:
    """Reads the cells of one field."""

    def one(self, cell: Cell) -> object:
        """The value of a cell that is not blank. Raises `BadCell`."""
        raise NotImplementedError

    def plain(self, cells: Sequence[str], joined: str) -> Sequence[object] | None:
        """Many values at once, as `one` would give them, or None if any cell needs care.

        `joined` is the cells with a line feed after each.
        """
        raise NotImplementedError


class Text(Reader):
    def __init__(self, clean: Callable[[str], str]) -> None:
        self._clean = clean

    def one(self, cell: Cell) -> str:
        if isinstance(cell, str):
            if _SURROGATE.search(cell):
                raise must_be("Unicode text", cell)
            return self._clean(cell)
        if isinstance(cell, float) and math.isfinite(cell):
            if abs(cell) >= _EXACT_BELOW:
                raise must_be("text", cell, "as a number it has lost digits, so store it as text")
            return str(int(cell) if cell.is_integer() else cell)
        if type(cell) in (int, Decimal, UUID):
            return str(cell)
        raise must_be("text", cell)

    def plain(self, cells: Sequence[str], joined: str) -> Sequence[object] | None:
        if not joined.isascii() or joined.startswith("'") or "\n'" in joined:
            return None
        return cells if tuple(map(str.strip, cells)) == cells else None
