"""Puts the geo service together."""

from collections.abc import Iterator
from contextlib import contextmanager

from geo_service.audit import audit
from geo_service.handlers import GeoHandlers
from geo_service.ledger import importing
from geo_service.ledger.schema import MIGRATIONS
from geo_service.search.atlas import Atlas
from geo_service.search.keeper import Keeper
from geo_service.search.shards import Shards
from geo_service.settings import GeoSettings
from renown.geo.v1 import geo_pb2
from service_kit.blueprint import Blueprint, Resources
from service_kit.chores import Chore


@contextmanager
def _open(settings: GeoSettings, resources: Resources) -> Iterator[GeoHandlers]:
    ledger, shards = resources.database, Shards(resources.folder)
    atlas = Atlas(ledger, shards, settings.cache_mb * 2**20, resources.metrics)
    with (
        Keeper(ledger, atlas, shards, resources.metrics).running(),
        Chore("dropping abandoned imports", lambda: importing.drop_abandoned(ledger), every_s=60),
    ):
        yield GeoHandlers(settings, resources, atlas)


GEO = Blueprint(
    name="geo",
    descriptor=geo_pb2.DESCRIPTOR.services_by_name["GeoService"],
    record_file="ledger.db",
    migrations=MIGRATIONS,
    open=_open,
    audit=audit,
)
