"""A simulated week in a few cities: searches, clicks, votes, friends and bonuses.

Every page is a city's own at GeoNames, or a guide to one on example.org.
"""

import random
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from itertools import product

from renown import Client
from renown.errors import InsufficientBudget
from renown_app.demo import samples
from service_kit.clock import SECOND_US, system_clock

SPAN = timedelta(days=6)
HOME = "50.6339,3.0551,250"
"""Around Lille, which takes in London, Paris and the Low Countries."""

_HOME_CITY = "Lille"
_NEAR_HOME = (
    *("London", "Paris", "Brussels", "Amsterdam", "Lille", "Rouen", "Brugge", "Reims", "Amiens"),
    *("Brighton", "Rotterdam", "Antwerp", "Gent", "Liège", "Ipswich", "Eindhoven", "Charleroi"),
    *("Le Havre", "Maidstone", "Namur"),
)
_ELSEWHERE = ("New York City", "Tokyo", "São Paulo", "Nairobi", "Mumbai", "Sydney")
_GUIDES = {
    "food/markets": "Food markets of {}",
    "food/coffee": "Where to find coffee in {}",
    "culture/museums": "A day in the museums of {}",
    "culture/music": "Live music in {}",
    "outdoors/walks": "{} on foot",
    "outdoors/cycling": "Cycling around {}",
    "transport": "Getting around {}",
}
_GUIDES_A_CITY = 2
_USERS = [f"user-{number:02}" for number in range(1, 49)]
_FRIENDS_EACH = 2
_BIDS = (2, 5, 5, 10, 15, 20)
_SESSIONS = 360
_SCATTER_DEGREES = 0.05


class Past:
    """A clock that starts `SPAN` ago, and is moved up to the present."""

    def __init__(self) -> None:
        self.behind = SPAN

    def __call__(self) -> int:
        return system_clock() - round(self.behind.total_seconds() * SECOND_US)


@dataclass(frozen=True)
class _Page:
    url: str
    title: str
    tag: str
    lat: float
    lon: float
    appeal: float
    """From 0 to 1: how likely a visit is, and how well it goes."""


def _pages(chance: random.Random) -> list[_Page]:
    largest = {city.name: city for city in reversed(samples.cities())}
    pages = []
    for name in (*_NEAR_HOME, *_ELSEWHERE):
        city = largest[name]
        count = len(_GUIDES) if name == _HOME_CITY else _GUIDES_A_CITY
        for tag in chance.sample(sorted(_GUIDES), count):
            lat, lon = (chance.gauss(at, _SCATTER_DEGREES) for at in (city.lat, city.lon))
            url = f"https://example.org/{city.geonames_id}/{tag}"
            pages.append(_Page(url, _GUIDES[tag].format(name), tag, lat, lon, chance.random()))
    return pages


def live(client: Client, clock: Past) -> None:
    """Plays the week through the SDK. `clock` must be the geo service's."""
    chance = random.Random(1)
    for user, _ in product(_USERS, range(_FRIENDS_EACH)):
        client.geo.follow(user, chance.choice([other for other in _USERS if other != user]))
    pages = _pages(chance)
    visits = chance.choices(pages, [0.15 + page.appeal**2 for page in pages], k=_SESSIONS)
    added = set()
    for done, page in enumerate(visits):
        clock.behind = SPAN * (1 - done / _SESSIONS)
        user = chance.choice(_USERS)
        if page in added:
            _session(client, chance, user, page)
        elif _bid(client, user, page, chance.choice(_BIDS)):
            added.add(page)
    clock.behind = timedelta()
    client.geo.pay_bonuses()
    long_ago = datetime.now(UTC) - 2 * SPAN
    towns = samples.city_pages(in_tour=False)
    client.geo.import_ratings(replace(town, at=long_ago) for town in towns)


def _session(client: Client, chance: random.Random, user: str, page: _Page) -> None:
    channel = chance.choice([None, page.tag.partition("/")[0], page.tag.partition("/")[0]])
    for radius_km in (10, 25, 100)[: chance.choice([1, 1, 2, 3])]:
        client.geo.query(page.lat, page.lon, radius_km, channel=channel, viewer=user, limit=1)
    if chance.random() > 0.35 + page.appeal / 2:
        return
    if chance.random() < 0.75:
        client.geo.click(page.url, page.lat, page.lon, viewer=user)
    if chance.random() < 0.7:
        liked = chance.random() < 0.6 + page.appeal / 2
        _bid(client, user, page, chance.choice(_BIDS) * (1 if liked else -1))


def _bid(client: Client, user: str, page: _Page, bid: int) -> bool:
    try:
        client.geo.rate(user, page.url, page.lat, page.lon, bid, tag=page.tag, title=page.title)
    except InsufficientBudget:
        return False
    return True
