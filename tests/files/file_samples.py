"""Small files, and what reading them gives."""

from datetime import UTC, datetime

import openpyxl

from renown_app.files import fields
from renown_app.files.options import Options
from renown_app.files.reading import Source

FEEDBACK = fields.feedback(0, 5, "declare a scale")


def utc(*parts):
    return datetime(*parts, tzinfo=UTC)


def saved(folder, content, name="sample.csv"):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def workbook(folder, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(folder / "sample.xlsx")
    return folder / "sample.xlsx"


def read(path, wanted=FEEDBACK, **options):
    """The good rows, less their empty cells, and the problems by line."""
    rows, problems = [], {}
    for batch in Source(path, wanted, Options(**options)).batches():
        for values in zip(*batch.values.values(), strict=True):
            row = dict(zip(batch.values, values, strict=True))
            rows.append({name: value for name, value in row.items() if value not in (None, "")})
        problems |= {problem.line: problem.message for problem in batch.problems}
    return rows, problems
