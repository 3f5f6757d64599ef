"""How much a score counts, given its weight and who gave it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from reputation_service.model.arrays import Floats, Ints, sum_by
from reputation_service.model.sequences import Sequences
from reputation_service.model.table import NO_RATER, FeedbackTable
from reputation_service.model.validation import FOLDS

NOISE_FLOORS = (0.02, 0.05, 0.1, 0.2, 0.4, 0.7, 0.9, 0.97, 0.99)
MIN_RAPPORT = 0.05
PRIOR_PAIRS = 50
BACKFITTING_ROUNDS = 4


@dataclass(frozen=True)
class EvidenceRules:
    """Evidence is counted in ordinary scores: one of typical weight, from a new client."""

    typical_weight: float = 1.0
    noise_floor: float = 0.1
    """The share of a score's noise that stays however large the job. It caps a job's evidence."""
    least_size: float = 1e-4
    """Of a job, relative to a typical one."""
    rapport: float = 0.25
    """The share of a score's noise that recurs whenever the same client rates the same worker."""
    raters: Ints = field(default_factory=lambda: np.array([NO_RATER]))
    """Sorted keys, starting with `NO_RATER`."""
    leniency: Floats = field(default_factory=lambda: np.zeros(1))
    """How far each of `raters` scores above the average rater."""

    @classmethod
    def prior(cls) -> EvidenceRules:
        """The unit of weight is not known yet, so a score counts as half to two ordinary ones."""
        return cls(noise_floor=0.5, least_size=1 / 3)

    def neutral_scores(self, table: FeedbackTable) -> Floats:
        """Return the scores that an average rater would have given."""
        if len(self.raters) == 1:
            return table.score
        place = self.raters.searchsorted(table.rater, side="right") - 1
        neutral: Floats = table.score - self.leniency[place] * (self.raters[place] == table.rater)
        return neutral

    def evidence(self, table: FeedbackTable, earlier_scores: Mapping[int, int]) -> Floats:
        """Weigh each row. `earlier_scores` counts, by rater, those that precede the table."""
        evidence = 1 / self.noise(table.weight)
        if table.rater.max(initial=NO_RATER) == NO_RATER:
            return evidence
        clients = _clients(table)
        start = np.zeros(len(clients.first))
        if earlier_scores:
            start[:] = [earlier_scores.get(key, 0) for key in table.rater[clients.first].tolist()]
        is_rated = (table.rater != NO_RATER)[None] * 1.0
        repeats = clients.sums_before(np.ones_like(is_rated), is_rated, start)[0]
        # A second score gets exactly what it adds to the first. Later ones fall off harmonically,
        # not faster, so that a long-standing client's change of mind still registers.
        discounted: Floats = evidence / (1 + repeats * 2 * self.rapport / (1 - self.rapport))
        return discounted

    def noise(self, weight: Floats) -> Floats:
        """Return the variance of a score's noise, relative to that of a typical job."""
        typical = self.typical_weight
        size = np.maximum(weight, typical * self.least_size)
        return self.noise_floor + (1 - self.noise_floor) * typical / size


def fit_rules(table: FeedbackTable, fold: Ints) -> tuple[EvidenceRules, list[EvidenceRules]]:
    """Return the market's rules, and for each fold the rules with leniency learnt outside it."""
    cells = Sequences(table.cell)
    earlier, later = cells.neighbours()
    median_weight = float(np.quantile(table.weight, 0.5, method="lower"))
    rules = EvidenceRules(typical_weight=float(np.clip(median_weight, 1e-100, 1e100)))
    if np.ptp(table.weight) > 0 and len(later) > PRIOR_PAIRS:
        rules = _fit_noise_floor(rules, table, earlier, later)
    if table.rater.max() == NO_RATER:
        return rules, [rules] * FOLDS
    raters, rater = np.unique(np.append(table.rater, NO_RATER), return_inverse=True)
    leniency = _fit_leniency(table, rater[:-1], rules.evidence(table, {}), fold)
    neutral = table.score - leniency[fold, rater[:-1]]
    rapport = _fit_rapport(rules, table, neutral, earlier, later)
    *by_fold, overall = (
        replace(rules, rapport=rapport, raters=raters, leniency=each) for each in leniency
    )
    return overall, by_fold


def _clients(table: FeedbackTable) -> Sequences:
    """Group the rows by worker and rater."""
    raters, rater = np.unique(table.rater, return_inverse=True)
    return Sequences(table.worker * len(raters) + rater)


def _fit_noise_floor(
    rules: EvidenceRules, table: FeedbackTable, earlier: Ints, later: Ints
) -> EvidenceRules:
    """Pick the floor that best explains the steps between a worker's scores in one category."""
    steps = (table.score[later] - table.score[earlier]) ** 2 + 1e-12

    def deviance(candidate: EvidenceRules) -> float:
        noise = candidate.noise(table.weight)
        variance = noise[earlier] + noise[later]
        return float(np.log(np.mean(steps / variance)) + np.mean(np.log(variance)))

    return min((replace(rules, noise_floor=floor) for floor in NOISE_FLOORS), key=deviance)


def _fit_leniency(table: FeedbackTable, rater: Ints, evidence: Floats, fold: Ints) -> Floats:
    """Return each rater's leniency without each fold and, in a last line, with all of them."""
    category_mean = sum_by(table.category, table.score) / np.bincount(table.category).clip(1)
    residual = table.score - category_mean[table.category]
    raters = int(rater.max()) + 1
    leniency = np.zeros((FOLDS + 1, raters))

    # Only what a rater's scores for different workers have in common can be leniency.
    rated = _clients(table).first
    rated = rated[rater[rated] > 0]
    one, other = Sequences(rater[rated]).neighbours()
    spread = residual[rated[one]] @ residual[rated[other]] / (len(one) + PRIOR_PAIRS)
    if spread <= 1e-12:
        return leniency
    prior_evidence = max(residual.var() / spread - 1, 1)

    def with_and_without_folds(values: Floats) -> Floats:
        sums = sum_by(fold * raters + rater, values, FOLDS * raters).reshape(FOLDS, raters)
        return np.vstack((sums.sum(axis=0) - sums, sums.sum(axis=0)))

    worker = np.cumsum(table.position == 0) - 1
    worker_evidence = sum_by(worker, evidence) + 1
    rater_evidence = with_and_without_folds(evidence) + prior_evidence
    for _ in range(BACKFITTING_ROUNDS):
        skill = sum_by(worker, evidence * (residual - leniency[-1, rater])) / worker_evidence
        leniency = with_and_without_folds(evidence * (residual - skill[worker])) / rater_evidence
        leniency[:, 0] = 0
    return leniency


def _fit_rapport(
    rules: EvidenceRules, table: FeedbackTable, neutral: Floats, earlier: Ints, later: Ints
) -> float:
    """Measure how much closer two scores are when one client gave both."""
    steps = (neutral[later] - neutral[earlier]) ** 2 + 1e-12
    is_repeat = (table.rater[later] == table.rater[earlier]) & (table.rater[later] != NO_RATER)
    repeats = int(is_repeat.sum())
    if repeats == 0:
        return rules.rapport
    within = steps[is_repeat].mean()
    between = (steps[~is_repeat].sum() + PRIOR_PAIRS * within) / (
        len(steps) - repeats + PRIOR_PAIRS
    )
    shrunk = (repeats * (1 - within / between) + PRIOR_PAIRS * rules.rapport) / (
        repeats + PRIOR_PAIRS
    )
    return float(np.clip(shrunk, MIN_RAPPORT, 0.9))
