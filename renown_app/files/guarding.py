"""Keeps users' text as text in a CSV or TSV file, in a way that can be undone exactly.

Text that a spreadsheet would run gets an apostrophe in front. Text that reading would tidy gets one
on each side. Apostrophes already there are looked past, so that text which merely looks guarded is
guarded too, and survives.
"""

import unicodedata
from collections.abc import Iterable

_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def tidy(cell: str) -> str:
    """Without what nobody can see: space at the ends, no-break spaces and detached accents."""
    return unicodedata.normalize("NFC", cell.strip()).replace("\u00a0", " ")


def guard(text: str) -> str:
    core = text.strip("'")
    if core != tidy(core):
        return f"'{text}'"
    return f"'{text}" if core.startswith(_FORMULA_STARTS) else text


def guard_all(cells: Iterable[object]) -> list[object]:
    """Guards the text among the cells. Most needs no more than a look at its ends."""
    return [
        cell
        if not isinstance(cell, str)
        or (cell.isascii() and cell[:1].isalnum() and cell[-1:].isalnum())
        else guard(cell)
        for cell in cells
    ]


def unguard(cell: str) -> str:
    """The text that `guard` would turn into this cell. Any other cell is only tidied."""
    if cell.startswith("'"):
        for text in (cell[1:], cell[1:-1]):
            if guard(text) == cell:
                return text
    return tidy(cell)
