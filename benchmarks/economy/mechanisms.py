"""Five stars against budgets, with and without bonuses, after section 6 of the Gloe paper."""

from typing import NamedTuple

import numpy as np

from benchmarks.economy.world import Floats, city, spread, taste_noises, tau
from benchmarks.markdown import print_table
from renown import Client
from renown.testing import services

USERS, CITIES, PAGES = 20, 6, 10
BUDGET = 100


class Mechanism(NamedTuple):
    name: str
    stars: bool
    bonuses: bool
    guessing: bool
    """Whether users average their own taste with an equally noisy guess at everyone's."""


MECHANISMS = (
    Mechanism("Five stars", stars=True, bonuses=False, guessing=False),
    Mechanism("Five stars, bonuses, users guess", stars=True, bonuses=True, guessing=True),
    Mechanism("Budget", stars=False, bonuses=False, guessing=False),
    Mechanism("Budget, bonuses", stars=False, bonuses=True, guessing=False),
    Mechanism("Budget, bonuses, users guess", stars=False, bonuses=True, guessing=True),
)


def report(seeds: list[int]) -> None:
    header = "Mechanism", "τ, user against sum", "RMSE, user against mean", "τ, sum against truth"
    print_table(header, (_row(mechanism, seeds) for mechanism in MECHANISMS))


def _row(mechanism: Mechanism, seeds: list[int]) -> list[str]:
    rules = {"allowance": BUDGET, "bonus": 50 * mechanism.bonuses}
    with services("geo", pay_on_schedule=False, reputation_link=False, **rules) as running:
        results = np.array([_run(running.client, mechanism, seed) for seed in seeds])
    return [mechanism.name, *map(spread, results.T)]


def _run(client: Client, mechanism: Mechanism, seed: int) -> Floats:
    """One city a period. Every mechanism meets the same users, pages and tastes."""
    rng = np.random.default_rng(seed)
    noises, results = taste_noises(rng, USERS)[:, None], []
    for number in range(seed * CITIES, (seed + 1) * CITIES):
        quality = rng.normal(size=PAGES)
        tastes, guesses = quality + noises * rng.normal(size=(2, USERS, PAGES))
        opinions = (tastes + guesses) / 2 if mechanism.guessing else tastes
        urls = [f"https://example.org/{number}/{page}" for page in range(PAGES)]
        bids = np.zeros((USERS, PAGES), int)
        for user in range(USERS):
            budget = client.geo.account(f"{seed}/{user}").budget
            bids[user] = (
                _stars(opinions[user]) if mechanism.stars else _shares(opinions[user], budget)
            )
        # Each enters their favourite before anyone goes on, so first choices make contributors.
        arrivals = rng.permutation(USERS)
        for choices in np.argsort(-opinions).T:
            for user, page in zip(arrivals, choices[arrivals], strict=True):
                if bid := int(bids[user, page]):
                    client.geo.rate(f"{seed}/{user}", urls[page], *city(number), bid)
        scores = {item.url: item.score for item in client.geo.query(*city(number), 1)}
        results.append(_measures(bids, np.array([scores.get(url, 0) for url in urls]), quality))
        client.geo.pay_bonuses(close_current=True)
    means: Floats = np.mean(results, axis=0)
    return means


def _stars(opinion: Floats) -> Floats:
    return np.clip(np.rint(3 + _standardised(opinion)), 1, 5)


def _shares(opinion: Floats, budget: int) -> Floats:
    liking = np.maximum(_standardised(opinion) + 1, 0)
    shares: Floats = np.floor((budget - 1) * liking / liking.sum())
    return shares


def _standardised(opinion: Floats) -> Floats:
    standardised: Floats = (opinion - opinion.mean()) / opinion.std()
    return standardised


def _measures(bids: np.ndarray, sums: np.ndarray, quality: Floats) -> tuple[float, float, float]:
    points = BUDGET * bids / bids.sum(axis=1, keepdims=True)
    rmse = np.sqrt(((points - points.mean(axis=0)) ** 2).mean(axis=1)).mean()
    return float(np.mean([tau(row, sums) for row in bids])), float(rmse), tau(sums, quality)
