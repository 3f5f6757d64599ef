"""Writes rows to a file that an import reads back exactly."""

import csv
import json
import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from enum import Enum
from functools import partial
from pathlib import Path
from typing import TextIO

from renown.errors import InvalidArgument
from renown_app.files.guarding import guard

Record = dict[str, object]
_Writer = Callable[[TextIO, Sequence[str], Iterable[Record]], None]

_as_json = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode


def write_rows(
    path: Path, rows: Iterable[object], columns: Sequence[str] | Mapping[str, str]
) -> int:
    """Writes dataclasses or mappings in the format of the path's suffix, and returns how many.

    `columns` lists the fields to write, or maps each heading to its field: {"time": "at", ...}.
    The file appears whole or not at all, and a wrong path is refused before a row is asked for.
    """
    fields = columns if isinstance(columns, Mapping) else {name: name for name in columns}
    write = _writer_for(path, placed={"lat", "lon"} <= fields.keys())
    count = 0

    def records() -> Iterator[Record]:
        nonlocal count
        for row in rows:
            count += 1
            read = row.__getitem__ if isinstance(row, Mapping) else partial(getattr, row)
            yield {heading: _simple(read(field)) for heading, field in fields.items()}

    with _replacing(path) as file:
        write(file, list(fields), records())
    return count


def _writer_for(path: Path, placed: bool) -> _Writer:
    writers: dict[str, _Writer] = {
        ".csv": partial(_write_delimited, ","),
        ".tsv": partial(_write_delimited, "\t"),
        ".jsonl": _write_json_lines,
        ".ndjson": _write_json_lines,
    }
    if placed:
        writers[".geojson"] = _write_geojson
    if path.suffix.lower() not in writers:
        raise InvalidArgument(f"cannot write {path}: end its name with one of {', '.join(writers)}")
    return writers[path.suffix.lower()]


@contextmanager
def _replacing(path: Path) -> Iterator[TextIO]:
    if path.is_dir():
        raise InvalidArgument(f"cannot write {path}: it is a folder")
    draft = path.with_name(f".renown-{uuid.uuid4().hex}.part")
    try:
        with draft.open("x", encoding="utf-8", newline="") as file:
            if path.exists():
                draft.chmod(path.stat().st_mode)
            yield file
        draft.replace(path)
    except OSError as error:
        raise OSError(f"cannot write {path}: {error.strerror or error}") from None
    finally:
        draft.unlink(missing_ok=True)


def _simple(value: object) -> object:
    if isinstance(value, datetime):
        return value.isoformat()
    return value.value if isinstance(value, Enum) else value


def _write_delimited(
    delimiter: str, file: TextIO, headings: Sequence[str], records: Iterable[Record]
) -> None:
    writer = csv.writer(file, delimiter=delimiter)
    writer.writerow(map(guard, headings))
    for record in records:
        writer.writerow([guard(v) if isinstance(v, str) else v for v in record.values()])


def _write_json_lines(file: TextIO, _: Sequence[str], records: Iterable[Record]) -> None:
    file.writelines(f"{_as_json(record)}\n" for record in records)


def _write_geojson(file: TextIO, _: Sequence[str], records: Iterable[Record]) -> None:
    file.write('{"type": "FeatureCollection", "features": [')
    for index, record in enumerate(records):
        point = {"type": "Point", "coordinates": [record.pop("lon"), record.pop("lat")]}
        feature = {"type": "Feature", "geometry": point, "properties": record}
        file.write(f"{',' if index else ''}\n{_as_json(feature)}")
    file.write("\n]}\n")
