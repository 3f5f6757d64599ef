"""Geometry on a spherical Earth.

Points are unit vectors, compared by the squared length of the chord between them. Unlike a dot
product, that stays precise at small distances.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Container

import numpy as np
from numpy.typing import NDArray

from renown.geo.areas import AREA_DEGREES, COLUMNS, area_at, row_of

Floats = NDArray[np.float64]

EARTH_RADIUS_KM = 6371.0088

_SLACK_RADIANS = 2e-13
"""About a micrometre: more than rounding, so that radius 0 finds (90, 0) from (90, 100)."""
_MARGIN_DEGREES = 1e-6
_CHORD_STEPS = 2.0**43


def unit_vectors(lat: Floats, lon: Floats) -> Floats:
    """The rows x, y and z."""
    lat, lon = np.radians(lat), np.radians(lon)
    across = np.cos(lat)
    return np.array([across * np.cos(lon), across * np.sin(lon), np.sin(lat)])


def _unit_vector(lat: float, lon: float) -> Floats:
    """As one column. On a single point, numpy's calls cost more than their arithmetic."""
    lat, lon = math.radians(lat), math.radians(lon)
    across = math.cos(lat)
    return np.array((across * math.cos(lon), across * math.sin(lon), math.sin(lat)))[:, None]


def chord_steps(squared_chords: Floats) -> Floats:
    """Chords in whole steps of under a micrometre, so that equal distances compare equal."""
    return np.rint(np.sqrt(squared_chords) * _CHORD_STEPS)


def distances_km(steps: Floats) -> Floats:
    return 2 * EARTH_RADIUS_KM * np.arcsin(np.minimum(steps / (2 * _CHORD_STEPS), 1))


class Region(ABC):
    """A part of the Earth, and the point from which distances in it are measured."""

    south: float
    north: float
    """No point of the region is as far north as this."""
    _west: float
    _east: float
    """Never less than `_west`: across the antimeridian, one of them is beyond 180 degrees."""
    _centre: Floats

    @abstractmethod
    def holds(self, squared_chords: Floats, lon: Floats) -> np.ndarray:
        """Marks the points that are inside, of some between `south` and `north`."""

    def squared_chords(self, points: Floats) -> Floats:
        offsets = points - self._centre
        squared: Floats = np.einsum("ij,ij->j", offsets, offsets)
        return squared

    def areas(self, among: Container[str]) -> list[str]:
        """The areas that the region's bounds touch."""
        rows = range(row_of(max(self.south, -90)), row_of(min(self.north, 90)) + 1)
        west, east = (int((lon + 180) // AREA_DEGREES) for lon in (self._west, self._east))
        columns = range(west, min(east + 1, west + COLUMNS))
        return [a for row in rows for c in columns if (a := area_at(row, c % COLUMNS)) in among]


class Circle(Region):
    def __init__(self, lat: float, lon: float, radius_km: float) -> None:
        angle = min(radius_km / EARTH_RADIUS_KM + _SLACK_RADIANS, math.pi)
        self._centre = _unit_vector(lat, lon)
        self._limit = (2 * math.sin(angle / 2)) ** 2 if angle < math.pi else math.inf
        reach = math.degrees(angle) + _MARGIN_DEGREES
        self.south, self.north = lat - reach, lat + reach
        if self.south <= -90 or self.north >= 90:
            spread = 180.0
        else:
            sine = math.sin(math.radians(reach)) / math.cos(math.radians(lat))
            spread = math.degrees(math.asin(min(sine, 1))) + _MARGIN_DEGREES
        self._west, self._east = lon - spread, lon + spread

    def holds(self, squared_chords: Floats, lon: Floats) -> np.ndarray:
        return squared_chords <= self._limit


class Box(Region):
    """Its bounds are inclusive. With `west` greater than `east`, it crosses the antimeridian."""

    def __init__(
        self,
        south: float,
        west: float,
        north: float,
        east: float,
        centre: tuple[float, float] | None = None,
    ) -> None:
        unwrapped_east = east + 360 * (west > east)
        lat, lon = centre or ((south + north) / 2, (west + unwrapped_east) / 2)
        self._centre = _unit_vector(lat, lon)
        self.south, self.north = south, math.nextafter(north, math.inf)
        self._west, self._east = west - _MARGIN_DEGREES, unwrapped_east + _MARGIN_DEGREES
        self._edges = west, east

    def holds(self, squared_chords: Floats, lon: Floats) -> np.ndarray:
        west, east = self._edges
        inside = (lon >= west) | (lon <= east) if west > east else (lon >= west) & (lon <= east)
        if west == -180 or east == 180:  # One meridian, with two spellings.
            inside |= np.abs(lon) == 180
        return inside
