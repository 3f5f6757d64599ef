"""Fills the cache in the background: with each market's workers, and then with those who change."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

from renown.errors import DataLoss, FailedPrecondition, NotFound
from reputation_service.predicting.cache import Cache
from reputation_service.predicting.catalogue import Catalogue, Listed
from reputation_service.predicting.states import States
from reputation_service.store import histories, listing
from service_kit.blueprint import Resources
from service_kit.chores import Chore

T = TypeVar("T")

Steps = Iterator[None]
"""Work that pauses every few milliseconds."""

_WORKERS_AT_A_TIME = 1000
_ROWS_AT_A_TIME = 2000
_LONGEST_REST_S = 1


class Preloader(Chore):
    """It rests for as long as it works, and so leaves most of the interpreter's time to calls."""

    def __init__(
        self, resources: Resources, catalogue: Catalogue, cache: Cache, states: States
    ) -> None:
        super().__init__("preloading workers", self._work, every_s=1)
        self._database = resources.database
        self._catalogue, self._cache, self._states = catalogue, cache, states
        self._epochs: set[int] = set()
        """Those that were live at the last turn."""
        self._finished: set[int] = set()
        """Those of them whose market has been gone through."""
        resources.metrics.gauge(
            "markets_preloading",
            "Markets whose workers are still being read into memory",
            lambda: sum(listed.epoch not in self._finished for listed in catalogue.listed()),
        )

    def _work(self) -> None:
        resumed = time.perf_counter()
        for _ in self._steps():
            if self.stopping:
                return
            time.sleep(min(time.perf_counter() - resumed, _LONGEST_REST_S))
            resumed = time.perf_counter()

    def _steps(self) -> Steps:
        self._catalogue.catch_up()
        markets = self._catalogue.listed()
        epochs = {listed.epoch for listed in markets}
        if epochs != self._epochs:
            self._epochs, self._finished = epochs, self._finished & epochs
            for keys in _parts(self._cache.held()):
                self._cache.drop_outdated(keys, epochs)
                yield
        changed = self._cache.take_changed()
        for listed in markets:
            # A model that cannot be loaded is reported to those who ask for it.
            with suppress(DataLoss, FailedPrecondition, NotFound):
                if listed.epoch not in self._finished:
                    yield from self._load_everybody(listed)
                for batch in self._batches(listed, sorted(changed.get(listed.market.id, ()))):
                    self._states.load(self._catalogue.live(listed.market.name), batch)
                    yield
            self._finished.add(listed.epoch)

    def _load_everybody(self, listed: Listed) -> Steps:
        """Or as many as there is room for. A new epoch cuts it short, to begin again."""
        market, after = listed.market, ""
        while names := listing.roster(self._database, market.id, after, _WORKERS_AT_A_TIME):
            for batch in self._batches(listed, names):
                live = self._catalogue.live(market.name)
                if live.epoch != listed.epoch or not self._cache.has_room:
                    return
                self._states.load(live, batch)
                yield
            after = names[-1]

    def _batches(self, listed: Listed, names: Sequence[str]) -> Iterator[list[str]]:
        """Those who have feedback, in groups of bounded rows. A longer history comes alone."""
        for part in _parts(names):
            batch: list[str] = []
            rows = 0
            for name, length in histories.lengths(self._database, listed.market, part).items():
                if batch and rows + length > _ROWS_AT_A_TIME:
                    yield batch
                    batch, rows = [], 0
                batch.append(name)
                rows += length
            yield batch


def _parts(items: Sequence[T]) -> Iterator[Sequence[T]]:
    return (items[at : at + _WORKERS_AT_A_TIME] for at in range(0, len(items), _WORKERS_AT_A_TIME))
