"""The evaluation, against values worked out by hand and markets whose truth is known."""

import json
from dataclasses import asdict, replace

import numpy as np
import pytest

from reputation_service.model.evaluation import (
    EvaluationSettings,
    evaluate,
    is_test_worker,
    metrics,
)
from reputation_service.model.evaluation.baselines import Average
from reputation_service.model.interface import NotEnoughDataError
from reputation_service.model.paper import SettingError
from reputation_service.model.simulation import MarketSpec, hidden_blocks, simulate
from reputation_service.model.table import FeedbackTable

BLOCKS = hidden_blocks(3, 3)
TABLE = simulate(MarketSpec(workers=1000, blocks=BLOCKS, home_share=0)).table
TEST_WORKERS = range(0, 1000, 5)


def table_of(*rows):
    return FeedbackTable.from_columns(*zip(*rows, strict=True), range(len(rows)))


def scores_of(evaluation):
    return {score.method: score for score in evaluation.scores}


SMALL = table_of(
    (1, "a", 0.5), (1, "a", 0.7),
    (2, "a", 1.0), (2, "a", 0.6), (2, "b", 0.5),
    (3, "a", 0.2), (3, "a", 0.4),
)  # fmt: skip


@pytest.fixture(scope="module")
def evaluation():
    return evaluate(TABLE, EvaluationSettings(), TEST_WORKERS)


def test_the_running_averages_results_by_hand():
    result = evaluate(SMALL, EvaluationSettings(), [2, 3])
    assert (result.training_rows, result.test_rows, result.test_workers) == (2, 3, 2)
    # It predicts 1, 0.8 and 0.2 for 0.6, 0.5 and 0.4; the binomial baseline, 1, 0.5 and 0.
    running = scores_of(result)["running average"]
    assert running.squared_error == pytest.approx((0.16 + 0.09 + 0.04) / 3)
    assert running.absolute_error == pytest.approx(0.9 / 3)
    assert running.binomial_mae_improvement == pytest.approx(1 - 0.9 / 0.8)
    assert running.multinomial_mae_improvement == pytest.approx(0)
    assert (result.pairs, running.pair_accuracy) == (1, 1)
    assert running.calibration_error == pytest.approx((2 - 1.5) / 3)
    segments = {
        each.segment: (each.rows, round(each.squared_error, 9))
        for each in result.by_history + result.by_familiarity
        if each.method == "running average"
    }
    assert segments == {"1": (2, 0.1), "2": (1, 0.09), "first": (1, 0.09), "repeat": (2, 0.1)}


def test_a_method_that_cannot_be_fitted_is_reported():
    result = evaluate(SMALL, EvaluationSettings(), [2, 3])
    assert [each.method for each in result.skipped] == ["binomial", "multinomial"]
    assert "min_history" in result.skipped[0].reason
    assert "pooled" in scores_of(result)


def test_the_moving_average_by_hand():
    quality = Average(memory=0.5, strength=2, prior=0.3).backtest(SMALL)
    assert quality == pytest.approx([0.3, 1.1 / 3, 0.3, 1.6 / 3, 1.7 / 3.5, 0.3, 0.8 / 3])


def test_pairs_are_of_different_workers_with_different_scores_in_one_category():
    test = table_of((1, "a", 0.9), (1, "a", 0.1), (2, "a", 0.5), (2, "b", 0), (3, "a", 0.5))
    better, worse = metrics.draw_pairs(test)
    assert list(zip(better, worse, strict=True)) == [(0, 2), (0, 4), (2, 1), (4, 1)]
    assert metrics.pair_accuracy(np.array([0.7, 0.6, 0.6, 0, 0.8]), better, worse) == 2.5 / 4


def test_the_standard_error_matches_the_spread_between_markets():
    rng, worker = np.random.default_rng(0), np.repeat(np.arange(100), 20)
    baselines = rng.exponential(size=(300, len(worker)))
    trials = [(each * rng.uniform(0.5, 1, 100)[worker], each) for each in baselines]
    claimed = np.mean([metrics.improvement_standard_error(*each, worker) for each in trials])
    assert claimed == pytest.approx(np.std([metrics.improvement(*t) for t in trials]), rel=0.15)


