"""Arrange an evaluation for the page's templates, which escape every name."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import cycle
from typing import TYPE_CHECKING

import jinja2

from renown_app.report.axes import Axis

if TYPE_CHECKING:
    from renown.reputation.types import Evaluation

METHOD_COLOURS = {"pooled": "#0b63ce", "binomial": "#d9730d", "multinomial": "#a2439b"}
BASELINE_COLOURS = ("#12806a", "#4b5565", "#98a2b3")
Z_95 = 1.96


def render(evaluation: Evaluation) -> str:
    """Return the whole page."""
    scores, spare_colours = evaluation.scores, cycle(BASELINE_COLOURS)
    reaches = {each.method: Z_95 * each.improvement_standard_error for each in scores}
    bounds = [each.improvement + sign * reaches[each.method] for each in scores for sign in (-1, 1)]
    bins = evaluation.calibration
    return _TEMPLATES.get_template("page.html").render(
        evaluation=evaluation,
        best_method=next((each for each in scores if not each.is_baseline), None),
        best_baseline=next(each for each in scores if each.is_baseline),
        colours={s.method: METHOD_COLOURS.get(s.method) or next(spare_colours) for s in scores},
        reaches=reaches,
        gain_axis=Axis.of_gains(bounds),
        history_axis=Axis.of_gains(each.improvement for each in evaluation.by_history),
        familiarity_axis=Axis.of_gains(each.improvement for each in evaluation.by_familiarity),
        calibration_axis=Axis.covering(v for each in bins for v in (each.predicted, each.observed)),
        strongest=_strongest(
            cell.coefficient for cell in evaluation.transfer if cell.source != cell.target
        ),
    )


def _strongest(coefficients: Iterable[float]) -> float:
    """Return the coefficient that gets the heat map's fullest colour."""
    return max([0.01, *map(abs, coefficients)])


def _percent(share: float, spec: str = ".1f") -> str:
    return _number(100 * share, spec) + "%"


def _number(value: float, spec: str = ",") -> str:
    return format(value, spec).replace("-", "\N{MINUS SIGN}")


_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters.update(percent=_percent, number=_number)
