"""`renown geo ...`"""

from typing import Annotated

import typer

from renown import Client
from renown_app.cli.commands import Limit, PageToken, connected
from renown_app.cli.output import Shown, more, table_of

app = typer.Typer(help="Bid on pages at places, and find the best ones nearby.")

Lat = Annotated[float, typer.Option(help="Degrees north.")]
Lon = Annotated[float, typer.Option(help="Degrees east.")]


@connected(app)
def rate(
    client: Client,
    user: str,
    url: str,
    lat: Lat,
    lon: Lon,
    bid: Annotated[int, typer.Option(help="Credits for the page, or if negative against it.")],
    tag: Annotated[str | None, typer.Option(help="A path such as food/pizza.")] = None,
    title: Annotated[str | None, typer.Option(help="Kept if the page has none yet.")] = None,
    request_id: Annotated[str | None, typer.Option(help="Makes it safe to run again.")] = None,
) -> Shown:
    """Bid on a page at a place."""
    receipt = client.geo.rate(user, url, lat, lon, bid, tag=tag, title=title, request_id=request_id)
    return Shown(
        receipt,
        f"Bid {bid} on {receipt.url}. {user} has {receipt.budget} left.",
        f"{user} is its contributor in area {receipt.area}." if receipt.contributed else None,
    )


@connected(app)
def query(
    client: Client,
    lat: Lat,
    lon: Lon,
    radius_km: Annotated[float, typer.Option(help="How far to look.")],
    channel: Annotated[str | None, typer.Option(help="Count only bids under this tag.")] = None,
    user: Annotated[list[str] | None, typer.Option(help="Count only these users' bids.")] = None,
    limit: Limit = None,
    page_token: PageToken = None,
) -> Shown:
    """Rank the pages near a point."""
    page = client.geo.query(
        lat, lon, radius_km, channel=channel, users=user, limit=limit, page_token=page_token
    )
    columns = "score", "title", "tag", "distance_km", "url"
    return Shown(page, table_of(page, *columns, empty="No pages match."), more(page))


@connected(app)
def pay_bonuses(
    client: Client,
    close_current: Annotated[
        bool, typer.Option("--close-current", help="First end the open period.")
    ] = False,
) -> Shown:
    """Pay the bonuses of every period that has ended."""
    payout = client.geo.pay_bonuses(close_current=close_current)
    return Shown(
        payout,
        table_of(payout, "user", "amount", "area", "score", "url", empty="Nothing to pay."),
        f"And {payout.paid - len(payout):,} more." if payout.paid > len(payout) else None,
        f"The open period ends at {payout.period_ends_at:%Y-%m-%d %H:%M:%S} UTC.",
    )


@connected(app)
def account(client: Client, user: str) -> Shown:
    """Show a user's budget."""
    found = client.geo.account(user)
    return Shown(found, f"{found.user} has {found.budget} credits.")
