"""The pooled model's ways of answering agree with one another, and with the textbook."""

import json
from dataclasses import replace

import numpy as np
import pytest

from reputation_service.model import pooled
from reputation_service.model.interface import Basis, Payload
from reputation_service.model.pooled.features import describe
from reputation_service.model.simulation import START_US, MarketSpec, simulate
from reputation_service.model.table import DAY_US, FeedbackTable

# Blocks cut across paths and time matters, so that the fit uses factors, groups and hinges.
SPEC = MarketSpec(
    workers=1500,
    mean_tasks=16,
    blocks=[[f"{parent}/{block}" for parent in ("art", "law", "tech")] for block in "xyz"],
    learning=0.02,
    rust=0.4,
    weight_spread=0.7,
    raters=200,
    rapport_sd=0.05,
    regular_share=0.3,
)
LATER_US = START_US + 2000 * DAY_US


@pytest.fixture(scope="module")
def market():
    return simulate(SPEC).table


@pytest.fixture(scope="module")
def fitted(market):
    model = pooled.fit(market)
    settings = model.describe().settings
    assert settings["factors"] > 1
    assert settings["interactions"]
    return model


@pytest.fixture(params=["prior", "fitted"])
def model(request, fitted):
    return fitted if request.param == "fitted" else pooled.prior_model()


@pytest.fixture(scope="module")
def table(market):
    """A few workers, with some categories and raters that the fit never saw."""
    few = market.take(market.worker < 12)
    rater = np.where(np.arange(len(few)) % 7 == 0, -1, few.rater + 50)
    return replace(few, rater=rater, categories=("art/new", "novel", *few.categories[2:]))


def states_before_each_row(model, table):
    return [
        model.fold(table.take(slice(row - position, row))).get(worker, model.empty_state)
        for row, (worker, position) in enumerate(zip(table.worker, table.position, strict=True))
    ]


def paths_of(table):
    return [table.categories[code] for code in table.category]


def assert_same(one, other):
    for name, column in vars(one).items():
        np.testing.assert_allclose(column, getattr(other, name), atol=1e-9, err_msg=name)


def history(categories, scores):
    times = START_US + DAY_US * np.arange(len(scores))
    return FeedbackTable.from_columns([1] * len(scores), categories, scores, times)


def test_features_in_serving_equal_features_in_fitting(model, table):
    states = states_before_each_row(model, table)
    serving = describe(model.ask(states, paths_of(table), table.time_us))
    assert_same(serving, describe(model.reader.read(table, {}).questions()))


def test_a_backtest_equals_predicting_from_earlier_rows(model, table):
    states = states_before_each_row(model, table)
    assert_same(model.predict(states, paths_of(table), table.time_us), model.backtest(table))


def test_a_backtest_cannot_see_its_own_answer(model, table):
    score = table.score.copy()
    score[table.bounds[1:] - 1] = 0
    assert_same(model.backtest(replace(table, score=score)), model.backtest(table))


def test_a_worker_gets_the_same_answer_alone_or_among_thousands(model, market):
    states = model.fold(market)
    keys = list(states)[::100]
    together = model.predict(
        [states[k] for k in keys], ["law/x"] * len(keys), [LATER_US] * len(keys)
    )
    for key, quality in zip(keys, together.quality, strict=True):
        state = model.fold(market.take(market.worker == key))[key]
        assert model.predict([state], ["law/x"], [LATER_US]).quality[0] == pytest.approx(quality)


@pytest.mark.parametrize("step", [1, 5])
def test_extending_a_state_equals_folding_it_afresh(model, table, step):
    asked = [*table.categories, "tech/unseen"]

    def answers(state):
        return model.predict([state] * len(asked), asked, [LATER_US] * len(asked))

    for key, whole in model.fold(table).items():
        rows, state = table.take(table.worker == key), model.empty_state
        for start in range(0, len(rows), step):
            state = model.extend(state, rows.take(slice(start, start + step)))
        assert_same(answers(state), answers(whole))


def test_extending_leaves_the_old_state_alone(model, table):
    state = model.fold(table)[0]
    before = repr(state)
    assert model.extend(state, table.take(table.worker == 0)) != state
    assert repr(state) == before
    assert model.extend(state, table.take(slice(0))) == state


def test_a_state_does_not_grow_with_the_history(fitted):
    short, long = (fitted.fold(history(["art/x"] * n, [0.7] * n))[1] for n in (5, 50_000))
    assert short.nbytes == long.nbytes < 3000


