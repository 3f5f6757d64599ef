"""What the logit trains on: each score, with features from a reader that never saw its worker."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from reputation_service.model.arrays import Floats, Ints
from reputation_service.model.pooled.features import CONSTANT, describe
from reputation_service.model.pooled.logit import Scaling
from reputation_service.model.pooled.reader import Reader
from reputation_service.model.table import CHUNK_ROWS, FeedbackTable
from reputation_service.model.validation import HELD_OUT_FOLD, fold_of

SCALING_ROWS = 20_000
CLAMPED_SHARE = 0.001


@dataclass(frozen=True)
class Examples:
    """Rows in order of fold, the held-out one first."""

    scaling: Scaling
    folds: Sequence[slice]
    inputs: Floats
    """One row per example, in single precision, which halves the time to train."""
    worker: Ints
    node: Ints
    target: Floats
    """The score that an average rater would have given, bent at the edges as the posterior is.

    Without the bend, a market of perfect scores would drive the logit towards infinity.
    """
    evidence: Floats
    log_odds: Floats
    variance: Floats
    elapsed_seconds: Floats

    @classmethod
    def of(cls, table: FeedbackTable, readers: Sequence[Reader]) -> Examples:
        """Read each fold with the reader that was fitted without it."""
        fold = fold_of(table.worker)
        values: list[NDArray[Any]] = []
        columns = []
        for number, reader in enumerate(readers):
            for chunk in table.take(fold == number).chunks():
                reading = reader.read(chunk, {})
                rows, found = reading.rows, describe(reading.questions())
                values.append(found.values.astype(np.float32))
                bend = expit(found.log_odds) - found.mean.clip(0, 1)
                outcome = (chunk.worker, reading.node, rows.skills.mean + rows.residual + bend)
                posterior = (found.log_odds, found.variance, found.elapsed_seconds)
                columns.append((*outcome, rows.evidence, *posterior))
        step = len(table) // SCALING_ROWS + 1
        scaling = _fit_scaling(np.hstack([each[:, ::step] for each in values], dtype=np.float64))
        inputs: NDArray[Any] = np.empty((len(table), len(scaling.centre)), np.float32)
        np.concatenate([scaling.inputs(each).astype(np.float32) for each in values], out=inputs)
        ends = np.bincount(fold, minlength=len(readers)).cumsum().tolist()
        folds = list(map(slice, [0, *ends], ends))
        return cls(scaling, folds, inputs, *map(np.hstack, zip(*columns, strict=True)))

    @property
    def held_out(self) -> slice:
        """The rows of the workers who are kept for validation."""
        return self.folds[HELD_OUT_FOLD]

    @property
    def training(self) -> slice:
        """The rows of all other workers."""
        return slice(self.held_out.stop, len(self.node))

    def blocks(self, rows: slice) -> Iterator[slice]:
        """Split rows into blocks that fit the processor's cache."""
        start, stop, _ = rows.indices(len(self.node))
        return (slice(at, min(at + CHUNK_ROWS, stop)) for at in range(start, stop, CHUNK_ROWS))

    def apply(self, term: Callable[[Floats, Ints], Floats], rows: slice = slice(None)) -> Floats:
        """Evaluate a term of the logit on some rows."""
        return np.concatenate([term(self.inputs[at], self.node[at]) for at in self.blocks(rows)])


def _fit_scaling(values: Floats) -> Scaling:
    values[np.isnan(values).all(axis=1)] = 0
    low, high = np.nanquantile(values, [CLAMPED_SHARE, 1 - CLAMPED_SHARE], axis=1)
    centre = np.nanmean(values, axis=1).clip(low, high)
    centre[CONSTANT] = 0
    return Scaling(low, high, centre)
