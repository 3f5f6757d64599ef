"""From running sums to the posterior of skill, and to the features that may correct it."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from reputation_service.model.arrays import Floats, Ints
from reputation_service.model.pooled import history
from reputation_service.model.pooled.history import Sums
from reputation_service.model.pooled.skills import Skills

PRIOR_EVIDENCE = np.array([2, 2, 1, 0.5, 0.01])[:, None]
"""Pulls the mean at each rate of forgetting towards zero."""
GAP_UNITS_SECONDS = np.array([10, 86_400])[:, None, None]
"""Gaps far below the first unit, such as those that only put equal times in order, do not show."""
EDGE = 0.01

# Features that are named elsewhere. `describe` lists them first, in this order.
CONSTANT, SKILL, CATEGORY_NOVELTY = range(3)


@dataclass(frozen=True)
class Questions:
    """What is asked and what is known, with one column per question."""

    sums: Sums
    factors: Floats
    node: Ints
    skills: Skills
    seconds: Floats


@dataclass(frozen=True)
class Features:
    """One column per question."""

    values: Floats
    mean: Floats
    variance: Floats
    """With `mean`, the posterior of skill."""
    log_odds: Floats
    """Of `mean`: the prediction before the logit corrects it."""
    idle_seconds: Floats
    """Since the worker's last score, then since the last in the group and in the category."""


def describe(questions: Questions) -> Features:
    """Compute the features. They are of like size in any market, so one penalty suits them all."""
    sums, skills = questions.sums, questions.skills
    worker, shared = sums.worker, slice(history.SHARED_LINES)
    per_sd = skills.score_variance**-0.5
    skill, variance = skills.posterior(
        sums.category[history.TOTAL_EVIDENCE],
        sums.category[history.TOTAL_RESIDUAL],
        sums.group[history.GROUP_MESSAGE],
        questions.factors,
    )
    mean = skills.mean + skill
    log_odds = soft_log_odds(mean)

    # The same summary at each level: the worker, the group and the category.
    levels = np.array((worker[shared], sums.group[shared], sums.category))
    evidence = levels[:, history.EVIDENCE] + PRIOR_EVIDENCE
    means = levels[:, history.RESIDUALS] / evidence * per_sd
    squares = levels[:, history.RECENT_SQUARES] / evidence[:, history.RECENT] * per_sd**2
    spread = np.sqrt(np.abs(squares - means[:, history.RECENT] ** 2) + 0.01)
    experience = levels[:, history.TOTAL_EVIDENCE] + 1
    novelty = 2 / experience
    count = levels[:, history.COUNT]
    idle_seconds = np.maximum(questions.seconds - levels[:, history.LAST_SECONDS], 0) * (count > 0)
    gaps = np.log1p(idle_seconds / GAP_UNITS_SECONDS) / 5

    now = np.maximum(questions.seconds, worker[history.LAST_SECONDS])
    age_days = (now * count[0] - worker[history.SECONDS_SUM]) / (86_400 * count[0] + 1e-9)
    debuts = worker[history.DEBUTS] + 2
    recent, last = evidence[0, history.RECENT], evidence[0, history.LAST]
    singles = (
        np.ones(len(skill)),
        skill * per_sd,
        novelty[2],
        novelty[1],
        novelty[0],
        log_odds / 2,
        skills.mean * per_sd,
        np.sqrt(variance) * (3 * per_sd),
        experience[2] * novelty[0],
        np.log1p(np.abs(age_days)) / 3,
        now / (5 * 365 * 86_400),
        np.log(debuts),
        worker[history.DEBUT_RESIDUALS] / debuts * per_sd,
        worker[history.RECENT_DEBUTS] / recent * 2,
        (worker[history.RECENT_MEANS] - skills.mean * (recent - 1)) / recent * per_sd,
        (worker[history.LAST_MEAN] - skills.mean * (last - 0.01)) / last * per_sd,
    )
    places = worker[history.DEBUT_PLACES] / debuts
    values = np.concatenate((singles, *means, spread, np.log(experience) / 2, *gaps, places))
    return Features(values, mean, variance, log_odds, idle_seconds)


def soft_log_odds(quality: Floats) -> Floats:
    """Return the log odds, bent within `EDGE` of 0 and 1 to stay finite and rising beyond them."""
    return np.arcsinh(quality / EDGE) - np.arcsinh((1 - quality) / EDGE)
