"""Whole records in and out of SQLite files, which is what a backup is, whatever the database."""

import os
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from renown.errors import DataLoss
from service_kit.storage import schema
from service_kit.storage.connection import Store
from service_kit.storage.schema import Migration
from service_kit.storage.sqlite import SqliteStore

_BOOKKEEPING = {"migrations", "head", "commits"}


def to_file(source: Store, path: Path, migrations: Sequence[Migration]) -> None:
    """Copies one moment of a record, while it is in use."""
    if isinstance(source, SqliteStore):
        with closing(source.connect(writing=False)) as reader:
            reader.execute("VACUUM INTO ?", str(path))
        with path.open("rb+") as file:  # VACUUM INTO does not wait for the disk.
            os.fsync(file.fileno())
    else:
        _copy_tables(source, SqliteStore(path), migrations)


def from_file(source: SqliteStore, target: Store, migrations: Sequence[Migration]) -> None:
    """Replaces a record, all or nothing."""
    if not isinstance(target, SqliteStore):
        _copy_tables(source, target, migrations)
        return
    arriving = target.path.with_suffix(".restoring")
    arriving.unlink(missing_ok=True)
    to_file(source, arriving, migrations)
    for log in ("-wal", "-shm"):  # SQLite would replay the old record's log onto the new.
        Path(f"{target.path}{log}").unlink(missing_ok=True)
    arriving.replace(target.path)


def has_data(store: Store) -> bool:
    """A damaged record counts: someone may yet save something from it."""
    try:
        if not store.exists():
            return False
        with store.snapshot() as reader:
            tables = reader.tables().keys() - _BOOKKEEPING
            return any(reader.row(f"SELECT 1 FROM {table} LIMIT 1") for table in tables)
    except DataLoss:
        return True


def _copy_tables(source: Store, target: Store, migrations: Sequence[Migration]) -> None:
    with source.snapshot() as reader, target.migrating(afresh=True) as writer:
        applied = len(migrations) - len(schema.pending(source, reader, migrations))
        schema.apply(target, writer, migrations[:applied])
        for table, names in reader.tables().items():
            columns = ", ".join(names)
            writer.execute(f"DELETE FROM {table}")  # Rows that the migrations put there.
            for batch in reader.batches(f"SELECT {columns} FROM {table}"):
                writer.insert(table, columns, batch)
            if target.shared:  # Until it has looked, PostgreSQL plans for empty tables.
                writer.execute(f"ANALYZE {table}")
