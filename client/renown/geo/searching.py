"""Calls that look around a place."""

from collections.abc import Iterable
from dataclasses import asdict
from datetime import datetime
from typing import Literal

from renown.calls import Call, Mode, Service, rpc
from renown.geo.routing import routing
from renown.geo.types import Box, Channel, Contributor, Item, RecentPage
from renown.geo.v1 import geo_pb2 as pb
from renown.geo.v1 import resources_pb2
from renown.results import Page, page_of
from renown.wire import build, invalid, or_new_id, several, timestamp

_ORDERS = {"score": None, "distance": resources_pb2.ORDER_DISTANCE}


class Searching(Service[Mode]):
    @rpc
    def query(
        self,
        lat: float | None = None,
        lon: float | None = None,
        radius_km: float | None = None,
        *,
        box: Box | None = None,
        channel: str | None = None,
        users: Iterable[str] | None = None,
        friends_of: str | None = None,
        since: datetime | None = None,
        until: datetime | None = None,
        min_score: int | None = None,
        exclude_urls: Iterable[str] | None = None,
        order: Literal["score", "distance"] = "score",
        trusted: bool = False,
        viewer: str | None = None,
        limit: int | None = None,
        page_token: str | None = None,
    ) -> Call[Page[Item]]:
        """The pages with the largest sums of bids in a radius or a box, 50 at a time by default.

        Args:
            lat: With `lon`, where distances are measured from. For a box, its middle by default.
            channel: Count only bids whose tag starts with these segments.
            users: Count only these users' bids.
            friends_of: Count only the bids of those whom this user follows.
            since: Count only bids from this moment on.
            until: Count only bids before this moment.
            min_score: Leave out pages with a lower score.
            exclude_urls: Leave out these pages.
            order: "distance" puts the nearest first.
            trusted: Rank by `weighted_score`, which weights each bid by its bidder's reputation.
            viewer: Who is looking, for the operator's measures of sessions.
        """
        if order not in ("score", "distance"):
            raise invalid("order", order, "'score' or 'distance'")
        request = build(
            pb.QueryRequest,
            lat=lat,
            lon=lon,
            radius_km=radius_km,
            box=_box(box),
            channel=channel,
            users=several("users", users) or None,
            friends_of=friends_of,
            since=timestamp("since", since),
            until=timestamp("until", until),
            min_score=min_score,
            exclude_urls=several("exclude_urls", exclude_urls) or None,
            order=_ORDERS[order],
            trusted=trusted,
            viewer=viewer,
            limit=limit,
            page_token=page_token,
        )
        return Call(request, page_of(Item), routing(request))

    @rpc
    def recent(
        self,
        lat: float | None = None,
        lon: float | None = None,
        radius_km: float | None = None,
        *,
        box: Box | None = None,
        channel: str | None = None,
        friends_of: str | None = None,
        limit: int | None = None,
        page_token: str | None = None,
    ) -> Call[Page[RecentPage]]:
        """The pages of a place by their latest bid in favour, newest first."""
        request = build(
            pb.ListRecentPagesRequest,
            lat=lat,
            lon=lon,
            radius_km=radius_km,
            box=_box(box),
            channel=channel,
            friends_of=friends_of,
            limit=limit,
            page_token=page_token,
        )
        return Call(request, page_of(RecentPage, "pages"), routing(request))

    @rpc
    def trending(
        self,
        lat: float | None = None,
        lon: float | None = None,
        radius_km: float | None = None,
        *,
        box: Box | None = None,
        channel: str | None = None,
        friends_of: str | None = None,
        limit: int | None = None,
        page_token: str | None = None,
    ) -> Call[Page[Item]]:
        """The pages of a place by the past week's bids, each halved for every day of its age."""
        request = build(
            pb.ListTrendingPagesRequest,
            lat=lat,
            lon=lon,
            radius_km=radius_km,
            box=_box(box),
            channel=channel,
            friends_of=friends_of,
            limit=limit,
            page_token=page_token,
        )
        return Call(request, page_of(Item), routing(request))

    @rpc
    def channels(
        self,
        lat: float | None = None,
        lon: float | None = None,
        radius_km: float | None = None,
        *,
        box: Box | None = None,
        channel: str | None = None,
        friends_of: str | None = None,
        limit: int | None = None,
        page_token: str | None = None,
    ) -> Call[Page[Channel]]:
        """The menu of a place: the channels one level below `channel`, fullest first."""
        request = build(
            pb.ListChannelsRequest,
            lat=lat,
            lon=lon,
            radius_km=radius_km,
            box=_box(box),
            channel=channel,
            friends_of=friends_of,
            limit=limit,
            page_token=page_token,
        )
        return Call(request, page_of(Channel, "channels"), routing(request))

    @rpc
    def contributors(
        self,
        lat: float,
        lon: float,
        *,
        channel: str | None = None,
        limit: int | None = None,
        page_token: str | None = None,
    ) -> Call[Page[Contributor]]:
        """The contributors of a point's bonus area, by the credit that their pages drew there."""
        request = build(
            pb.ListContributorsRequest,
            lat=lat,
            lon=lon,
            channel=channel,
            limit=limit,
            page_token=page_token,
        )
        return Call(request, page_of(Contributor, "contributors"), routing(request))

    @rpc
    def click(
        self,
        url: str,
        lat: float,
        lon: float,
        *,
        viewer: str | None = None,
        request_id: str | None = None,
    ) -> Call[None]:
        """Counts a visit to a result, and ends the viewer's session in success."""
        request = build(
            pb.RecordClickRequest,
            request_id=or_new_id(request_id),
            url=url,
            lat=lat,
            lon=lon,
            viewer=viewer,
        )
        return Call(request, lambda reply: None, routing(request))


def _box(box: Box | None) -> resources_pb2.Box | None:
    if box is None:
        return None
    if not isinstance(box, Box):
        raise invalid("box", box, "a Box(south, west, north, east)")
    return build(resources_pb2.Box, **asdict(box))
