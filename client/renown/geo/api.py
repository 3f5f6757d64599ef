"""The geo service's calls."""

from renown.calls import Mode
from renown.geo.economy import Economy
from renown.geo.operating import Operating
from renown.geo.people import People
from renown.geo.searching import Searching
from renown.monitoring import Monitored


class Geo(Searching[Mode], Economy[Mode], People[Mode], Operating[Mode], Monitored[Mode]):
    """Which pages have drawn the most credit near here?"""
