"""Copies a spooled import into the ledger: in short transactions, unseen, and then one commit.

Each table is filled in the order of its own index. In any other order, every transaction of a
large import would rewrite pages all over the file.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, groupby, islice
from operator import itemgetter
from typing import Any, TypeVar

import numpy as np

from geo_service.ledger import changes, moderation, pages
from geo_service.ledger.schema import TAGS, USERS
from renown.common.v1.common_pb2 import ImportReport
from renown.errors import Unavailable
from service_kit.imports import BATCH_ROWS, Known, Spool, report_of
from service_kit.storage.connection import Row
from service_kit.storage.database import Database
from service_kit.storage.names import Names
from service_kit.storage.writer import Transaction
from service_kit.tickets import Outcome

T = TypeVar("T")

SPOOL_COLUMNS = "url, area, lat, lon, bid, tag, title, user, time_us, exported_rating"
IMPORT_JOB = "import"

_FRESH = "FROM received WHERE place IN (SELECT place FROM fresh)"
_IN_LEDGER_ORDER = "ORDER BY area, time_us, place"


def store(database: Database, spool: Spool) -> ImportReport:
    with database.exclusively(IMPORT_JOB):
        _drop_pending(database)
        if earlier := spool.ticket.recall(database):
            return report_of(earlier)
        _set_aside_own_rows(database, spool)
        spool.sort_out(partial(_current_versions, database))
        if spool.dry_run:
            return spool.report
        try:
            return report_of(_Import(database, spool).run())
        finally:
            _drop_pending(database)


def drop_abandoned(database: Database) -> None:
    if database.row("SELECT 1 FROM pending_imports"):
        with database.exclusively(IMPORT_JOB):
            _drop_pending(database)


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
    return {key: (digest, rating_id) for key, digest, rating_id in database.rows(sql, keys)}


class _Import:
    """Arrays here are indexed by a row's place in the stream."""

    def __init__(self, database: Database, spool: Spool) -> None:
        self._database, self._spool = database, spool
        self._count = spool.report.added + spool.report.changed
        self._id = database.write(self._reserve)
        self._rating, self._origin, self._page, self._first_tag = np.zeros(
            (4, spool.count + 1), np.int64
        )
        self._runs: dict[str, tuple[int, int]] = {}
        self._replaced: list[int] = []
        self._offers: list[tuple[int, pages.Offer]] = []

    def run(self) -> Outcome:
        self._users = self._intern(USERS, "user")
        self._tags = self._intern(TAGS, "tag")
        self._number_ratings()
        self._find_replaced()
        self._copy_pages()
        self._copy_ratings()
        self._copy_keys()
        return self._write(lambda t: self._spool.ticket.once(t, lambda: self._publish(t)))

    def _reserve(self, transaction: Transaction) -> int:
        first = transaction.allocate("ratings", self._count + 1)  # One spare, so never none.
        transaction.add("pending_imports", id=first, last_rating=first + self._count)
        self._now_us = transaction.now_us
        return first

    def _intern(self, names: Names, column: str) -> dict[str, int]:
        ids: dict[str, int] = {}
        sql = f"SELECT DISTINCT {column} {_FRESH} AND {column} IS NOT NULL"
        for batch in self._spool.db.batches(sql):
            ids |= self._write(partial(names.intern_all, names=[name for (name,) in batch]))
        return ids

    def _number_ratings(self) -> None:
        """An area's ratings get consecutive ids, so that one change publishes them all."""
        following = self._id
        for area, rows in groupby(
            self._spooled(f"SELECT area, place {_FRESH} {_IN_LEDGER_ORDER}"), itemgetter(0)
        ):
            places = [place for _, place in rows]
            self._rating[places] = np.arange(following, following + len(places))
            self._runs[area] = (following, following + len(places) - 1)
            following += len(places)
        self._origin[:] = self._rating

    def _find_replaced(self) -> None:
        for batch in self._spool.db.batches("SELECT replaces, place FROM fresh WHERE replaces"):
            place_of: dict[int, int] = dict(batch)
            sql = "SELECT id, origin FROM ratings WHERE id IN ?"
            for rating_id, origin in self._database.rows(sql, list(place_of)):
                self._origin[place_of[rating_id]] = origin
                self._replaced.append(rating_id)

    def _copy_pages(self) -> None:
        rows = self._spooled(f"SELECT url, place, title, tag {_FRESH} ORDER BY url, place")
        by_url = ((url, list(same)) for url, same in groupby(rows, itemgetter(0)))
        for batch in _batched(by_url):
            self._write(partial(self._add_pages, batch=batch))

    def _add_pages(self, transaction: Transaction, batch: list[tuple[str, list[Row]]]) -> None:
        sql = "SELECT url, id, title, title_from, tag_id, tag_from FROM pages WHERE url IN ?"
        stored = {url: page for url, *page in transaction.rows(sql, [url for url, _ in batch])}
        new_id = transaction.allocate("pages", len(batch) - len(stored))
        new = []
        for url, rows in batch:
            page: Sequence[Any] = stored.get(url) or (new_id, None, None, None, None)
            page_id, title, title_from, tag_id, tag_from = page
            for _, place, offered_title, offered_tag in rows:
                offer = self._offer(place, offered_title, offered_tag)
                retitles = offer.title and (not title or title_from == offer.origin)
                retags = offer.tag_id and (not tag_id or tag_from == offer.origin)
                if retitles:
                    title, title_from = offer.title, offer.origin
                if retags:
                    tag_id, tag_from = offer.tag_id, offer.origin
                if (retitles or retags) and url in stored:  # It is in view, so this must wait.
                    self._offers.append((page_id, offer))
                self._page[place], self._first_tag[place] = page_id, tag_id or 0
            if url not in stored:
                new.append((page_id, url, title, title_from, tag_id, tag_from, self._id))
                new_id += 1
        transaction.insert("pages", "id, url, title, title_from, tag_id, tag_from, import_id", new)

    def _offer(self, place: int, title: str | None, tag: str | None) -> pages.Offer:
        return pages.Offer(self._origin.item(place), title, self._tags[tag] if tag else None)

    def _copy_ratings(self) -> None:
        user_of = np.zeros(self._count, np.int64)
        sql = f"SELECT place, area, lat, lon, bid, tag, user, time_us {_FRESH} {_IN_LEDGER_ORDER}"
        for batch in self._spool.db.batches(sql):
            place, area, lat, lon, bid, tag, user, time_us = zip(*batch, strict=True)
            places = np.array(place)
            first_tags = self._first_tag[places].tolist()
            columns: dict[str, Sequence[Any]] = {
                "id": self._rating[places].tolist(),
                "origin": self._origin[places].tolist(),
                "area": area,
                "lat": lat,
                "lon": lon,
                "page_id": self._page[places].tolist(),
                "bid": bid,
                "tag_id": [
                    self._tags.get(t, f) or None for t, f in zip(tag, first_tags, strict=True)
                ],
                "user_id": list(map(self._users.get, user)),
                "time_us": [self._now_us if t is None else t for t in time_us],
            }
            self._insert("ratings", ", ".join(columns), zip(*columns.values(), strict=True))
            user_of[self._rating[places] - self._id] = [u or 0 for u in columns["user_id"]]
        by_user = np.argsort(user_of, kind="stable")[np.count_nonzero(user_of == 0) :]
        for start in range(0, len(by_user), BATCH_ROWS):
            part = by_user[start : start + BATCH_ROWS]
            pairs = np.column_stack([user_of[part], part + self._id]).tolist()
            self._insert("user_ratings", "user_id, rating_id", pairs)

    def _copy_keys(self) -> None:
        for batch in self._spool.db.batches("SELECT key, place, digest FROM fresh"):
            keys = [(key, self._rating.item(place), digest) for key, place, digest in batch]
            self._insert("imported", "key, rating_id, digest", keys)

    def _publish(self, transaction: Transaction) -> Outcome:
        pages.consider(transaction, self._offers + self._offers_to_pages_voted_on(transaction))
        moderation.void(transaction, self._replaced)
        changes.log_appends(transaction, [(area, *run) for area, run in self._runs.items()])
        transaction.execute("DELETE FROM pending_imports WHERE id = ?", self._id)
        return self._spool.outcome()

    def _offers_to_pages_voted_on(self, transaction: Transaction) -> list[tuple[int, pages.Offer]]:
        """A vote during the copy takes its page over, and may leave it with no title or tag."""
        bare = transaction.rows(
            """SELECT p.id FROM ratings r JOIN pages p ON p.id = r.page_id
            WHERE r.id > ? AND p.import_id IS NULL AND (p.title IS NULL OR p.tag_id IS NULL)""",
            self._id + self._count,
        )
        places = np.flatnonzero(np.isin(self._page, bare)).tolist()
        sql = "SELECT place, title, tag FROM received WHERE place IN ? ORDER BY place"
        rows = self._spool.db.rows(sql, places)
        return [(self._page.item(row[0]), self._offer(*row)) for row in rows]

    def _spooled(self, sql: str) -> Iterator[Row]:
        return chain.from_iterable(self._spool.db.batches(sql))

    def _insert(self, table: str, columns: str, rows: Iterable[Sequence[Any]]) -> None:
        self._write(lambda transaction: transaction.insert(table, columns, rows))

    def _write(self, act: Callable[[Transaction], T]) -> T:
        def while_pending(transaction: Transaction) -> T:
            # After a failover our lock is gone, and another replica may have dropped our rows.
            sql = "SELECT 1 FROM pending_imports WHERE id = ? AND abandoned = 0"
            if not transaction.row(sql, self._id):
                raise Unavailable("the import was interrupted, and stored nothing: run it again")
            return act(transaction)

        return self._database.write(while_pending)


def _drop_pending(database: Database) -> None:
    for first, last in database.rows("SELECT id, last_rating FROM pending_imports"):
        _execute(database, "UPDATE pending_imports SET abandoned = 1 WHERE id = ?", first)
        for table, key, mark in (
            ("imported", "key", "rating_id"),
            ("user_ratings", "user_id", "rating_id"),
            ("ratings", "id", "id"),
            ("pages", "id", "import_id"),
        ):
            doomed = f"FROM {table} WHERE {mark} BETWEEN ? AND ?"
            with database.snapshot() as reader:
                for batch in reader.batches(f"SELECT DISTINCT {key} {doomed}", first, last):
                    keys = [value for (value,) in batch]
                    _execute(database, f"DELETE {doomed} AND {key} IN ?", first, last, keys)
        _execute(database, "DELETE FROM pending_imports WHERE id = ?", first)


def _execute(database: Database, sql: str, *parameters: Any) -> None:
    database.write(lambda transaction: transaction.execute(sql, *parameters))


def _batched(items: Iterable[T]) -> Iterator[list[T]]:
    items = iter(items)
    while batch := list(islice(items, BATCH_ROWS)):
        yield batch
