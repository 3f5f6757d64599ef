"""Real places, and simulated workers."""

import csv
import math
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from renown import Feedback, Rating
from reputation_service.model.simulation import MarketSpec, simulate

STARS = (1.0, 5.0)
MARKET = MarketSpec(workers=600, mean_tasks=12, mean_score=0.66, block_sd=0.12)


class City(NamedTuple):
    geonames_id: int
    name: str
    country: str
    lat: float
    lon: float
    population: int

    @property
    def url(self) -> str:
        return f"https://www.geonames.org/{self.geonames_id}"


def cities() -> list[City]:
    """Largest first. The NOTICE beside the file has their source and licence."""
    extract = files("renown_app.web").joinpath("vendor", "geonames", "cities.csv")
    _, *rows = csv.reader(extract.read_text("utf-8").splitlines())
    return [
        City(int(number), name, country, float(lat), float(lon), int(population))
        for number, name, country, lat, lon, population in rows
    ]


def city_pages(*, in_tour: bool = True) -> Iterator[Rating]:
    """A page for each city, with a starting bid that grows with its population.

    The tour takes only France and the large cities, to be quick. The web page gets the rest too.
    """
    for city in cities():
        if (city.population >= 400_000 or city.country == "FR") == in_tour:
            bid = round(math.sqrt(city.population) / 60)
            yield Rating(city.url, city.lat, city.lon, city.name, f"cities/{city.country}", bid)


def simulated_feedback() -> list[Feedback]:
    """Workers whose skills differ by field, each of whom was last at work a few days ago."""
    table = simulate(MARKET).table
    last_us = np.repeat(table.time_us[table.bounds[1:] - 1], np.diff(table.bounds))
    stars = np.interp(table.score, (0, 1), STARS).round(1)
    recently = datetime.now(UTC) - timedelta(days=3)
    rows = zip(table.worker, table.category, stars.tolist(), table.time_us - last_us, strict=True)
    return [
        Feedback(
            f"worker-{worker:03}",
            table.categories[category],
            score,
            at=recently + timedelta(microseconds=int(offset_us)),
        )
        for worker, category, score, offset_us in rows
    ]
