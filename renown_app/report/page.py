"""Arrange an evaluation for the page's templates, which escape every name."""

from __future__ import annotations

from itertools import cycle

import jinja2

from renown.reputation.evaluation import Evaluation
from renown_app.report.axes import Axis

METHOD_COLOURS = {"pooled": "#0b63ce", "binomial": "#d9730d", "multinomial": "#a2439b"}
BASELINE_COLOURS = ("#12806a", "#4b5565", "#98a2b3")
Z_95 = 1.96
MIN_SHADE_SPAN = 0.2
"""The heat map spreads its shades over at least this, so that noise does not look like blocks."""


def render(evaluation: Evaluation) -> str:
    """Return the whole page."""
    scores, spare_colours = evaluation.scores, cycle(BASELINE_COLOURS)
    reaches = {each.method: Z_95 * each.improvement_standard_error for each in scores}
    bounds = [each.improvement + sign * reaches[each.method] for each in scores for sign in (-1, 1)]
    bins = evaluation.calibration
    sizes = [abs(cell.coefficient) for cell in evaluation.transfer if cell.source != cell.target]
    return _TEMPLATES.get_template("page.html").render(
        evaluation=evaluation,
        best_method=next((each for each in scores if not each.is_baseline), None),
        best_baseline=next(each for each in scores if each.is_baseline),
        colours={s.method: METHOD_COLOURS.get(s.method) or next(spare_colours) for s in scores},
        reaches=reaches,
        gain_axis=Axis.of_gains(bounds),
        history_axis=Axis.of_gains(each.improvement for each in evaluation.by_history),
        familiarity_axis=Axis.of_gains(each.improvement for each in evaluation.by_familiarity),
        calibration_axis=Axis.covering([v for b in bins for v in (b.predicted, b.observed)]),
        palest=min(sizes, default=0),
        shade_span=max(max(sizes, default=0) - min(sizes, default=0), MIN_SHADE_SPAN),
    )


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
