"""Split a prediction among the categories of a worker's history."""

from __future__ import annotations

import numpy as np

from reputation_service.model.arrays import Floats
from reputation_service.model.interface import Contribution
from reputation_service.model.pooled import history
from reputation_service.model.pooled.reader import Reader
from reputation_service.model.pooled.state import State, StateKeeper


def contributions(
    reader: Reader, keeper: StateKeeper, state: State, category: str, change: float
) -> tuple[Contribution, ...]:
    """Share out `change`, the prediction less a newcomer's, largest part first.

    The posterior is a weighted sum of each category's mean residual, so its split is exact. What
    the logit adds, for recency and experience, is shared in proportion to the same weights.
    """
    paths = list(state.categories)
    if not paths:
        return ()
    weight, past = _weights(reader, keeper, state, category)
    effect = weight * past[history.TOTAL_RESIDUAL] / past[history.TOTAL_EVIDENCE]
    share = np.abs(weight) + 1e-12
    effect += (change - effect.sum()) * share / share.sum()
    count = past[history.COUNT]
    average = past[history.SCORE_SUM] / count
    return tuple(
        Contribution(paths[k], float(effect[k]), int(count[k]), float(average[k]))
        for k in np.argsort(-np.abs(effect), kind="stable")
    )


def _weights(
    reader: Reader, keeper: StateKeeper, state: State, category: str
) -> tuple[Floats, Floats]:
    """Return each past category's weight in the posterior, and its sums.

    Column k runs the posterior as if past category k had a mean residual of 1, and the others 0.
    """
    paths = list(state.categories)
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
    return weight, past.category
