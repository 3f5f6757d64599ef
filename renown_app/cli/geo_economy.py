"""`renown geo` commands that spend, earn and account for credit."""

from datetime import datetime
from typing import Annotated

import typer

from renown import Client
from renown_app.cli.commands import Limit, PageToken, RequestId, connected
from renown_app.cli.geo_options import Lat, Lon, Viewer
from renown_app.cli.output import Shown, more, table_of

app = typer.Typer()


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
    note: Annotated[str | None, typer.Option(help="Shown only in the user's bookmarks.")] = None,
    viewer: Viewer = None,
    request_id: RequestId = None,
) -> Shown:
    """Bid on a page at a place."""
    receipt = client.geo.rate(
        user,
        url,
        lat,
        lon,
        bid,
        tag=tag,
        title=title,
        note=note,
        viewer=viewer,
        request_id=request_id,
    )
    return Shown(
        receipt,
        f"Bid {bid} on {receipt.url}. {user} has {receipt.budget} left.",
        f"{user} is its contributor in area {receipt.area}." if receipt.contributed else None,
    )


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
        _ending(payout.period_ends_at),
    )


@connected(app)
def account(client: Client, user: str) -> Shown:
    """Show a user's budget."""
    found = client.geo.account(user)
    return Shown(found, f"{found.user} has {found.budget} credits.")


@connected(app)
def statement(
    client: Client, user: str, limit: Limit = None, page_token: PageToken = None
) -> Shown:
    """List an account's entries, newest first."""
    page = client.geo.statement(user, limit=limit, page_token=page_token)
    columns = "at", "kind", "amount", "budget", "url"
    return Shown(page, table_of(page, *columns, empty="No entries."), more(page))


@connected(app)
def grant(client: Client, user: str, amount: int, request_id: RequestId = None) -> Shown:
    """Add credit to an account."""
    found = client.geo.grant(user, amount, request_id=request_id)
    return Shown(found, f"Granted {amount}. {user} has {found.budget} credits.")


@connected(app)
def standings(
    client: Client,
    area: Annotated[str | None, typer.Option(help="Only areas whose geohash starts so.")] = None,
    limit: Limit = None,
    page_token: PageToken = None,
) -> Shown:
    """Show what the open period would pay if it ended now, and pay nothing."""
    page = client.geo.standings(area=area, limit=limit, page_token=page_token)
    table = table_of(page, "user", "amount", "area", "score", "url", empty="No page is leading.")
    return Shown(page, table, more(page), _ending(page.period_ends_at))


@connected(app)
def bonuses(
    client: Client,
    after_id: Annotated[int, typer.Option(help="Only bonuses later than this one.")] = 0,
    newest_first: Annotated[
        bool, typer.Option("--newest-first", help="Start from the end.")
    ] = False,
    limit: Limit = None,
    page_token: PageToken = None,
) -> Shown:
    """List the bonuses paid anywhere."""
    page = client.geo.bonuses(
        after_id=after_id, newest_first=newest_first, limit=limit, page_token=page_token
    )
    columns = "id", "period_ended_at", "user", "amount", "area", "score", "url"
    return Shown(page, table_of(page, *columns, empty="No bonuses."), more(page))


def _ending(period_ends_at: datetime) -> str:
    return f"The open period ends at {period_ends_at:%Y-%m-%d %H:%M:%S} UTC."
