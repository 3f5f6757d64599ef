"""The markets and their live models, kept in step with the record."""

import threading
from collections import defaultdict
from itertools import count
from typing import Any, NamedTuple

from cachetools import LRUCache

from reputation_service.model.interface import Model
from reputation_service.predicting.cache import Cache, LiveMarket
from reputation_service.store import changes, markets, models
from reputation_service.store.markets import Market
from service_kit.clock import SECOND_US
from service_kit.metrics import Metrics
from service_kit.storage.connection import Reader
from service_kit.storage.database import Database, Follower

_MODEL_OVERHEAD_BYTES = 50_000
_LOADED_PER_STORED_BYTE = 2


class _Loaded(NamedTuple):
    model: Model[Any]
    nbytes: int


class Listed(NamedTuple):
    market: Market
    epoch: int


class Catalogue:
    def __init__(
        self, database: Database, cache: Cache, model_bytes: int, metrics: Metrics
    ) -> None:
        self._database, self._cache = database, cache
        self._markets: dict[str, Listed] = {}
        self._epochs = count()
        self._oldest_fit_us: int | None = None
        # A model larger than the whole cache must still serve, and so counts as filling it.
        self._models: LRUCache[tuple[int, int, int], _Loaded] = LRUCache(
            model_bytes, lambda loaded: min(loaded.nbytes, model_bytes)
        )
        self._restores = 0
        self._models_lock = threading.Lock()
        self._loading: dict[int, threading.Lock] = defaultdict(threading.Lock)
        self.catch_up = Follower(database, self._advance).catch_up

        metrics.gauge(
            "cache_bytes",
            "Memory that cached workers and models take",
            lambda: cache.nbytes + self._models.currsize,
        )
        metrics.gauge("model_age_seconds", "The age of the oldest live model", self._model_age_s)

    def live(self, name: str) -> LiveMarket:
        """The market as of every write acknowledged so far, on any replica."""
        self.catch_up()
        if listed := self._markets.get(name):
            market = listed.market
            return LiveMarket(market, self.model(market, market.live_version), listed.epoch)
        raise markets.unknown(name)

    def listed(self) -> list[Listed]:
        """Every market, as of the last catching up."""
        return list(self._markets.values())

    def model(self, market: Market, version: int) -> Model[Any]:
        key = self._restores, market.id, version  # After a restore, a version can be another model.
        if not (loaded := self._cached(key)):
            with self._loading[market.id]:  # Those who ask together share one load.
                if not (loaded := self._cached(key)):
                    model, stored_bytes = models.load(self._database, market, version)
                    nbytes = _MODEL_OVERHEAD_BYTES + _LOADED_PER_STORED_BYTE * stored_bytes
                    with self._models_lock:
                        self._models[key] = loaded = _Loaded(model, nbytes)
        return loaded.model

    def _cached(self, key: tuple[int, int, int]) -> _Loaded | None:
        with self._models_lock:
            return self._models.get(key)

    def _advance(self, reader: Reader, since: int | None) -> None:
        if since is None:
            self._restores += 1
            self._reload(reader, kept={})
            return
        recent = changes.since(reader, since)
        self._cache.notice(recent)
        if changed := {change.market_id for change in recent if change.worker is None}:
            listed = self._markets.items()
            self._reload(reader, {k: v for k, v in listed if v.market.id not in changed})

    def _reload(self, reader: Reader, kept: dict[str, Listed]) -> None:
        self._markets = {
            market.name: kept.get(market.name) or Listed(market, next(self._epochs))
            for market in markets.every(reader)
        }
        self._oldest_fit_us = models.oldest_live_fit_us(reader)

    def _model_age_s(self) -> float:
        fitted_us = self._oldest_fit_us
        return 0 if fitted_us is None else (self._database.clock() - fitted_us) / SECOND_US
