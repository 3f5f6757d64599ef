"""Held-out scores, and the comparison that guards an automatic refit."""

from dataclasses import replace

import numpy as np
import pytest

from reputation_service.model import pooled, validation
from reputation_service.model.simulation import MarketSpec, simulate
from reputation_service.model.table import FeedbackTable


@pytest.fixture(scope="module")
def table():
    return simulate(MarketSpec(workers=500)).table


def test_errors_are_taken_after_each_workers_first_score():
    table = FeedbackTable.from_columns([1, 2, 1, 1], ["a"] * 4, [1, 0.3, 0, 1], [1, 1, 2, 3])
    scores = validation.summarise(table, np.full(4, 0.5))
    assert (scores.rows, scores.squared_error, scores.average_squared_error) == (2, 0.25, 0.625)
    assert scores.improvement == pytest.approx(0.6)


@pytest.mark.parametrize(("predicted", "improvement"), [(0.7, 0), (0.5, -1)])
def test_nothing_improves_on_an_average_that_made_no_error(predicted, improvement):
    table = FeedbackTable.from_columns([1] * 9, ["a"] * 9, [0.7] * 9, range(9))
    assert validation.summarise(table, np.full(9, predicted)).improvement == improvement


def test_there_is_no_score_without_a_second_row():
    table = FeedbackTable.from_columns(range(20), ["a"] * 20, [0.5] * 20, [0] * 20)
    assert validation.score(pooled.prior_model(), table) is None


@pytest.mark.parametrize("stride", [1, 5, 1000])
def test_folds_are_even_for_any_run_of_keys(stride):
    sizes = np.bincount(validation.fold_of(stride * np.arange(1000)))
    assert list(sizes) == pytest.approx([200] * 5, abs=20)


def test_a_candidate_is_worse_only_when_it_predicts_new_rows_worse(table):
    is_new = table.time_us > np.median(table.time_us)
    live = pooled.fit(table.take(~is_new))

    def misled(rows):
        return pooled.fit(replace(rows, score=rows.score / 2))

    assert not validation.compare(pooled.fit, live, table, is_new).is_worse
    assert validation.compare(misled, live, table, is_new).is_worse
    assert validation.compare(pooled.fit, live, table, np.zeros(len(table), bool)) is None
