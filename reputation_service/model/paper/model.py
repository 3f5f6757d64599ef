"""The paper's model, as the `Model` protocol sees it. It ignores time, weight and rater."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from reputation_service.model import storage
from reputation_service.model.arrays import Floats, Ints, Mask, sum_by
from reputation_service.model.explanation import Influences
from reputation_service.model.interface import (
    Basis,
    Description,
    Explanation,
    Payload,
    Predictions,
)
from reputation_service.model.paper.equations import NO_EQUATION, Equations
from reputation_service.model.paper.interval import bounds
from reputation_service.model.paper.panel import Histories
from reputation_service.model.percentiles import percentile_of
from reputation_service.model.table import FeedbackTable

QUESTIONS_AT_ONCE = 100


@dataclass(frozen=True)
class State:
    """For each category of a worker's history: its counts by class, and then its sum of scores."""

    tallies: Mapping[str, Floats]

    @property
    def nbytes(self) -> int:
        return 200 + sum(200 + tally.nbytes for tally in self.tallies.values())


@dataclass(frozen=True)
class PaperModel:
    """See `Model` for what each method promises."""

    equations: Equations
    widening: float
    quantiles: Floats
    """Of workers' qualities: a row for each node, and a last one for the whole market."""
    description: Description

    @property
    def empty_state(self) -> State:
        return State({})

    def fold(self, table: FeedbackTable) -> dict[int, State]:
        size = len(table.categories)
        cells, cell = np.unique(table.cell, return_inverse=True)
        lines = (*self.equations.posterior.count(table.score), table.score)
        sums = np.array([sum_by(cell, line) for line in lines]).T
        tallies: dict[int, dict[str, Floats]] = {}
        for key, tally in zip(cells.tolist(), sums, strict=True):
            # A copy, or one cached state would keep the whole table's sums alive.
            tallies.setdefault(key // size, {})[table.categories[key % size]] = tally.copy()
        return {worker: State(each) for worker, each in tallies.items()}

    def extend(self, state: State, table: FeedbackTable) -> State:
        tallies = dict(state.tallies)
        for more in self.fold(table).values():
            for path, tally in more.tallies.items():
                tallies[path] = tallies.get(path, 0) + tally
        return State(tallies)

    def predict(
        self, states: Sequence[State], categories: Sequence[str], times_us: Sequence[int]
    ) -> Predictions:
        answers = []
        for start in range(0, max(len(states), 1), QUESTIONS_AT_ONCE):
            batch = slice(start, start + QUESTIONS_AT_ONCE)
            histories, asked = self._questions(states[batch], categories[batch])
            is_known = self.description.has_seen(categories[batch])
            answers.append(self._answer(histories, asked, is_known))
        return Predictions.joined(answers)

    def explain(self, state: State, category: str, time_us: int) -> Explanation:
        """Give each category its effect to first order."""
        posterior = self.equations.posterior
        histories, _ = self._questions([state], [category])
        qualities, chosen = self.equations.apply(histories)
        # The first row has nothing before it, so it is answered as for a newcomer.
        quality, baseline = float(qualities[-1]), float(qualities[0])
        if not state.tallies:
            return Explanation(quality, baseline, (), None, 0)
        counts = histories.counts[:, :-1]
        count = counts.sum(axis=0)
        weight = self._weights(chosen[-1], histories.node[:-1], count)
        effect = weight * (posterior.values @ counts - baseline * count)
        total = np.array([tally[-1] for tally in state.tallies.values()])
        influences = Influences(list(state.tallies), effect, weight * count, count, total)
        return influences.explain(quality, baseline)

    def backtest(self, table: FeedbackTable) -> Predictions:
        nodes = self.equations.tree.nodes_of(table.categories)
        is_known = self.description.has_seen(table.categories)
        return Predictions.joined(
            self._answer(
                Histories.of(chunk, nodes, self.equations.posterior),
                np.arange(len(chunk)),
                is_known[chunk.category],
            )
            for chunk in table.chunks()
        )

    def percentiles(self, categories: Sequence[str], qualities: Floats) -> Floats:
        quantiles = self.quantiles[self.equations.tree.nodes_of(categories)]
        return np.array(list(map(percentile_of, quantiles, qualities)))

    def describe(self) -> Description:
        return self.description

    def transfer(self, categories: Sequence[str]) -> Floats:
        """Return α from the deepest level that has both categories, or the groups they are in."""
        tree = self.equations.tree
        alpha = np.zeros((len(categories),) * 2)
        for node in tree.lineage[:, tree.nodes_of(categories)]:
            are_siblings = np.equal.outer(tree.parent[node], tree.parent[node]) & (node > 0)
            is_fitted = (self.equations.rows[node] > 0)[:, None]
            at_level = self.equations.coefficients[np.ix_(node, tree.branch[node])]
            alpha = np.where(are_siblings & is_fitted, at_level, alpha)
        return alpha

    def to_payload(self) -> Payload:
        return Payload(self.description.method, *storage.flatten(self))

    def _questions(
        self, states: Sequence[State], categories: Sequence[str]
    ) -> tuple[Histories, Ints]:
        """Write each state as a row per category, and then its question as a row with no score."""
        no_score = np.zeros(len(self.equations.posterior.prior) + 1)
        paths: list[str] = []
        tallies: list[Floats] = []
        for state, category in zip(states, categories, strict=True):
            paths += [*state.tallies, category]
            tallies += [*state.tallies.values(), no_score]
        sizes = np.array([len(state.tallies) + 1 for state in states], np.int64)
        codes = {path: code for code, path in enumerate(dict.fromkeys(paths))}
        code = np.array([codes[path] for path in paths], np.int64)
        histories = Histories(
            worker=np.repeat(np.arange(len(states)), sizes),
            category=code,
            node=self.equations.tree.nodes_of(list(codes))[code],
            counts=np.reshape(tallies, (-1, len(no_score))).T[:-1].copy(),
        )
        return histories, sizes.cumsum() - 1

    def _answer(self, histories: Histories, rows: Ints, is_known: Mask) -> Predictions:
        qualities, equations = self.equations.apply(histories)
        quality, chosen = qualities[rows], equations[rows]
        own_counts = histories.earlier(histories.category)[:, rows]
        low, high = bounds(quality, self.equations.posterior.sharpness(own_counts) / self.widening)
        count = histories.overall[:, rows].sum(axis=0).astype(np.int64)
        own_count = own_counts.sum(axis=0).astype(np.int64)
        basis = np.select(
            [count == 0, chosen == NO_EQUATION, ~is_known, own_count == 0],
            [Basis.NO_HISTORY, Basis.POSTERIOR_MEAN, Basis.UNSEEN_CATEGORY, Basis.OTHER_CATEGORIES],
            Basis.SAME_CATEGORY,
        )
        return Predictions(quality, low, high, basis, count, own_count)

    def _weights(self, equation: int, node: Ints, count: Floats) -> Floats:
        """Return how far one score at each node moves the answer: through q_i, and through q_ik."""
        tree, strength = self.equations.tree, self.equations.posterior.prior.sum()
        overall = np.full(len(node), 1 / (count.sum() + strength))
        if equation == NO_EQUATION:
            return overall
        coefficients = self.equations.coefficients[equation]
        weight: Floats = coefficients[-1] * overall
        for alpha, sibling in zip(coefficients, tree.children[tree.parent[equation]], strict=False):
            is_under = (tree.lineage[:, node] == sibling).any(axis=0)
            weight[is_under] += alpha / (count[is_under].sum() + strength)
        return weight


def load(payload: Payload) -> PaperModel:
    """Restore a model from `to_payload`."""
    return storage.restore(PaperModel, {**payload.values, **payload.arrays})
