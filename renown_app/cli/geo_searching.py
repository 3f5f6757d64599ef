"""`renown geo` commands that look around a place, or at a user's friends and bookmarks."""

from datetime import datetime
from typing import Annotated, Any, Literal

import typer

from renown import Client
from renown_app.cli.commands import Limit, PageToken, connected, gathering, moment
from renown_app.cli.geo_options import (
    Bounds,
    CentreLat,
    CentreLon,
    Channel,
    FriendsOf,
    Lat,
    Lon,
    Radius,
    Viewer,
)
from renown_app.cli.output import Shown, Table, more, table_of

app = typer.Typer()


@connected(app)
def query(
    client: Client,
    lat: CentreLat = None,
    lon: CentreLon = None,
    radius_km: Radius = None,
    box: Bounds = None,
    channel: Channel = None,
    friends_of: FriendsOf = None,
    user: Annotated[list[str] | None, typer.Option(help="Count only these users' bids.")] = None,
    since: Annotated[
        datetime | None,
        typer.Option(parser=moment, metavar="TIME", help="Count bids from then on."),
    ] = None,
    until: Annotated[
        datetime | None, typer.Option(parser=moment, metavar="TIME", help="Count bids before then.")
    ] = None,
    min_score: Annotated[int | None, typer.Option(help="Leave out pages with less.")] = None,
    exclude: Annotated[list[str] | None, typer.Option(help="Leave out these URLs.")] = None,
    order: Annotated[
        Literal["score", "distance"], typer.Option(help="What comes first.")
    ] = "score",
    trusted: Annotated[
        bool, typer.Option("--trusted", help="Weight each bid by its bidder's reputation.")
    ] = False,
    viewer: Viewer = None,
    limit: Limit = None,
    page_token: PageToken = None,
) -> Shown:
    """Rank the pages near a point, or in a box."""
    page = client.geo.query(
        lat,
        lon,
        radius_km,
        box=box,
        channel=channel,
        friends_of=friends_of,
        users=user,
        since=since,
        until=until,
        min_score=min_score,
        exclude_urls=exclude,
        order=order,
        trusted=trusted,
        viewer=viewer,
        limit=limit,
        page_token=page_token,
    )
    columns = ["weighted_score"] * trusted + ["score", "title", "tag", "distance_km", "url"]
    return Shown(page, table_of(page, *columns, empty="No pages match."), more(page))


def _place(
    lat: CentreLat = None,
    lon: CentreLon = None,
    radius_km: Radius = None,
    box: Bounds = None,
    channel: Channel = None,
    friends_of: FriendsOf = None,
    limit: Limit = None,
    page_token: PageToken = None,
) -> dict[str, Any]:
    """The flags of the lists that look around a place, as arguments of their calls."""
    return {
        "lat": lat,
        "lon": lon,
        "radius_km": radius_km,
        "box": box,
        "channel": channel,
        "friends_of": friends_of,
        "limit": limit,
        "page_token": page_token,
    }


@connected(app)
@gathering("place", _place)
def recent(client: Client, place: dict[str, Any]) -> Shown:
    """List the pages of a place that were backed last."""
    page = client.geo.recent(**place)
    columns = "rated_at", "score", "title", "tag", "distance_km", "url"
    return Shown(page, table_of(page, *columns, empty="No pages match."), more(page))


@connected(app)
@gathering("place", _place)
def trending(client: Client, place: dict[str, Any]) -> Shown:
    """Rank the pages of a place by the past week's bids, the newest counting most."""
    page = client.geo.trending(**place)
    columns = "weighted_score", "score", "title", "tag", "distance_km", "url"
    return Shown(page, table_of(page, *columns, empty="Nothing is trending."), more(page))


@connected(app)
@gathering("place", _place)
def channels(client: Client, place: dict[str, Any]) -> Shown:
    """Show the channels of a place, one level below --channel."""
    page = client.geo.channels(**place)
    columns = "channel", "pages", "ratings", "score"
    return Shown(page, table_of(page, *columns, empty="No channels here."), more(page))


@connected(app)
def contributors(
    client: Client,
    lat: Lat,
    lon: Lon,
    channel: Channel = None,
    limit: Limit = None,
    page_token: PageToken = None,
) -> Shown:
    """Rank the contributors of a point's area."""
    page = client.geo.contributors(lat, lon, channel=channel, limit=limit, page_token=page_token)
    columns = "user", "score", "pages"
    return Shown(page, table_of(page, *columns, empty="No contributors here."), more(page))


@connected(app)
def click(client: Client, url: str, lat: Lat, lon: Lon, viewer: Viewer = None) -> Shown:
    """Count a visit to a result."""
    client.geo.click(url, lat, lon, viewer=viewer)
    return Shown({}, f"Counted a click on {url}.")


@connected(app)
def follow(client: Client, user: str, friend: str) -> Shown:
    """Add a friend."""
    changed = client.geo.follow(user, friend)
    return Shown(
        {"changed": changed}, f"{user} {'now' if changed else 'already'} follows {friend}."
    )


@connected(app)
def unfollow(client: Client, user: str, friend: str) -> Shown:
    """Remove a friend."""
    changed = client.geo.unfollow(user, friend)
    verb = "no longer follows" if changed else "was not following"
    return Shown({"changed": changed}, f"{user} {verb} {friend}.")


@connected(app)
def friends(client: Client, user: str, limit: Limit = None, page_token: PageToken = None) -> Shown:
    """List those whom a user follows."""
    page = client.geo.friends(user, limit=limit, page_token=page_token)
    return Shown(page, Table(["friend"], list(zip(page)), f"{user} follows nobody."), more(page))


@connected(app)
def bookmarks(
    client: Client,
    user: str,
    channel: Channel = None,
    limit: Limit = None,
    page_token: PageToken = None,
) -> Shown:
    """List a user's own ratings, newest first."""
    page = client.geo.bookmarks(user, channel=channel, limit=limit, page_token=page_token)
    columns = "rating_id", "at", "bid", "title", "tag", "url", "note"
    return Shown(page, table_of(page, *columns, empty="No ratings."), more(page))
