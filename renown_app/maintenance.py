"""Verify, back up and restore: work on the records themselves, with no server involved."""

import shutil
from contextlib import ExitStack
from pathlib import Path

from renown.errors import DataLoss, FailedPrecondition, NotFound
from renown_app.parts import SERVICES, blueprint
from service_kit.blueprint import Blueprint
from service_kit.settings import Settings
from service_kit.storage import copying, schema
from service_kit.storage.connection import Store
from service_kit.storage.sqlite import SqliteStore


def verify(settings: Settings) -> dict[str, list[str]]:
    """What is wrong with each service that has a record."""
    return {
        service.name: _problems(service, store, service.folder(settings))
        for service, store in _records(settings)
    }


def backup(settings: Settings, folder: Path) -> list[str]:
    records = _records(settings)
    if folder.exists() and any(folder.iterdir()):
        raise FailedPrecondition(f"{folder} is not empty: a backup goes in a new folder")
    # Made under another name, so that a folder of this name is always a whole backup.
    partial = folder.absolute().with_name(f"{folder.absolute().name}.partial")
    partial.mkdir(mode=0o700, parents=True)
    try:
        for service, store in records:
            copying.to_file(store, partial / service.record_file, service.migrations)
        partial.replace(folder)
    finally:
        shutil.rmtree(partial, ignore_errors=True)
    return [service.name for service, _ in records]


def restore(settings: Settings, folder: Path, *, replace: bool) -> list[str]:
    copies = [
        (service, SqliteStore(folder / service.record_file))
        for service in map(blueprint, SERVICES)
        if (folder / service.record_file).exists()
    ]
    if not copies:
        raise NotFound(f"{folder} holds no backup")
    with ExitStack() as stack:
        for service, copy in copies:  # Check everything before changing anything.
            stack.enter_context(service.owning_folder(settings))
            if problems := _problems(service, copy, folder):
                raise DataLoss(f"nothing was restored: {copy}: {problems[0]}")
            if not replace and copying.has_data(service.store(settings)):
                raise FailedPrecondition(
                    f"{service.store(settings)} holds data: restore to another place, "
                    "or pass --replace to discard it"
                )
        for service, copy in copies:
            copying.from_file(copy, service.store(settings), service.migrations)
    return [service.name for service, _ in copies]


def _records(settings: Settings) -> list[tuple[Blueprint, Store]]:
    stores = [(service, service.store(settings)) for service in map(blueprint, SERVICES)]
    if records := [(service, store) for service, store in stores if store.exists()]:
        return records
    where = "the database" if settings.database_url else f"{settings.data}: is RENOWN_DATA right?"
    raise NotFound(f"there are no records in {where}")


def _problems(service: Blueprint, store: Store, folder: Path) -> list[str]:
    try:
        if damage := store.damage():
            return [f"{store} is damaged: {damage[0]}"]
        with store.snapshot() as record:
            if schema.pending(store, record, service.migrations):
                return []  # The audit knows only the present format.
            return list(service.audit(record, folder))
    except DataLoss as damage:
        return [damage.message]
