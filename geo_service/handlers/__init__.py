"""The RPCs: each checks its request and hands it on."""

from geo_service.handlers.economy import Economy
from geo_service.handlers.operating import Operating
from geo_service.handlers.people import People
from geo_service.handlers.searching import Searching


class GeoHandlers(Searching, Economy, People, Operating):
    pass
