"""Options that several of the reputation commands take."""

from datetime import datetime
from typing import Annotated, Any

import typer

from renown.reputation.types import PaperSettings
from renown_app.cli.commands import gathering, moment

Market = Annotated[str | None, typer.Option(help="The market, if not the default.")]
AsOf = Annotated[
    datetime | None,
    typer.Option(parser=moment, metavar="TIME", help="Use only feedback from before this time."),
]


def _setting(meaning: str) -> Any:
    return typer.Option(help=meaning, rich_help_panel="The binomial and multinomial methods")


def _paper_settings(
    estimate: Annotated[str | None, _setting("point, or sampling.")] = None,
    threshold: Annotated[
        float | None, _setting("Binomial: θ, above which a score is good.")
    ] = None,
    classes: Annotated[int | None, _setting("Multinomial: K, how many classes of score.")] = None,
    min_history: Annotated[int | None, _setting("η: with fewer scores, no regression.")] = None,
    prior: Annotated[str | None, _setting("good,bad or K values, lowest class first.")] = None,
    samples: Annotated[int | None, _setting("How many draws sampling makes.")] = None,
    seed: Annotated[int | None, _setting("For those draws.")] = None,
    hierarchy: Annotated[str | None, _setting("auto, or flat.")] = None,
    clusters: Annotated[int | None, _setting("L: how many groups of flat categories.")] = None,
) -> PaperSettings:
    try:
        weights = None if prior is None else [float(value) for value in prior.split(",")]
    except ValueError:
        raise typer.BadParameter(f"{prior!r} is not like 9,1", param_hint="--prior") from None
    return PaperSettings(
        estimate=estimate,
        threshold=threshold,
        classes=classes,
        min_history=min_history,
        prior=weights,
        samples=samples,
        seed=seed,
        hierarchy=hierarchy,
        clusters=clusters,
    )


with_paper_settings = gathering("settings", _paper_settings)
