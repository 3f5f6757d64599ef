"""The RPCs that predict."""

import math
from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from renown.reputation.v1 import reputation_pb2 as pb
from reputation_service.handlers import inputs
from reputation_service.model.interface import DECIMALS, Explanation, Predictions
from reputation_service.predicting.cache import LiveMarket
from reputation_service.predicting.catalogue import Catalogue
from reputation_service.predicting.states import States
from reputation_service.scale import Scale
from service_kit import checks, paging
from service_kit.access import Caller
from service_kit.clock import Clock


class _Answers(NamedTuple):
    live: LiveMarket
    workers: Sequence[str]
    categories: Sequence[str]
    predicted: Predictions


class PredictionHandlers:
    def __init__(self, catalogue: Catalogue, states: States, clock: Clock) -> None:
        self._catalogue, self._states, self._clock = catalogue, states, clock

    def predict_quality(
        self, request: pb.PredictQualityRequest, caller: Caller
    ) -> pb.PredictQualityResponse:
        category = inputs.category(request.category)
        worker, live, state, time_us = self._one_worker(request)
        predicted = live.model.predict([state], [category], [time_us])
        response = pb.PredictQualityResponse()
        _fill(lambda: response.prediction, _Answers(live, [worker], [category], predicted))
        if request.explain:
            explained = live.model.explain(state, category, time_us)
            response.prediction.explanation.CopyFrom(_explanation(explained, live.market.scale))
        return response

    def batch_predict_quality(
        self, request: pb.BatchPredictQualityRequest, caller: Caller
    ) -> pb.BatchPredictQualityResponse:
        workers, categories, times = inputs.questions(request.questions)
        live, predicted = self._predict(request, workers, categories, times)
        response = pb.BatchPredictQualityResponse()
        _fill_many(response, request.in_columns, _Answers(live, workers, categories, predicted))
        return response

    def rank_workers(
        self, request: pb.RankWorkersRequest, caller: Caller
    ) -> pb.RankWorkersResponse:
        named = inputs.workers("workers", list(request.workers))
        workers, by = list(dict.fromkeys(named)), inputs.choice("by", pb.RankBy, request.by)
        categories = [inputs.category(request.category)] * len(workers)
        times = [checks.optional_time(request, "at")] * len(workers)
        live, predicted = self._predict(request, workers, categories, times)
        # Rounded, so that equal histories tie wherever in a batch they were computed.
        order = (-getattr(predicted, by).round(DECIMALS)).argsort(kind="stable")
        ranked = [workers[place] for place in order.tolist()]
        response = pb.RankWorkersResponse()
        answers = _Answers(live, ranked, categories, predicted.take(order))
        _fill_many(response, request.in_columns, answers)
        return response

    def get_profile(self, request: pb.GetProfileRequest, caller: Caller) -> pb.GetProfileResponse:
        worker, live, state, time_us = self._one_worker(request)
        model, scale = live.model, live.market.scale
        history = model.explain(state, "", time_us)
        own = sorted(history.parts, key=lambda part: (-part.count, part.category))
        averages = {part.category: scale.from_unit(part.average) for part in own}
        fitted = map(attrgetter("path"), model.describe().categories)
        paths, token = paging.sliced(request, list(dict.fromkeys([*averages, *fitted])))
        predicted = model.predict([state] * len(paths), paths, [time_us] * len(paths))
        percentiles = model.percentiles(paths, predicted.quality).tolist()
        skills = [
            pb.Skill(
                category=path,
                quality=quality,
                low=low,
                high=high,
                basis=basis,
                category_count=own_count,
                average=averages.get(path),
                percentile=None if math.isnan(percentile) else percentile,
            )
            for path, percentile, quality, low, high, basis, _, own_count in zip(
                paths, percentiles, *_columns(predicted, scale), strict=True
            )
        ]
        return pb.GetProfileResponse(
            worker=worker,
            count=history.count,
            average=_average(history, scale),
            model_version=live.market.live_version,
            skills=skills,
            next_page_token=token,
        )

    def _one_worker(
        self, request: pb.PredictQualityRequest | pb.GetProfileRequest
    ) -> tuple[str, LiveMarket, Any, int]:
        """The worker, the market, the worker's state, and the time to predict for."""
        worker, at_us = checks.name("worker", request.worker), checks.optional_time(request, "at")
        live = self._catalogue.live(inputs.market_name(request))
        (state,) = self._states.at(live, [worker], [at_us])
        return worker, live, state, self._clock() if at_us is None else at_us

    def _predict(
        self,
        request: Any,
        workers: Sequence[str],
        categories: Sequence[str],
        times: Sequence[int | None],
    ) -> tuple[LiveMarket, Predictions]:
        live, now_us = self._catalogue.live(inputs.market_name(request)), self._clock()
        states = self._states.at(live, workers, times)
        times_us = [now_us if at_us is None else at_us for at_us in times]
        return live, live.model.predict(states, categories, times_us)


def _columns(predicted: Predictions, scale: Scale) -> list[list[Any]]:
    """Quality, low, high, basis, count and category count."""
    bounds = scale.from_unit(np.array((predicted.quality, predicted.low, predicted.high)))
    counts = predicted.basis.tolist(), predicted.count.tolist(), predicted.category_count.tolist()
    return [*bounds.tolist(), *counts]


def _fill_many(
    response: pb.BatchPredictQualityResponse | pb.RankWorkersResponse,
    in_columns: bool,
    answers: _Answers,
) -> None:
    if not in_columns:
        _fill(response.predictions.add, answers)
        return
    live, workers, categories, predicted = answers
    new = response.columns
    new.model_version = live.market.live_version
    fields: Any = new.qualities, new.lows, new.highs, new.bases, new.counts, new.category_counts
    new.workers.extend(workers)
    new.categories.extend(categories)
    for field, values in zip(fields, _columns(predicted, live.market.scale), strict=True):
        field.extend(values)


def _fill(new_message: Callable[[], pb.Prediction], answers: _Answers) -> None:
    """Writes into messages that are already in the response, which spares them being copied."""
    live, workers, categories, predicted = answers
    rows = zip(*_columns(predicted, live.market.scale), strict=True)
    for worker, category, row in zip(workers, categories, rows, strict=True):
        new = new_message()
        new.worker, new.category, new.model_version = worker, category, live.market.live_version
        new.quality, new.low, new.high, new.basis, new.count, new.category_count = row


def _explanation(explained: Explanation, scale: Scale) -> pb.Explanation:
    parts = [
        pb.Contribution(
            category=part.category,
            effect=part.effect * scale.span,
            count=part.count,
            average=scale.from_unit(part.average),
        )
        for part in explained.parts
    ]
    baseline = scale.from_unit(explained.baseline)
    return pb.Explanation(baseline=baseline, parts=parts, average=_average(explained, scale))


def _average(explained: Explanation, scale: Scale) -> float | None:
    return None if explained.average is None else scale.from_unit(explained.average)
