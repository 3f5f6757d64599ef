"""Writes shard files in the background, so that no vote and no query waits for one."""

import logging
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager

from geo_service.search.atlas import Atlas
from geo_service.search.shards import Shards
from renown.errors import RenownError
from service_kit.chores import Chore
from service_kit.metrics import Metrics
from service_kit.storage.database import Database
from service_kit.storage.writer import Head

log = logging.getLogger(__name__)

_REST_S = 30
"""The least time between two writes of one file. Queries take newer votes from the ledger."""
_PAUSE_PER_REWRITE = 19
"""Bringing files up to date gets a twentieth of the time. Missing ones are made at full speed."""
_LAST_ROUND_S = 20


class Keeper:
    """A lone server keeps a file for every area; a replica, for those that it is asked about."""

    def __init__(self, ledger: Database, atlas: Atlas, shards: Shards, metrics: Metrics) -> None:
        self._ledger, self._atlas, self._shards = ledger, atlas, shards
        self._resting_until: dict[str, float] = {}
        self._chore = Chore("shard upkeep", self._round, every_s=1)
        atlas.catch_up()
        # A file is taken to be current until its area changes, or a query finds that it is not.
        self._written: dict[str, Head] = {}
        for area in shards.areas():
            if area in atlas.stamps:
                self._written[area] = atlas.stamps[area]
            else:  # Left from before a restore.
                shards.delete(area)
        metrics.gauge("shard_lag", "Shard files missing or behind", lambda: len(self._behind()))

    @contextmanager
    def running(self) -> Iterator[None]:
        with self._chore:
            yield
        deadline = time.monotonic() + _LAST_ROUND_S
        try:
            self._atlas.catch_up()
            for area in self._behind():
                if time.monotonic() < deadline:
                    self._update(area)
        except (RenownError, OSError, sqlite3.Error) as error:
            log.warning("shards will catch up as they are needed: %s", error)

    def _round(self) -> None:
        self._atlas.catch_up()
        due = [a for a in self._behind() if self._resting_until.get(a, 0) <= time.monotonic()]
        # The missing come first, and then those that have waited longest.
        due.sort(key=lambda area: (area in self._written, self._resting_until.get(area, 0)))
        rewriting_s = 0.0
        for area in due:
            if self._chore.stopping or rewriting_s * _PAUSE_PER_REWRITE > self._chore.every_s:
                return
            started, is_rewrite = time.monotonic(), area in self._written
            self._resting_until[area] = started + _REST_S
            self._update(area)
            rewriting_s += is_rewrite * (time.monotonic() - started)

    def _update(self, area: str) -> None:
        with self._ledger.snapshot() as reader:
            self._written[area] = self._shards.update(reader, area)
        self._atlas.stale_shards.discard(area)

    def _behind(self) -> list[str]:
        stale, keeps_all = self._atlas.stale_shards, not self._ledger.store.shared
        return [
            area
            for area, stamp in self._atlas.stamps.copy().items()
            if area in stale or self._written.get(area, None if keeps_all else stamp) != stamp
        ]