def test_the_pooled_model_wins_where_categories_matter(evaluation):
    best, bayesian = evaluation.scores[0], scores_of(evaluation)["Bayesian average"]
    assert (best.method, len(evaluation.scores)) == ("pooled", 6)
    assert best.improvement > bayesian.improvement > 0
    assert best.pair_accuracy > bayesian.pair_accuracy > 0.5


def test_every_breakdown_covers_every_test_score(evaluation):
    for records in (evaluation.calibration, evaluation.by_history, evaluation.by_familiarity):
        for method in scores_of(evaluation):
            assert sum(r.rows for r in records if r.method == method) == evaluation.test_rows


def test_the_transfer_matrix_puts_blocks_together(evaluation):
    paths = [cell.source for cell in evaluation.transfer[:9]]
    assert len(evaluation.transfer) == 81
    assert {frozenset(paths[k : k + 3]) for k in (0, 3, 6)} == set(map(frozenset, BLOCKS))


@pytest.mark.parametrize("split", ["worker", "time"])
def test_nothing_is_fitted_or_tuned_on_the_test_part(split):
    is_late = TABLE.time_us > np.quantile(TABLE.time_us, 0.8)
    is_test = is_late if split == "time" else TABLE.worker % 5 == 0
    one, other = (
        evaluate(table, EvaluationSettings(split), TEST_WORKERS)
        for table in (TABLE, replace(TABLE, score=np.where(is_test, TABLE.score**4, TABLE.score)))
    )
    assert one.test_rows == np.sum(is_test & (TABLE.position > 0))
    assert {each.detail for each in one.scores} == {each.detail for each in other.scores}
    assert one.transfer == other.transfer
    assert one.scores != other.scores


def test_a_methods_settings_reach_its_fit_and_its_baseline():
    plain, strict = (
        scores_of(evaluate(TABLE, EvaluationSettings(methods={"binomial": chosen}), TEST_WORKERS))
        for chosen in ({}, {"threshold": 0.9})
    )
    assert strict["binomial"].detail == "threshold 0.9 on a scale of 0 to 1"
    assert strict["binomial"].squared_error > plain["binomial"].squared_error
    gains = [each["running average"].binomial_mae_improvement for each in (plain, strict)]
    assert gains[0] < gains[1]


@pytest.mark.parametrize("score", [0.0, 0.7, 1.0])
def test_identical_scores_give_finite_results(score):
    table = replace(TABLE, score=np.full(len(TABLE), score)).take(TABLE.worker < 100)
    result = evaluate(table, EvaluationSettings(), TEST_WORKERS)
    json.dumps(asdict(result), allow_nan=False)
    assert result.pairs == 0
    for each in result.scores:
        assert each.improvement == (-1 if each.squared_error > 1e-9 else 0)


@pytest.mark.parametrize(
    ("table", "split", "test_workers", "message"),
    [
        (SMALL.take(slice(0)), "time", [], "no feedback"),
        (SMALL, "worker", [], "nothing to predict"),
        (SMALL, "worker", [1, 2, 3], "nothing to fit on"),
        (replace(SMALL, time_us=SMALL.time_us * 0), "time", [], "different times"),
    ],
)
def test_a_split_that_leaves_nothing_is_refused(table, split, test_workers, message):
    with pytest.raises(NotEnoughDataError, match=message):
        evaluate(table, EvaluationSettings(split), test_workers)


@pytest.mark.parametrize(
    ("field", "settings"),
    [
        ("split", {"split": "random"}),
        ("test_share", {"test_share": 1}),
        ("threshold", {"methods": {"binomial": {"threshold": 2}}}),
    ],
)
def test_a_wrong_setting_is_named(field, settings):
    with pytest.raises(SettingError, match=f"^{field} "):
        EvaluationSettings(**settings)


def test_workers_are_held_out_by_crc32():
    # The CRC-32 of "123456789" is 3,421,780,262, and that of "abc" is 891,568,578.
    assert not any(map(is_test_worker, ("123456789", "abc")))
    assert np.mean([is_test_worker(f"w{k}") for k in range(5000)]) == pytest.approx(0.2, abs=0.02)


def test_a_threshold_is_shown_on_the_markets_scale():
    settings = EvaluationSettings(methods={"binomial": {"threshold": 0.625}})
    scores = scores_of(evaluate(TABLE, settings, TEST_WORKERS, scale=(1, 5)))
    assert scores["binomial"].detail == "threshold 3.5 on a scale of 1 to 5"
