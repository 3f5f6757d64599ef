"""Tells the reputation service of settled periods and erasures, and fetches the weights.

The ledger marks what is yet to be told, and telling it twice changes nothing, so any step may fail.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from geo_service.ledger import periods, pseudonyms
from geo_service.ledger.periods import Period
from geo_service.ledger.schema import USERS
from geo_service.search.merits import Trust
from geo_service.settings import GeoSettings
from geo_service.trust import weights
from geo_service.trust.reception import UNTAGGED, feedback_for
from renown import Client, Feedback
from renown.errors import (
    DeadlineExceeded,
    FailedPrecondition,
    InvalidArgument,
    NotFound,
    Unavailable,
)
from service_kit import peers
from service_kit.blueprint import Resources
from service_kit.chores import Chore
from service_kit.storage.connection import Reader
from service_kit.storage.writer import Transaction

log = logging.getLogger(__name__)

_AT_A_TIME = 1000
_PERIODS_AT_A_TIME = 30
_BIDS_WORTH_A_WORKER = 2000
_UNREPORTED = "FROM periods WHERE reported = 0 AND paid = 1"
_ERASURES = "SELECT pseudonym, unreported_since FROM tombstones WHERE unreported_since IS NOT NULL"


def unreported_periods(reader: Reader) -> int:
    return int(reader.value(f"SELECT COUNT(*) {_UNREPORTED}"))


class Link:
    def __init__(self, rules: GeoSettings, resources: Resources, held: weights.Weights) -> None:
        self._ledger, self._processes, self._weights = resources.database, resources.workers, held
        self._market = rules.reputation_market
        self._chore = Chore("reporting to the reputation service", self._round, every_s=2)
        self.wake = self._chore.wake
        self._probe, self._client = _client(rules, timeout_s=1), _client(rules, timeout_s=60)
        self._reputation = self._client.reputation
        self._absent = False

    @contextmanager
    def running(self) -> Iterator[None]:
        with self._probe, self._client, self._chore:
            try:
                yield
            finally:
                self._chore.stopping = True
                self._client.close()  # Cuts a refit short.

    def _round(self) -> None:
        ledger = self._ledger
        while not self._chore.stopping and (
            ledger.row(f"SELECT 1 {_UNREPORTED} LIMIT 1") or ledger.row(f"{_ERASURES} LIMIT 1")
        ):
            has_market = self._has_market()
            if has_market is None:
                return
            with ledger.exclusively("reputation"):
                if not has_market and ledger.row("SELECT 1 FROM trust"):
                    ledger.write(_start_again)
                self._erase()
                self._report()

    def _has_market(self) -> bool | None:
        """None if the service is absent, which is a way to run and so no cause for a warning."""
        try:
            self._probe.reputation.market(self._market)
            found = True
        except NotFound:
            found = False
        except (Unavailable, DeadlineExceeded):
            if not self._absent:
                log.info("no reputation service answers: trusted ranking keeps its weights")
            self._absent = True
            return None
        self._absent = False
        return found

    def _erase(self) -> None:
        """The name is gone from here, so it is recognised among the workers by its pseudonym."""
        erasures: dict[str, int] = dict(self._ledger.rows(_ERASURES))
        if not erasures:
            return
        pseudonym = pseudonyms.for_reading(self._ledger)
        for worker in [w for page in self._workers() for w in page if pseudonym(w) in erasures]:
            self._reputation.erase_worker(worker, market=self._market)

        def mark(transaction: Transaction) -> None:
            sql = "UPDATE tombstones SET unreported_since = NULL WHERE pseudonym = ?"
            for erasure in erasures.items():
                transaction.execute(f"{sql} AND unreported_since = ?", *erasure)

        self._ledger.write(mark)

    def _report(self) -> None:
        sql = f"SELECT {periods.COLUMNS} {_UNREPORTED} ORDER BY id LIMIT {_PERIODS_AT_A_TIME}"
        due = [Period(*row) for row in self._ledger.rows(sql)]
        trust = None
        if sum(self._send(self._feedback(period)) for period in due):
            with suppress(FailedPrecondition):  # With too little to fit, predictions are averages.
                self._reputation.refit(market=self._market)
            trust = self._predicted_trust()

        def mark(transaction: Transaction) -> None:
            if trust:
                weights.store(transaction, trust)
            transaction.execute(
                "UPDATE periods SET reported = 1 WHERE id IN ?", [p.id for p in due]
            )

        if due:
            self._ledger.write(mark)

    def _feedback(self, period: Period) -> list[Feedback]:
        arguments = self._ledger.store, period, self._weights.current()[1]
        many = f"SELECT 1 FROM ratings WHERE period_id = ? LIMIT 1 OFFSET {_BIDS_WORTH_A_WORKER}"
        if self._ledger.row(many, period.id):
            return self._processes.run(feedback_for, *arguments)
        return feedback_for(*arguments)

    def _send(self, feedback: list[Feedback]) -> int:
        for start in range(0, len(feedback), _AT_A_TIME):
            batch = feedback[start : start + _AT_A_TIME]
            try:
                self._reputation.record_many(batch, market=self._market)
            except InvalidArgument as refusal:
                if refusal.reason != "LIMIT_EXCEEDED":
                    raise
                self._send_to_full_market(batch)
        return len(feedback)

    def _send_to_full_market(self, batch: list[Feedback]) -> None:
        """Users make up tags, and a market has only so many categories. New ones are left out."""
        for feedback in batch:
            with suppress(InvalidArgument):
                self._reputation.record_many([feedback], market=self._market)

    def _predicted_trust(self) -> Trust:
        weight_of = {}
        for workers in self._workers():
            names = {user_id: name for name, user_id in USERS.ids_of(self._ledger, workers).items()}
            asked = [(user_id, 0, UNTAGGED) for user_id in names] + self._ledger.rows(
                """SELECT DISTINCT m.user_id, t.id, t.path FROM user_ratings m
                JOIN ratings r ON r.id = m.rating_id JOIN tags t ON t.id = r.tag_id
                WHERE m.user_id IN ?""",
                list(names),
            )
            for start in range(0, len(asked), _AT_A_TIME):
                batch = asked[start : start + _AT_A_TIME]
                predictions = self._reputation.predict_many(
                    [(names[user_id], path) for user_id, _, path in batch], market=self._market
                )
                for (user_id, tag_id, _), answer in zip(batch, predictions, strict=True):
                    weight_of[user_id, tag_id] = weights.weight_for(answer.quality, answer.count)
        return Trust.of(weight_of)

    def _workers(self) -> Iterator[list[str]]:
        token = None
        with suppress(NotFound):
            while token != "":
                page = self._reputation.list_workers(
                    market=self._market, limit=_AT_A_TIME, page_token=token
                )
                yield [worker.name for worker in page]
                token = page.next_page_token


def _start_again(transaction: Transaction) -> None:
    """The reputation service has lost the market, so it is told everything anew."""
    transaction.execute("DELETE FROM trust")
    transaction.execute("UPDATE periods SET reported = 0")


def _client(rules: GeoSettings, timeout_s: float) -> Client:
    own_key = rules.reputation_key
    return Client(
        reputation=peers.address(rules, "reputation"),
        api_key=own_key.get_secret_value() if own_key else peers.key(rules, "admin"),
        tls=peers.tls(rules) or False,
        timeout=timeout_s,
    )
