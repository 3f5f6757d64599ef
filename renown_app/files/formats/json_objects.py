"""JSON Lines, GeoJSON, and a JSON list of objects. Every key of any object is a column."""

import json
import reprlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from renown_app.files.columns import Columns
from renown_app.files.formats.text import lines_of
from renown_app.files.options import Options
from renown_app.files.table import Broken, Row, Table, unusable

_Objects = Callable[[], Iterator[tuple[int, dict[str, Any] | Broken]]]

_GEOMETRY = {"lat": "geometry.lat", "lon": "geometry.lon"}


def read_lines(path: Path, _: Columns, options: Options) -> Table:
    def objects() -> Iterator[tuple[int, dict[str, Any] | Broken]]:
        for number, line in enumerate(lines_of(path, options.encoding), 1):
            if not line.isspace():
                try:
                    yield number, _record(_decode(line))
                except (ValueError, RecursionError) as error:
                    why = getattr(error, "msg", error)
                    yield number, Broken(f"the line must be one whole JSON object ({why})")

    return _table(objects, "line")


def read_document(path: Path, _: Columns, options: Options) -> Table:
    try:
        document = _decode("".join(lines_of(path, options.encoding, path.stat().st_size)))
    except (ValueError, RecursionError) as error:
        raise unusable(
            f"it is not valid JSON ({error}). If it has an object on each line, name it .jsonl"
        ) from None
    unit = "item"
    if isinstance(document, dict) and document.get("type") in ("FeatureCollection", "Feature"):
        document, unit = document.get("features", [document]), "feature"
    if not isinstance(document, list):
        raise unusable("it must be a GeoJSON FeatureCollection, or a list of objects")
    return _table(lambda: enumerate(map(_record, document), 1), unit)


def _table(objects: _Objects, unit: str) -> Table:
    keys: dict[str, Any] = {}
    fault = ""
    for number, record in objects():
        if isinstance(record, Broken):
            fault = fault or f"{unit} {number}: {record.why}"
        else:
            keys.update(record)
    if not keys:
        raise unusable(fault or "the file is empty")

    def rows() -> Iterator[Row]:
        for number, record in objects():
            yield number, record if isinstance(record, Broken) else list(map(record.get, keys))

    table = Table(list(keys), rows, unit)
    return replace(table, columns=_GEOMETRY) if _GEOMETRY["lat"] in keys else table


def _record(value: Any) -> dict[str, Any] | Broken:
    if not isinstance(value, dict):
        return Broken(f"a row must be a JSON object, not {reprlib.repr(value)}")
    if not ("geometry" in value and "properties" in value):
        return value
    match value["geometry"], value["properties"] or {}:
        case {"type": "Point", "coordinates": [lon, lat, *_]}, dict(properties):
            own_id = {"id": value["id"]} if "id" in value else {}
            return own_id | properties | {_GEOMETRY["lat"]: lat, _GEOMETRY["lon"]: lon}
    shown = reprlib.repr(value["geometry"])
    return Broken(f"a feature must have properties and a Point, and its geometry is {shown}")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record = dict(pairs)
    if len(record) < len(pairs):
        raise ValueError("an object has the same key twice")
    return record


_decode = json.JSONDecoder(object_pairs_hook=_without_repeats).decode
