"""Requests, checked and turned into the service's own values."""

import math
from typing import Any

from geo_service import urls
from geo_service.ledger.voting import Vote
from geo_service.search.finder import Question
from geo_service.search.sphere import Circle
from geo_service.settings import MAX_CREDITS
from renown.geo.areas import area_of
from renown.geo.v1 import geo_pb2 as pb
from renown.geo.v1 import resources_pb2
from renown.wire import invalid
from service_kit import checks
from service_kit.imports import Checked

MAX_TITLE_LENGTH = 512
MAX_FILTER_USERS = 10_000


def vote(request: pb.RateRequest) -> Vote:
    return Vote(
        checks.name("user", request.user),
        urls.normalise(request.url),
        *point(request),
        _bid(request.bid),
        checks.path("tag", request.tag) or None,
        title(request.title),
    )


def imported_rating(row: resources_pb2.Rating) -> Checked:
    """The values are in the order of `importing.SPOOL_COLUMNS`."""
    url = urls.normalise(row.url)
    lat, lon = point(row)
    values = (
        url,
        area_of(lat, lon),
        lat,
        lon,
        _bid(row.bid) if row.HasField("bid") else 1,
        checks.path("tag", row.tag) or None,
        title(row.title),
        checks.optional_name("user", row.user),
        checks.optional_time(row, "at"),
    )
    return Checked(checks.optional_name("id", row.id), values)


def question(request: pb.QueryRequest) -> Question:
    checks.at_most("users", request.users, MAX_FILTER_USERS)
    return Question(
        Circle(*point(request), checks.number(request, "radius_km", 0, math.inf)),
        checks.path("channel", request.channel),
        [checks.name(f"users[{i}]", user) for i, user in enumerate(request.users)] or None,
    )


def point(message: Any) -> tuple[float, float]:
    return checks.number(message, "lat", -90, 90), checks.number(message, "lon", -180, 180)


def title(text: str) -> str | None:
    return checks.text("title", text, MAX_TITLE_LENGTH).strip() or None


def _bid(bid: int) -> int:
    if not 0 < abs(bid) <= MAX_CREDITS:
        raise invalid("bid", bid, f"from 1 to {MAX_CREDITS:,} credits, for or against")
    return bid
