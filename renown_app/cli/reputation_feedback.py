"""The reputation commands for feedback and markets."""

from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from renown import Client
from renown_app.cli.commands import Limit, PageToken, RequestId, connected, moment
from renown_app.cli.exporting import export_to
from renown_app.cli.output import Shown, more, table_of, working
from renown_app.cli.reputation_options import Market

app = typer.Typer()

MarketName = Annotated[str | None, typer.Argument(help="The default market, if left out.")]

_MARKET_COLUMNS = "name", "low", "high", "feedback_count", "model_version"
_EXPORTED = "worker", "category", "score", "time", "id", "rater", "weight"


@connected(app)
def record(
    client: Client,
    worker: str,
    category: str,
    score: Annotated[list[float], typer.Argument(help="One, or sub-scores to average.")],
    at: Annotated[
        datetime | None, typer.Option(parser=moment, metavar="TIME", help="When, if not now.")
    ] = None,
    id: Annotated[str | None, typer.Option(help="Corrects any feedback with this id.")] = None,
    rater: Annotated[str | None, typer.Option(help="Who gave the score.")] = None,
    weight: Annotated[float | None, typer.Option(help="The size of the job.")] = None,
    market: Market = None,
    request_id: RequestId = None,
) -> Shown:
    """Record a worker's score for a task, or correct one."""
    receipt = client.reputation.record(
        worker,
        category,
        score if len(score) > 1 else score[0],
        at=at,
        id=id,
        rater=rater,
        weight=weight,
        market=market,
        request_id=request_id,
    )
    return Shown(receipt, f"Feedback {receipt.id}: {receipt.outcome}.")


@connected(app)
def delete(client: Client, id: str, market: Market = None, request_id: RequestId = None) -> Shown:
    """Delete one feedback by its id."""
    client.reputation.delete_feedback(id, market=market, request_id=request_id)
    return Shown({"id": id}, f"Feedback {id}: deleted.")


@connected(app)
def feedback(
    client: Client,
    worker: str,
    market: Market = None,
    limit: Limit = None,
    page_token: PageToken = None,
) -> Shown:
    """List a worker's feedback, latest first."""
    page = client.reputation.list_feedback(
        worker, market=market, limit=limit, page_token=page_token
    )
    columns = "at", "category", "score", "weight", "rater", "id"
    return Shown(page, table_of(page, *columns, empty=f"{worker} has no feedback."), more(page))


@connected(app)
def workers(
    client: Client,
    prefix: Annotated[str | None, typer.Argument(help="Only names that start so.")] = None,
    market: Market = None,
    limit: Limit = None,
    page_token: PageToken = None,
) -> Shown:
    """List the workers who have feedback."""
    page = client.reputation.list_workers(prefix, market=market, limit=limit, page_token=page_token)
    return Shown(page, table_of(page, "name", "count", "average", empty="No workers."), more(page))


@connected(app)
def erase(
    client: Client,
    worker: str,
    market: Market = None,
    all_markets: Annotated[
        bool, typer.Option("--all-markets", help="Erase the name from every market.")
    ] = False,
    request_id: RequestId = None,
) -> Shown:
    """Erase a person for good: their feedback, and their name on scores that they gave."""
    with working("Erasing"):
        done = client.reputation.erase_worker(
            worker, market=market, all_markets=all_markets, request_id=request_id
        )
    return Shown(
        done,
        f"Scores deleted: {done.deleted:,}. Given to others, now anonymous: {done.anonymised:,}.",
        f"The name is still in: {', '.join(done.remaining_markets)}. --all-markets erases it there."
        if done.remaining_markets
        else None,
    )


@connected(app)
def export(
    client: Client,
    file: Annotated[Path, typer.Argument(help="Ends in .csv, .tsv or .jsonl.")],
    market: Market = None,
) -> Shown:
    """Write all feedback to a file that import reads back."""
    rows = export_to(file, partial(client.reputation.export_feedback, market=market), _EXPORTED)
    scale = client.reputation.market(market)
    return Shown(
        {"rows": rows, "low": scale.low, "high": scale.high},
        f"Rows written to {file}: {rows:,}, on a scale of {scale.low:g} to {scale.high:g}.",
    )


@connected(app)
def declare_market(
    client: Client,
    low: Annotated[float, typer.Option(help="The worst score.")],
    high: Annotated[float, typer.Option(help="The best score.")],
    name: MarketName = None,
) -> Shown:
    """Set a market's score scale, before its first feedback."""
    made = client.reputation.declare_market(name, low=low, high=high)
    return Shown(made, f"The market {made.name} has a scale of {made.low:g} to {made.high:g}.")


@connected(app)
def market(client: Client, name: MarketName = None) -> Shown:
    """Show a market's scale, size and live model."""
    found = client.reputation.market(name)
    return Shown(found, table_of([found], *_MARKET_COLUMNS))


@connected(app)
def markets(client: Client, limit: Limit = None, page_token: PageToken = None) -> Shown:
    """List the markets."""
    page = client.reputation.list_markets(limit=limit, page_token=page_token)
    return Shown(page, table_of(page, *_MARKET_COLUMNS), more(page))
