"""Split the feedback, fit on one part, and judge every method on the other."""

from __future__ import annotations

import zlib
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from scipy.cluster.hierarchy import leaves_list, linkage

from reputation_service.model.arrays import Floats, Ints, Mask
from reputation_service.model.evaluation import metrics
from reputation_service.model.evaluation.baselines import tune_baselines
from reputation_service.model.evaluation.results import (
    CalibrationBin,
    Evaluation,
    MethodScore,
    SegmentScore,
    SkippedMethod,
    TransferCell,
)
from reputation_service.model.evaluation.settings import BY_WORKER, EvaluationSettings
from reputation_service.model.interface import Model, NotEnoughDataError
from reputation_service.model.methods import fitter
from reputation_service.model.paper import PaperSettings, baseline
from reputation_service.model.paper.settings import BINOMIAL, MULTINOMIAL
from reputation_service.model.table import FeedbackTable

HISTORY_STARTS = (1, 2, 3, 5, 10, 20, 50, 100)
TRANSFER_CATEGORIES = 20


def is_test_worker(name: str) -> bool:
    """Say whether a split by worker holds this one out: a fifth do, the same in any export."""
    return zlib.crc32(name.encode()) % 5 == 0


def evaluate(
    table: FeedbackTable,
    settings: EvaluationSettings,
    test_workers: Collection[int] = (),
    scale: tuple[float, float] = (0, 1),
) -> Evaluation:
    """Predict each test score from its worker's earlier scores, by every method and baseline.

    A split by worker needs `test_workers`: the keys of those for whom `is_test_worker` holds.
    `scale` is the market's, on which a threshold is shown as it was given.
    Raises `NotEnoughDataError` when the split leaves nothing to fit on or nothing to predict.
    """
    training, judge = _split(table, settings, test_workers)
    entries = [
        _Entry(name, True, detail, average.backtest(judge.histories)[judge.is_scored])
        for name, detail, average in tune_baselines(training)
    ]
    models, skipped = {}, []
    for method, chosen in settings.methods.items():
        try:
            models[method] = fitter(method, chosen)(training)
        except NotEnoughDataError as error:
            skipped.append(SkippedMethod(method, str(error)))
            continue
        quality = models[method].backtest(judge.histories).quality[judge.is_scored]
        entries.append(_Entry(method, False, _detail(chosen, *scale), quality))

    entries.sort(key=lambda entry: judge.squared_errors(entry).mean())
    best = next((entry.method for entry in entries if not entry.is_baseline), "")
    return Evaluation(
        split=settings.split,
        training_rows=len(training),
        training_workers=len(training.bounds) - 1,
        test_rows=len(judge.test),
        test_workers=len(judge.test.bounds) - 1,
        categories=len(np.unique(table.category)),
        pairs=len(judge.pairs[0]),
        scores=tuple(map(judge.score, entries)),
        skipped=tuple(skipped),
        calibration=tuple(each for entry in entries for each in judge.calibration(entry)),
        by_history=tuple(judge.segments(entries, judge.history_lengths())),
        by_familiarity=tuple(judge.segments(entries, judge.familiarity())),
        transfer_method=best,
        transfer=_transfer(models[best]) if best else (),
    )


def _detail(settings: Mapping[str, Any], low: float, high: float) -> str:
    shown = dict(settings)
    if "threshold" in shown:
        threshold = low + shown["threshold"] * (high - low)
        shown["threshold"] = f"{threshold:g} on a scale of {low:g} to {high:g}"
    return ", ".join(f"{name} {value}" for name, value in shown.items()) or "default settings"


def _split(
    table: FeedbackTable, settings: EvaluationSettings, test_workers: Collection[int]
) -> tuple[FeedbackTable, _Judge]:
    if not len(table):
        raise NotEnoughDataError("there is no feedback to evaluate on; record or import some")
    if settings.split == BY_WORKER:
        is_test = np.isin(table.worker, list(test_workers))
        fix = "add workers with two or more scores, or split by time"
    else:
        cut = np.quantile(table.time_us, 1 - settings.test_share, method="lower")
        is_test = (table.time_us > cut) | (table.time_us == table.time_us.max())
        fix = "add feedback with different times, or split by worker"
    is_scored = is_test & (table.position > 0)
    if is_test.all() or not is_scored.any():
        lack = "to fit on" if is_test.all() else "to predict from a worker's earlier scores"
        raise NotEnoughDataError(f"a split by {settings.split} leaves nothing {lack}; {fix}")
    is_needed = np.isin(table.worker, table.worker[is_scored])
    return table.take(~is_test), _Judge(table.take(is_needed), is_scored[is_needed], settings)


