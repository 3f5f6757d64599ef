"""From running sums to the posterior of skill, and to the features that may correct it."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from reputation_service.model.arrays import TINY, Floats, Ints
from reputation_service.model.pooled import history
from reputation_service.model.pooled.history import Sums
from reputation_service.model.pooled.skills import Skills

PRIOR_EVIDENCE = np.array([2, 2, 1, 0.5, 0.01])
"""Pulls the mean at each rate of forgetting towards zero."""
DAY_SECONDS = 86_400
GAP_UNITS_PER_SECOND = 1 / np.array([10, DAY_SECONDS])
"""Gaps far below the first unit, such as those that only put equal times in order, do not show."""
EDGE = 0.01

# Features that are named elsewhere. `describe` lists them first, in this order.
CONSTANT, SKILL, CATEGORY_NOVELTY = range(3)
TIMING = slice(12, 20)
"""The lines from `_timing`."""
# A history is summarised at three levels: the category, its group and the worker.
CATEGORY, WORKER = 0, 2
AGE = 3


@dataclass(frozen=True)
class Questions:
    """What is asked and what is known, with one column per question."""

    sums: Sums
    factors: Floats
    node: Ints
    skills: Skills
    seconds: Floats

    def sole(self) -> Questions:
        """Return the only question, less that axis: numbers add ten times as fast as arrays do."""
        sums = Sums(self.sums.worker[:, 0], self.sums.group[:, 0], self.sums.category[:, 0])
        skills = self.skills.at(0)
        return Questions(sums, self.factors[..., 0], self.node[0], skills, self.seconds[0])


@dataclass(frozen=True)
class Features:
    """One column per question."""

    values: Floats
    """A gap since no score at all is NaN. Were it 0, fresh feedback would look like none."""
    mean: Floats
    variance: Floats
    """With `mean`, the posterior of skill."""
    log_odds: Floats
    """Of `mean`: the prediction before the logit corrects it."""
    elapsed_seconds: Floats
    """Since the last score at each level and then, as `AGE`, since the average score."""


def describe(questions: Questions) -> Features:
    """Compute the features. They are of like size in any market, so one penalty suits them all."""
    sums, skills = questions.sums, questions.skills
    per_sd = skills.score_variance**-0.5
    skill, variance = skills.posterior(
        sums.category[history.TOTAL_EVIDENCE],
        sums.category[history.TOTAL_RESIDUAL],
        sums.group[history.GROUP_MESSAGE],
        questions.factors,
    )
    mean = skills.mean + skill
    log_odds = soft_log_odds(mean)

    shared = slice(history.SHARED_LINES)
    levels = np.array((sums.category, sums.group[shared], sums.worker[shared]))
    experience = levels[:, history.TOTAL_EVIDENCE] + 1
    now = np.maximum(questions.seconds, sums.worker[history.LAST_SECONDS])
    elapsed_seconds = now - _moments_seconds(levels, sums.worker)
    values = np.concatenate(
        (
            (skill**0, skill * per_sd),  # ones, whatever the shape
            2 / experience,  # novelty
            np.log(experience) / 2,
            (experience[CATEGORY] / experience[WORKER] * 2,),  # how specialised
            (log_odds / 2, skills.mean * per_sd, np.sqrt(variance) * (3 * per_sd)),
            *_timing(elapsed_seconds, now),
            *_form(levels, per_sd),
            *_career(sums.worker, skills.mean, per_sd),
        )
    )
    return Features(values, mean, variance, log_odds, np.fmax(elapsed_seconds, 0))


def _moments_seconds(levels: Floats, worker: Floats) -> Floats:
    """The time of the last score at each level and then of the average score, or else NaN."""
    last = np.where(levels[:, history.COUNT], levels[:, history.LAST_SECONDS], np.nan)
    average = np.minimum(worker[history.SECONDS_SUM] / (worker[history.COUNT] + TINY), last[WORKER])
    return np.concatenate((last, average[None]))


def _timing(elapsed_seconds: Floats, now: Floats) -> tuple[ArrayLike, ...]:
    """The gap at each level, the age of the history, and the date, since scores inflate."""
    gaps = np.log1p(np.multiply.outer(GAP_UNITS_PER_SECOND, elapsed_seconds[:AGE])) / 5
    age = np.log1p(elapsed_seconds[AGE] / DAY_SECONDS) / 3
    return (*gaps, (age, now / (5 * 365 * DAY_SECONDS)))


def _form(levels: Floats, per_sd: float) -> tuple[Floats, ...]:
    """At each level: the mean residual at every rate of forgetting, and the recent spread."""
    scale = per_sd / (levels[:, history.EVIDENCE].swapaxes(1, -1) + PRIOR_EVIDENCE).swapaxes(1, -1)
    means = levels[:, history.RESIDUALS] * scale
    squares = levels[:, history.RECENT_SQUARES] * scale[:, history.RECENT] * per_sd
    return (*means, np.sqrt(squares - means[:, history.RECENT] ** 2 + 0.01))


def _career(worker: Floats, mean: Floats, per_sd: float) -> tuple[ArrayLike, Floats]:
    """How widely the worker has worked, on what, and how well in a category that was new."""
    evidence, debuts = worker[history.EVIDENCE], worker[history.DEBUTS] + 2
    recent, last = evidence[history.RECENT], evidence[history.LAST]
    lines = (
        np.log(debuts),
        worker[history.DEBUT_RESIDUALS] / debuts * per_sd,
        worker[history.RECENT_DEBUTS] / (recent + 1) * 2,
        # How much easier recent categories were than this one.
        (worker[history.RECENT_MEANS] - mean * recent) / (recent + 1) * per_sd,
        (worker[history.LAST_MEAN] - mean * last) / (last + 0.01) * per_sd,
    )
    return lines, worker[history.DEBUT_PLACES] / debuts


def soft_log_odds(quality: Floats) -> Floats:
    """Return the log odds, bent within `EDGE` of 0 and 1 to stay finite and rising beyond them."""
    return np.arcsinh(quality / EDGE) - np.arcsinh((1 - quality) / EDGE)
