"""The RPCs that predict."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from operator import attrgetter
from typing import Any

from renown.reputation.v1 import reputation_pb2 as pb
from reputation_service.handlers import inputs
from reputation_service.model.interface import Explanation, Predictions
from reputation_service.predicting.catalogue import Catalogue
from reputation_service.predicting.states import LiveMarket
from reputation_service.scale import Scale
from service_kit import checks, paging
from service_kit.access import Caller
from service_kit.clock import Clock


class PredictionHandlers:
    def __init__(self, catalogue: Catalogue, clock: Clock) -> None:
        self._catalogue, self._clock = catalogue, clock

    def predict_quality(
        self, request: pb.PredictQualityRequest, caller: Caller
    ) -> pb.PredictQualityResponse:
        worker, category, at_us = _question(request)
        live, state, time_us = self._one_worker(request, worker, at_us)
        predicted = live.model.predict([state], [category], [time_us])
        (prediction,) = _messages(pb.Prediction, live, [worker], [category], predicted)
        if request.explain:
            explained = live.model.explain(state, category, time_us)
            prediction.explanation.CopyFrom(_explanation(explained, live.market.scale))
        return pb.PredictQualityResponse(prediction=prediction)

    def batch_predict_quality(
        self, request: pb.BatchPredictQualityRequest, caller: Caller
    ) -> pb.BatchPredictQualityResponse:
        questions = inputs.batch("questions", request.questions, _question)
        workers, categories, times = zip(*questions, strict=True) if questions else ((), (), ())
        response = pb.BatchPredictQualityResponse()
        self._answer(request, response, workers, categories, times)
        return response

    def rank_workers(
        self, request: pb.RankWorkersRequest, caller: Caller
    ) -> pb.RankWorkersResponse:
        named = inputs.batch("workers", request.workers, partial(checks.name, "worker"))
        workers, by = list(dict.fromkeys(named)), inputs.choice("by", pb.RankBy, request.by)
        categories = [inputs.category(request.category)] * len(workers)
        times = [checks.optional_time(request, "at")] * len(workers)
        response = pb.RankWorkersResponse()
        self._answer(request, response, workers, categories, times)
        # Rounded, so that equal histories tie wherever in a batch they were computed.
        response.predictions.sort(key=lambda each: -round(getattr(each, by), 9))
        return response

    def get_profile(self, request: pb.GetProfileRequest, caller: Caller) -> pb.GetProfileResponse:
        worker, at_us = checks.name("worker", request.worker), checks.optional_time(request, "at")
        live, state, time_us = self._one_worker(request, worker, at_us)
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
            for path, percentile, (quality, low, high, basis, _, own_count) in zip(
                paths, percentiles, _rows(predicted, scale), strict=True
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
        self, request: Any, worker: str, at_us: int | None
    ) -> tuple[LiveMarket, Any, int]:
        """The market, the worker's state, and the time to predict for."""
        live = self._catalogue.live(inputs.market_name(request))
        (state,) = self._catalogue.states.at(live, [worker], [at_us])
        return live, state, self._clock() if at_us is None else at_us

    def _answer(
        self,
        request: Any,
        response: pb.BatchPredictQualityResponse | pb.RankWorkersResponse,
        workers: Sequence[str],
        categories: Sequence[str],
        times: Sequence[int | None],
    ) -> None:
        live, now_us = self._catalogue.live(inputs.market_name(request)), self._clock()
        states = self._catalogue.states.at(live, workers, times)
        predicted = live.model.predict(
            states, categories, [now_us if at_us is None else at_us for at_us in times]
        )
        _messages(response.predictions.add, live, workers, categories, predicted)


def _question(asked: pb.Question | pb.PredictQualityRequest) -> tuple[str, str, int | None]:
    worker = checks.name("worker", asked.worker)
    return worker, inputs.category(asked.category), checks.optional_time(asked, "at")


def _rows(predicted: Predictions, scale: Scale) -> Iterator[tuple[Any, ...]]:
    bounds = predicted.quality, predicted.low, predicted.high
    counts = predicted.basis, predicted.count, predicted.category_count
    columns = [*map(scale.from_unit, bounds), *counts]
    return zip(*[column.tolist() for column in columns], strict=True)


def _messages(
    make: Callable[..., pb.Prediction],
    live: LiveMarket,
    workers: Sequence[str],
    categories: Sequence[str],
    predicted: Predictions,
) -> list[pb.Prediction]:
    """`make` can be a repeated field's `add`, which spares a long answer being copied."""
    version = live.market.live_version
    return [
        make(
            worker=worker,
            category=category,
            quality=quality,
            low=low,
            high=high,
            basis=basis,
            count=count,
            category_count=category_count,
            model_version=version,
        )
        for worker, category, (quality, low, high, basis, count, category_count) in zip(
            workers, categories, _rows(predicted, live.market.scale), strict=True
        )
    ]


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
