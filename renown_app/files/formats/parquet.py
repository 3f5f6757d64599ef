"""Parquet, which needs the `parquet` extra."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from renown_app.files.columns import Columns
from renown_app.files.options import Options
from renown_app.files.table import Cell, Row, Table, unusable

_BATCH_ROWS = 10_000


def read(path: Path, _: Columns, __: Options) -> Table:
    with _opened(path) as file:
        headings = file.schema_arrow.names

    def cells() -> Iterator[tuple[Cell, ...]]:
        with _opened(path) as file:
            for batch in file.iter_batches(_BATCH_ROWS):
                yield from zip(*map(_values, batch.columns), strict=True)

    def rows() -> Iterator[Row]:
        return enumerate(cells(), 1)

    return Table(headings, rows, "row")


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    from service_kit.blueprint import needing_extra

    with needing_extra("parquet"):
        import pyarrow.parquet  # type: ignore[import-untyped]
    try:
        with pyarrow.parquet.ParquetFile(path) as file:
            yield file
    except (pyarrow.ArrowException, OSError, OverflowError, ValueError) as error:
        raise unusable(f"it cannot be read as Parquet: {error}") from None


def _values(column: Any) -> list[Cell]:
    import pyarrow

    if pyarrow.types.is_timestamp(column.type):
        column = column.cast(pyarrow.timestamp("us", column.type.tz), safe=False)
    elif pyarrow.types.is_float32(column.type):
        column = column.cast("string").cast("float64")  # 48.86, and not 48.86000061035156.
    values: list[Cell] = column.to_pylist()
    return values
