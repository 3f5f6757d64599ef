"""Rerun the experiments of Kokkodis and Ipeirotis (2013), and draw their figures.

    python -m benchmarks.paper_experiments          section 5: Figures 4 and 5, into docs/images
    python -m benchmarks.paper_experiments FILE     section 6 on your feedback: Figures 6 and 7

FILE is read as `renown reputation import` reads it. A fifth of the workers are the test set, and
a score is predicted once its worker has η earlier ones.
"""

from __future__ import annotations

import argparse
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from benchmarks.feedback_file import Split, read_split
from benchmarks.markdown import print_table
from renown.errors import InvalidArgument
from reputation_service.model import paper
from reputation_service.model.arrays import Floats
from reputation_service.model.evaluation.metrics import improvement
from reputation_service.model.interface import NotEnoughDataError
from reputation_service.model.paper import PaperSettings, synthetic
from reputation_service.model.paper.settings import (
    AUTO,
    BINOMIAL,
    FLAT,
    MULTINOMIAL,
    POINT,
    SAMPLING,
)
from reputation_service.model.paper.transitions import transition_matrix
from reputation_service.model.table import FeedbackTable
from reputation_service.model.validation import is_held_out

MIN_HISTORIES = (5, 7, 9, 11, 13, 15)
ESTIMATES = {POINT: "PE", SAMPLING: "RS"}
WORKERS = 3000
CLASSES = 5
CORRELATION = 0.8
BUSIEST_CATEGORIES = 20
LIKELY_TRANSITION = 0.05


@dataclass(frozen=True)
class Curve:
    """One setting's results at each η; NaN where it could not be fitted or tested."""

    label: str
    estimate: str
    mae_gain: Floats
    """Over the method's own baseline of section 4.3."""
    squared_error_gain: Floats
    """Over the running average."""


def sweep(split: Split, label: str, settings: PaperSettings) -> Iterator[Curve]:
    """Yield a curve for the point estimate, and one for random sampling."""
    for estimate in ESTIMATES:
        each = [replace(settings, estimate=estimate, min_history=eta) for eta in MIN_HISTORIES]
        yield Curve(label, estimate, *np.transpose([gains(split, chosen) for chosen in each]))


def gains(split: Split, settings: PaperSettings) -> tuple[float, float]:
    training, test = split
    rows = test.position >= settings.min_history
    try:
        model = paper.fit(training, settings)
    except NotEnoughDataError:
        return np.nan, np.nan
    if not rows.any():
        return np.nan, np.nan
    qualities = model.backtest(test).quality, paper.baseline(test, settings), test.running_average()
    error, of_baseline, of_average = (np.abs(quality - test.score)[rows] for quality in qualities)
    return improvement(error, of_baseline), improvement(error**2, of_average**2)


def synthetic_curves(
    bernoulli: FeedbackTable, graded: FeedbackTable, hierarchy: str
) -> dict[str, list[Curve]]:
    """Sweep both methods with uniform priors, which is how the qualities were drawn.

    θ cannot matter to scores of 0 and 1, so it is varied on the graded scores.
    """
    binomial = PaperSettings(BINOMIAL, prior=(1, 1), hierarchy=hierarchy)
    multinomial = replace(binomial, method=MULTINOMIAL, prior=(1,) * CLASSES)
    zero_or_one, classes = (
        (table.take(~is_held_out(table)), table.take(is_held_out(table)))
        for table in (bernoulli, graded)
    )
    return {
        "Binomial": [
            *sweep(zero_or_one, "0 or 1", binomial),
            *sweep(classes, "θ = 0.5", replace(binomial, threshold=0.5)),
            *sweep(classes, "θ = 0.6", replace(binomial, threshold=0.6)),
        ],
        "Multinomial": [*sweep(classes, f"K = {CLASSES}", multinomial)],
    }


def figure_4() -> dict[str, list[Curve]]:
    panels: dict[str, list[Curve]] = {}
    multinomial = []
    for size in (3, 5, 7):
        bernoulli, graded = (synthetic.dense(size, WORKERS, k).table for k in (None, CLASSES))
        curves = synthetic_curves(bernoulli, graded, FLAT)
        panels[f"Binomial, m = {size}"] = curves["Binomial"]
        multinomial += [replace(curve, label=f"m = {size}") for curve in curves["Multinomial"]]
    return panels | {"Multinomial": multinomial}


