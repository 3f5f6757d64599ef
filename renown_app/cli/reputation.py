"""`renown reputation ...`, and those of its commands that predict."""

from typing import Annotated

import typer

from renown import Basis, Client, Prediction
from renown_app.cli import reputation_feedback, reputation_models
from renown_app.cli.commands import Limit, PageToken, connected
from renown_app.cli.output import Shown, Table, more, table_of
from renown_app.cli.reputation_options import AsOf, Market

app = typer.Typer(help="Predict how well a worker will do in a category.")
app.add_typer(reputation_feedback.app)
app.add_typer(reputation_models.app)

_BASES = {
    Basis.NO_HISTORY: "The worker has no feedback, so this is what to expect of a newcomer.",
    Basis.POSTERIOR_MEAN: "It rests on the worker's scores and a prior alone.",
    Basis.UNSEEN_CATEGORY: "The model has not seen this category, and treats it like its siblings.",
    Basis.OTHER_CATEGORIES: "It is carried over from the worker's other categories.",
    Basis.SAME_CATEGORY: "It rests on the worker's scores in this category and any others.",
}


@connected(app)
def predict(
    client: Client,
    worker: str,
    category: str,
    explain: Annotated[bool, typer.Option("--explain", help="Show what moved it.")] = False,
    at: AsOf = None,
    market: Market = None,
) -> Shown:
    """Predict a worker's next score in a category."""
    p = client.reputation.predict_quality(worker, category, at=at, explain=explain, market=market)
    model = f"Model {p.model_version}" if p.model_version else "No model is fitted"
    return Shown(
        p,
        f"{p.worker} in {p.category}: {p.quality:.3f} (90% interval {p.low:.3f} to {p.high:.3f})",
        _BASES[p.basis],
        f"Scores: {p.count:,}, with {p.category_count:,} in this category. {model}.",
        *_explained(p),
    )


@connected(app)
def rank(
    client: Client,
    category: str,
    workers: list[str],
    by: Annotated[str, typer.Option(help="quality, or low for the cautious bound.")] = "quality",
    at: AsOf = None,
    market: Market = None,
) -> Shown:
    """Order applicants for a job, best first."""
    ranked = client.reputation.rank(category, workers, by=by, at=at, market=market)
    columns = "worker", "quality", "low", "high", "count", "category_count", "basis"
    return Shown(ranked, table_of(ranked, *columns))


@connected(app)
def profile(
    client: Client,
    worker: str,
    at: AsOf = None,
    market: Market = None,
    limit: Limit = None,
    page_token: PageToken = None,
) -> Shown:
    """Show a worker's quality in each category, and its percentile among other workers'."""
    found = client.reputation.profile(
        worker, at=at, market=market, limit=limit, page_token=page_token
    )
    columns = "category", "quality", "low", "high", "percentile", "category_count", "average"
    return Shown(
        found,
        f"{worker} has no feedback."
        if found.average is None
        else f"Scores of {worker}: {found.count:,}, with a plain average of {found.average:.3f}.",
        table_of(found.skills, *columns, empty="There are no categories yet."),
        more(found),
    )


def _explained(prediction: Prediction) -> list[str | Table]:
    explanation = prediction.explanation
    if explanation is None or explanation.average is None:
        return []
    return [
        f"The plain average is {explanation.average:.3f}. "
        f"A newcomer would get {explanation.baseline:.3f}, and the worker's categories add:",
        table_of(explanation.parts, "category", "effect", "count", "average"),
    ]
