"""Puts the geo service together."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from geo_service.audit import audit
from geo_service.handlers import GeoHandlers
from geo_service.ledger import bonuses, importing, periods
from geo_service.ledger.schema import MIGRATIONS
from geo_service.search.atlas import Atlas
from geo_service.search.finder import Finder
from geo_service.search.keeper import Keeper
from geo_service.search.shards import Shards
from geo_service.settings import GeoSettings
from geo_service.trust.link import Link
from geo_service.trust.weights import Weights
from geo_service.usage import Usage
from renown.geo.v1 import geo_pb2
from service_kit.blueprint import Blueprint, Resources
from service_kit.chores import Chore
from service_kit.lanes import Lane
from service_kit.pending import Imports

log = logging.getLogger(__name__)


@contextmanager
def _open(rules: GeoSettings, resources: Resources) -> Iterator[GeoHandlers]:
    ledger, shards, metrics = resources.database, Shards(resources.folder), resources.metrics
    atlas = Atlas(ledger, shards, rules.cache_mb * 2**20, metrics)
    weights, usage = Weights(ledger), Usage(ledger, metrics)
    link, imports = Link(rules, resources, weights), Imports(ledger, importing.FILLED)

    def pay_what_is_due() -> None:
        if periods.any_due(ledger, ledger.clock()):
            paid = ledger.write(lambda t: bonuses.settle(t, rules, close_current=False)).paid
            log.info("paid on schedule", extra={"fields": {"bonuses": paid}})
            link.wake()

    with ExitStack() as stack:
        start = stack.enter_context
        start(Keeper(ledger, atlas, shards, metrics).running())
        start(Chore("dropping abandoned imports", imports.drop_abandoned, every_s=60))
        start(usage.running())
        if rules.reputation_link:
            start(link.running())
        if rules.pay_on_schedule:
            start(Chore("paying bonuses", pay_what_is_due, every_s=1))
        yield GeoHandlers(
            rules=rules,
            ledger=ledger,
            scratch=resources.scratch,
            atlas=atlas,
            finder=Finder(ledger, atlas),
            weights=weights,
            usage=usage,
            imports=imports,
            import_lane=Lane("imports", running=2),
            wake_link=link.wake,
        )


GEO = Blueprint(
    name="geo",
    descriptor=geo_pb2.DESCRIPTOR.services_by_name["GeoService"],
    record_file="ledger.db",
    migrations=MIGRATIONS,
    open=_open,
    audit=audit,
)
