"""Decides which model is live: refits, asked for and automatic, and rolling back."""

import logging
from functools import partial

from renown.errors import FailedPrecondition, RenownError, Unavailable
from reputation_service import fitting
from reputation_service.settings import ReputationSettings
from reputation_service.store import markets, models
from reputation_service.store.markets import Market
from reputation_service.store.models import Recipe, Summary
from service_kit.blueprint import Resources
from service_kit.lanes import Lane
from service_kit.storage.writer import Transaction
from service_kit.tickets import Outcome, Ticket

log = logging.getLogger(__name__)

_REFIT_JOB = "refit"
_GROWTH_FOR_A_REFIT = 0.1


class Refitter:
    def __init__(self, settings: ReputationSettings, resources: Resources) -> None:
        self._refit_after = settings.refit_after
        self._database, self._workers = resources.database, resources.workers
        self._lane = Lane("refits")
        self._has_looked = False

    def refit(self, name: str, recipe: Recipe, ticket: Ticket) -> int:
        """Returns the new version, which is live."""
        with self._lane.turn(), self._database.exclusively(_REFIT_JOB):
            if earlier := ticket.recall(self._database):
                return earlier[0]
            fit = self._workers.run(fitting.fit, self._database.store, name, recipe, False)
            return ticket.write(self._database, partial(_keep, fit=fit, automatic=False))[0]

    def roll_back(self, name: str, version: int | None, ticket: Ticket) -> int:
        """Makes this version live, or with None the one that the live one replaced."""
        if earlier := ticket.recall(self._database):
            return earlier[0]
        market = markets.get(self._database, name)
        chosen = self._replaced(market) if version is None else version
        models.load(self._database, market, chosen)  # What cannot be loaded must not go live.

        def choose(transaction: Transaction) -> Outcome:
            markets.make_live(transaction, market.id, chosen)
            markets.mark_considered(transaction, market)  # Or an automatic refit would undo this.
            return [chosen]

        return ticket.write(self._database, choose)[0]

    def refit_those_due(self) -> None:
        """The first look passes, so that a restart is followed by the same answers as before."""
        has_looked, self._has_looked = self._has_looked, True
        if not (has_looked and self._refit_after):
            return
        for market in filter(self._is_due, markets.every(self._database)):
            try:
                self._refit_unasked(market.name)
            except Unavailable:
                raise
            except Exception as error:  # One market's trouble must not hold the others up.
                expected = isinstance(error, RenownError)
                log.warning("an automatic refit failed: %s", error, exc_info=not expected)

    def _live(self, market: Market) -> Summary:
        return models.get(self._database, market, market.live_version).summary

    def _replaced(self, market: Market) -> int:
        if version := self._live(market).previous_version:
            return version
        raise FailedPrecondition(
            f"the live model of the market {market.name!r} replaced no fitted one: "
            "name a version, or 0 for the prior",
            field="version",
        )

    def _is_due(self, market: Market) -> bool:
        edits = market.edits - market.edits_considered
        return edits >= self._refit_after and edits >= self._live(market).rows * _GROWTH_FOR_A_REFIT

    def _refit_unasked(self, name: str) -> None:
        database = self._database
        with database.exclusively(_REFIT_JOB):
            market = markets.get(database, name)
            if not self._is_due(market):  # Another replica got here first.
                return
            recipe = self._live(market).recipe
            try:
                fit = self._workers.run(fitting.fit, database.store, name, recipe, True)
            except FailedPrecondition:
                database.write(partial(markets.mark_considered, market=market))
                raise

            def keep_unless_rolled_back(transaction: Transaction) -> None:
                if markets.get(transaction, name).live_version == market.live_version:
                    _keep(transaction, fit, automatic=True)

            database.write(keep_unless_rolled_back)
        fields = {"market": name, "validated_worse": fit.is_worse}
        log.info("refitted automatically", extra={"fields": fields})


def _keep(transaction: Transaction, fit: fitting.Fit, automatic: bool) -> Outcome:
    promoted = not (automatic and fit.is_worse)
    version = models.add(
        transaction, fit.market.id, fit.summary, fit.content, automatic=automatic, promoted=promoted
    )
    if promoted:
        markets.make_live(transaction, fit.market.id, version)
    markets.mark_considered(transaction, fit.market)
    return [version]
