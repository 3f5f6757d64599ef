"""The paper's methods keep the promises of `Model`, and are chosen by name."""

import json
import pickle
from dataclasses import replace

import numpy as np
import pytest

from reputation_service.model import methods
from reputation_service.model.interface import Basis, NotEnoughDataError
from reputation_service.model.paper import SettingError, synthetic
from reputation_service.model.simulation import MarketSpec, simulate
from reputation_service.model.table import FeedbackTable

TABLE = simulate(MarketSpec(workers=300)).table
FEW = TABLE.take(TABLE.worker < 25)
PATHS = [FEW.categories[code] for code in FEW.category]


@pytest.fixture(
    scope="module",
    params=[(m, e) for m in ("binomial", "multinomial") for e in ("point", "sampling")],
    ids="-".join,
)
def model(request):
    method, estimate = request.param
    return methods.fitter(method, {"estimate": estimate})(TABLE)


def states_before(model, table):
    """Grow each worker's state a row at a time."""
    states = []
    for row, position in enumerate(table.position):
        earlier = table.take(slice(row - 1, row))
        states.append(model.extend(states[-1], earlier) if position else model.empty_state)
    return states


def columns(predictions):
    return np.array(list(vars(predictions).values()))


def test_a_question_gets_one_answer_alone_in_a_batch_or_in_a_backtest(model):
    states = states_before(model, FEW)
    batch = columns(model.predict(states, PATHS, FEW.time_us))
    assert np.array_equal(batch, columns(model.backtest(FEW)))
    for row in range(0, len(FEW), 5):
        alone = model.predict([states[row]], [PATHS[row]], [0])
        assert np.array_equal(columns(alone)[:, 0], batch[:, row])


def test_explanations_add_up(model):
    qualities = model.backtest(FEW).quality
    newcomer = model.predict([model.empty_state], ["tech/web"], [0])
    assert newcomer.basis == Basis.NO_HISTORY
    for state, path, quality in zip(states_before(model, FEW), PATHS, qualities, strict=True):
        explanation = model.explain(state, path, 0)
        assert (explanation.quality, explanation.baseline) == (quality, newcomer.quality)
        effects = sum(part.effect for part in explanation.parts)
        assert explanation.baseline + effects == pytest.approx(quality)


@pytest.mark.parametrize("score", [0, 1])
def test_extreme_histories_get_finite_answers_that_sharpen(model, score):
    widths = []
    for rows in (1, 30, 20_000):
        table = FeedbackTable.from_columns(
            [1] * rows, ["tech/web"] * rows, [score] * rows, [0] * rows
        )
        paths = ["tech/web", "tech", "design/logos", "tech/new", "new/new"]
        answer = model.predict([model.fold(table)[1]] * 5, paths, [0] * 5)
        assert (
            np.diff([[0] * 5, answer.low, answer.quality, answer.high, [1] * 5], axis=0) >= 0
        ).all()
        widths.append(answer.high[0] - answer.low[0])
    assert widths == sorted(widths, reverse=True)


@pytest.mark.parametrize("seed", range(25))
def test_any_small_market_and_settings_give_finite_answers(seed):
    rng = np.random.default_rng(seed)
    rows, method = 400, rng.choice(["binomial", "multinomial"]).item()
    paths = [
        "/".join(rng.choice(list("abc"), rng.integers(1, 5))) for _ in range(rng.integers(1, 30))
    ]
    table = FeedbackTable.from_columns(
        rng.integers(rng.integers(1, 20), size=rows),
        rng.choice(paths, rows).tolist(),
        rng.choice(rng.choice([0, 0.5, 1, 1], 2), rows),
        np.zeros(rows),
    )
    settings = {
        "estimate": rng.choice(["point", "sampling"]).item(),
        "prior": rng.choice([0.01, 1, 1e6], 2 if method == "binomial" else 5).tolist() * (seed % 2),
        "min_history": 1,
    }
    model = methods.fitter(method, settings)(table)
    answer = model.backtest(table)
    assert ((answer.low >= 0) & (answer.low <= answer.high) & (answer.high <= 1)).all()
    for state in model.fold(table).values():
        assert np.isfinite([part.effect for part in model.explain(state, "a/b", 0).parts]).all()
    assert np.isfinite(model.transfer([*paths, "new"])).all()


