"""Fit the logit's linear terms by Newton's method, choosing the penalty by cross-validation."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from reputation_service.model.arrays import Floats, sum_by
from reputation_service.model.hierarchy import Hierarchy
from reputation_service.model.pooled.examples import Examples
from reputation_service.model.pooled.features import CONSTANT, TIMING
from reputation_service.model.pooled.logit import VARYING, Linear
from reputation_service.model.validation import HELD_OUT_FOLD

PENALTIES = (100_000, 10_000, 3000, 1000, 300, 100, 30, 10, 3)
"""In rows of data that say that the posterior needs no correction."""
INTERCEPT_PENALTY = 10
GAIN_PER_STEP = 1.0
"""The held-out chi-square that each weaker penalty must gain, so that noise does not choose it."""
GAIN_FROM_TIMING = 4.0
"""The same for using time. A chance effect of breaks would let a poor score lift a prediction."""
LEFT_OUT = 1e12
MAX_PASSES = 8
CONVERGED = 1e-3


@dataclass(frozen=True)
class LinearFit:
    """The terms fitted on everyone, and those of a trial without the held-out workers."""

    final: Linear
    trial: Linear
    penalty: float


def fit_linear(examples: Examples, hierarchy: Hierarchy) -> LinearFit:
    """Fit the shared coefficients, and then each category's departures from them."""
    shared = np.zeros(examples.inputs.shape[1])
    for _ in range(MAX_PASSES):
        local = _Quadratic(examples, shared)
        penalty, ridge = local.choose_penalties()
        step = local.solve(ridge) - shared
        size = local.size(step)
        # Newton's method overshoots from afar: go no further than one unit of log odds.
        shared = shared + step / max(np.sqrt(size), 1)
        if size < CONVERGED:
            break
    trial = local.solve(ridge, without=HELD_OUT_FOLD)
    return LinearFit(
        _with_categories(examples, slice(None), shared, hierarchy),
        _with_categories(examples, examples.training, trial, hierarchy),
        penalty,
    )


class _Quadratic:
    """Each fold's loss near some coefficients, from which any fit without a fold is one solve."""

    def __init__(self, examples: Examples, at: Floats) -> None:
        inputs = examples.inputs
        quality = expit(examples.log_odds + inputs @ at.astype(inputs.dtype))
        curvature = examples.evidence * quality * (1 - quality)
        error = examples.evidence * (examples.target - quality)
        root, pull = np.sqrt(curvature).astype(inputs.dtype), error.astype(inputs.dtype)
        self._hessians = np.zeros((len(examples.folds), len(at), len(at)))
        self._moments = np.zeros((len(examples.folds), len(at)))
        for fold, rows in enumerate(examples.folds):
            for block in examples.blocks(rows):
                scaled = inputs[block] * root[block, None]
                self._hessians[fold] += scaled.T @ scaled
                self._moments[fold] += pull[block] @ inputs[block]
        self._moments += self._hessians @ at
        self._curvature = curvature.sum()
        self._row_curvature = self._curvature / examples.evidence.sum()
        self._dispersion = error @ error / self._curvature

    def solve(self, ridge: Floats, without: int | None = None) -> Floats:
        hessian, moment = self._hessians.sum(axis=0), self._moments.sum(axis=0)
        if without is not None:
            hessian, moment = hessian - self._hessians[without], moment - self._moments[without]
        return np.linalg.solve(hessian + np.diag(ridge * self._row_curvature), moment)

    def choose_penalties(self) -> tuple[float, Floats]:
        """Return the common penalty, and each feature's with timing left out unless it helps."""
        ridges = np.outer(PENALTIES, np.ones(self._moments.shape[1]))
        ridges[:, CONSTANT] = INTERCEPT_PENALTY
        losses = np.array(list(map(self._held_out_loss, ridges)))
        best = np.argmin(losses + GAIN_PER_STEP * np.arange(len(PENALTIES)))
        timeless = ridges[best].copy()
        timeless[TIMING] = LEFT_OUT
        time_helps = losses[best] + GAIN_FROM_TIMING < self._held_out_loss(timeless)
        return PENALTIES[best], ridges[best] if time_helps else timeless

    def size(self, step: Floats) -> float:
        """Return the mean squared change in log odds that a step makes."""
        return float(step @ self._hessians.sum(axis=0) @ step / self._curvature)

    def _held_out_loss(self, ridge: Floats) -> float:
        """Return the chi-square of every fold under the fit without it, up to a constant."""
        fits = [self.solve(ridge, fold) for fold in range(len(self._hessians))]
        folds = zip(fits, self._hessians, self._moments, strict=True)
        loss = sum(fit @ (hessian @ fit - 2 * moment) for fit, hessian, moment in folds)
        return float(loss / (self._dispersion + 1e-12))


def _with_categories(examples: Examples, rows: slice, shared: Floats, tree: Hierarchy) -> Linear:
    """Take one Newton step for each varying coefficient, shrunk from category to parent to root."""
    inputs, node, evidence = examples.inputs[rows], examples.node[rows], examples.evidence[rows]
    quality = expit(examples.log_odds[rows] + inputs @ shared.astype(inputs.dtype))
    curvature = evidence * quality * (1 - quality)
    error = evidence * (examples.target[rows] - quality)
    dispersion = (error @ error + 1e-9) / (curvature.sum() + 1e-9)
    by_node = np.zeros((len(tree), len(VARYING)))
    for column in VARYING:
        feature = inputs[:, column].astype(np.float64)
        precision = sum_by(node, curvature * feature**2, len(tree)) / dispersion
        information = sum_by(node, error * feature, len(tree)) / dispersion
        by_node[:, column] = tree.shrink(precision, information, 0, 1e12).clip(-2, 2)
        error -= curvature * feature * by_node[node, column]
    return Linear(shared, by_node)
