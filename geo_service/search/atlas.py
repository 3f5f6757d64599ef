"""Up-to-date views of areas: from memory, else from their shards, else from the ledger."""

import threading
from collections import defaultdict

from cachetools import LRUCache

from geo_service.ledger import changes
from geo_service.search.columns import View, up_to_date
from geo_service.search.labels import Labels
from geo_service.search.shards import Shards
from service_kit.metrics import Metrics
from service_kit.storage.connection import Reader
from service_kit.storage.database import Database, Follower
from service_kit.storage.writer import Head


class Atlas:
    def __init__(self, ledger: Database, shards: Shards, max_bytes: int, metrics: Metrics) -> None:
        self._ledger, self._shards = ledger, shards
        self.stamps: dict[str, Head] = {}
        """The last commit of every area that has ratings, as of `catch_up`."""
        self.stale_shards: set[str] = set()
        """Areas that were asked about, and whose file was missing, unusable or behind."""
        self.labels = Labels(ledger, max_bytes // 64)
        self._views: LRUCache[str, View] = LRUCache(max_bytes * 63 // 64, lambda view: view.nbytes)
        self._views_lock = threading.Lock()
        self._loading: dict[str, threading.Lock] = defaultdict(threading.Lock)
        self.catch_up = Follower(ledger, self._advance).catch_up

        lookups = metrics.counter("cache_lookups", "Areas looked for in memory", "result")
        self._hits, self._misses = lookups.labels("hit"), lookups.labels("miss")
        metrics.gauge(
            "cache_bytes",
            "Memory that cached areas and tags take",
            lambda: self._views.currsize + self.labels.nbytes,
        )

    def view(self, area: str, *, passing: bool = False) -> View:
        """The area, no older than `catch_up`. One read in `passing` pushes no other out."""
        view = self._cached(area)
        if view and self._is_current(area, view):
            self._hits.inc()
            return view
        with self._loading[area]:  # Those who ask together share one load.
            cached = self._cached(area)
            (self._hits if cached else self._misses).inc()
            view = cached or self._shards.read(area)
            if view is None or not self._is_current(area, view):
                if not cached:
                    self.stale_shards.add(area)
                with self._ledger.snapshot() as reader:
                    view = up_to_date(reader, area, view)
            self._keep(area, view, may_evict=bool(cached) or not passing)
        return view

    def holds(self, area: str) -> bool:
        return area in self._views

    def _is_current(self, area: str, view: View) -> bool:
        return view.standing.stamp == self.stamps.get(area)

    def _cached(self, area: str) -> View | None:
        with self._views_lock:
            return self._views.get(area)

    def _keep(self, area: str, view: View, *, may_evict: bool) -> None:
        with self._views_lock:
            self._views.pop(area, None)
            if view.nbytes <= self._views.maxsize - (0 if may_evict else self._views.currsize):
                self._views[area] = view

    def _advance(self, reader: Reader, since: int | None) -> None:
        self.labels.advance(reader, since)
        changed = changes.stamps(reader, since)
        if since is None:
            self.stamps = changed
        else:
            self.stamps.update(changed)
