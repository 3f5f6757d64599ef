"""What a fit of any method records about its market."""

from __future__ import annotations

from typing import Any

import numpy as np

from reputation_service.model.arrays import Floats, sum_by
from reputation_service.model.hierarchy import Hierarchy
from reputation_service.model.interface import CategorySummary, Model
from reputation_service.model.percentiles import quantiles_by_category
from reputation_service.model.table import FeedbackTable

QUANTILE_ROWS = 40_000


def summarise_categories(table: FeedbackTable, tree: Hierarchy) -> tuple[CategorySummary, ...]:
    """Describe the categories that have feedback, busiest first."""
    counts, totals = np.bincount(table.category).tolist(), sum_by(table.category, table.score)
    summaries = [
        CategorySummary(path, tree.parents[path], count, total / count)
        for path, count, total in zip(table.categories, counts, totals.tolist(), strict=False)
        if count
    ]
    return tuple(sorted(summaries, key=lambda summary: (-summary.count, summary.path)))


def worker_quantiles(
    model: Model[Any], table: FeedbackTable, tree: Hierarchy, max_questions: int = QUANTILE_ROWS
) -> Floats:
    """Summarise a sample of workers' latest qualities, in categories that they have worked in."""
    sample = table.sample(QUANTILE_ROWS)
    cells = np.random.default_rng(0).permutation(np.unique(sample.cell))[:max_questions]
    workers, codes = np.divmod(np.sort(cells), len(table.categories))
    states = model.fold(sample)
    predicted = model.predict(
        [states[worker] for worker in workers.tolist()],
        [table.categories[code] for code in codes.tolist()],
        [int(table.time_us.max())] * len(cells),
    )
    nodes = tree.nodes_of(table.categories)[codes]
    return quantiles_by_category(nodes, predicted.quality, len(tree))
