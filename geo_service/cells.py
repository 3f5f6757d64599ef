"""Bonus areas. A cell is a geohash of three characters or more, so it lies within one area."""

from functools import lru_cache
from typing import NamedTuple

import pygeohash

AREA_LENGTH = 3


class Bounds(NamedTuple):
    """A cell holds its south and west edges, and not the others."""

    south: float
    north: float
    west: float
    east: float


def cell_of(lat: float, lon: float, length: int) -> str:
    return pygeohash.encode(lat, lon, length)


def centre_of(cell: str) -> tuple[float, float]:
    lat, lon, _, _ = pygeohash.decode_exactly(cell)
    return lat, lon


@lru_cache(maxsize=4096)
def bounds_of(cell: str) -> Bounds:
    lat, lon, half_height, half_width = pygeohash.decode_exactly(cell)
    north, east = lat + half_height, lon + half_width
    # The last row and column have no neighbour to leave their far edge to.
    return Bounds(lat - half_height, north + (north == 90), lon - half_width, east + (east == 180))
