"""LightGBM behind the same gRPC server, with every history already in memory."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from operator import itemgetter

import numpy as np

from benchmarks.boosting_peers import BoostingPeer, build_features
from renown.reputation.v1 import reputation_pb2 as pb
from reputation_service.model.table import FeedbackTable
from service_kit.access import Caller
from service_kit.clock import system_clock


class BoostingHandlers:
    def __init__(self, table: FeedbackTable, peer: BoostingPeer) -> None:
        self._table, self._peer = table, peer
        self._codes = {category: code for code, category in enumerate(table.categories)}

    def batch_predict_quality(
        self, request: pb.BatchPredictQualityRequest, caller: Caller
    ) -> pb.BatchPredictQualityResponse:
        response = pb.BatchPredictQualityResponse()
        asked = [q.worker for q in request.questions], [q.category for q in request.questions]
        _fill(response.predictions.add, self._predict(*asked))
        return response

    def rank_workers(
        self, request: pb.RankWorkersRequest, caller: Caller
    ) -> pb.RankWorkersResponse:
        response = pb.RankWorkersResponse()
        predicted = self._predict(request.workers, [request.category] * len(request.workers))
        _fill(response.predictions.add, sorted(predicted, key=itemgetter(2), reverse=True))
        return response

    def _predict(
        self, workers: Sequence[str], categories: Sequence[str]
    ) -> Iterator[tuple[str, str, float]]:
        """Each history gets one more row, the task asked about, and that row is predicted."""
        bounds = self._table.bounds
        keys = np.array([int(worker[1:]) for worker in workers])
        sizes = bounds[keys + 1] - bounds[keys] + 1
        asked = np.cumsum(sizes) - 1
        rows = np.arange(sizes.sum()) + np.repeat(bounds[keys + 1] - asked, sizes)
        rows[asked] -= 1
        table = self._table.take(rows)
        table.worker[:] = np.repeat(np.arange(len(keys)), sizes)
        table.category[asked] = [self._codes[category] for category in categories]
        table.time_us[asked] = system_clock()
        features = build_features(table, self._peer.busiest, is_rich=True)[asked]
        qualities = np.asarray(self._peer.booster.predict(features)).tolist()
        return zip(workers, categories, qualities, strict=True)


def _fill(add: Callable[[], pb.Prediction], answers: Iterable[tuple[str, str, float]]) -> None:
    for answer in answers:
        new = add()
        new.worker, new.category, new.quality = answer
        new.basis = pb.BASIS_SAME_CATEGORY


@contextmanager
def boosting_handlers(
    table: FeedbackTable, peer: BoostingPeer, *_: object
) -> Iterator[BoostingHandlers]:
    yield BoostingHandlers(table, peer)