def test_no_questions_and_no_rows(model):
    nothing = TABLE.take(slice(0))
    assert len(model.predict([], [], []).quality) == len(model.backtest(nothing).quality) == 0
    assert model.fold(nothing) == {}


def test_a_stored_model_answers_the_same(model):
    payload = model.to_payload()
    values = json.loads(json.dumps(payload.values, sort_keys=True, allow_nan=False))
    restored = methods.load(replace(payload, values=values))
    assert np.array_equal(columns(restored.backtest(FEW)), columns(model.backtest(FEW)))
    assert restored.describe() == model.describe()


def test_percentiles_place_the_markets_own_workers_evenly(model):
    states = [state for state in model.fold(TABLE).values() if "tech/web" in state.tallies]
    paths = ["tech/web"] * len(states)
    places = model.percentiles(paths, model.predict(states, paths, [0] * len(states)).quality)
    assert np.percentile(places, [25, 50, 75]) == pytest.approx([25, 50, 75], abs=5)


@pytest.mark.parametrize(
    ("method", "market"),
    [
        ("binomial", synthetic.dense(3, 1000, None)),
        ("binomial", simulate(MarketSpec(workers=3000, is_binary=True))),
        ("multinomial", synthetic.sparse(1000, 5)),
    ],
)
def test_intervals_cover_the_truth(method, market):
    answer = methods.fitter(method, {})(market.table).backtest(market.table)
    assert 0.85 < np.mean((answer.low <= market.truth) & (market.truth <= answer.high)) < 0.97


@pytest.mark.parametrize(("method", "classes"), [("binomial", None), ("multinomial", 5)])
def test_it_beats_the_running_average_on_the_papers_market(method, classes):
    model = methods.fitter(method, {})(synthetic.dense(5, 400, classes).table)
    assert model.describe().validation.improvement > 0.05


@pytest.mark.parametrize("rows", [0, 1, 12])
def test_too_little_feedback_is_refused(rows):
    with pytest.raises(NotEnoughDataError, match="lower min_history"):
        methods.fitter("binomial", {})(TABLE.take(slice(rows)))


@pytest.mark.parametrize("method", methods.METHODS)
def test_every_method_fits_in_another_process_and_loads_by_name(method):
    fit = pickle.loads(pickle.dumps(methods.fitter(method, {})))
    payload = pickle.loads(pickle.dumps(fit(TABLE).to_payload()))
    assert methods.load(payload).describe().method == method


@pytest.mark.parametrize(
    ("method", "field", "value"),
    [
        ("binomial", "threshold", 1),
        ("binomial", "threshold", float("nan")),
        ("binomial", "classes", 5),
        ("binomial", "prior", (1, 2, 3)),
        ("binomial", "prior", (1, 0)),
        ("multinomial", "prior", (1, 1, 1, 1, float("inf"))),
        ("multinomial", "classes", 1),
        ("multinomial", "classes", 2.5),
        ("multinomial", "min_history", 0),
        ("multinomial", "estimate", "mean"),
        ("multinomial", "samples", 10**6),
        ("multinomial", "seed", -1),
        ("multinomial", "hierarchy", "deep"),
        ("multinomial", "clusters", 99),
        ("pooled", "seed", 1),
    ],
)
def test_a_wrong_setting_is_named(method, field, value):
    with pytest.raises(SettingError, match=f"^{field} ") as raised:
        methods.fitter(method, {field: value})
    assert pickle.loads(pickle.dumps(raised.value)).field == field


def test_an_unknown_method_is_told_the_known_ones():
    with pytest.raises(SettingError, match=r"'best'.*pooled, binomial, multinomial"):
        methods.fitter("best", {})
