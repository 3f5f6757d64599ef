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

_UNFINISHED = "unfinished"  # While a backup's folder holds this, the backup is not whole.


def verify(settings: Settings) -> dict[str, list[str]]:
    """What is wrong with each service that has a record, or had one."""
    problems = {}
    for service in map(blueprint, SERVICES):
        try:
            if service.has_record(settings):
                store = service.store(settings)
                problems[service.name] = _problems(service, store, service.folder(settings))
        except DataLoss as loss:
            problems[service.name] = [loss.message]
    if not problems:
        raise _no_records(settings)
    return problems


def backup(settings: Settings, folder: Path) -> list[str]:
    services = [service for service in map(blueprint, SERVICES) if service.has_record(settings)]
    if not services:
        raise _no_records(settings)
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise FailedPrecondition(f"{folder} is not empty: a backup goes in a new folder")
    # Inside the folder, which may be a mount point, and so neither renamed nor written beside.
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    unfinished = folder / _UNFINISHED
    unfinished.mkdir(mode=0o700)
    try:
        for service in services:
            copy = unfinished / service.record_file
            copying.to_file(service.store(settings), copy, service.migrations)
            copy.chmod(0o600)
    except BaseException:
        shutil.rmtree(unfinished, ignore_errors=True)
        raise
    for file in list(unfinished.iterdir()):
        file.replace(folder / file.name)
    unfinished.rmdir()
    return [service.name for service in services]


def restore(settings: Settings, folder: Path, *, replace: bool) -> list[str]:
    if (folder / _UNFINISHED).exists():
        raise DataLoss(f"nothing was restored: the backup in {folder} was never finished")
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


def _no_records(settings: Settings) -> NotFound:
    where = "the database" if settings.database_url else f"{settings.data}: is RENOWN_DATA right?"
    return NotFound(f"there are no records in {where}")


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
