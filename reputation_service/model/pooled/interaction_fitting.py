"""Fit the logit's hinges by stochastic gradients, and keep as much of them as validates."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from scipy.sparse import csc_array
from scipy.special import expit

from reputation_service.model.arrays import Floats, Ints
from reputation_service.model.hierarchy import Hierarchy
from reputation_service.model.pooled.examples import Examples
from reputation_service.model.pooled.linear_fitting import LinearFit
from reputation_service.model.pooled.logit import Interactions

MIN_FOLD_ROWS = 1000
MIN_Z_SCORE = 2.5
HINGES = 96
BUSY_NODES = 200
BUSY_ROWS = 100

BATCH_ROWS = 512
TRIAL_SHARE = 0.3
WARM_UP_STEPS = 20
LEARNING_RATE = 0.01
DECAY_ROWS = 10_000
"""Weight decay is this over the number of rows: a fixed prior, which more data outweigh."""


def fit_interactions(
    examples: Examples, linear: LinearFit, hierarchy: Hierarchy
) -> tuple[Interactions, Interactions] | None:
    """Return hinges trained on everyone, and those of a trial without the held-out workers.

    Returns None unless the trial clearly helps those workers.
    """
    if min(rows.stop - rows.start for rows in examples.folds) < MIN_FOLD_ROWS:
        return None
    # From about twenty passes over the smallest market down to six over the largest sample.
    steps = 0.45 * len(examples.node) ** 0.75
    trainer = _Trainer(examples, hierarchy)
    base = examples.log_odds + examples.apply(linear.trial.apply)
    trial = trainer.train(examples.training, base, int(steps * TRIAL_SHARE))
    trust, z_score = _validate(trial, examples, base)
    if z_score < MIN_Z_SCORE:
        return None
    base = examples.log_odds + examples.apply(linear.final.apply)
    final = trainer.train(slice(None), base, int(steps * (1 - TRIAL_SHARE)))
    return replace(final, output=final.output * trust), replace(trial, output=trial.output * trust)


def _validate(hinges: Interactions, examples: Examples, base: Floats) -> tuple[float, float]:
    """Return the share of the hinges that best suits held-out workers, and its significance."""
    rows = examples.held_out
    change = examples.apply(hinges.apply, rows)
    quality, evidence = expit(base[rows]), examples.evidence[rows]
    gains = evidence * (examples.target[rows] - quality) * change
    curvature = (evidence * quality * (1 - quality)) @ change**2
    return min(gains.sum() / (curvature + 1e-12), 1), gains.sum() / (np.linalg.norm(gains) + 1e-12)


class _Trainer:
    """Holds the hinges in single precision while they learn. The seed is fixed: fits repeat."""

    def __init__(self, examples: Examples, hierarchy: Hierarchy) -> None:
        self._examples, self._rng = examples, np.random.default_rng(0)
        rows, width = examples.inputs.shape
        rows_by_node = np.bincount(examples.node, minlength=len(hierarchy))
        busy_ancestor = hierarchy.busy_ancestors(rows_by_node, BUSY_NODES, BUSY_ROWS)
        variance = np.einsum("ij,ij->j", examples.inputs, examples.inputs) / rows
        per_sd = 1 / np.sqrt(variance + 0.01)[:, None]
        self._hinges = Interactions(
            mix=self._rng.standard_normal((width, HINGES), np.float32)
            * per_sd
            / (2 * width) ** 0.5,
            shift=np.zeros((busy_ancestor.max() + 1, HINGES), examples.inputs.dtype),
            output=np.zeros(HINGES, examples.inputs.dtype),
            busy_ancestor=busy_ancestor,
        )
        decay = DECAY_ROWS / rows
        self._optimisers = (
            _Adam(self._hinges.mix, pace=per_sd, decay=decay),
            _Adam(self._hinges.shift, pace=2, decay=2 * decay),
            _Adam(self._hinges.output, pace=0.5, decay=decay),
        )

    def train(self, rows: slice, base: Floats, steps: int) -> Interactions:
        """Carry on from where the last call stopped, adding to the log odds in `base`."""
        order = self._rng.permutation(np.arange(len(base))[rows])
        for step in range(steps):
            start = step * BATCH_ROWS % (len(order) - BATCH_ROWS)
            gradients = self._gradients(order[start : start + BATCH_ROWS], base)
            rate = LEARNING_RATE * min((step + 1) / WARM_UP_STEPS, 1) * (1 - step / steps)
            for optimiser, gradient in zip(self._optimisers, gradients, strict=True):
                optimiser.step(gradient, rate)
        mix, shift, output = (each.values.astype(np.float64) for each in self._optimisers)
        return replace(self._hinges, mix=mix, shift=shift, output=output)

    def _gradients(self, batch: Ints, base: Floats) -> tuple[Floats, Floats, Floats]:
        examples, hinges = self._examples, self._hinges
        inputs, node = examples.inputs.take(batch, axis=0), examples.node[batch]
        values = hinges.hinges(inputs, node)
        quality = expit(base[batch] + values @ hinges.output)
        error = (examples.evidence[batch] * (quality - examples.target[batch])).astype(inputs.dtype)
        is_active = (values > 0).astype(inputs.dtype)
        error_by_shift = csc_array(
            (error, hinges.busy_ancestor[node], np.arange(BATCH_ROWS + 1)),
            shape=(len(hinges.shift), BATCH_ROWS),
        )
        return (
            (inputs * error[:, None]).T @ is_active * hinges.output,
            np.asarray(error_by_shift @ is_active) * hinges.output,
            error @ values,
        )


class _Adam:
    """Kingma and Ba's optimiser with decoupled weight decay, changing an array in place."""

    def __init__(self, values: Floats, pace: Floats | float, decay: float) -> None:
        self.values, self._pace, self._decay = values, pace, decay
        self._mean, self._square, self._steps = np.zeros_like(values), np.zeros_like(values), 0

    def step(self, gradient: Floats, rate: float) -> None:
        self._steps += 1
        self._mean += 0.1 * (gradient - self._mean)
        self._square += max(0.01, 1 / self._steps) * (gradient * gradient - self._square)
        # The floor keeps a rare category from taking a full step on each of its few rows.
        size = np.sqrt(self._square + (0.3 * self._square.mean() + 1e-20))
        self.values *= 1 - rate * self._decay
        self.values -= rate * self._pace * self._mean / size
