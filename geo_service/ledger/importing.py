"""Copies a spooled import into the ledger.

Each table is filled in the order of its own index. In any other order, every transaction of a
large import would rewrite pages all over the file.
"""

from collections.abc import Sequence
from functools import partial
from itertools import chain, groupby
from operator import itemgetter
from typing import Any

import numpy as np

from geo_service.ledger import changes, moderation, pages
from geo_service.ledger.schema import TAGS, USERS
from renown.common.v1.common_pb2 import ImportReport
from service_kit.imports import BATCH_ROWS, Known, Spool, batched, report_of
from service_kit.pending import Filled, Imports, PendingImport
from service_kit.storage.connection import Row
from service_kit.storage.database import Database
from service_kit.storage.names import Names
from service_kit.storage.writer import Transaction
from service_kit.tickets import Outcome

SPOOL_COLUMNS = "url, area, lat, lon, bid, tag, title, user, time_us, exported_rating"
FILLED = (
    Filled("imported", "key", "rating_id"),
    Filled("user_ratings", "user_id", "rating_id"),
    Filled("ratings", "id", "id"),
    Filled("pages", "id", "import_id"),
)


def store(imports: Imports, spool: Spool) -> ImportReport:
    database = imports.database
    with imports.alone():
        if earlier := spool.ticket.recall(database):
            return report_of(earlier)
        _set_aside_own_rows(database, spool)
        spool.sort_out(partial(_current_versions, database))
        if spool.dry_run:
            return spool.report
        report = report_of(_Import(database, spool).run())
        if report.added >= BATCH_ROWS:
            imports.replan("changes", USERS.table, TAGS.table)
        return report


def _set_aside_own_rows(database: Database, spool: Spool) -> None:
    """Rows of this very ledger's export are here already, and must not count a second time."""
    sql = "SELECT place, exported_rating, url, lat, lon, bid FROM received WHERE exported_rating"
    here = "SELECT r.id, url, lat, lon, bid FROM ratings r JOIN pages p ON p.id = r.page_id"
    places = []
    for batch in spool.db.batches(sql):
        stored = set(database.rows(f"{here} WHERE r.id IN ?", [row[1] for row in batch]))
        places += [row[0] for row in batch if row[1:] in stored]
    spool.report.unchanged += spool.db.execute("DELETE FROM received WHERE place IN ?", places)


def _current_versions(database: Database, keys: list[str]) -> Known:
    sql = "SELECT key, digest, rating_id FROM imported WHERE key IN ? ORDER BY key, rating_id"
    return {key: ((digest,), rating_id) for key, digest, rating_id in database.rows(sql, keys)}


