"""CSV and TSV. The delimiter is the one that makes the header appear."""

import csv
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from renown_app.files.columns import HEADER_WITHIN_LINES, Columns
from renown_app.files.formats.text import MAX_LINE_LENGTH, lines_of
from renown_app.files.guarding import unguard
from renown_app.files.options import Options
from renown_app.files.table import Broken, Row, Table

_DELIMITERS = ",;\t|"
_MAX_HEADER_LENGTH = MAX_LINE_LENGTH // HEADER_WITHIN_LINES
_BAD_QUOTES = Broken(
    "a cell opens with a quote and does not end with one. Double the quotes inside a quoted cell, "
    "or if quotes in this file are ordinary text, use --no-quotes"
)


def read(path: Path, columns: Columns, options: Options) -> Table:
    csv.field_size_limit(MAX_LINE_LENGTH)

    def split(lines: Iterable[str], delimiter: str, strict: bool) -> Any:
        quote = '"' if options.quotes else None
        return csv.reader(
            lines, delimiter=delimiter, quotechar=quote, skipinitialspace=True, strict=strict
        )

    lines = islice(lines_of(path, options.encoding), HEADER_WITHIN_LINES)
    top = [line[:_MAX_HEADER_LENGTH] for line in lines]
    readers = {delimiter: split(top, delimiter, strict=False) for delimiter in _DELIMITERS}
    (delimiter, header_end), headings = columns.likeliest_header(
        ((delimiter, reader.line_num), row)
        for delimiter, reader in readers.items()
        for row in reader
    )
    while not headings[-1]:
        headings.pop()

    def rows() -> Iterator[Row]:
        lines = islice(lines_of(path, options.encoding), header_end, None)
        return _rows(split(lines, delimiter, strict=True), header_end + 1, len(headings))

    return Table(headings, rows, clean=unguard, european=delimiter == ";")


def _rows(reader: Any, first_line: int, width: int) -> Iterator[Row]:
    line, usual_width = first_line, 0
    while True:
        try:
            for cells in reader:
                if len(cells) == width:
                    usual_width = usual_width or width
                    yield line, cells
                elif "".join(cells).strip():
                    usual_width = usual_width or len(cells)
                    yield line, _fitted(cells, width, usual_width)
                line = first_line + reader.line_num
            return
        except csv.Error:
            yield line, _BAD_QUOTES
            line = first_line + reader.line_num


def _fitted(cells: list[str], width: int, usual_width: int) -> list[str] | Broken:
    """Empty cells may trail every row. In one row alone, they show that its cells have shifted."""
    counts = f"the header has {width} cells and the row has {len(cells)}"
    if len(cells) < width:
        return Broken(f"{counts}: give it one for each column, even if empty")
    if len(cells) == usual_width and not "".join(cells[width:]).strip():
        return cells[:width]
    return Broken(
        f"{counts}, which leaves {cells[width][:40]!r} over: "
        "put quotes around any value that holds the delimiter"
    )
