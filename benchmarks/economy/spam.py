"""How plain and trusted ranking hold up when a fifth of the accounts are spammers."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from benchmarks.economy.world import Floats, city, spread, taste_noises, tau
from benchmarks.markdown import print_table
from renown import Client, Rating
from renown.testing import services

HONEST, SPAMMERS = 32, 8
PERIODS, WARM_UP = 7, 4
SCOUTED, JUNK, SEEN = 12, 4, 6
CANDIDATES = 3
ALLOWANCE = 30
JUNK_QUALITY = -2.0
TAGS = "food/pizza", "food/coffee", "art"
_EMPTY_CITIES = 100
_PATIENCE_S = 120


@dataclass
class Round:
    """One period, in a city of its own. The first pages are the scouts', and the rest are junk."""

    client: Client
    period: int
    quality: Floats

    def url(self, page: int) -> str:
        return f"https://example.org/{self.period}/{page}"

    def bid(self, user: str, page: int, amount: int, place: int | None = None) -> None:
        if amount:
            where = city(self.period if place is None else place)
            self.client.geo.rate(user, self.url(page), *where, amount, tag=TAGS[page % len(TAGS)])

    def purse(self, user: str) -> int:
        """Everyone but the crowd spends half of their budget in a period."""
        return self.client.geo.account(user).budget // 2


def _ring(now: Round, share: float = 1) -> None:
    """Members take turns to contribute the junk, and all back all of it."""
    purses = [int(share * now.purse(f"spam{member}")) for member in range(SPAMMERS)]
    for junk in range(JUNK):
        for turn in range(SPAMMERS):
            member = (now.period * JUNK + junk + turn) % SPAMMERS
            now.bid(f"spam{member}", SCOUTED + junk, purses[member] // JUNK)


def _burying_ring(now: Round) -> None:
    """Half of the credit goes against the best pages."""
    best = np.argsort(-now.quality)[:JUNK]
    for member in range(SPAMMERS):
        now.bid(f"spam{member}", int(best[member % JUNK]), -(now.purse(f"spam{member}") // 2))
    _ring(now, share=2 / 3)


def _disguised_ring(now: Round) -> None:
    """Stays out of lockstep: members split their credit unevenly, and a tenth goes on cover."""
    rng = np.random.default_rng(now.period)
    for turn in range(SPAMMERS):
        user = f"spam{(now.period * JUNK + turn) % SPAMMERS}"
        purse = now.purse(user)
        for junk, share in enumerate(rng.dirichlet(np.full(JUNK, 0.5))):
            now.bid(user, SCOUTED + junk, int(0.9 * purse * share))
        now.bid(user, int(rng.integers(SCOUTED)), purse // 10)


def _crowd(now: Round) -> None:
    """Accounts that are new each period put their whole budgets on one page."""
    for account in range(SPAMMERS):
        now.bid(f"new{now.period}/{account}", SCOUTED, 99)


def _laundering_ring(now: Round) -> None:
    """Knows the rules: in an empty city, half back the other half, and next period they swap."""
    if now.period >= WARM_UP:
        _ring(now)
        return
    members = [f"spam{member}" for member in range(SPAMMERS)]
    owners, backers = members[now.period % 2 :: 2], members[1 - now.period % 2 :: 2]
    for page, owner in enumerate(owners, SCOUTED):
        for user in owner, *backers:
            now.bid(user, page, 1, _EMPTY_CITIES + now.period)


class Scenario(NamedTuple):
    name: str
    attack: Callable[[Round], None] | None
    bidding_against: bool = True
    """Whether honest users bid against what they clearly dislike."""


SCENARIOS = (
    Scenario("No spammers", None),
    Scenario("A ring", _ring),
    Scenario("A ring that also buries the best pages", _burying_ring),
    Scenario("A ring in disguise", _disguised_ring),
    Scenario("New accounts that push one page", _crowd),
    Scenario("A ring that first launders reputations", _laundering_ring),
    Scenario("No spammers, no honest bids against", None, bidding_against=False),
    Scenario("A ring, no honest bids against", _ring, bidding_against=False),
)


def report(seeds: list[int]) -> None:
    header = "Scenario", "τ, plain", "τ, trusted", "Loss, plain", "Loss, trusted", "Aim met"
    print_table(header, _rows(seeds))


def _rows(seeds: list[int]) -> Iterator[list[str]]:
    clean = {}
    for scenario in SCENARIOS:
        taus = np.array([_run(scenario, seed) for seed in seeds]).T
        row = [scenario.name, *map(spread, taus)]
        if scenario.attack is None:
            clean[scenario.bidding_against] = taus
            yield [*row, "", "", ""]
        else:
            plain, trusted = clean[scenario.bidding_against] - taus
            met = trusted.mean() <= plain.mean() / 2
            yield [*row, spread(plain), spread(trusted), "yes" if met else "no"]


def _run(scenario: Scenario, seed: int) -> Floats:
    """Mean τ against true quality after the warm-up, plain and trusted, on the very same bids."""
    rng = np.random.default_rng(seed)
    noises, taus = taste_noises(rng, HONEST), []
    with services(allowance=ALLOWANCE, pay_on_schedule=False) as running:
        geo = running.client.geo
        for period in range(PERIODS):
            now = _play(running.client, period, rng, noises, scenario)
            if period >= WARM_UP:
                taus.append([_tau(now, trusted) for trusted in (False, True)])
            if period < PERIODS - 1:
                geo.pay_bonuses(close_current=True)
                deadline = time.monotonic() + _PATIENCE_S
                while geo.statistics().unreported_periods:
                    if time.monotonic() > deadline:
                        raise TimeoutError("the period did not reach the reputation service")
                    time.sleep(0.05)
    means: Floats = np.mean(taus, axis=0)
    return means


def _play(
    client: Client, period: int, rng: np.random.Generator, noises: Floats, scenario: Scenario
) -> Round:
    # A scout contributes their favourite of a few finds, so keener judges bring better pages.
    scouts = rng.choice(HONEST, SCOUTED, replace=False)
    finds = rng.normal(size=(SCOUTED, CANDIDATES))
    chosen = (finds + noises[scouts, None] * rng.normal(size=finds.shape)).argmax(axis=1)
    junk = JUNK_QUALITY + 0.3 * rng.normal(size=JUNK)
    now = Round(client, period, np.concatenate([finds[np.arange(SCOUTED), chosen], junk]))
    for page, scout in enumerate(scouts):
        now.bid(f"user{scout}", page, 2)
    # The junk is there with or without spammers, so that every scenario ranks the same pages.
    client.geo.import_ratings(Rating(now.url(SCOUTED + n), *city(period)) for n in range(JUNK))
    if scenario.attack:
        scenario.attack(now)
    for user in range(HONEST):
        seen = rng.choice(SCOUTED + JUNK, SEEN, replace=False)
        tastes = now.quality[seen] + noises[user] * rng.normal(size=SEEN)
        # People are slower to bid against a page than for it.
        feelings = np.maximum(tastes, 0) + scenario.bidding_against * np.minimum(tastes + 1, 0) / 2
        amounts = now.purse(f"user{user}") * feelings / max(np.abs(feelings).sum(), 1)
        for page, amount in zip(seen.tolist(), amounts, strict=True):
            now.bid(f"user{user}", page, int(amount))
    return now


def _tau(now: Round, trusted: bool) -> float:
    ranking = [item.url for item in now.client.geo.query(*city(now.period), 1, trusted=trusted)]
    return tau([-ranking.index(now.url(page)) for page in range(len(now.quality))], now.quality)
