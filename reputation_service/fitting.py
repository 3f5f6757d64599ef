"""A refit, as a worker process runs it: it reads the record for itself."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from renown.errors import DataLoss, FailedPrecondition
from reputation_service.model import methods, validation
from reputation_service.model.interface import Model, NotEnoughDataError, Validation
from reputation_service.store import histories, markets, models
from reputation_service.store.histories import Everything
from reputation_service.store.markets import Market
from reputation_service.store.models import Comparison, Recipe, Summary, Version
from service_kit.storage.connection import Store

_ENOUGH_NEW_ROWS = 200
"""Of held-out workers, for an asked-for refit to be compared on those alone."""


@dataclass(frozen=True)
class Fit:
    market: Market
    """As it stood when its feedback was read."""
    summary: Summary
    content: bytes
    is_worse: bool
    """Than the live model, on feedback that neither was fitted to."""


def fit(store: Store, name: str, recipe: Recipe, automatic: bool) -> Fit:
    live = None
    with store.snapshot() as reader:
        market = markets.get(reader, name)
        feedback = histories.of_market(reader, market)
        previous = models.get(reader, market, market.live_version)
        with suppress(DataLoss):  # A refit is the cure for a damaged model.
            live, _ = models.load(reader, market, market.live_version)
    if not len(feedback.table):
        raise FailedPrecondition(f"the market {name!r} has no feedback: record or import some")
    fitter = methods.fitter(recipe.method, recipe.settings)
    with needing_data():
        model = fitter(feedback.table)
    described = model.describe()
    comparison, is_worse = None, False
    if live:
        comparison, is_worse = _on_new_feedback(fitter, live, previous, feedback, automatic)
        comparison = comparison or _as_validated(described.validation, live, previous, feedback)
    summary = Summary(
        recipe,
        {name: value for name, value in described.settings.items() if name != "equations"},
        described.rows,
        described.workers,
        len(described.categories),
        int(feedback.arrival.max()),
        previous.number,
        described.validation,
        comparison,
    )
    return Fit(market, summary, models.pack(model), is_worse)


@contextmanager
def needing_data() -> Iterator[None]:
    try:
        yield
    except NotEnoughDataError as error:
        raise FailedPrecondition(str(error)) from None


def _on_new_feedback(
    fitter: validation.Fitter,
    live: Model[Any],
    previous: Version,
    feedback: Everything,
    automatic: bool,
) -> tuple[Comparison | None, bool]:
    """This costs a second fit, which an asked-for refit is spared where it would say little."""
    table, is_new = feedback.table, feedback.arrival > previous.summary.last_arrival
    rows = (is_new & validation.is_held_out(table) & (table.position > 0)).sum()
    if rows and (automatic or (previous.number and rows >= _ENOUGH_NEW_ROWS)):
        with suppress(NotEnoughDataError):
            if found := validation.compare(fitter, live, table, is_new):
                return Comparison(found.candidate, found.live, True), found.is_worse
    return None, False


def _as_validated(
    current: Validation | None, live: Model[Any], previous: Version, feedback: Everything
) -> Comparison | None:
    # The prior was fitted to nothing, so any scores are fair to judge it on.
    earlier = (
        previous.summary.validation if previous.number else validation.score(live, feedback.table)
    )
    return Comparison(current, earlier, False) if current and earlier else None
