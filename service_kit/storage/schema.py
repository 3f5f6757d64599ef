"""Named migrations. A record's format version is how many of them it has had."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from renown.errors import DataLoss, FailedPrecondition
from service_kit.storage.connection import Connection, Store


@dataclass(frozen=True)
class Migration:
    """Once released, it is never edited. In `script`, a statement ends with its line."""

    name: str
    script: str


FOUNDATION = """
CREATE TABLE migrations (version INTEGER PRIMARY KEY, name TEXT NOT NULL);

-- One row, which every write locks and advances, so that positions follow the order of commits.
CREATE TABLE head (position INTEGER NOT NULL, token INTEGER NOT NULL, counters TEXT NOT NULL);
INSERT INTO head VALUES (0, 0, '{}');

-- Recent heads. A random token tells a commit from one at the same position before a restore.
CREATE TABLE commits (position INTEGER PRIMARY KEY, token INTEGER NOT NULL);

CREATE TABLE requests (
    key TEXT PRIMARY KEY,
    fingerprint TEXT NOT NULL,
    outcome TEXT NOT NULL,
    time_us INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX requests_by_time ON requests (time_us);
"""
"""The tables that open every service's first migration."""


def pending(store: Store, reader: Connection, migrations: Sequence[Migration]) -> list[Migration]:
    """The migrations that an existing record has not had. Refuses a record that is not ours."""
    if "migrations" not in reader.tables():
        raise DataLoss(f"{store} is not a Renown record, or is damaged. It was left as it is")
    applied = [name for (name,) in reader.rows("SELECT name FROM migrations ORDER BY version")]
    if applied != [migration.name for migration in migrations[: len(applied)]]:
        raise FailedPrecondition(
            f"{store} has format {len(applied)} ({applied[-1]}), and this release knows up to "
            f"{len(migrations)} ({migrations[-1].name}): upgrade Renown. It was left as it is"
        )
    return list(migrations[len(applied) :])


def migrate(store: Store, migrations: Sequence[Migration]) -> None:
    if store.exists():
        with store.snapshot() as reader:  # Look first: even opening a writer may touch the file.
            if not pending(store, reader, migrations):
                return
    with store.migrating() as writer:
        apply(store, writer, migrations)


def apply(store: Store, writer: Connection, migrations: Sequence[Migration]) -> None:
    for migration in pending(store, writer, migrations) if writer.tables() else migrations:
        writer.define(migration.script)
        version = migrations.index(migration) + 1
        writer.execute("INSERT INTO migrations VALUES (?, ?)", version, migration.name)


def breaches_in(record: Connection, queries: Mapping[str, str]) -> Iterator[str]:
    """Each query finds rows that should not exist, and its key says what they are."""
    for breach, sql in queries.items():
        if found := record.rows(f"{sql} LIMIT 5"):
            yield f"{breach}: {', '.join(str(row[0]) for row in found)}"
