"""Finds the header, and which column holds which field."""

import reprlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar

from renown_app.files.options import Options
from renown_app.files.table import Cell, unusable

T = TypeVar("T")

HEADER_WITHIN_LINES = 100
_HEADINGS_SHOWN = 30


@dataclass(frozen=True)
class Field:
    name: str
    kind: Literal["text", "url", "number", "whole", "time"] = "text"
    required: bool = False
    synonyms: Sequence[str] = ()
    """Headings that mean this field as surely as its name does."""
    stand_ins: Sequence[str] = ()
    """Headings that mean it only where nothing else does."""
    bounds: tuple[float, float] = (-1e18, 1e18)
    advice: str = ""
    """What to do about a number that is out of bounds."""


class Columns:
    """The fields that an import takes, and what the user said of them."""

    def __init__(self, fields: Sequence[Field], options: Options) -> None:
        self._fields, self._chosen, self._ignore = fields, options.columns, options.ignore
        names = [field.name for field in fields]
        for name in self._chosen.keys() - names:
            raise unusable(f"--column names {name!r}, but the fields are {', '.join(names)}")

    def missing(self, row: Sequence[Cell]) -> int:
        """How many required fields this row would lack, as a header."""
        found = self._candidates(headings_of(row), self._chosen)
        return sum(field.required and not found[field.name] for field in self._fields)

    def likeliest_header(self, rows: Iterable[tuple[T, Sequence[Cell]]]) -> tuple[T, list[str]]:
        """Of rows that each have a label: the first full header, or else the nearest to one."""
        filled = [(label, headings) for label, row in rows if any(headings := headings_of(row))]
        if not filled:
            raise unusable("the file is empty")

        def shortfall(labelled: tuple[T, list[str]]) -> tuple[int, bool]:
            return self.missing(labelled[1]), len(labelled[1]) == 1

        return min(filled, key=shortfall)

    def place(self, headings: Sequence[str], defaults: Mapping[str, str]) -> dict[str, list[int]]:
        """The column of each field that has one. A date and its time of day may have two."""
        present = f"The columns are {_listed(headings)}."
        for heading in self._ignore:
            if not _named(heading, headings):
                raise unusable(f"--ignore names {heading!r}, which is not a column. {present}")
        kept = {name: heading for name, heading in defaults.items() if heading not in self._ignore}
        found = self._candidates(headings, kept | dict(self._chosen))
        for name, heading in self._chosen.items():
            if not found[name]:
                raise unusable(f"--column names {heading!r}, which is not a column. {present}")
        if lacking := [f.name for f in self._fields if f.required and not found[f.name]]:
            raise unusable(
                f"there is no column for {' or '.join(lacking)}. {present} Add a header line if "
                f"there is none, or say which to use, as in --column {lacking[0]}=HEADING"
            )
        for name, rivals in found.items():
            if len(rivals) > 1:
                raise unusable(_rivalry(name, [headings[rival[0]] for rival in rivals]))
        return {name: rivals[0] for name, rivals in found.items() if rivals}

    def waived(self, headings: Sequence[str]) -> set[int]:
        """The columns that the user asked to ignore."""
        return {index for heading in self._ignore for index in _named(heading, headings)}

    def _candidates(
        self, headings: Sequence[str], chosen: Mapping[str, str]
    ) -> dict[str, list[list[int]]]:
        found = {name: _chosen_columns(name, heading, headings) for name, heading in chosen.items()}
        taken = {index for rivals in found.values() for rival in rivals for index in rival}
        taken |= self.waived(headings)
        free = {index: _key(h) for index, h in enumerate(headings) if index not in taken}
        for field in self._fields:
            if field.name not in found:
                sure = [[i] for i, key in free.items() if key in (field.name, *field.synonyms)]
                found[field.name] = sure or [[i] for i in free if free[i] in field.stand_ins]
        return {field.name: found[field.name] for field in self._fields}


def headings_of(row: Sequence[Cell]) -> list[str]:
    return ["" if cell is None else str(cell).strip() for cell in row]


def _key(heading: str) -> str:
    return "".join(filter(str.isalnum, heading.casefold()))


def _named(name: str, headings: Sequence[str]) -> list[int]:
    exact = [index for index, heading in enumerate(headings) if heading == name]
    return exact or [i for i, heading in enumerate(headings) if _key(heading) == _key(name) != ""]


def _chosen_columns(field: str, name: str, headings: Sequence[str]) -> list[list[int]]:
    if field == "time" and "+" in name and name not in headings:
        date, clock = (_named(part, headings) for part in name.split("+", 1))
        return [[first, second] for first in date for second in clock]
    return [[index] for index in _named(name, headings)]


def _rivalry(field: str, rivals: Sequence[str]) -> str:
    if len(set(rivals)) == 1:
        return f"{len(rivals)} columns are called {rivals[0]!r}: rename all but one"
    message = (
        f"the columns {_listed(rivals)} could each be the {field}: "
        f"choose one, as in --column {f'{field}={rivals[0]}'!r}"
    )
    if field == "time":
        message += ", or join a date to its time of day with --column time=DATE+TIME"
    return message


def _listed(headings: Sequence[str]) -> str:
    shown = [reprlib.repr(heading) for heading in headings if heading]
    return ", ".join(shown[:_HEADINGS_SHOWN]) + (", ..." if shown[_HEADINGS_SHOWN:] else "")
