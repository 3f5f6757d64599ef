"""Fit one of the paper's methods: the prior, the tree, Equation 1 and the interval."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from reputation_service.model import validation
from reputation_service.model.interface import Description, NotEnoughDataError
from reputation_service.model.paper.equations import (
    MIN_ROWS_PER_COEFFICIENT,
    Equations,
    Regression,
)
from reputation_service.model.paper.interval import fit_widening
from reputation_service.model.paper.model import PaperModel
from reputation_service.model.paper.panel import Histories
from reputation_service.model.paper.posterior import Posterior
from reputation_service.model.paper.settings import BINOMIAL, PaperSettings
from reputation_service.model.paper.tree import grow
from reputation_service.model.summaries import summarise_categories, worker_quantiles
from reputation_service.model.table import FeedbackTable

MAX_DESCRIBED_EQUATIONS = 50
MAX_PERCENTILE_QUESTIONS = 3000


def fit(table: FeedbackTable, settings: PaperSettings) -> PaperModel:
    """Raises `NotEnoughDataError` when no equation has enough rows."""
    if not len(table):
        raise _too_little(table, settings)
    posterior, tree = Posterior.for_market(table.score, settings), grow(table, settings)
    nodes = tree.nodes_of(table.categories)

    def histories(part: FeedbackTable) -> Iterator[Histories]:
        return (Histories.of(chunk, nodes, posterior) for chunk in part.chunks())

    regression, is_held_out = Regression(tree, posterior), validation.is_held_out(table)
    regression.add(histories(table.take(~is_held_out)))
    trial = regression.solve()
    held_out = table.take(is_held_out)
    regression.add(histories(held_out))
    equations = regression.solve()
    if not equations.rows.any():
        raise _too_little(table, settings)

    unseen = Histories.of(held_out, nodes, posterior)
    quality = np.concatenate([trial.apply(each)[0] for each in histories(held_out)])
    widening = fit_widening(held_out, quality, posterior.sharpness(unseen.earlier(unseen.category)))
    description = Description(
        method=settings.method,
        settings=_chosen(equations),
        rows=len(table),
        workers=len(table.bounds) - 1,
        categories=summarise_categories(table, tree),
        validation=validation.summarise(held_out, quality),
    )
    model = PaperModel(equations, widening, np.empty(0), description)
    return replace(model, quantiles=worker_quantiles(model, table, tree, MAX_PERCENTILE_QUESTIONS))


def _too_little(table: FeedbackTable, settings: PaperSettings) -> NotEnoughDataError:
    usable = np.count_nonzero(table.position >= settings.min_history)
    return NotEnoughDataError(
        f"the {settings.method} method needs {MIN_ROWS_PER_COEFFICIENT} scores in one category for "
        f"each of its coefficients, counting only those after a worker's first "
        f"{settings.min_history}, and the feedback has {usable:,} such scores in all; add "
        "feedback, lower min_history, or use the pooled method"
    )


def _chosen(equations: Equations) -> dict[str, Any]:
    """Return the settings with the prior that was used, and the busiest equations (Table 2)."""
    tree, settings = equations.tree, equations.posterior.settings
    is_binomial, prior = settings.method == BINOMIAL, equations.posterior.prior.tolist()
    chosen = asdict(settings)
    chosen.update(prior=prior[::-1] if is_binomial else prior, equations=[])
    del chosen["method"], chosen["classes" if is_binomial else "threshold"]
    busiest = np.argsort(-equations.rows, kind="stable")[:MAX_DESCRIBED_EQUATIONS]
    for node in sorted(busiest[equations.rows[busiest] > 0], key=lambda n: (tree.parent[n], n)):
        siblings = [tree.names[sibling] for sibling in tree.children[tree.parent[node]]]
        *alphas, beta = equations.coefficients[node].tolist()
        chosen["equations"].append(
            {
                "level": tree.names[tree.parent[node]],
                "category": tree.names[node],
                "rows": int(equations.rows[node]),
                "alpha": dict(zip(siblings, alphas, strict=False)),
                "beta": beta,
            }
        )
    return chosen
