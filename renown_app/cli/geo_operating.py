"""`renown geo` commands that moderate, export and measure."""

from pathlib import Path
from typing import Annotated

import typer

from renown import Client
from renown.geo.types import Sessions
from renown_app.cli.commands import Limit, PageToken, connected
from renown_app.cli.exporting import export_to
from renown_app.cli.output import Shown, Table, more, table_of, working

app = typer.Typer()

_EXPORTED = "id", "url", "lat", "lon", "title", "tag", "bid", "user", "time"
_SESSION_HEADINGS = "success is", "sessions", "success", "path length"


@connected(app)
def hide(client: Client, url: str) -> Shown:
    """Take a page out of every list and contest."""
    changed = client.geo.hide_page(url)
    return Shown({"changed": changed}, f"{url} is {'now' if changed else 'already'} hidden.")


@connected(app)
def unhide(client: Client, url: str) -> Shown:
    """Restore a hidden page, with its ratings."""
    changed = client.geo.restore_page(url)
    return Shown({"changed": changed}, f"{url} {'is restored' if changed else 'was not hidden'}.")


@connected(app)
def hidden(client: Client, limit: Limit = None, page_token: PageToken = None) -> Shown:
    """List the hidden pages."""
    page = client.geo.hidden_pages(limit=limit, page_token=page_token)
    return Shown(page, table_of(page, "url", "title", empty="No page is hidden."), more(page))


@connected(app)
def retitle(client: Client, url: str, title: str) -> Shown:
    """Correct a page's title."""
    return Shown({"changed": client.geo.retitle_page(url, title)}, f"{url} is titled {title}.")


@connected(app)
def void(
    client: Client,
    rating_ids: Annotated[
        list[int] | None, typer.Argument(help="From receipts or bookmarks.")
    ] = None,
    user: Annotated[str | None, typer.Option(help="Void all of this user's instead.")] = None,
) -> Shown:
    """Stop ratings from counting. Nothing is refunded."""
    voided = client.geo.void_ratings(rating_ids, user=user)
    return Shown({"voided": voided}, f"Ratings voided: {voided:,}.")


@connected(app)
def erase(client: Client, user: str) -> Shown:
    """Delete every trace of a user, for good."""
    with working("Erasing"):
        voided = client.geo.erase_user(user)
    return Shown({"voided": voided}, f"Erased {user}. Ratings voided: {voided:,}.")


@connected(app)
def export(
    client: Client,
    file: Annotated[Path, typer.Argument(help="Ends in .csv, .tsv, .jsonl or .geojson.")],
) -> Shown:
    """Write every rating that counts to a file that import reads back."""
    rows = export_to(file, client.geo.export_ratings, _EXPORTED)
    return Shown({"rows": rows}, f"Ratings written to {file}: {rows:,}.")


@connected(app)
def statistics(client: Client) -> Shown:
    """Show the rating-to-click ratio, session success and totals."""
    found = client.geo.statistics()
    ratio = found.rating_ratio
    margin = "" if ratio.margin is None else f" ± {ratio.margin:.3f}"
    return Shown(
        found,
        f"Ratings: {found.ratings:,}. Clicks: {found.clicks:,}. Areas: {found.areas:,}.",
        "No page has enough ratings and clicks for a ratio."
        if ratio.mean is None
        else f"Mean log10(ratings / clicks): {ratio.mean:.3f}{margin}. Pages: {ratio.pages:,}.",
        Table(_SESSION_HEADINGS, _session_rows(found.sessions, found.rating_sessions)),
        f"Settled periods not yet in trusted ranking: {found.unreported_periods:,}."
        if found.unreported_periods
        else None,
    )


@connected(app)
def sessions(client: Client, limit: Limit = None, page_token: PageToken = None) -> Shown:
    """Show session success and path length by channel."""
    page = client.geo.channel_sessions(limit=limit, page_token=page_token)
    rows = [
        (entry.channel or "(none)", *row)
        for entry in page
        for row in _session_rows(entry.sessions, entry.rating_sessions)
    ]
    return Shown(
        page, Table(("channel", *_SESSION_HEADINGS), rows, "No session has ended."), more(page)
    )


@connected(app)
def coverage(client: Client, limit: Limit = None, page_token: PageToken = None) -> Shown:
    """List ratings and clicks by area."""
    page = client.geo.coverage(limit=limit, page_token=page_token)
    columns = "area", "lat", "lon", "ratings", "clicks"
    return Shown(page, table_of(page, *columns, empty="No area has ratings."), more(page))


def _session_rows(by_either: Sessions, by_rating: Sessions) -> list[tuple[object, ...]]:
    goals = {"a click or a rating": by_either, "a rating": by_rating}
    return [(goal, s.count, s.success, s.path_length) for goal, s in goals.items()]
