"""Copies a spooled import into the record.

Each table is filled in the order of its own index. In any other order, every transaction of a
large import would rewrite pages all over the file.
"""

from functools import partial

import numpy as np

from renown.common.v1.common_pb2 import ImportReport
from renown.errors import Conflict
from reputation_service.scale import Scale
from reputation_service.store import changes, markets, rows
from reputation_service.store.rows import Feedback
from reputation_service.store.schema import PEOPLE
from service_kit.imports import BATCH_ROWS, Known, Spool, digest_of, report_of
from service_kit.pending import Imports, PendingImport
from service_kit.storage.connection import Reader, Row
from service_kit.storage.database import Database
from service_kit.storage.writer import Transaction
from service_kit.tickets import Outcome

SPOOL_COLUMNS = ", ".join(Feedback._fields)

_FRESH = "FROM fresh JOIN received USING (place)"


def store(imports: Imports, spool: Spool, name: str, scale: Scale, declares: bool) -> ImportReport:
    """The rows were checked against `scale`, which `declares` makes the market's."""
    database = imports.database
    with imports.alone():
        if earlier := spool.ticket.recall(database):
            return report_of(earlier)
        if spool.dry_run:
            _sort_out(spool, database, markets.find(database, name))
            return spool.report
        report = report_of(_Import(database, spool, name, scale, declares).run())
        if report.added >= BATCH_ROWS:
            imports.replan(PEOPLE.table, "categories")
        return report


def _sort_out(spool: Spool, reader: Reader, market: markets.Market | None) -> None:
    def look_up(keys: list[str]) -> Known:
        found = rows.current(reader, market.id, keys) if market and market.feedback_count else {}
        return {
            key: ((digest_of(row.feedback), digest_of(row.undated)), row.number)
            for key, row in found.items()
        }

    spool.sort_out(look_up)
    if spool.db.row("SELECT 1 FROM received WHERE kind = 'id' AND given_id IS NULL"):
        # An assigned id can name a row that the same import also holds by its values.
        for (replaces,) in spool.db.rows(
            """DELETE FROM fresh WHERE place NOT IN (SELECT MAX(place) FROM fresh GROUP BY key)
            RETURNING replaces"""
        ):
            spool.report.superseded += 1
            spool.report.changed -= replaces is not None
            spool.report.added -= replaces is None


class _Import:
    """A row's number is the pending import's first, plus the row's place in the stream."""

    def __init__(
        self, database: Database, spool: Spool, name: str, scale: Scale, declares: bool
    ) -> None:
        self._database, self._spool, self._scale = database, spool, scale
        self._worker_ids = np.zeros(spool.count + 1, np.int64)
        paths = [path for (path,) in spool.db.rows("SELECT DISTINCT category FROM received")]

        def begin(transaction: Transaction) -> None:
            if declares:
                markets.declare(transaction, name, scale)
            self._market = markets.ensure(transaction, name)
            self._check_scale(transaction)
            self._categories = markets.intern_categories(transaction, self._market.id, paths)
            self._pending = PendingImport(database, transaction, "feedback", spool.count)

        database.write(begin)

    def run(self) -> Outcome:
        _sort_out(self._spool, self._database, self._market)
        spooled, first = self._spool.db.batches, self._pending.first
        sql = f"SELECT place, key, replaces, {SPOOL_COLUMNS} {_FRESH} ORDER BY worker, place"
        for batch in spooled(sql):
            self._pending.write(partial(self._add, batch=batch))
        for batch in spooled("SELECT key, place FROM fresh"):
            market_id, worker_of = self._market.id, self._worker_ids.item
            keys = [(market_id, key, first + place, worker_of(place)) for key, place in batch]
            self._pending.insert("feedback_keys", rows.KEY_COLUMNS, keys)
        sql = f"SELECT place + ?, given_id {_FRESH} WHERE given_id IS NOT NULL ORDER BY place"
        for batch in spooled(sql, first):
            self._pending.insert("given_ids", "number, id", batch)
        self._replaced = [
            row
            for batch in spooled("SELECT key FROM fresh WHERE replaces")
            for row in rows.current(self._database, self._market.id, (k for (k,) in batch)).values()
        ]
        return self._pending.publish(self._spool.ticket, self._publish)

    def _add(self, transaction: Transaction, batch: list[Row]) -> None:
        market_id, first, now_us = self._market.id, self._pending.first, self._pending.begun_us
        replacing = [key for _, key, replaces, *_ in batch if replaces]
        old = rows.current(transaction, market_id, replacing) if replacing else {}
        new = [
            rows.versioned(Feedback._make(row[3:]), row[1], first + row[0], old.get(row[1]), now_us)
            for row in batch
        ]
        places = [row[0] for row in batch]
        self._worker_ids[places] = rows.add(transaction, market_id, new, self._categories)

    def _publish(self, transaction: Transaction) -> Outcome:
        self._check_scale(transaction)
        market_id, report = self._market.id, self._spool.report
        if edits := report.added + report.changed:
            doomed = [*self._replaced, *self._recorded_meanwhile(transaction)]
            removed = rows.remove(transaction, market_id, doomed)
            markets.count_edits(transaction, market_id, edits=edits, growth=edits - removed)
            if edits > BATCH_ROWS:
                changes.log_market(transaction, market_id)
            else:  # Caches keep everybody else.
                added_to = self._worker_ids[self._worker_ids > 0].tolist()
                touched = added_to + [row.worker_id for row in doomed]
                changes.log_rewritten(transaction, market_id, touched)
        return self._spool.outcome()

    def _recorded_meanwhile(self, reader: Reader) -> list[rows.Stored]:
        """Feedback that took one of our keys during the copy. We commit later, so we replace it."""
        market_id, pending = self._market.id, self._pending
        recorded = changes.keys_added_since(reader, market_id, pending.begun_position)
        contested = reader.rows(
            "SELECT key FROM feedback_keys WHERE market_id = ? AND key IN ? "
            "AND number BETWEEN ? AND ?",
            market_id,
            recorded,
            pending.first,
            pending.last,
        )
        return list(rows.current(reader, market_id, (key for (key,) in contested)).values())

    def _check_scale(self, reader: Reader) -> None:
        if (scale := markets.get(reader, self._market.name).scale) != self._scale:
            raise Conflict(
                f"the market's scale became {scale} during the import, which stored nothing",
                field="scale",
            )
