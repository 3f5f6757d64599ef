"""The pooled model learns what a simulated market hides, and knows how sure to be."""

from dataclasses import replace

import numpy as np
import pytest

from benchmarks import simulated_evidence as evidence
from reputation_service.model import pooled, validation
from reputation_service.model.simulation import hidden_blocks, simulate

SHORT = replace(evidence.BASE, workers=2500, seed=1)
LONG = replace(evidence.LONG, seed=1)


def clusters(model):
    members = {}
    for category in model.describe().categories:
        members.setdefault(category.group, set()).add(category.path)
    return {frozenset(paths) for paths in members.values()}


def test_hidden_blocks_are_recovered_and_used():
    market = simulate(SHORT)
    trial = evidence.Trial.on(market)
    assert clusters(trial.model) == set(map(frozenset, SHORT.blocks))
    assert evidence.first_task_gain(market, trial) > 0.95
    covariance = market.skill_covariance()
    transfer = trial.model.transfer(market.table.categories)
    sd = np.sqrt(covariance.diagonal())
    np.testing.assert_allclose(transfer, covariance / np.outer(sd, sd), atol=0.15)
    np.testing.assert_allclose(transfer, transfer.T)


def test_blocks_that_cut_across_paths_are_found_by_the_factors():
    blocks = [[f"{parent}/{block}" for parent in "abcde"] for block in "xyz"]
    market = simulate(replace(SHORT, blocks=blocks))
    trial = evidence.Trial.on(market)
    assert evidence.block_recovery(market, trial.model) == 1
    assert evidence.first_task_gain(market, trial) > 0.95


def test_categories_are_clustered_by_movement_when_skills_say_nothing():
    model = pooled.fit(simulate(replace(SHORT, block_sd=0, home_share=0.8)).table)
    assert clusters(model) == set(map(frozenset, SHORT.blocks))


def test_no_structure_is_found_where_there_is_none():
    description = pooled.fit(simulate(replace(SHORT, block_sd=0)).table).describe()
    assert {category.group for category in description.categories} == {""}
    assert (description.settings["factors"], description.settings["interactions"]) == (1, False)


def test_thousands_of_categories_make_a_small_model_that_still_helps():
    spec = replace(SHORT, workers=6000, blocks=hidden_blocks(25, 200), home_share=0.8)
    market = simulate(spec)
    trial = evidence.Trial.on(market)
    assert sum(array.nbytes for array in trial.model.to_payload().arrays.values()) < 5_000_000
    assert validation.score(trial.model, market.table).improvement > 0.1


@pytest.mark.parametrize("drift_sd", [0, 0.08])
def test_intervals_cover_short_and_long_histories(drift_sd):
    trial = evidence.Trial.on(simulate(replace(LONG, drift_sd=drift_sd)))
    assert evidence.coverage(trial) == pytest.approx([0.9] * 5, abs=0.05)
    assert evidence.calibration_error(trial) < 0.02


@pytest.mark.parametrize("change", [{"drift_sd": 0.1}, {"learning": -0.03}, {"rust": 0.2}])
def test_time_is_used(change):
    market = simulate(replace(LONG, workers=700, **change))
    assert evidence.time_gain(market, evidence.Trial.on(market)) > 0.05


@pytest.mark.parametrize("name", evidence.COLUMN_MARKETS)
def test_weights_and_raters_are_used(name):
    spec = replace(evidence.COLUMN_MARKETS[name], workers=2000, seed=1)
    assert evidence.column_gain(simulate(spec)) > 0.03


def test_the_reported_validation_is_what_a_fit_without_those_workers_scores():
    table = simulate(replace(SHORT, rust=0.2)).table
    reported, measured = (
        pooled.fit(table).describe().validation,
        validation.score(pooled.fit(table.take(~validation.is_held_out(table))), table),
    )
    assert reported.rows == measured.rows
    assert reported.average_squared_error == measured.average_squared_error
    assert reported.improvement == pytest.approx(measured.improvement, abs=0.01)


def test_intervals_allow_for_drift_over_a_long_history_of_passes_and_fails():
    trial = evidence.Trial.on(simulate(replace(LONG, drift_sd=0.1, is_binary=True)))
    assert evidence.coverage(trial)[:4] == pytest.approx([0.9] * 4, abs=0.05)


def test_a_noisy_category_does_not_stripe_the_transfer_matrix():
    market = simulate(SHORT)
    table = market.table
    noise = np.random.default_rng(0).normal(0, 0.25, len(table)) * (table.category == 0)
    model = pooled.fit(replace(table, score=(table.score + noise).clip(0, 1)))
    transfer = model.transfer(table.categories[:3])
    assert transfer[0, 1] == pytest.approx(transfer[2, 1], abs=0.1)
