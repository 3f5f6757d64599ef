"""The reputation commands that fit, inspect and evaluate models."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from renown import Client
from renown.errors import InvalidArgument
from renown.reputation.evaluation import Evaluation, SegmentScore
from renown.reputation.types import Method, Model, PaperSettings, Transfer
from renown_app.cli.commands import Limit, PageToken, RequestId, connected
from renown_app.cli.output import Shown, Table, more, table_of, working
from renown_app.cli.reputation_options import Market, with_paper_settings

app = typer.Typer()

_METHODS = "pooled, binomial or multinomial."
_ENOUGH_TO_JUDGE = 200  # Held-out scores. On fewer, chance can outweigh a model's whole gain.
_MATRIX_COLUMNS = 6  # As many as fit beside the names on a terminal of 80 characters.


@connected(app)
@with_paper_settings
def refit(
    client: Client,
    settings: PaperSettings,
    method: Annotated[str, typer.Option(help=_METHODS)] = "pooled",
    market: Market = None,
    request_id: RequestId = None,
) -> Shown:
    """Fit a new model to all the feedback, and make it live."""
    with working("Fitting"):
        fitted = client.reputation.refit(method, market=market, request_id=request_id, **settings)
    return Shown(fitted, *_described(fitted))


@connected(app)
def models(
    client: Client, market: Market = None, limit: Limit = None, page_token: PageToken = None
) -> Shown:
    """List the fitted models, latest first."""
    page = client.reputation.list_models(market=market, limit=limit, page_token=page_token)
    rows = [
        (
            each.version,
            each.method,
            "live" if each.live else "" if each.promoted else "not promoted",
            each.automatic,
            each.fitted_at,
            each.feedback_count,
            each.validation and f"{each.validation.improvement:.1%}",
            each.validation and each.validation.rows,
        )
        for each in page
    ]
    headings = "version", "method", "state", "automatic", "fitted", "scores", "gain", "held out"
    return Shown(page, Table(headings, rows, "No model is fitted yet."), more(page))


@connected(app)
def model(
    client: Client,
    version: Annotated[int | None, typer.Argument(help="The live one, if left out.")] = None,
    category: Annotated[
        list[str] | None, typer.Option(help="Show the transfer between these, not the busiest.")
    ] = None,
    market: Market = None,
    limit: Limit = None,
    page_token: PageToken = None,
) -> Shown:
    """Show a model's settings, validation, hierarchy and transfer between categories."""
    found = client.reputation.model(
        version, transfer_between=category, market=market, limit=limit, page_token=page_token
    )
    settings = [
        f"{name} {_rounded(value)}"
        for name, value in found.model.settings.items()
        if name != "equations" and value is not None
    ]
    return Shown(
        found,
        *_described(found.model),
        f"Settings: {', '.join(settings) or 'none'}.",
        "",
        table_of(found.categories, "path", "group", "count", "average", empty="No categories."),
        more(found),
        *_transfer(found.transfer, found.model.method),
        *_equations(found.model.settings.get("equations", [])),
    )


@connected(app)
def rollback(
    client: Client,
    version: Annotated[int | None, typer.Argument(help="If not the one last replaced.")] = None,
    market: Market = None,
    request_id: RequestId = None,
) -> Shown:
    """Make an earlier model live."""
    live = client.reputation.roll_back(version, market=market, request_id=request_id)
    return Shown(live, f"Model {live.version} ({live.method}) is live.")


@connected(app)
@with_paper_settings
def evaluate(
    client: Client,
    settings: PaperSettings,
    split: Annotated[str, typer.Option(help="Test on other workers, or on later time.")] = "worker",
    test_share: Annotated[float | None, typer.Option(help="For a split by time: 0.2.")] = None,
    method: Annotated[list[str] | None, typer.Option(help=f"Only {_METHODS}")] = None,
    report: Annotated[Path | None, typer.Option(help="Write a web page with plots here.")] = None,
    market: Market = None,
) -> Shown:
    """Test every method against the usual averages, on the market's own feedback."""
    if report and (report.is_dir() or not report.parent.is_dir()):  # Before the long wait.
        raise InvalidArgument(f"--report must name a file in a folder that exists, not {report}")
    with working("Evaluating"):
        found = client.reputation.evaluate(
            split=split, test_share=test_share, methods=method, market=market, **settings
        )
    if report:
        from renown_app.report import render

        report.write_text(render(found), encoding="utf-8")
    return Shown(found, *_evaluated(found), f"The report is in {report}." if report else None)


