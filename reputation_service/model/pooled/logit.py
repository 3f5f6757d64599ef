"""The logit that corrects the posterior towards the next actual score."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from reputation_service.model.arrays import Floats, Ints
from reputation_service.model.pooled import features

VARYING = [features.CONSTANT, features.SKILL, features.CATEGORY_NOVELTY]
"""The features whose coefficients differ by category."""


@dataclass(frozen=True)
class Scaling:
    """Centres features, and holds them to the range seen in fitting so that none extrapolates."""

    low: Floats
    high: Floats
    centre: Floats

    def inputs(self, values: Floats) -> Floats:
        """Return one row per question. A missing value is taken as typical."""
        inputs: Floats = np.minimum(np.maximum(values.T, self.low), self.high) - self.centre
        inputs[np.isnan(inputs)] = 0
        return inputs


@dataclass(frozen=True)
class Linear:
    """Coefficients for the whole market, and each node's departures for the `VARYING` features."""

    shared: Floats
    by_node: Floats

    def apply(self, inputs: Floats, node: Ints) -> Floats:
        """Return the change in log odds."""
        varying = inputs[..., : len(VARYING)] * self.by_node.take(node, axis=0)
        change: Floats = inputs @ self.shared + varying.sum(axis=-1)
        return change


@dataclass(frozen=True)
class Interactions:
    """One layer of hinges, each on a learnt mix of features and shifted by the category."""

    mix: Floats
    shift: Floats
    """One row for each busy node."""
    output: Floats
    busy_ancestor: Ints
    """For each node, its row of `shift`."""

    def hinges(self, inputs: Floats, node: Ints) -> Floats:
        """Return one row per question and one column per hinge."""
        hinges: Floats = inputs @ self.mix
        hinges += self.shift.take(self.busy_ancestor[node], axis=0)
        return np.maximum(hinges, 0, out=hinges)

    def apply(self, inputs: Floats, node: Ints) -> Floats:
        """Return the change in log odds."""
        return self.hinges(inputs, node) @ self.output


@dataclass(frozen=True)
class Logit:
    """Interactions are kept only where held-out workers show that they help."""

    scaling: Scaling
    linear: Linear
    interactions: Interactions | None

    def apply(self, inputs: Floats, node: Ints) -> Floats:
        """Return the change to the posterior's log odds."""
        change = self.linear.apply(inputs, node)
        if self.interactions:
            change += self.interactions.apply(inputs, node)
        return change
