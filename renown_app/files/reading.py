"""Reads a file into values, a batch of rows and then a column at a time."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, time
from itertools import compress, islice
from pathlib import Path
from typing import Any

from renown.results import RowProblem
from renown_app.files.cells import BadCell, Reader, Text, shown
from renown_app.files.columns import Columns, Field
from renown_app.files.formats import open_table
from renown_app.files.numbers import Notation, Numbers
from renown_app.files.options import Options
from renown_app.files.table import Broken, Cell, is_blank, unusable
from renown_app.files.times import Times, looks_like_a_date

_BATCH_ROWS = 500
_TIMELY_HEADING = re.compile(r"time|date|epoch|unix|created|[ _](at|on|ts)$", re.IGNORECASE)
_RECENT_UNIX_TIME = re.compile(r"1\d{9}(\d{3}|\.\d+)?")


@dataclass(frozen=True)
class Batch:
    lines: Sequence[int]
    values: dict[str, Sequence[Any]]
    """For each field that has a column, its value in each good row. An empty cell is falsy."""
    problems: list[RowProblem]


class Source:
    """A file whose columns have been matched to fields. It can be read many times."""

    def __init__(self, path: Path, fields: Sequence[Field], options: Options) -> None:
        columns = Columns(fields, options)
        self._table = table = open_table(path, columns, options)
        self._places = columns.place(table.headings, table.columns)
        self._fields = [field for field in fields if field.name in self._places]
        notation = Notation(options.decimal, table.european, self._numeric_cells)
        self._readers = {f.name: self._reader(f, notation, options) for f in self._fields}

        self.unit = table.unit
        self.used = {
            name: "+".join(table.headings[index] for index in indexes)
            for name, indexes in self._places.items()
        }
        self.ignored: list[str] = []
        lines, sample, _ = next(self._cells(), ((), [], None))
        for index, heading in enumerate(table.headings):
            if any(index in indexes for indexes in self._places.values()):
                continue
            cells = zip(lines, sample[index] if lines else (), strict=True)
            filled = {line: cell for line, cell in cells if not is_blank(cell)}
            if heading or filled:
                self.ignored.append(heading or f"column {index + 1}")
            if heading and "time" not in self.used and index not in columns.waived(table.headings):
                self._refuse_if_dates(heading, filled)

    def batches(self) -> Iterator[Batch]:
        for lines, columns, problems in self._cells():
            values = {
                field.name: self._values(field, lines, self._column(field, columns), problems)
                for field in self._fields
            }
            if problems:
                bad = {problem.line for problem in problems}
                good = [line not in bad for line in lines]
                lines = list(compress(lines, good))
                values = {name: list(compress(column, good)) for name, column in values.items()}
            yield Batch(lines, values, problems)

    def _reader(self, field: Field, notation: Notation, options: Options) -> Reader:
        match field.kind:
            case "text":
                return Text(self._table.clean)
            case "url":
                return Text(str.strip)  # With its accents composed it would be another address.
            case "time":
                return Times(options, Numbers(field, notation), lambda: self._survey(field))
        return Numbers(field, notation)

    def _cells(self) -> Iterator[tuple[Sequence[int], list[Sequence[Cell]], list[RowProblem]]]:
        """Batches as columns of cells, less the empty rows and those that are broken."""
        rows = self._table.rows()
        while batch := list(islice(rows, _BATCH_ROWS)):
            lines, kept, problems = [], [], []
            for line, row in batch:
                if isinstance(row, Broken):
                    problems.append(RowProblem(line, "", row.why))
                elif not all(map(is_blank, row)):
                    lines.append(line)
                    kept.append(row)
            if lines or problems:
                yield lines, list(zip(*kept, strict=True)), problems

    def _column(self, field: Field, columns: list[Sequence[Cell]]) -> Sequence[Cell]:
        if not columns:
            return ()
        first, *clock = (columns[index] for index in self._places[field.name])
        return tuple(map(_with_clock, first, *clock)) if clock else first

    def _values(
        self, field: Field, lines: Sequence[int], cells: Sequence[Cell], problems: list[RowProblem]
    ) -> Sequence[Any]:
        reader = self._readers[field.name]
        if cells and (not field.required or all(cells)):
            with suppress(TypeError):  # Not every cell is text.
                if plain := reader.plain(cells, "\n".join(cells) + "\n"):
                    return plain
        values = []
        for line, cell in zip(lines, cells, strict=True):
            value = None
            try:
                if not is_blank(cell):
                    value = reader.one(cell)
                elif field.required:
                    raise BadCell("is required, and the cell is empty")
            except BadCell as why:
                problems.append(RowProblem(line, field.name, f"{field.name} {why}"))
            values.append(value)
        return values

    def _survey(self, field: Field) -> Iterator[Cell]:
        for _, columns, _ in self._cells():
            yield from self._column(field, columns)

    def _numeric_cells(self) -> Iterator[tuple[Field, Cell]]:
        numeric = [field for field in self._fields if field.kind in ("number", "whole", "time")]
        for _, columns, _ in self._cells():
            yield from ((f, cell) for f in numeric for cell in self._column(f, columns))

    def _refuse_if_dates(self, heading: str, filled: dict[int, Cell]) -> None:
        """Without their times, all rows would count as today's, and that is hard to notice."""
        timely = _TIMELY_HEADING.search(heading)
        dated = [
            (line, cell)
            for line, cell in filled.items()
            if looks_like_a_date(cell) or (timely and _RECENT_UNIX_TIME.fullmatch(str(cell)))
        ]
        if len(dated) > len(filled) / 2:
            line, cell = dated[0]
            raise unusable(
                f"there is no time column, but {heading!r} is full of dates ({self.unit} {line} "
                f"has {shown(cell)}). Use it with --column {f'time={heading}'!r}, or leave it out "
                f"with --ignore {heading!r}"
            )


def _with_clock(day: Cell, clock: Cell) -> Cell:
    if isinstance(day, datetime) and day.time() == time():
        day = day.date()
    return " ".join(str(part) for part in (day, clock) if not is_blank(part))
