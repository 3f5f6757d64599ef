"""Checks that the feedback is whole, and that every stored model can be loaded."""

from collections.abc import Iterator
from pathlib import Path

from renown.errors import RenownError
from reputation_service.store import markets, models
from reputation_service.store.invariants import BREACHES
from service_kit.storage.connection import Connection
from service_kit.storage.schema import breaches_in


def audit(record: Connection, folder: Path) -> Iterator[str]:
    yield from breaches_in(record, BREACHES)
    for market in markets.every(record):
        for version in models.listed(record, market.id, None, 2**62):
            try:
                models.load(record, market, version.number)
            except RenownError as error:
                yield error.message
