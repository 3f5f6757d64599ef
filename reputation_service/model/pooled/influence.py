"""How each category of a worker's history bears on the posterior in another."""

from __future__ import annotations

import numpy as np

from reputation_service.model.explanation import Influences
from reputation_service.model.pooled import history
from reputation_service.model.pooled.reader import Reader
from reputation_service.model.pooled.state import State, StateKeeper


def influences(reader: Reader, keeper: StateKeeper, state: State, category: str) -> Influences:
    """Split the posterior exactly: it is a weighted sum of each past category's mean residual.

    Column k runs the posterior as if past category k had a mean residual of 1, and the others 0.
    """
    paths = state.categories
    nodes, groups = reader.hierarchy.locate_all(paths)
    past, factors = keeper.gather([state] * len(paths), groups, paths)
    skills, evidence = reader.skills.at(nodes), past.category[history.TOTAL_EVIDENCE]
    message = skills.category_message(evidence, evidence)
    group = past.group[history.GROUP_MESSAGE]
    group[-2] = message[-2]
    factors[:, -1] = factors[:, :-1, 0] @ skills.factor_message(message, group)[:, -1]

    node, asked_group = reader.hierarchy.locate(category)
    asked, _ = keeper.gather(
        [state] * len(paths), [asked_group] * len(paths), [category] * len(paths)
    )
    group = asked.group[history.GROUP_MESSAGE]
    group[-2] = message[-2] * [name == asked_group for name in groups]
    weight, _ = reader.skills.at(np.array([node])).posterior(
        asked.category[history.TOTAL_EVIDENCE],
        evidence * [path == category for path in paths],
        group,
        factors,
    )
    effect = weight * past.category[history.TOTAL_RESIDUAL] / evidence
    return Influences(paths, effect, weight, *past.category[[history.COUNT, history.SCORE_SUM]])