def _described(model: Model) -> Iterator[str]:
    if not model.version:
        yield "Model 0 is the prior, which was fitted to nothing."
        return
    yield (
        f"Model {model.version} ({model.method}) is {'live' if model.live else 'not live'}. "
        f"Scores: {model.feedback_count:,}. Workers: {model.worker_count:,}. "
        f"Categories: {model.category_count:,}."
    )
    if own := model.validation:
        yield (
            f"On {own.rows:,} held-out scores its squared error is {own.squared_error:.5f}, "
            f"{_against(own.squared_error, own.average_squared_error)} the plain average's."
        )
    else:
        yield "There is too little feedback to validate it."
    if compared := model.comparison:
        current, previous = compared.current, compared.previous
        scores = f"On {current.rows:,} new scores it" if compared.on_new_feedback else "That"
        other = f"model {compared.previous_version}" if compared.previous_version else "the prior"
        yield (
            f"{scores} is {_against(current.squared_error, previous.squared_error)} "
            f"the error of {other}, which was live before it."
        )
    if own and own.rows < _ENOUGH_TO_JUDGE:
        yield "So few held-out scores are not enough to judge it by."


def _against(error: float, other: float) -> str:
    if error == other or not other:
        return "above" if error > other else "equal to"
    return f"{abs(error / other - 1):.1%} {'below' if error < other else 'above'}"


def _rounded(setting: object) -> str:
    if isinstance(setting, list):
        return f"[{', '.join(map(_rounded, setting))}]"
    return f"{setting:.4g}" if isinstance(setting, float) else str(setting)


def _transfer(transfer: Transfer, method: Method) -> Iterator[str | Table]:
    if not transfer.rows:
        return
    yield ""
    if method is Method.POOLED:
        yield "How closely workers' skills in two categories go together, as a correlation:"
    else:
        yield "How much quality in each column's category says about each row's:"
    for start in range(0, len(transfer.rows), _MATRIX_COLUMNS):
        columns = range(len(transfer.rows))[start : start + _MATRIX_COLUMNS]
        rows = [
            (number, row.category, *(f"{row.coefficients[column]: .2f}" for column in columns))
            for number, row in enumerate(transfer.rows, 1)
        ]
        if start:
            yield ""
        yield Table(["", "category", *(str(column + 1) for column in columns)], rows)


def _equations(equations: list[dict[str, Any]]) -> Iterator[str | Table]:
    """The paper's Table 2."""
    if not equations:
        return
    rows = [
        (
            each["level"] or "(top)",
            each["category"],
            each["rows"],
            f"{each['beta']: .2f}",
            ", ".join(f"{sibling} {alpha:.2f}" for sibling, alpha in each["alpha"].items()),
        )
        for each in equations
    ]
    yield from ("", "The busiest equations:")
    yield Table(("level", "category", "scores", "beta", "alpha of each sibling"), rows)


def _evaluated(found: Evaluation) -> Iterator[str | Table]:
    yield (
        f"Split by {found.split}: fitted on {found.training_rows:,} scores, and tested on "
        f"{found.test_rows:,} from {found.test_workers:,} workers."
    )
    yield Table(
        ("method", "squared error", "gain", "MAE gain", "right order", "calibration error"),
        [
            (
                score.method,
                f"{score.squared_error:.5f}",
                f"{score.improvement:.1%} ± {score.improvement_standard_error:.1%}",
                f"{score.binomial_mae_improvement:.1%}",
                f"{score.pair_accuracy:.1%}" if found.pairs else None,
                f"{score.calibration_error:.4f}",
            )
            for score in found.scores
        ],
    )
    yield "Gain is over the running average. MAE gain is the paper's, over its binomial baseline."
    yield from (f"Left out {skipped.method}: {skipped.reason}" for skipped in found.skipped)
    yield from ("", "Gain by the worker's earlier scores:", _gains(found.by_history))
    yield from ("", "Gain on a first or a repeat task in a category:", _gains(found.by_familiarity))


def _gains(scores: list[SegmentScore]) -> Table:
    gains: dict[str, dict[str, str]] = {}
    for score in scores:
        gains.setdefault(score.method, {})[score.segment] = f"{score.improvement:.1%}"
    segments = list(dict.fromkeys(score.segment for score in scores))
    rows = [(method, *map(by_segment.get, segments)) for method, by_segment in gains.items()]
    return Table(("method", *segments), rows)
