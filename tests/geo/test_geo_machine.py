"""The economy against a naive model, which keeps every bid in a list and pays each day at once."""

import tempfile
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    rule,
    run_state_machine_as_test,
)

from renown import errors
from rig import Rig
from support import every

USERS = ["ana", "ben", "cy"]
URLS = [f"https://example.org/{name}" for name in "abc"]
PLACES = {"s00tw": (1, 1), "s00jx": (0.97, 0.35), "v0gs3": (50, 50)}
OPENING, BONUS = 40, 8

users, urls = st.sampled_from(USERS), st.sampled_from(URLS)
AMOUNTS = [1, 2, 4, 4, 4, 9, -4, 20, 39]


@dataclass
class Bid:
    id: int
    user: str
    url: str
    cell: str
    amount: int
    period: int


class Economy(RuleBasedStateMachine):
    def __init__(self, new_database, allowance, length):
        super().__init__()
        self.stack = ExitStack()
        folder = Path(self.stack.enter_context(tempfile.TemporaryDirectory()))
        self.rig = self.stack.enter_context(Rig(folder, new_database()))
        self.budgets, self.bids, self.hidden, self.erased, self.pages = {}, [], set(), set(), set()
        self.period = self.paid_to = 0
        self.allowance, self.length = allowance, length
        self.rig.configure(
            opening_budget=OPENING, bonus=BONUS, allowance=allowance, bonus_area_length=length
        )

    def budget(self, user):
        return self.budgets.get(user, 0 if user in self.erased else OPENING)

    def first_bid(self, url, cell):
        return next((b for b in self.bids if (b.url, b.cell) == (url, cell) and b.amount > 0), None)

    def winners(self, period):
        sums = Counter()
        for b in self.bids:
            if b.period == period and b.url not in self.hidden:
                sums[b.cell, b.url] += b.amount
        ranked = sorted(
            (cell, -total, self.first_bid(url, cell).id, url)
            for (cell, url), total in sums.items()
            if total > 0
        )
        best = {cell: (-negated, url) for cell, negated, _, url in reversed(ranked)}
        return [
            (cell, self.first_bid(url, cell).user, url, min(BONUS, total // 2))
            for cell, (total, url) in sorted(best.items())
        ]

    def end_period(self):
        self.period += 1
        self.budgets = {user: budget + self.allowance for user, budget in self.budgets.items()}

    @rule(rng=st.randoms(use_true_random=True))
    def rate(self, rng):
        for _ in range(5):
            user, url, place, amount = map(rng.choice, (USERS, URLS, list(PLACES), AMOUNTS))
            if abs(amount) >= self.budget(user) or url in self.hidden:
                with pytest.raises(errors.FailedPrecondition):
                    self.rig.geo.rate(user, url, *PLACES[place], amount)
                continue
            cell, receipt = (
                place[: self.length],
                self.rig.geo.rate(user, url, *PLACES[place], amount),
            )
            assert receipt.area == cell
            assert receipt.contributed == (amount > 0 and not self.first_bid(url, cell))
            self.budgets[user] = self.budget(user) - abs(amount)
            self.bids.append(Bid(receipt.rating_id, user, url, cell, amount, self.period))
            self.pages.add(url)

    @rule(days=st.integers(1, 3))
    def wait(self, days):
        self.rig.clock.advance(days=days)
        for _ in range(days):
            self.end_period()

    @rule(close=st.booleans())
    def pay(self, close):
        if close:
            self.end_period()
        due = [w for p in range(self.paid_to, self.period) for w in self.winners(p) if w[3]]
        paid = self.rig.geo.pay_bonuses(close_current=close)
        assert [(b.area, b.user, b.url, b.amount) for b in paid] == due
        self.paid_to = self.period
        for _, user, _, amount in due:
            self.budgets[user] += amount

    @rule(user=users)
    def grant(self, user):
        self.budgets[user] = self.budget(user) + 25
        self.rig.geo.grant(user, 25)

    @rule(url=urls)
    def hide_or_restore(self, url):
        if url in self.pages:
            assert (self.rig.geo.restore_page if url in self.hidden else self.rig.geo.hide_page)(
                url
            )
            self.hidden ^= {url}

    @rule(place=st.integers(0, 9))
    def void(self, place):
        if self.bids:
            assert self.rig.geo.void_ratings([self.bids.pop(place % len(self.bids)).id]) == 1

    @rule(user=users)
    def erase(self, user):
        assert self.rig.geo.erase_user(user) == sum(b.user == user for b in self.bids)
        self.bids = [b for b in self.bids if b.user != user]
        if self.budgets.pop(user, None) is not None:
            self.erased.add(user)

    @invariant()
    def agrees(self):
        geo, scores = self.rig.geo, Counter()
        for b in self.bids:
            if b.url not in self.hidden:
                scores[b.url] += b.amount
        assert {item.url: item.score for item in geo.query(20, 20, 5000)} == dict(scores)
        assert [geo.account(user).budget for user in USERS] == list(map(self.budget, USERS))
        assert [(s.area, s.user, s.url, s.amount) for s in geo.standings()] == self.winners(
            self.period
        )

    def teardown(self):
        with self.stack:
            for user in self.budgets:
                entries = every(self.rig.geo.statement, user, limit=20)
                assert sum(entry.amount for entry in entries) == self.budgets[user]
            assert self.rig.geo.statistics().ratings == len(self.bids)
            self.rig.stop()
            assert self.rig.audit("geo") == []


def run(examples, *arguments):
    limits = settings(max_examples=examples, stateful_step_count=40)
    run_state_machine_as_test(lambda: Economy(*arguments), settings=limits)


@pytest.mark.parametrize(("allowance", "length"), [(0, 3), (3, 5)])
def test_the_economy_on_sqlite(allowance, length):
    run(7, lambda: None, allowance, length)


def test_the_economy_on_postgres(postgres_server):
    run(3, postgres_server.new_database, 3, 5)