@dataclass(frozen=True)
class _Entry:
    """A method's or a baseline's prediction of each test score."""

    method: str
    is_baseline: bool
    detail: str
    quality: Floats


@dataclass(frozen=True)
class _Judge:
    """The test scores, and the errors that every entry is compared with."""

    histories: FeedbackTable
    """All the rows of the workers who have a test score."""
    is_scored: Mask
    settings: EvaluationSettings

    @cached_property
    def test(self) -> FeedbackTable:
        return self.histories.take(self.is_scored)

    @cached_property
    def pairs(self) -> tuple[Ints, Ints]:
        return metrics.draw_pairs(self.test)

    def squared_errors(self, entry: _Entry) -> Floats:
        return (entry.quality - self.test.score) ** 2

    def score(self, entry: _Entry) -> MethodScore:
        squared, absolute = self.squared_errors(entry), np.abs(entry.quality - self.test.score)
        rows, predicted, observed = metrics.calibration(entry.quality, self.test.score)
        return MethodScore(
            method=entry.method,
            is_baseline=entry.is_baseline,
            detail=entry.detail,
            squared_error=float(squared.mean()),
            improvement=metrics.improvement(squared, self._average_errors),
            improvement_standard_error=metrics.improvement_standard_error(
                squared, self._average_errors, self.test.worker
            ),
            absolute_error=float(absolute.mean()),
            binomial_mae_improvement=metrics.improvement(absolute, self._paper_errors(BINOMIAL)),
            multinomial_mae_improvement=metrics.improvement(
                absolute, self._paper_errors(MULTINOMIAL)
            ),
            pair_accuracy=metrics.pair_accuracy(entry.quality, *self.pairs),
            calibration_error=float(np.average(np.abs(predicted - observed), weights=rows)),
        )

    def calibration(self, entry: _Entry) -> Iterator[CalibrationBin]:
        columns = metrics.calibration(entry.quality, self.test.score)
        for rows, predicted, observed in zip(*columns, strict=True):
            yield CalibrationBin(entry.method, int(rows), float(predicted), float(observed))

    def segments(self, entries: list[_Entry], parts: Mapping[str, Mask]) -> Iterator[SegmentScore]:
        for entry in entries:
            for name, rows in parts.items():
                if rows.any():
                    errors = self.squared_errors(entry)[rows]
                    gain = metrics.improvement(errors, self._average_errors[rows])
                    yield SegmentScore(entry.method, name, len(errors), float(errors.mean()), gain)

    def history_lengths(self) -> dict[str, Mask]:
        length = self.histories.position[self.is_scored]
        parts = {}
        for start, end in pairwise(HISTORY_STARTS):
            name = f"{start}-{end - 1}" if end > start + 1 else str(start)
            parts[name] = (start <= length) & (length < end)
        return parts | {f"{HISTORY_STARTS[-1]}+": length >= HISTORY_STARTS[-1]}

    def familiarity(self) -> dict[str, Mask]:
        is_first = np.zeros(len(self.histories), np.bool_)
        is_first[np.unique(self.histories.cell, return_index=True)[1]] = True
        return {"first": is_first[self.is_scored], "repeat": ~is_first[self.is_scored]}

    @cached_property
    def _average_errors(self) -> Floats:
        return (self.histories.running_average()[self.is_scored] - self.test.score) ** 2

    def _paper_errors(self, method: str) -> Floats:
        settings = PaperSettings(method, **self.settings.methods.get(method, {}))
        return np.abs(baseline(self.histories, settings)[self.is_scored] - self.test.score)


def _transfer(model: Model[Any]) -> tuple[TransferCell, ...]:
    """Return the busiest categories' matrix, by group and then by likeness, so that blocks show."""
    busiest = model.describe().categories[:TRANSFER_CATEGORIES]
    matrix = model.transfer([category.path for category in busiest])
    order = [0]
    if len(busiest) > 1:
        closeness = (matrix + matrix.T)[np.triu_indices(len(busiest), 1)]
        order = leaves_list(linkage(closeness.max() - closeness, "average")).tolist()
    groups = [busiest[k].group for k in order]
    order.sort(key=lambda k: groups.index(busiest[k].group))
    return tuple(
        TransferCell(busiest[source].path, busiest[target].path, float(matrix[target, source]))
        for target in order
        for source in order
    )
