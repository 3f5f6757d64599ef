"""Writes rows to a file that an import reads back exactly."""

import csv
import json
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import Any, TextIO

from renown.errors import InvalidArgument
from renown_app.files.guarding import guard_all

_Column = Sequence[Any]
_Batches = Iterable[dict[str, _Column]]
_Writer = Callable[[TextIO, Sequence[str], _Batches], None]

_as_json = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode


def write_rows(path: Path, pages: Iterable[Sequence[object]], headings: Sequence[str]) -> int:
    """Writes the rows of every page in the format of the path's suffix, and returns how many.

    A heading names an attribute of the rows, but for `time`, which is their `at`.
    The file appears whole or not at all, and a wrong path is refused before a page is asked for.
    """
    write = _writer_for(path, placed="lat" in headings)
    count = 0

    def batches() -> _Batches:
        nonlocal count
        for page in pages:
            count += len(page)
            yield {heading: _column(page, heading) for heading in headings}

    with _replacing(path) as file:
        write(file, headings, batches())
    return count


def _column(rows: Sequence[object], heading: str) -> _Column:
    if heading == "time":
        return list(map(datetime.isoformat, map(attrgetter("at"), rows)))
    return list(map(attrgetter(heading), rows))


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


def _write_delimited(
    delimiter: str, file: TextIO, headings: Sequence[str], batches: _Batches
) -> None:
    writer = csv.writer(file, delimiter=delimiter)
    writer.writerow(headings)
    for batch in batches:
        writer.writerows(zip(*map(guard_all, batch.values()), strict=True))


def _records(batches: _Batches) -> Iterator[dict[str, Any]]:
    for batch in batches:
        for values in zip(*batch.values(), strict=True):
            yield dict(zip(batch, values, strict=True))


def _write_json_lines(file: TextIO, _: Sequence[str], batches: _Batches) -> None:
    file.writelines(f"{_as_json(record)}\n" for record in _records(batches))


def _write_geojson(file: TextIO, _: Sequence[str], batches: _Batches) -> None:
    file.write('{"type": "FeatureCollection", "features": [')
    for index, record in enumerate(_records(batches)):
        point = {"type": "Point", "coordinates": [record.pop("lon"), record.pop("lat")]}
        feature = {"type": "Feature", "geometry": point, "properties": record}
        file.write(f"{',' if index else ''}\n{_as_json(feature)}")
    file.write("\n]}\n")
