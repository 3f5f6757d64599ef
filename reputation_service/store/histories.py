"""Feedback as the models read it."""

import sys
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from reputation_service.model.arrays import Ints
from reputation_service.model.table import NO_RATER, FeedbackTable
from reputation_service.store import markets
from reputation_service.store.markets import Market
from service_kit.storage.connection import Connection, Reader

_COLUMNS = f"f.score, f.weight, f.time_us, COALESCE(f.rater_id, {NO_RATER}), f.arrival"
_OF_NAMES = """FROM people p CROSS JOIN standing f
    WHERE p.name IN ? AND f.market_id = ? AND f.worker_id = p.id"""
_NUMBERS = [
    ("score", "f8"),
    ("weight", "f8"),
    ("time_us", "i8"),
    ("rater", "i8"),
    ("arrival", "i8"),
]
_MARKET_ROW = np.dtype([("worker", "i8"), ("category", "i8"), *_NUMBERS])
_WORKER_ROW = np.dtype([("worker", "O"), ("category", "O"), *_NUMBERS, ("number", "i8")])


@dataclass(frozen=True)
class Histories:
    """Some workers' feedback. A worker's key is their place among the names asked for."""

    table: FeedbackTable
    number: Ints
    arrival: Ints

    def spans(self) -> dict[int, slice]:
        """Where each worker's rows are, if they have any."""
        bounds = self.table.bounds
        keys = self.table.worker[bounds[:-1]].tolist()
        return dict(zip(keys, map(slice, bounds.tolist(), bounds[1:].tolist()), strict=False))


@dataclass(frozen=True)
class Everything:
    """All of a market's feedback."""

    table: FeedbackTable
    arrival: Ints
    keys: Mapping[str, int]
    """Each worker's key in the table."""


def of_workers(reader: Reader, market: Market, names: Sequence[str], after: int = 0) -> Histories:
    """Their rows with numbers above `after`, in one query."""
    found = reader.rows(
        f"""SELECT p.name, (SELECT path FROM categories WHERE id = f.category_id),
            {_COLUMNS}, f.number {_OF_NAMES} AND f.number > ?""",
        list(names),
        market.id,
        after,
    )
    rows = np.array(found, _WORKER_ROW)
    paths = list(map(sys.intern, dict.fromkeys(rows["category"])))  # States keep these.
    worker, category = _places(rows["worker"], names), _places(rows["category"], paths)
    table, order = _table(market, rows, worker, category, paths)
    return Histories(table, rows["number"][order], rows["arrival"][order])


def lengths(reader: Reader, market: Market, names: Sequence[str]) -> dict[str, int]:
    """How many rows each has, if any."""
    sql = f"SELECT p.name, COUNT(*) {_OF_NAMES} GROUP BY p.name"
    return dict(reader.rows(sql, list(names), market.id))


def of_market(reader: Connection, market: Market) -> Everything:
    """The table depends on what the market holds, and not on the order in which workers came."""
    sql = f"SELECT f.worker_id, f.category_id, {_COLUMNS} FROM standing f WHERE f.market_id = ?"
    parts = [np.array(batch, _MARKET_ROW) for batch in reader.batches(sql, market.id)]
    rows = np.concatenate([np.empty(0, _MARKET_ROW), *parts])
    worker_ids, worker = np.unique(rows["worker"], return_inverse=True)
    names = _names(reader, worker_ids.tolist())
    keys = _keys_of(names)
    category_ids, category = np.unique(rows["category"], return_inverse=True)
    path_of = markets.category_paths(reader, market.id)
    paths = [path_of[category_id] for category_id in category_ids.tolist()]
    in_order = sorted(paths)
    table, order = _table(market, rows, keys[worker], _places(paths, in_order)[category], in_order)
    return Everything(table, rows["arrival"][order], dict(zip(names, keys.tolist(), strict=True)))


def _names(reader: Reader, ids: list[int]) -> list[str]:
    found = reader.rows("SELECT name FROM people WHERE id IN ? ORDER BY id", ids)
    return [name for (name,) in found]


def _keys_of(names: Sequence[str]) -> Ints:
    """Checksums of the names, so that every refit holds out the same workers. Ties step up."""
    checksums = np.array([zlib.crc32(name.encode()) for name in names], np.int64)
    by_name = np.array(sorted(range(len(names)), key=names.__getitem__), np.int64)
    order = by_name[np.argsort(checksums[by_name], kind="stable")]
    steps = np.arange(len(names))
    keys = np.empty_like(checksums)
    keys[order] = np.maximum.accumulate(checksums[order] - steps) + steps
    return keys


def _places(values: Sequence[str] | np.ndarray, among: Sequence[str]) -> Ints:
    place = {value: index for index, value in enumerate(among)}
    return np.fromiter(map(place.__getitem__, values), np.int64, len(values))


def _table(
    market: Market, rows: np.ndarray, worker: Ints, category: Ints, paths: Sequence[str]
) -> tuple[FeedbackTable, Ints]:
    """The table, and the order that it takes the rows in."""
    order = np.lexsort((rows["arrival"], rows["time_us"], worker))
    score = market.scale.to_unit(rows["score"][order])
    time_us, weight, rater = (rows[column][order] for column in ("time_us", "weight", "rater"))
    table = FeedbackTable(worker[order], category[order], score, time_us, weight, rater, paths)
    return table, order
