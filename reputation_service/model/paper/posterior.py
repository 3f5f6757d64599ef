"""From counts of scores to a quality. The binomial method is the multinomial with two classes.

Arrays of counts have one line per class, lowest first, and one column per history.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np
from scipy.special import gammaincinv, logit

from reputation_service.model.arrays import Floats, Ints
from reputation_service.model.paper.settings import BINOMIAL, MIN_PRIOR, POINT, PaperSettings
from reputation_service.model.table import FeedbackTable

BINOMIAL_STRENGTH = 9 + 1
MULTINOMIAL_STRENGTH = 2 + 1 + 1 + 4 + 8
"""The sums of the paper's priors (section 6.3)."""
ROUNDING = 1e-9
"""A score this close above a class boundary is on it: 0.6 may arrive as 0.6000000000000001."""
EDGE = 1e-6
"""Qualities are kept this far from 0 and 1, where the logit is infinite."""


def class_values(settings: PaperSettings) -> Floats:
    """Return what each class is worth: 0 and 1, or else k/K."""
    if settings.method == BINOMIAL:
        return np.array([0.0, 1.0])
    return np.arange(1, settings.classes + 1) / settings.classes


def classify(score: Floats, settings: PaperSettings) -> Ints:
    """Number each score's class from zero. A boundary belongs to the class below it."""
    is_binomial = settings.method == BINOMIAL
    boundaries = np.array([settings.threshold]) if is_binomial else class_values(settings)[:-1]
    return boundaries.searchsorted(score - ROUNDING)


def baseline(table: FeedbackTable, settings: PaperSettings) -> Floats:
    """Return the method's baseline of section 4.3 for each row; NaN for a worker's first."""
    values = class_values(settings)[classify(table.score, settings)]
    return replace(table, score=values).running_average()


@dataclass(frozen=True)
class Posterior:
    """A Dirichlet prior, and how to turn its posteriors into numbers."""

    settings: PaperSettings
    prior: Floats

    @classmethod
    def for_market(cls, score: Floats, settings: PaperSettings) -> Posterior:
        """Take the prior from the settings or, as the paper did, from the market's scores."""
        is_binomial = settings.method == BINOMIAL
        if settings.prior:
            prior = np.array(settings.prior, np.float64)
            return cls(settings, prior[::-1].copy() if is_binomial else prior)
        counts = 1 + np.bincount(classify(score, settings), minlength=len(class_values(settings)))
        strength = BINOMIAL_STRENGTH if is_binomial else MULTINOMIAL_STRENGTH
        return cls(settings, np.maximum(strength * counts / counts.sum(), MIN_PRIOR))

    @cached_property
    def values(self) -> Floats:
        return class_values(self.settings)

    def count(self, score: Floats) -> Floats:
        """Return each score as a column of counts."""
        return np.eye(len(self.prior))[:, classify(score, self.settings)]

    def mean(self, counts: Floats) -> Floats:
        """Return the point estimate of section 3.3."""
        return self._expect(self.values, counts)

    def logits(self, counts: Floats) -> tuple[Floats, Floats]:
        """Return the mean and variance of each quality's logit: over its draws, if it has any."""
        is_point = self.settings.estimate == POINT
        quality = self.mean(counts)[:, None] if is_point else self.sample(counts)
        logits = logit(quality.clip(EDGE, 1 - EDGE))
        return logits.mean(axis=1), logits.var(axis=1)

    def sample(self, counts: Floats) -> Floats:
        """Draw a row of qualities from each posterior, by normalising Gamma(x + α, 1) variates.

        The paper writes Gamma(x + α, x + α), which gives every class a mean of 1 whatever the
        counts. The variates invert fixed seeded uniforms, so they depend on the counts alone.
        """
        samples = self.settings.samples
        total, weighted = np.zeros((2, counts.shape[1], samples))
        for stream, value in enumerate(self.values):
            shapes, place = np.unique(counts[stream] + self.prior[stream], return_inverse=True)
            drawn = [
                _gammas(shape, samples, self.settings.seed, stream) for shape in shapes.tolist()
            ]
            variates = np.reshape(drawn, (-1, samples))[place]
            total += variates
            weighted += value * variates
        quality: Floats = weighted / total
        return quality

    def sharpness(self, counts: Floats) -> Floats:
        """Return α + β of the Beta that has each posterior's mean and variance."""
        mean = self.mean(counts)
        spread = self._expect(self.values**2, counts) - mean**2
        variance = spread / (counts.sum(axis=0) + self.prior.sum() + 1)
        sharpness: Floats = mean * (1 - mean) / variance - 1
        return sharpness

    def _expect(self, values: Floats, counts: Floats) -> Floats:
        # Class by class: numpy's own sums round differently for one column and for many.
        shapes = counts + self.prior[:, None]
        return np.asarray(sum(shapes * values[:, None]) / sum(shapes))


@lru_cache(maxsize=20_000)
def _gammas(shape: float, samples: int, seed: int, stream: int) -> Floats:
    """Invert one uniform from each equal slice of 0 to 1, so that no seed is far off as a whole."""
    rng = np.random.default_rng((seed, stream))
    uniforms = (rng.permutation(samples) + rng.random(samples)) / samples
    return np.maximum(gammaincinv(shape, uniforms), 1e-300)
