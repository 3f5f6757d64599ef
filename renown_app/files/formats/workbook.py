"""Excel and OpenDocument workbooks. The sheet is the one that has the header."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from renown_app.files.columns import HEADER_WITHIN_LINES, Columns
from renown_app.files.guarding import tidy
from renown_app.files.options import Options
from renown_app.files.table import Cell, Row, Table, unusable


def read(path: Path, columns: Columns, options: Options) -> Table:
    try:
        with CalamineWorkbook.from_path(path) as book:
            names = _names(book, options.sheet)
            sheets = [book.get_sheet_by_name(name, load_merged_cells=True) for name in names]
    except CalamineError as error:
        raise unusable(f"it cannot be read as a workbook: {error}") from None
    tops = {sheet: list(islice(_rows(sheet), HEADER_WITHIN_LINES)) for sheet in sheets}
    fitting = [s.name for s in sheets if any(not columns.missing(row) for _, row in tops[s])]
    if len(fitting) > 1:
        raise unusable(
            f"the sheets {', '.join(map(repr, fitting))} each have the columns: "
            f"import one at a time, as in --sheet {fitting[0]!r}"
        )
    (sheet, header_row), headings = columns.likeliest_header(
        ((sheet, number), row) for sheet in sheets for number, row in tops[sheet]
    )

    def rows() -> Iterator[Row]:
        return _unmerged(sheet, islice(_rows(sheet), header_row, None))

    return Table(headings, rows, clean=tidy)


def _names(book: CalamineWorkbook, chosen: str | None) -> list[str]:
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if chosen is None:
        return [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    if named := [sheet.name for sheet in sheets if sheet.name.casefold() == chosen.casefold()]:
        return named
    names = ", ".join(repr(sheet.name) for sheet in sheets)
    raise unusable(f"--sheet names {chosen!r}, but the sheets are {names}")


def _rows(sheet: CalamineSheet) -> Iterator[tuple[int, list[Cell]]]:
    return enumerate(sheet.iter_rows(preserve_errors=True) if sheet.start else (), 1)


def _unmerged(sheet: CalamineSheet, rows: Iterator[tuple[int, list[Cell]]]) -> Iterator[Row]:
    """A cell that is merged down several rows is stored in the first, and belongs to them all."""
    _, left = sheet.start or (0, 0)
    starting = defaultdict(list)
    with suppress(MergedCellsNotSupported):
        for (top, column), (bottom, _) in sheet.merged_cell_ranges:
            starting[top + 1].append((column - left, bottom + 1))
    held: dict[int, tuple[Cell, int]] = {}
    for number, row in rows:
        for column, last in starting.get(number, ()):
            if 0 <= column < len(row):
                held[column] = row[column], last
        for column, (cell, last) in held.items():
            if number <= last:
                row[column] = cell
        yield number, row
