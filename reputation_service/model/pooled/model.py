"""The pooled model, as the `Model` protocol sees it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import expit

from reputation_service.model import storage
from reputation_service.model.arrays import Floats, Ints, Mask
from reputation_service.model.interface import Basis, Description, Explanation, Payload, Predictions
from reputation_service.model.percentiles import percentile_of
from reputation_service.model.pooled import history
from reputation_service.model.pooled.features import Questions, describe
from reputation_service.model.pooled.influence import influences
from reputation_service.model.pooled.interval import Interval
from reputation_service.model.pooled.logit import Logit
from reputation_service.model.pooled.reader import Reader
from reputation_service.model.pooled.state import State, StateKeeper
from reputation_service.model.table import FeedbackTable

METHOD = "pooled"


@dataclass(frozen=True)
class PooledModel:
    """See `Model` for what each method promises."""

    reader: Reader
    logit: Logit | None
    """None when there was too little feedback to learn a correction from."""
    interval: Interval
    quantiles: Floats
    """Of workers' qualities: a row for each node, and a last one for the whole market."""
    description: Description

    @property
    def empty_state(self) -> State:
        return self._keeper.empty

    def fold(self, table: FeedbackTable) -> dict[int, State]:
        states: dict[int, State] = {}
        for chunk in table.chunks():
            states |= self._keeper.advance(self.empty_state, chunk)
        return states

    def extend(self, state: State, table: FeedbackTable) -> State:
        return next(iter(self._keeper.advance(state, table).values()), state)

    def predict(
        self, states: Sequence[State], categories: Sequence[str], times_us: Sequence[int]
    ) -> Predictions:
        questions = self.ask(states, categories, times_us)
        is_known = self.description.has_seen(categories)
        if len(states) != 1:
            return self._answer(questions, is_known)
        alone = self._answer(questions.sole(), is_known[0])
        return Predictions(*(np.array([value]) for value in vars(alone).values()))

    def ask(
        self, states: Sequence[State], categories: Sequence[str], times_us: Sequence[int]
    ) -> Questions:
        """Gather what is known for each question."""
        node, groups = self.reader.hierarchy.locate_all(categories)
        sums, factors = self._keeper.gather(states, groups, categories)
        seconds = np.array(times_us, np.float64) / 1e6
        return Questions(sums, factors, node, self.reader.skills.at(node), seconds)

    def explain(self, state: State, category: str, time_us: int) -> Explanation:
        predicted = self.predict([state, self.empty_state], [category] * 2, [time_us] * 2)
        quality, baseline = predicted.quality.tolist()
        if not state.categories:
            return Explanation(quality, baseline, (), None, 0)
        return influences(self.reader, self._keeper, state, category).explain(quality, baseline)

    def backtest(self, table: FeedbackTable) -> Predictions:
        answers = []
        for chunk in table.chunks():
            reading = self.reader.read(chunk, {})
            is_known = self.description.has_seen(reading.paths)[reading.name]
            answers.append(self._answer(reading.questions(), is_known))
        return Predictions.joined(answers)

    def percentiles(self, categories: Sequence[str], qualities: Floats) -> Floats:
        nodes = self.reader.hierarchy.nodes_of(categories)
        return np.array(list(map(percentile_of, self.quantiles[nodes], qualities)))

    def describe(self) -> Description:
        return self.description

    def transfer(self, categories: Sequence[str]) -> Floats:
        """Return the correlation of true skill between categories.

        Every own part is given the root's variance. A category's own estimate also takes up any
        extra noise in its scores, which would stripe the matrix and hide its blocks.
        """
        nodes, groups = self.reader.hierarchy.locate_all(categories)
        skills = self.reader.skills.at(nodes)
        covariance = (
            skills.loadings.T @ skills.loadings
            + skills.group_variance * _same(groups)
            + self.reader.skills.own_variance[0] * _same(categories)
        )
        variance = covariance.diagonal()
        correlation: Floats = covariance / np.sqrt(np.outer(variance, variance))
        return correlation

    def to_payload(self) -> Payload:
        return Payload(METHOD, *storage.flatten(self))

    def _answer(self, questions: Questions, is_known: Mask) -> Predictions:
        features = describe(questions)
        log_odds = features.log_odds
        if self.logit:
            inputs = self.logit.scaling.inputs(features.values)
            log_odds = log_odds + self.logit.apply(inputs, questions.node)
        quality = expit(log_odds)
        low, high = self.interval.bounds(quality, features.variance, features.elapsed_seconds)
        count = questions.sums.worker[history.COUNT].astype(np.int64)
        own_count = questions.sums.category[history.COUNT].astype(np.int64)
        basis = self._bases[is_known.view(np.int8), np.sign(count) + np.sign(own_count)]
        return Predictions(quality, low, high, basis, count, own_count)

    @cached_property
    def _bases(self) -> Ints:
        """The basis, by whether the category is known and how near to it the worker has worked."""
        unknown = Basis.UNSEEN_CATEGORY if self.description.rows else Basis.POSTERIOR_MEAN
        known = [Basis.NO_HISTORY, Basis.OTHER_CATEGORIES, Basis.SAME_CATEGORY]
        return np.array([[Basis.NO_HISTORY, unknown, unknown], known], np.int64)

    @cached_property
    def _keeper(self) -> StateKeeper:
        return StateKeeper(self.reader)


def load(payload: Payload) -> PooledModel:
    """Restore a model from `to_payload`."""
    return storage.restore(PooledModel, {**payload.values, **payload.arrays})


def _same(names: Sequence[str]) -> Mask:
    codes = np.unique(np.array(names, object), return_inverse=True)[1]
    return np.equal(codes[:, None], codes)