def test_the_posterior_is_the_gaussian_one(fitted):
    paths = ["art/x", "art/y", "art/x", "law/x", "tech/z", "law/y"]
    rows = history(paths, [0.9, 0.4, 0.8, 0.7, 0.2, 0.5])
    nodes, groups = fitted.reader.hierarchy.locate_all(paths)
    skills = fitted.reader.skills.at(nodes)
    covariance = (
        skills.loadings.T @ skills.loadings
        + skills.group_variance * np.equal.outer(groups, groups)
        + skills.own_variance * np.equal.outer(paths, paths)
    )
    noise = skills.noise_variance * fitted.reader.rules.noise(rows.weight)
    found = describe(fitted.reader.read(rows, {}).questions())
    for k in range(len(paths)):
        gain = np.linalg.solve(covariance[:k, :k] + np.diag(noise[:k]), covariance[:k, k])
        assert found.mean[k] == pytest.approx(
            skills.mean[k] + gain @ (rows.score - skills.mean)[:k]
        )
        assert found.variance[k] == pytest.approx(covariance[k, k] - gain @ covariance[:k, k])


def test_microseconds_that_order_equal_times_change_nothing_visible(fitted, table):
    by_day = replace(table, time_us=table.time_us // (30 * DAY_US) * (30 * DAY_US))
    nudged = replace(by_day, time_us=by_day.time_us + 100 * np.arange(len(table)))
    np.testing.assert_allclose(
        fitted.backtest(nudged).quality, fitted.backtest(by_day).quality, atol=1e-4
    )


def test_the_parts_of_an_explanation_add_up(model, table):
    for key, state in model.fold(table).items():
        rows = table.take(table.worker == key)
        for category in ("law/x", "novel", "tech/unseen"):
            found = model.explain(state, category, LATER_US)
            predicted = model.predict([state], [category], [LATER_US]).quality[0]
            assert found.quality == pytest.approx(predicted)
            assert found.baseline + sum(p.effect for p in found.parts) == pytest.approx(predicted)
            assert (found.count, found.average) == (len(rows), pytest.approx(rows.score.mean()))
            assert {part.category for part in found.parts} == set(paths_of(rows))


def test_a_part_is_what_that_category_adds_to_the_posterior():
    model, paths = pooled.prior_model(), ["tech/web", "tech/data", "writing", "tech/web"]
    scores = np.array([0.7, 0.3, 0.65, 0.6])

    def explain(scores):
        return model.explain(model.fold(history(paths, scores))[1], "tech/web", START_US)

    whole = explain(scores)
    for part in whole.parts:
        without = explain(np.where(np.equal(paths, part.category), 0.5, scores))
        assert part.effect == pytest.approx(whole.quality - without.quality, abs=1e-3)


def test_a_newcomer_is_explained_by_the_baseline_alone(model):
    found = model.explain(model.empty_state, "art/x", LATER_US)
    assert (found.quality, found.parts, found.average) == (found.baseline, (), None)


def test_the_basis_says_what_an_answer_rests_on(fitted):
    def bases(model):
        state = model.fold(history(["art/x", "novel"], [0.8, 0.8]))[1]
        states = [model.empty_state, state, state, state]
        return list(model.predict(states, ["art/x", "art/x", "law/y", "novel"], [0] * 4).basis)

    assert bases(pooled.prior_model()) == [Basis.NO_HISTORY, *[Basis.POSTERIOR_MEAN] * 3]
    assert bases(fitted) == [
        Basis.NO_HISTORY,
        Basis.SAME_CATEGORY,
        Basis.OTHER_CATEGORIES,
        Basis.UNSEEN_CATEGORY,
    ]


def test_percentiles_place_a_worker_among_the_others(fitted, market):
    states = [state for state in fitted.fold(market).values() if "law/x" in state.categories]
    asked = ["law/x"] * len(states)
    quality = fitted.predict(states, asked, [market.time_us.max()] * len(states)).quality
    rank = 100 * quality.argsort().argsort() / len(states)
    np.testing.assert_allclose(fitted.percentiles(asked, quality), rank, atol=2)
    assert np.isnan(pooled.prior_model().percentiles(["law/x"], np.array([0.5]))).all()


def test_a_model_survives_json_and_plain_arrays(model, table, tmp_path):
    payload = model.to_payload()
    np.savez(tmp_path / "arrays.npz", allow_pickle=False, **payload.arrays)
    values = json.loads(json.dumps(payload.values, sort_keys=True, allow_nan=False))
    with np.load(tmp_path / "arrays.npz") as arrays:
        restored = pooled.load(Payload(payload.method, values, dict(arrays)))
    assert_same(restored.backtest(table), model.backtest(table))
    assert restored.describe() == model.describe()


def test_a_model_holds_nothing_for_each_worker(fitted):
    payload = fitted.to_payload()
    assert max(max(array.shape) for array in payload.arrays.values()) < SPEC.workers / 4
    assert len(json.dumps(payload.values)) < 2 * SPEC.workers


def test_a_time_before_the_last_score_is_read_as_that_scores_time(fitted):
    rows = history(["art/x"] + ["law/y"] * 40, [0.9] * 41)
    state = fitted.fold(rows)[1]
    assert_same(*(fitted.predict([state], ["art/x"], [at]) for at in (0, rows.time_us[-1])))
