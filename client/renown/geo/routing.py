"""Lets a load balancer keep each area on one replica."""

from typing import Any

from renown.calls import Metadata
from renown.geo.areas import area_of


def routing(point: Any) -> Metadata:
    on_earth = abs(point.lat) <= 90 and abs(point.lon) <= 180 and point.HasField("lat")
    return (("renown-area", area_of(point.lat, point.lon)),) if on_earth else ()