def figure_5() -> dict[str, list[Curve]]:
    """Beside the paper's experiment, try it with no hierarchy, and with correlated qualities."""
    panels = {}
    for name, hierarchy, correlation in (
        ("hierarchical", AUTO, 0.0),
        ("flat", FLAT, 0.0),
        ("hierarchical, correlated", AUTO, CORRELATION),
    ):
        bernoulli, graded = (
            synthetic.sparse(WORKERS, k, correlation).table for k in (None, CLASSES)
        )
        for method, curves in synthetic_curves(bernoulli, graded, hierarchy).items():
            panels[f"{method}, {name}"] = curves
    return panels


def figure_6(split: Split) -> dict[str, list[Curve]]:
    """Use the paper's priors, and beside them the default ones, which follow the market."""
    panels = {}
    for name, beta, dirichlet in (("paper's", (9, 1), (2, 1, 1, 4, 8)), ("market's", (), ())):
        panels[f"Binomial, {name} prior"] = [
            curve
            for theta in (0.6, 0.7, 0.8, 0.9)
            for curve in sweep(
                split, f"θ = {theta}", PaperSettings(BINOMIAL, threshold=theta, prior=beta)
            )
        ]
        panels[f"Multinomial, {name} prior"] = [
            *sweep(split, f"K = {CLASSES}", PaperSettings(MULTINOMIAL, prior=dirichlet))
        ]
    return panels


def show(title: str, panels: Mapping[str, Sequence[Curve]], path: Path) -> None:
    """Draw the panels two abreast, and print each curve's lowest and highest result over η."""
    rows = len(panels) // 2
    figure = Figure((10, 3.3 * rows), layout="constrained")
    figure.suptitle(title)
    for axes, (name, curves) in zip(figure.subplots(rows, 2).flat, panels.items(), strict=True):
        for number, curve in enumerate(curves):
            style = f"C{number // 2}" + ("o-" if curve.estimate == POINT else "x--")
            label = f"{curve.label}, {ESTIMATES[curve.estimate]}"
            axes.plot(MIN_HISTORIES, curve.mae_gain, style, label=label, markersize=4)
        axes.axhline(0, color="grey", linewidth=0.8)
        axes.set(title=name, xticks=MIN_HISTORIES, xlabel="η", ylabel="MAE improvement")
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.spines[["top", "right"]].set_visible(False)
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1), fontsize="small", frameon=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=100)

    print(f"{title}: {path}\n")
    print_table(
        ("Model", "Setting", "MAE, PE", "MAE, RS", "Squared error, PE", "Squared error, RS"),
        (
            (name, point.label, *map(_range, _columns(point, sampled)))
            for name, curves in panels.items()
            for point, sampled in zip(curves[::2], curves[1::2], strict=True)
        ),
    )


def print_transitions(table: FeedbackTable) -> None:
    """Print Figure 7: where workers go next from each of the busiest categories."""
    busiest = np.argsort(-np.bincount(table.category))[:BUSIEST_CATEGORIES]
    rows = []
    for code, chances in zip(busiest, transition_matrix(table)[busiest].toarray(), strict=True):
        likely = [k for k in np.argsort(-chances) if chances[k] > LIKELY_TRANSITION]
        moves = ", ".join(f"{table.categories[k]} {chances[k]:.2f}" for k in likely)
        rows.append((table.categories[code], moves))
    print_table(("After a task in", f"The next is in (chances above {LIKELY_TRANSITION})"), rows)


def _columns(point: Curve, sampled: Curve) -> tuple[Floats, ...]:
    return point.mae_gain, sampled.mae_gain, point.squared_error_gain, sampled.squared_error_gain


def _range(shares: Floats) -> str:
    percents = 100 * shares[~np.isnan(shares)]
    return f"{percents.min():.1f} to {percents.max():.1f}" if len(percents) else "too little data"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("file", type=Path, nargs="?", metavar="FILE")
    parser.add_argument("--scale", type=float, nargs=2, default=(0, 1), metavar=("LOW", "HIGH"))
    arguments = parser.parse_args()
    if file := arguments.file:
        try:
            split = read_split(file, *arguments.scale)
        except (InvalidArgument, OSError) as error:
            parser.error(f"{file}: {error}")
        print_transitions(split[0])
        show(f"Figure 6: {file.name}", figure_6(split), Path(f"{file.stem}-sweep.png"))
    else:
        images = Path(__file__).parent.parent / "docs" / "images"
        show("Figure 4: dense data", figure_4(), images / "paper-figure-4.png")
        show("Figure 5: sparse data", figure_5(), images / "paper-figure-5.png")


if __name__ == "__main__":
    main()
