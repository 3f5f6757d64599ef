"""Writes shard files in the background, so that no vote and no query waits for one."""

import logging
import sqlite3
import time
from collections.abc import Callable, Iterator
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
_LAST_ROUND_S = 20


class Keeper:
    """A lone server keeps a file for every area; a replica, for those that it is asked about."""

    def __init__(self, ledger: Database, atlas: Atlas, shards: Shards, metrics: Metrics) -> None:
        self._ledger, self._atlas, self._shards = ledger, atlas, shards
        self._started_at = atlas.catch_up()
        self._on_disk = shards.areas()
        self._written: dict[str, Head] = {}
        self._resting_until: dict[str, float] = {}
        self._chore = Chore("shard upkeep", self._round, every_s=1)
        for area in self._on_disk - atlas.stamps.keys():  # Left from before a restore.
            shards.delete(area)
        metrics.gauge(
            "shard_lag",
            "Shard files known to be missing or behind the ledger",
            lambda: sum(map(self._is_behind, self._unchecked())),
        )

    @contextmanager
    def running(self) -> Iterator[None]:
        with self._chore:
            yield
        deadline = time.monotonic() + _LAST_ROUND_S
        try:
            self._atlas.catch_up()
            behind = list(filter(self._is_behind, self._unchecked()))
            self._update(behind, lambda: time.monotonic() > deadline)
        except (RenownError, OSError, sqlite3.Error) as error:
            log.warning("shards will catch up at the next start: %s", error)

    def _round(self) -> None:
        self._atlas.catch_up()
        now = time.monotonic()
        due = [area for area in self._unchecked() if self._resting_until.get(area, 0) <= now]
        due.sort(key=self._is_behind, reverse=True)
        self._update(due, lambda: self._chore.stopping)

    def _update(self, areas: list[str], must_stop: Callable[[], bool]) -> None:
        for area in areas:
            if must_stop():
                return
            self._resting_until[area] = time.monotonic() + _REST_S
            with self._ledger.snapshot() as reader:
                self._written[area] = self._shards.update(reader, area)
            self._on_disk.add(area)
            self._atlas.without_shard.discard(area)

    def _unchecked(self) -> list[str]:
        """Areas whose file is not known to be current. After a start, that is all of them."""
        lacking = self._atlas.without_shard
        return [
            area
            for area, stamp in self._atlas.stamps.copy().items()
            if area in lacking
            or (
                self._written.get(area) != stamp
                and (area in self._on_disk or not self._ledger.store.shared)
            )
        ]

    def _is_behind(self, area: str) -> bool:
        if area in self._atlas.without_shard or area not in self._on_disk:
            return True
        return self._atlas.stamps.get(area, Head(0, 0)).position > self._started_at