class _Import:
    """Arrays here are indexed by a row's place in the stream."""

    def __init__(self, database: Database, spool: Spool) -> None:
        self._database, self._spool = database, spool
        count = spool.report.added + spool.report.changed
        if count < spool.count:
            spool.db.execute("DELETE FROM received WHERE place NOT IN (SELECT place FROM fresh)")
        self._pending = database.write(lambda t: PendingImport(database, t, "ratings", count))
        self._rating, self._origin, self._page, self._first_tag, self._user = np.zeros(
            (5, spool.count + 1), np.int64
        )
        self._runs: list[tuple[str, int, int]] = []
        self._replaced: list[int] = []
        self._offers: list[tuple[int, pages.Offer]] = []

    def run(self) -> Outcome:
        self._survey()
        self._find_replaced()
        self._copy_pages()
        self._copy_ratings()
        self._copy_user_ratings()
        self._copy_keys()
        return self._pending.publish(self._spool.ticket, self._publish)

    def _survey(self) -> None:
        """Gives names their ids, and ratings theirs: by area, so that one change publishes each."""
        users, tags = set[str | None](), set[str | None]()
        areas, times = np.zeros(len(self._rating), "S4"), np.zeros_like(self._rating)
        sql = "SELECT place, area, COALESCE(time_us, ?), user, tag FROM received"
        for batch in self._spool.db.batches(sql, self._pending.begun_us):
            place, area, time_us, user, tag = zip(*batch, strict=True)
            places = np.array(place)
            areas[places], times[places] = area, time_us
            users.update(user)
            tags.update(tag)
        self._users, self._tags = self._intern(USERS, users), self._intern(TAGS, tags)

        codes = areas.view(">u4").astype(np.uint32)
        order = np.lexsort((times, codes))[np.count_nonzero(codes == 0) :]
        first = self._pending.first
        self._rating[order] = self._origin[order] = np.arange(first, first + len(order))
        _, starts, counts = np.unique(codes[order], return_index=True, return_counts=True)
        for start, count in zip(starts.tolist(), counts.tolist(), strict=True):
            area = areas[order[start]].decode()
            self._runs.append((area, first + start, first + start + count - 1))

    def _intern(self, table: Names, names: set[str | None]) -> dict[str | None, int]:
        ids: dict[str | None, int] = {}
        for batch in batched(sorted(filter(None, names))):
            ids.update(self._pending.write(partial(table.intern_all, names=batch)).items())
        return ids

    def _find_replaced(self) -> None:
        for batch in self._spool.db.batches("SELECT replaces, place FROM fresh WHERE replaces"):
            place_of: dict[int, int] = dict(batch)
            sql = "SELECT id, origin FROM ratings WHERE id IN ?"
            for rating_id, origin in self._database.rows(sql, list(place_of)):
                self._origin[place_of[rating_id]] = origin
                self._replaced.append(rating_id)

    def _copy_pages(self) -> None:
        sql = "SELECT url, place, title, tag FROM received ORDER BY url, place"
        rows = chain.from_iterable(self._spool.db.batches(sql))
        for batch in batched((url, list(same)) for url, same in groupby(rows, itemgetter(0))):
            self._pending.write_behind(partial(self._add_pages, batch=batch))
        self._pending.wait()

    def _add_pages(self, transaction: Transaction, batch: list[tuple[str, list[Row]]]) -> None:
        sql = "SELECT url, id, title, title_from, tag_id, tag_from FROM pages WHERE url IN ?"
        stored = {url: page for url, *page in transaction.rows(sql, [url for url, _ in batch])}
        new_id = transaction.allocate("pages", len(batch) - len(stored))
        # One element at a time, memory views are several times faster than their arrays.
        origins, page_ids, first_tags = self._origin.data, self._page.data, self._first_tag.data
        new = []
        for url, rows in batch:
            page: Sequence[Any] = stored.get(url) or (new_id, None, None, None, None)
            page_id, title, title_from, tag_id, tag_from = page
            for _, place, offered_title, offered_tag in rows:
                origin = origins[place]
                if retitles := offered_title and (not title or title_from == origin):
                    title, title_from = offered_title, origin
                if retags := offered_tag and (not tag_id or tag_from == origin):
                    tag_id, tag_from = self._tags[offered_tag], origin
                if url in stored and (retitles or retags):  # It is in view, so this must wait.
                    self._offers.append(self._offer(page_id, place, offered_title, offered_tag))
                page_ids[place], first_tags[place] = page_id, tag_id or 0
            if url not in stored:
                new.append((page_id, url, title, title_from, tag_id, tag_from, self._pending.first))
                new_id += 1
        transaction.insert("pages", "id, url, title, title_from, tag_id, tag_from, import_id", new)

    def _offer(
        self, page_id: int, place: int, title: str | None, tag: str | None
    ) -> tuple[int, pages.Offer]:
        return page_id, pages.Offer(self._origin.item(place), title, self._tags.get(tag))

    def _copy_ratings(self) -> None:
        for batch in self._spool.db.batches(
            """SELECT place, area, lat, lon, bid, tag, user, COALESCE(time_us, ?) AS time
            FROM received ORDER BY area, time, place""",
            self._pending.begun_us,
        ):
            place, area, lat, lon, bid, tag, user, time_us = zip(*batch, strict=True)
            places = np.array(place)
            tag_ids = map(self._tags.get, tag, self._first_tag[places].tolist())
            columns: dict[str, Sequence[Any]] = {
                "id": self._rating[places].tolist(),
                "origin": self._origin[places].tolist(),
                "area": area,
                "lat": lat,
                "lon": lon,
                "page_id": self._page[places].tolist(),
                "bid": bid,
                "tag_id": [tag_id or None for tag_id in tag_ids],
                "user_id": list(map(self._users.get, user)),
                "time_us": time_us,
            }
            self._user[places] = [user_id or 0 for user_id in columns["user_id"]]
            self._pending.insert("ratings", ", ".join(columns), zip(*columns.values(), strict=True))

    def _copy_user_ratings(self) -> None:
        order = np.lexsort((self._rating, self._user))[np.count_nonzero(self._user == 0) :]
        for start in range(0, len(order), BATCH_ROWS):
            part = order[start : start + BATCH_ROWS]
            pairs = zip(self._user[part].tolist(), self._rating[part].tolist(), strict=True)
            self._pending.insert("user_ratings", "user_id, rating_id", pairs)

    def _copy_keys(self) -> None:
        rating_ids = self._rating.data
        for batch in self._spool.db.batches("SELECT key, place, digest FROM fresh"):
            keys = [(key, rating_ids[place], digest) for key, place, digest in batch]
            self._pending.insert("imported", "key, rating_id, digest", keys)

    def _publish(self, transaction: Transaction) -> Outcome:
        pages.consider(transaction, self._offers + self._offers_to_pages_voted_on(transaction))
        moderation.void(transaction, self._replaced)
        changes.log_appends(transaction, self._runs)
        return self._spool.outcome()

    def _offers_to_pages_voted_on(self, transaction: Transaction) -> list[tuple[int, pages.Offer]]:
        """A vote during the copy takes its page over, and may leave it with no title or tag."""
        bare = transaction.rows(
            """SELECT p.id FROM ratings r JOIN pages p ON p.id = r.page_id
            WHERE r.id > ? AND p.import_id IS NULL AND (p.title IS NULL OR p.tag_id IS NULL)""",
            self._pending.last,
        )
        places = np.flatnonzero(np.isin(self._page, bare)).tolist()
        sql = "SELECT place, title, tag FROM received WHERE place IN ? ORDER BY place"
        rows = self._spool.db.rows(sql, places)
        return [self._offer(self._page.item(row[0]), *row) for row in rows]
