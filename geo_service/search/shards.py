"""One SQLite file for each area, derived from the ledger and safe to delete.

`ratings` is an ordinary table, for operators. `packed` holds the same ratings as arrays and text,
which load a hundred times faster, and `reached` names the ledger commit that the file has reached.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

import sqlite_utils
from xxhash import xxh3_64_hexdigest

from geo_service.ledger import changes
from geo_service.search.columns import Columns, View, up_to_date
from service_kit.storage.connection import Connection
from service_kit.storage.writer import Head

_FORMAT = 1
_RATINGS = {
    "id": int,
    "url": str,
    "tag": str,
    "lat": float,
    "lon": float,
    "bid": int,
    "user_id": int,
    "time_us": int,
}
_REACHED = "format, position, token, rewritten, checksum"
_ARRAYS, _TEXT = 1, 2
"""The rows of `packed`."""
_LARGE_AREA = 5000
"""From this many ratings, large pages speed a load more than they waste the disk."""


class Shards:
    def __init__(self, service_folder: Path) -> None:
        self.folder = service_folder.absolute() / "shards"

    def areas(self) -> set[str]:
        return {path.stem for path in self.folder.glob("*.db")}

    def read(self, area: str) -> View | None:
        """None if the file is missing, damaged, being written, or of another format."""
        try:
            with closing(self._open(area)) as db:
                db.execute("BEGIN")
                sql = f"SELECT {_REACHED} FROM reached"
                ((version, position, token, rewritten, checksum),) = db.execute(sql).fetchall()
                arrays, text = _blob(db, _ARRAYS), _blob(db, _TEXT)
            standing = changes.Standing(Head(position, token), rewritten)
            if version == _FORMAT and checksum == _checksum(area, standing, arrays, text):
                return View(standing, Columns.unpacked(arrays, text))
        except (sqlite3.Error, ValueError, TypeError):
            pass
        return None

    def read_checked(self, area: str) -> View | None:
        """As `read`, but None too if the table for operators is damaged or differs."""
        view = self.read(area)
        try:
            with closing(self._open(area)) as db:
                sound = db.execute("PRAGMA quick_check").fetchall() == [("ok",)]
                totals = db.execute("SELECT COUNT(*), TOTAL(bid) FROM ratings").fetchone()
        except (sqlite3.Error, ValueError):
            return None
        return view if view and sound and totals == view.body.totals() else None

    def update(self, ledger: Connection, area: str) -> Head:
        """Brings a file up to a snapshot of the ledger, from nothing if need be."""
        stored = self.read_checked(area)
        view = up_to_date(ledger, area, stored)
        if view is stored:
            return view.standing.stamp
        since = 0
        if stored and changes.only_appended(ledger, area, stored.standing, view.standing):
            since = stored.standing.stamp.position
        else:
            self.delete(area)
        self._write(ledger, area, view, since)
        return view.standing.stamp

    def delete(self, area: str) -> None:
        for suffix in ("db-journal", "db"):
            (self.folder / f"{area}.{suffix}").unlink(missing_ok=True)

    def _write(self, ledger: Connection, area: str, view: View, since: int) -> None:
        self.folder.mkdir(exist_ok=True)
        whole = view.whole()
        arrays, text = whole.packed(), whole.text
        (position, token), rewritten = view.standing
        checksum = _checksum(area, view.standing, arrays, text)
        with closing(
            sqlite_utils.Database(self.folder / f"{area}.db", execute_plugins=False)
        ) as db:
            db.execute("PRAGMA synchronous = OFF")  # The checksum catches what a power cut tears.
            db.execute(f"PRAGMA page_size = {32768 if len(view.body) > _LARGE_AREA else 4096}")
            with db.atomic():
                if not since:
                    db.create_table("ratings", _RATINGS, pk="id")
                    db.execute(f"CREATE TABLE reached ({_REACHED})")
                    db.create_table("packed", {"id": int, "bytes": bytes}, pk="id")
                for batch in changes.readable_ratings(ledger, area, since):
                    db.conn.executemany("INSERT INTO ratings VALUES (?,?,?,?,?,?,?,?)", batch)
                db.conn.executemany(
                    "REPLACE INTO packed VALUES (?,?)", [(_ARRAYS, arrays), (_TEXT, text)]
                )
                db.execute("DELETE FROM reached")
                db.execute(
                    "INSERT INTO reached VALUES (?,?,?,?,?)",
                    (_FORMAT, position, token, rewritten, checksum),
                )

    def _open(self, area: str) -> sqlite3.Connection:
        return sqlite3.connect(f"{self.folder.as_uri()}/{area}.db?mode=ro", uri=True, timeout=0)


def _blob(db: sqlite3.Connection, row: int) -> bytes:
    with db.blobopen("packed", "bytes", row, readonly=True) as blob:  # SELECT would copy it twice.
        return blob.read()


def _checksum(area: str, standing: changes.Standing, *packed: bytes) -> str:
    about = (area, *standing.stamp, standing.rewritten, *map(xxh3_64_hexdigest, packed))
    return xxh3_64_hexdigest(repr(about).encode())
