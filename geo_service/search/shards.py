"""One SQLite file for each area, derived from the ledger and safe to delete.

`ratings` is an ordinary table, for operators. `packed` holds the same ratings as arrays, which load
a hundred times faster, and names the ledger commit that the file has reached.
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
_SCHEMA_OF_PACKED = "format, position, token, rewritten, checksum, arrays"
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
                ((version, position, token, rewritten, checksum, arrays),) = db.execute(
                    f"SELECT {_SCHEMA_OF_PACKED} FROM packed"
                ).fetchall()
            standing = changes.Standing(Head(position, token), rewritten)
            if version == _FORMAT and checksum == _checksum(area, standing, arrays):
                return View(standing, Columns.unpacked(arrays))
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
        arrays = view.whole().packed()
        (position, token), rewritten = view.standing
        checksum = _checksum(area, view.standing, arrays)
        with closing(
            sqlite_utils.Database(self.folder / f"{area}.db", execute_plugins=False)
        ) as db:
            db.execute("PRAGMA synchronous = OFF")  # The checksum catches what a power cut tears.
            db.execute(f"PRAGMA page_size = {32768 if len(view.body) > _LARGE_AREA else 4096}")
            with db.atomic():
                if not since:
                    db.create_table("ratings", _RATINGS, pk="id")
                    db.execute(f"CREATE TABLE packed ({_SCHEMA_OF_PACKED})")
                for batch in changes.readable_ratings(ledger, area, since):
                    db.conn.executemany("INSERT INTO ratings VALUES (?,?,?,?,?,?,?,?)", batch)
                db.execute("DELETE FROM packed")
                db.execute(
                    "INSERT INTO packed VALUES (?,?,?,?,?,?)",
                    (_FORMAT, position, token, rewritten, checksum, arrays),
                )

    def _open(self, area: str) -> sqlite3.Connection:
        return sqlite3.connect(f"{self.folder.as_uri()}/{area}.db?mode=ro", uri=True, timeout=0)


def _checksum(area: str, standing: changes.Standing, arrays: bytes) -> str:
    about = (area, *standing.stamp, standing.rewritten, xxh3_64_hexdigest(arrays))
    return xxh3_64_hexdigest(repr(about).encode())
