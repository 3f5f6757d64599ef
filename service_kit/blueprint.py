"""What a service tells the kit about itself, and what it is given in return."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from google.protobuf.descriptor import ServiceDescriptor

from renown.errors import DataLoss, FailedPrecondition
from service_kit.metrics import Metrics
from service_kit.processes import Workers
from service_kit.settings import Settings
from service_kit.storage.connection import Connection, Store
from service_kit.storage.database import Database
from service_kit.storage.schema import Migration
from service_kit.storage.sqlite import SqliteStore

_LOCK_PATIENCE_S = 2  # For a server that was just killed to let go.
_OPENED_BEFORE = ".opened"


@dataclass(frozen=True)
class Resources:
    database: Database
    folder: Path
    """The service's own part of the data folder."""
    scratch: Path
    """For files that need not survive a restart."""
    metrics: Metrics
    workers: Workers


@dataclass(frozen=True)
class Blueprint:
    name: str
    descriptor: ServiceDescriptor
    record_file: str
    migrations: Sequence[Migration]
    open: Callable[[Any, Resources], AbstractContextManager[object]]
    """Takes the settings, and gives the handlers for as long as the server runs."""
    audit: Callable[[Connection, Path], Iterable[str]]
    """Takes a snapshot of the record and the service's folder, and yields what is wrong."""

    def folder(self, settings: Settings) -> Path:
        return settings.data / self.name

    def store(self, settings: Settings) -> Store:
        if settings.database_url is None:
            return SqliteStore(self.folder(settings) / self.record_file)
        with needing_extra("postgres"):
            from service_kit.storage.postgres import PostgresStore
        return PostgresStore(settings.database_url.get_secret_value(), f"renown_{self.name}")

    @contextmanager
    def owning_folder(self, settings: Settings) -> Iterator[Path]:
        folder = self.folder(settings)
        lock = FileLock(folder / "lock", timeout=_LOCK_PATIENCE_S, thread_local=False)
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock.acquire()
        except Timeout:
            raise FailedPrecondition(
                f"the data folder {folder} is in use by another server: "
                "stop it, or set RENOWN_DATA to another folder"
            ) from None
        except OSError as error:
            raise FailedPrecondition(f"cannot use the data folder {folder}: {error}") from None
        try:
            yield folder
        finally:
            lock.release()

    def has_record(self, settings: Settings) -> bool:
        """Raises `DataLoss` where there was a record, so that its loss is not taken for a start."""
        store, folder = self.store(settings), self.folder(settings)
        if store.exists():
            return True
        if not store.shared and (folder / _OPENED_BEFORE).exists():
            raise DataLoss(
                f"{store} is missing. Restore it, or set RENOWN_DATABASE_URL if the record is in "
                f"PostgreSQL, or delete {folder} to start afresh"
            )
        return False

    @contextmanager
    def expecting_record(self, settings: Settings) -> Iterator[None]:
        """Refuses to start empty where there was a record."""
        self.has_record(settings)
        yield
        (self.folder(settings) / _OPENED_BEFORE).touch()


@contextmanager
def needing_extra(extra: str) -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise FailedPrecondition(
            f"{error.name} is not installed: install Renown with its '{extra}' extra, "
            f"as in pip install '.[{extra}]'"
        ) from None
