"""Puts the reputation service together."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from types import SimpleNamespace

from renown.reputation.v1 import reputation_pb2
from reputation_service.audit import audit
from reputation_service.handlers.feedback import FeedbackHandlers
from reputation_service.handlers.markets import MarketHandlers
from reputation_service.handlers.models import ModelHandlers
from reputation_service.handlers.predictions import PredictionHandlers
from reputation_service.predicting.cache import Cache
from reputation_service.predicting.catalogue import Catalogue
from reputation_service.predicting.preloading import Preloader
from reputation_service.predicting.states import States
from reputation_service.refitting import Refitter
from reputation_service.settings import ReputationSettings
from reputation_service.store import changes
from reputation_service.store.schema import FILLED_BY_IMPORTS, MIGRATIONS
from service_kit.blueprint import Blueprint, Resources
from service_kit.chores import Chore
from service_kit.pending import Imports


@contextmanager
def _open(settings: ReputationSettings, resources: Resources) -> Iterator[object]:
    database, metrics = resources.database, resources.metrics
    model_bytes = settings.cache_mb * 2**20 // 4
    cache = Cache(3 * model_bytes, notes_changed=settings.preload_workers)
    catalogue = Catalogue(database, cache, model_bytes, metrics)
    states = States(database, cache, metrics)
    imports, refitter = Imports(database, FILLED_BY_IMPORTS), Refitter(settings, resources)
    preloader = Preloader(resources, catalogue, cache, states) if settings.preload_workers else None
    with (
        Chore("following the record", catalogue.catch_up, every_s=1),
        preloader or nullcontext(),
        Chore("pruning the log", lambda: changes.prune(database), every_s=600),
        Chore("dropping abandoned imports", imports.drop_abandoned, every_s=60),
        Chore("refitting", refitter.refit_those_due, every_s=settings.refit_check_seconds),
    ):
        yield _joined(
            FeedbackHandlers(resources, imports),
            PredictionHandlers(catalogue, states, database.clock),
            ModelHandlers(resources, catalogue, refitter),
            MarketHandlers(database),
        )


def _joined(*groups: object) -> object:
    """One object with the public methods of them all."""
    methods = {
        name: getattr(group, name) for group in groups for name in dir(group) if name[0] != "_"
    }
    return SimpleNamespace(**methods)


REPUTATION = Blueprint(
    name="reputation",
    descriptor=reputation_pb2.DESCRIPTOR.services_by_name["ReputationService"],
    record_file="feedback.db",
    migrations=MIGRATIONS,
    open=_open,
    audit=audit,
)
