"""Every kind of write at once, remembering what was acknowledged, to check on it afterwards."""

import itertools
import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from renown import Feedback, Rating, errors
from support import every

SETTINGS = {"opening_budget": 10**8, "pay_on_schedule": False}  # So that every bonus is seen.
IMPORT_ROWS = 300
MAX_SECONDS = 3 * 3600


class Load:
    def __init__(self, client, pause_s=0.005):
        self.geo, self.reputation = client.geo, client.reputation
        self.scores, self.budgets, self.feedback = Counter(), Counter(), Counter()
        self.imports = {"geo": {}, "reputation": {}}
        self.models, self.vote_times = [], []
        self._pause_s, self._lock, self._done = pause_s, threading.Lock(), threading.Event()

    def __enter__(self):
        steps = [self._vote] * 4 + [self._record] * 2
        steps += [self._pay, self._import_ratings, self._import_feedback, self._refit]
        self._threads = ThreadPoolExecutor(len(steps))
        self._loops = [self._threads.submit(self._loop, n, step) for n, step in enumerate(steps)]
        return self

    def __exit__(self, *exception):
        self._done.set()
        self._threads.shutdown()
        for loop in self._loops:
            loop.result()

    def check(self, client):
        """Nothing acknowledged is lost, nothing is there twice, and no import is there by half."""
        for user, change in self.budgets.items():
            assert client.geo.account(user).budget == SETTINGS["opening_budget"] + change
        assert {item.url: item.score for item in _ranking(client, "votes")} == self.scores
        for worker, count in self.feedback.items():
            assert client.reputation.predict_quality(worker, "a").count == count
        imported = Counter({item.url: item.score for item in _ranking(client, "imports")})
        for name, acknowledged in self.imports["geo"].items():
            assert imported[f"https://example.org/{name}"] in _allowed_sizes(acknowledged)
        for name, acknowledged in self.imports["reputation"].items():
            assert client.reputation.predict_quality(name, "a").count in _allowed_sizes(
                acknowledged
            )
        assert self.models == sorted(set(self.models))
        live = client.reputation.predict_quality("w0", "a").model_version
        assert live >= max(self.models, default=0)

    def summary(self):
        done = [sum(imports.values()) for imports in self.imports.values()]
        cut = sum(map(len, self.imports.values())) - sum(done)
        return (
            f"{len(self.vote_times):,} votes, {self.feedback.total():,} scores, "
            f"{len(self.models):,} refits and {sum(done):,} imports acknowledged "
            f"({cut:,} more imports cut short or refused)"
        )

    def _loop(self, number, step):
        rng, deadline = random.Random(number), time.monotonic() + MAX_SECONDS
        for turn in itertools.count():
            if self._done.wait(self._pause_s) or time.monotonic() > deadline:
                return
            step(rng, f"{number}-{turn}")

    def _vote(self, rng, name):
        user, url = f"u{rng.randrange(20)}", f"https://example.org/{rng.randrange(2000)}"
        lat, lon, bid = rng.uniform(0, 4), rng.uniform(0, 4), rng.choice([-2, 3, 5, 9])
        _insist(partial(self.geo.rate, user, url, lat, lon, bid, tag="votes", request_id=name))
        with self._lock:
            self.scores[url] += bid
            self.budgets[user] -= abs(bid)
            self.vote_times.append(time.monotonic())

    def _pay(self, rng, name):
        bonuses = _insist(partial(self.geo.pay_bonuses, close_current=True, request_id=name))
        with self._lock:
            for bonus in bonuses:
                self.budgets[bonus.user] += bonus.amount
        self._done.wait(0.2)

    def _record(self, rng, name):
        worker = f"w{rng.randrange(200)}"
        category, score = rng.choice(["a", "b/c", "b/d"]), rng.random()
        _insist(partial(self.reputation.record, worker, category, score, request_id=name))
        with self._lock:
            self.feedback[worker] += 1

    def _import_ratings(self, rng, name):
        url = f"https://example.org/{name}"
        rows = [Rating(url, rng.uniform(0, 4), 1, tag="imports") for _ in range(IMPORT_ROWS)]
        self._import("geo", name, partial(self.geo.import_ratings, rows))

    def _import_feedback(self, rng, name):
        rows = [Feedback(name, "a", rng.random(), id=f"{name}/{n}") for n in range(IMPORT_ROWS)]
        self._import("reputation", name, partial(self.reputation.import_feedback, rows))

    def _import(self, service, name, send):
        self.imports[service][name] = False
        try:
            send()
            self.imports[service][name] = True
        except errors.Unavailable:
            pass
        self._done.wait(self._pause_s * 20)

    def _refit(self, rng, name):
        try:
            self.models.append(self.reputation.refit().version)
        except (errors.Unavailable, errors.FailedPrecondition):
            self._done.wait(0.2)


def _insist(write):
    """Sends a write again, with its request id, until it is acknowledged."""
    deadline = time.monotonic() + 120
    while True:
        try:
            return write()
        except (errors.Unavailable, errors.DeadlineExceeded):
            if time.monotonic() > deadline:
                raise


def _allowed_sizes(acknowledged):
    return {IMPORT_ROWS} if acknowledged else {0, IMPORT_ROWS}


def _ranking(client, channel):
    return every(client.geo.query, 2, 2, 500, channel=channel, limit=1000)
