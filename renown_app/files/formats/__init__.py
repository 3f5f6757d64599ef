"""Opens a file as a table, by the suffix of its name."""

from collections.abc import Callable
from pathlib import Path

from renown_app.files.columns import Columns
from renown_app.files.formats import delimited, json_objects, parquet, workbook
from renown_app.files.options import Options
from renown_app.files.table import Table, unusable

MAX_STREAMED_BYTES = 8 * 2**30
MAX_LOADED_BYTES = 256 * 2**20
"""For the formats whose libraries hold a whole file in memory."""

_Format = tuple[Callable[[Path, Columns, Options], Table], int]

_DELIMITED: _Format = delimited.read, MAX_STREAMED_BYTES
_WORKBOOK: _Format = workbook.read, MAX_LOADED_BYTES
_BY_SUFFIX: dict[str, _Format] = {
    **dict.fromkeys((".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), _WORKBOOK),
    **dict.fromkeys((".jsonl", ".ndjson"), (json_objects.read_lines, MAX_STREAMED_BYTES)),
    **dict.fromkeys((".geojson", ".json"), (json_objects.read_document, MAX_LOADED_BYTES)),
    ".parquet": (parquet.read, MAX_STREAMED_BYTES),
}
_PACKED = (".gz", ".zip", ".bz2", ".xz", ".zst", ".7z")


def open_table(path: Path, columns: Columns, options: Options) -> Table:
    suffix = path.suffix.lower()
    read, limit_bytes = form = _BY_SUFFIX.get(suffix, _DELIMITED)
    if not path.exists():
        raise unusable("there is no such file")
    if not path.is_file():
        raise unusable("it is a folder or a pipe, and an import needs a file")
    if suffix in _PACKED:
        raise unusable("it is compressed: unpack it first")
    if (size := path.stat().st_size) > limit_bytes:
        raise unusable(
            f"it has {size:,} bytes, and the limit for its format is {limit_bytes // 2**20:,} MiB: "
            "split it"
        )
    if options.sheet is not None and form is not _WORKBOOK:
        raise unusable("--sheet is for workbooks, and this is not one")
    return read(path, columns, options)
