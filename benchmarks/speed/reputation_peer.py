"""LightGBM behind the same gRPC server, with every history already in memory."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np

from benchmarks.boosting_peers import BoostingPeer, build_features
from renown.reputation.v1 import reputation_pb2 as pb
from reputation_service.model.arrays import Floats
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
        workers = [question.worker for question in request.questions]
        categories = [question.category for question in request.questions]
        response = pb.BatchPredictQualityResponse()
        _fill(response.columns, workers, categories, self._predict(workers, categories))
        return response

    def rank_workers(
        self, request: pb.RankWorkersRequest, caller: Caller
    ) -> pb.RankWorkersResponse:
        workers = request.workers[:]
        categories = [request.category] * len(workers)
        qualities = self._predict(workers, categories)
        order = (-qualities).argsort(kind="stable")
        response = pb.RankWorkersResponse()
        _fill(response.columns, [workers[k] for k in order.tolist()], categories, qualities[order])
        return response

    def _predict(self, workers: Sequence[str], categories: Sequence[str]) -> Floats:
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
        return np.asarray(self._peer.booster.predict(features))


def _fill(
    columns: pb.PredictionColumns, workers: list[str], categories: list[str], qualities: Floats
) -> None:
    """The peer has no bounds or counts to give."""
    columns.workers.extend(workers)
    columns.categories.extend(categories)
    columns.qualities.extend(qualities.tolist())
    columns.bases.extend([pb.BASIS_SAME_CATEGORY] * len(workers))
    for unknown in (columns.lows, columns.highs, columns.counts, columns.category_counts):
        unknown.extend([0] * len(workers))


@contextmanager
def boosting_handlers(
    table: FeedbackTable, peer: BoostingPeer, *_: object
) -> Iterator[BoostingHandlers]:
    yield BoostingHandlers(table, peer)
