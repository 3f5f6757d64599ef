"""Fit the pooled model: evidence, then skills, then the logit, then the interval."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from scipy.special import expit
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped, unused-ignore]

from reputation_service.model import validation
from reputation_service.model.arrays import Ints
from reputation_service.model.hierarchy import Hierarchy
from reputation_service.model.interface import Description
from reputation_service.model.percentiles import quantiles_by_category
from reputation_service.model.pooled.evidence import EvidenceRules, fit_rules
from reputation_service.model.pooled.examples import Examples
from reputation_service.model.pooled.history import MAP_AXES
from reputation_service.model.pooled.interaction_fitting import fit_interactions
from reputation_service.model.pooled.interval import Interval, fit_interval
from reputation_service.model.pooled.linear_fitting import fit_linear
from reputation_service.model.pooled.logit import Logit
from reputation_service.model.pooled.model import METHOD, PooledModel
from reputation_service.model.pooled.moments import Cells
from reputation_service.model.pooled.reader import Reader
from reputation_service.model.pooled.skill_fitting import fit_skills
from reputation_service.model.pooled.skills import Skills
from reputation_service.model.summaries import summarise_categories, worker_quantiles
from reputation_service.model.table import FeedbackTable

MIN_LOGIT_WORKERS = 25
MIN_LOGIT_ROWS = 200
LOGIT_SAMPLE_ROWS = (300_000, 1_500_000)
"""The logit has few coefficients, so it trains on half of the rows, held within these bounds."""


def prior_model() -> PooledModel:
    """Return the model that serves a market before its first refit."""
    root = Hierarchy.of([], {})
    return PooledModel(
        reader=Reader(root, Skills.prior(), EvidenceRules.prior(), np.zeros((MAP_AXES, 1))),
        logit=None,
        interval=Interval.prior(),
        quantiles=quantiles_by_category(np.zeros(0, np.int64), np.zeros(0), 1),
        description=Description(METHOD, {}, 0, 0, (), None),
    )


def fit(table: FeedbackTable) -> PooledModel:
    """Fit to any number of rows, even none. There is nothing to set: validation chooses."""
    if not len(table):
        return prior_model()
    # The matrices are small: on busy cores, BLAS threads spend far longer waiting than working.
    with threadpool_limits(1, user_api="blas"):
        return _fit(_without_unused_categories(table))


def _fit(table: FeedbackTable) -> PooledModel:
    workers = len(table.bounds) - 1
    reader, fold_readers, skill_variance = _fit_readers(table)
    sample = table.sample(int(np.clip(len(table) // 2, *LOGIT_SAMPLE_ROWS)))
    examples = Examples.of(sample, fold_readers)

    logit = trial_logit = penalty = None
    log_odds = examples.log_odds
    if workers >= MIN_LOGIT_WORKERS and len(table) >= MIN_LOGIT_ROWS:
        linear = fit_linear(examples, reader.hierarchy)
        hinges, trial_hinges = fit_interactions(examples, linear, reader.hierarchy) or (None, None)
        logit = Logit(examples.scaling, linear.final, hinges)
        trial_logit = Logit(examples.scaling, linear.trial, trial_hinges)
        log_odds, penalty = log_odds + examples.apply(logit.apply), linear.penalty

    interval = fit_interval(examples, expit(log_odds), skill_variance)
    model = replace(prior_model(), reader=reader, logit=logit, interval=interval)
    trial = replace(model, reader=fold_readers[validation.HELD_OUT_FOLD], logit=trial_logit)
    chosen = {
        "factors": reader.skills.factors,
        "penalty": penalty,
        "interactions": bool(logit and logit.interactions),
        "noise_sd": reader.skills.noise_variance**0.5,
        "noise_floor": reader.rules.noise_floor,
        "rapport": reader.rules.rapport,
    }
    categories = summarise_categories(table, reader.hierarchy)
    scores = validation.score(trial, table)
    description = Description(METHOD, chosen, len(table), workers, categories, scores)
    quantiles = worker_quantiles(model, table, reader.hierarchy)
    return replace(model, description=description, quantiles=quantiles)


def _fit_readers(table: FeedbackTable) -> tuple[Reader, list[Reader], float]:
    """Return the market's reader, one fitted without each fold, and the variance of skill."""
    fold = validation.fold_of(table.worker)
    rules, fold_rules = fit_rules(table, fold)
    neutral = np.empty(len(table))
    for number, each in enumerate(fold_rules):
        neutral[fold == number] = each.neutral_scores(table.take(fold == number))
    cells = Cells.of(table, neutral, rules.evidence(table, {}))
    fitted = fit_skills(cells, table.categories)
    reader = Reader(fitted.hierarchy, fitted.skills, rules, fitted.places)
    fold_readers = [
        replace(reader, skills=skills, rules=rules)
        for skills, rules in zip(fitted.without_fold, fold_rules, strict=True)
    ]
    return reader, fold_readers, cells.skill_variance


def _without_unused_categories(table: FeedbackTable) -> FeedbackTable:
    """Also sort them, so that the fit does not depend on how the caller numbered them."""
    codes: list[int] = np.bincount(table.category).nonzero()[0].tolist()
    used = sorted(codes, key=lambda code: table.categories[code])
    renumber: Ints = np.zeros(len(table.categories), np.int64)
    renumber[used] = np.arange(len(used))
    categories = [table.categories[code] for code in used]
    return replace(table, category=renumber[table.category], categories=categories)
