"""Requests, checked and turned into the service's own values."""

import math
from typing import Any

from geo_service import urls
from geo_service.cells import AREA_LENGTH, cell_of
from geo_service.ledger.voting import Vote
from geo_service.search.finder import Question
from geo_service.search.sphere import Box, Circle, Region
from geo_service.settings import MAX_CREDITS
from renown.calls import each
from renown.errors import InvalidArgument
from renown.geo.areas import ALPHABET
from renown.geo.v1 import geo_pb2 as pb
from renown.geo.v1 import resources_pb2
from renown.wire import invalid
from service_kit import checks
from service_kit.imports import Checked

MAX_TITLE_LENGTH = 512
MAX_NOTE_LENGTH = 2000
MAX_FILTER_USERS = 10_000
MAX_EXCLUDED_URLS = 1000

_MAX_GEOHASH_LENGTH = 12
_INT64_DIGITS = 19


def vote(request: pb.RateRequest) -> Vote:
    return Vote(
        checks.name("user", request.user),
        urls.normalise(request.url),
        *point(request),
        _bid(request.bid),
        checks.path("tag", request.tag) or None,
        title(request.title),
        checks.text("note", request.note, MAX_NOTE_LENGTH).strip() or None,
    )


def imported_rating(row: resources_pb2.Rating, own_prefix: str) -> Checked:
    """The values are in the order of `importing.SPOOL_COLUMNS`."""
    url = urls.normalise(row.url)
    lat, lon = point(row)
    values = (
        url,
        cell_of(lat, lon, AREA_LENGTH),
        lat,
        lon,
        _bid(row.bid) if row.HasField("bid") else 1,
        checks.path("tag", row.tag) or None,
        title(row.title),
        checks.optional_name("user", row.user),
        checks.optional_time(row, "at"),
        _exported_rating(row.id, own_prefix),
    )
    return Checked(checks.optional_name("id", row.id), values)


def place(request: Any) -> Question:
    """The region and the channel of any request that looks around."""
    return Question(_region(request), checks.path("channel", request.channel))


def users(request: pb.QueryRequest) -> list[str]:
    checks.at_most("users", request.users, MAX_FILTER_USERS)
    return [checks.name(f"users[{i}]", user) for i, user in enumerate(request.users)]


def excluded_urls(request: pb.QueryRequest) -> list[str]:
    checks.at_most("exclude_urls", request.exclude_urls, MAX_EXCLUDED_URLS)
    return list(each("exclude_urls", request.exclude_urls, urls.normalise))


def window(request: pb.QueryRequest) -> tuple[int | None, int | None]:
    since_us, until_us = (checks.optional_time(request, field) for field in ("since", "until"))
    if since_us is not None and until_us is not None and until_us < since_us:
        raise invalid("until", request.until.ToJsonString(), "no earlier than since")
    return since_us, until_us


def nearest_first(request: pb.QueryRequest) -> bool:
    if request.order not in resources_pb2.Order.values():
        raise invalid("order", request.order, "ORDER_SCORE or ORDER_DISTANCE")
    return request.order == resources_pb2.ORDER_DISTANCE


def geohash(text: str) -> str:
    if not set(ALPHABET).issuperset(checks.text("area", text, _MAX_GEOHASH_LENGTH).lower()):
        raise invalid("area", text, "the start of a geohash, such as u09")
    return text.lower()


def grant(amount: int) -> int:
    if not 0 < amount <= MAX_CREDITS:
        raise invalid("amount", amount, f"from 1 to {MAX_CREDITS:,} credits")
    return amount


def point(message: Any) -> tuple[float, float]:
    return checks.number(message, "lat", -90, 90), checks.number(message, "lon", -180, 180)


def title(text: str) -> str | None:
    return checks.text("title", text, MAX_TITLE_LENGTH).strip() or None


def _bid(bid: int) -> int:
    if not 0 < abs(bid) <= MAX_CREDITS:
        raise invalid("bid", bid, f"from 1 to {MAX_CREDITS:,} credits, for or against")
    return bid


def _region(request: Any) -> Region:
    if not request.HasField("box"):
        return Circle(*point(request), checks.number(request, "radius_km", 0, math.inf))
    if request.HasField("radius_km"):
        raise InvalidArgument("give radius_km or a box, not both", field="box")
    south, north = (checks.number(request.box, edge, -90, 90) for edge in ("south", "north"))
    west, east = (checks.number(request.box, edge, -180, 180) for edge in ("west", "east"))
    if north < south:
        raise invalid("north", north, f"at least the box's south, {south:g}")
    has_point = request.HasField("lat") or request.HasField("lon")
    return Box(south, west, north, east, point(request) if has_point else None)


def _exported_rating(row_id: str, own_prefix: str) -> int | None:
    """The rating that a row stands for, if this very ledger exported it."""
    if not row_id.startswith(own_prefix):
        return None
    number = row_id.removeprefix(own_prefix)
    return int(number) if number.isdecimal() and len(number) < _INT64_DIGITS else None
