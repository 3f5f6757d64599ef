"""A Gaussian model of skills across categories, and its exact posterior.

    skill = category mean + loadings · worker's factors + group part + own part
    score = skill + noise

The posterior passes up the tree. A category's scores make a message about what it shares with
its group; the group's summed messages make one about the factors. Messages add, so each is
kept as a running sum. In every array here the last axis runs over rows or questions,
unless there is a sole question.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import cast

import numpy as np

from reputation_service.model.arrays import Floats, Ints

# Before any data: the variance of scores, and its split into noise and the three parts of skill.
PRIOR_MEAN = 0.5
PRIOR_VARIANCE = 0.1
PRIOR_NOISE_SHARE = 0.4
PRIOR_SKILL_VARIANCE = PRIOR_VARIANCE * (1 - PRIOR_NOISE_SHARE)
PRIOR_GENERAL_SHARE, PRIOR_GROUP_SHARE, PRIOR_OWN_SHARE = 0.6, 0.15, 0.25


@dataclass(frozen=True)
class Skills:
    """The parameters, with one column for each node of the hierarchy or for each row."""

    by_category: Floats
    """The mean, the variance of the own part, and then the loading on each factor."""
    group_variance: float
    noise_variance: float
    score_variance: float

    @classmethod
    def prior(cls) -> Skills:
        """Return the parameters of a market with no feedback."""
        skill = PRIOR_SKILL_VARIANCE
        root = [[PRIOR_MEAN], [PRIOR_OWN_SHARE * skill], [np.sqrt(PRIOR_GENERAL_SHARE * skill)]]
        noise = PRIOR_VARIANCE * PRIOR_NOISE_SHARE
        return cls(np.array(root), PRIOR_GROUP_SHARE * skill, noise, PRIOR_VARIANCE)

    def at(self, nodes: Ints | int) -> Skills:
        """Return the parameters with one column for each of `nodes`."""
        columns = self.by_category.take(nodes, axis=1)
        return Skills(columns, self.group_variance, self.noise_variance, self.score_variance)

    @property
    def mean(self) -> Floats:
        return cast("Floats", self.by_category[0])

    @property
    def own_variance(self) -> Floats:
        return cast("Floats", self.by_category[1])

    @property
    def loadings(self) -> Floats:
        return self.by_category[2:]

    @property
    def factors(self) -> int:
        return len(self.by_category) - 2

    def category_message(self, evidence: Floats, residual_sum: Floats) -> Floats:
        """Return what scores in a category tell its group: p·loadings, p·mean residual, and p.

        Here p is the precision of the mean residual as a reading of all but the own part.
        """
        scale = 1 / (self.noise_variance + evidence * self.own_variance)
        return np.concatenate((self.loadings * evidence, (residual_sum, evidence))) * scale

    def factor_message(self, category: Floats, group: Floats) -> Floats:
        """Return the terms of the factors' normal equations that one category's scores change.

        Given its message and its group's sum, this is the category's own term less what the
        group part explains. The last column is the right-hand side.
        """
        explained = group[:-2] * self.group_uncertainty(group)
        return self.loadings[:, None] * category[:-1] - explained[:, None] * group[:-1]

    def group_uncertainty(self, group: Floats) -> Floats:
        """Return the posterior variance of the group part, were the factors known."""
        precision: Floats = group[-1]
        return self.group_variance / (1 + self.group_variance * precision)

    def posterior(
        self, evidence: Floats, residual_sum: Floats, group: Floats, factors: Floats
    ) -> tuple[Floats, Floats]:
        """Return the mean of skill less the category's mean, and its variance."""
        own_uncertainty = self.own_variance / (self.noise_variance + evidence * self.own_variance)
        borrowed = 1 - evidence * own_uncertainty
        group_uncertainty = borrowed * self.group_uncertainty(group)
        loadings = borrowed * self.loadings - group_uncertainty * group[:-2]
        through_factors = (loadings[:, None] * factors).sum(axis=0)
        mean = own_uncertainty * residual_sum + group_uncertainty * group[-2] + through_factors[-1]
        variance = borrowed * (self.own_variance + group_uncertainty) + (
            through_factors[:-1] * loadings
        ).sum(axis=0)
        return mean, variance


def solve_factors(equations: Floats) -> Floats:
    """Turn summed factor messages into the factors' posterior: covariance, then a column of means.

    This is Gauss-Jordan inversion in place, over all workers at once. With the unit prior added
    the matrices are positive definite, so it needs no pivoting.
    """
    solved = equations.copy()
    for k in range(len(solved)):
        column = solved[:, k].copy()
        pivot = 1 + column[k]
        solved[:, k] = 0
        solved[k, k] = 1
        row = solved[k] / pivot
        solved -= column[:, None] * row
        solved[k] = row
    return solved
