"""What a marketplace expects of the pooled model, with much data, little or none."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from reputation_service.model import pooled
from reputation_service.model.simulation import START_US, MarketSpec, simulate
from reputation_service.model.table import DAY_US, FeedbackTable

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

YEAR_1_US, YEAR_9999_US = -62_135_596_800_000_000, 253_402_300_799_000_000
MARKETS = {
    "no fit": None,
    "small": MarketSpec(workers=15),
    "large": MarketSpec(workers=800, raters=100),
    "drifting": MarketSpec(workers=600, mean_tasks=20, drift_sd=0.1),
    "categories alike": MarketSpec(workers=800, general_sd=0.12, block_sd=0, own_sd=0),
}


@pytest.fixture(scope="module", params=MARKETS)
def model(request):
    spec = MARKETS[request.param]
    return pooled.fit(simulate(spec).table) if spec else pooled.prior_model()


def ask(model, categories, scores, about, days_later=1, **columns):
    """Predict for a worker who had one task a day."""
    times = START_US + DAY_US * np.arange(len(scores))
    table = FeedbackTable.from_columns([1] * len(scores), categories, scores, times, **columns)
    at = int(times[-1]) + days_later * DAY_US
    return model.predict([model.fold(table)[1]] * len(about), about, [at] * len(about))


def width(predicted):
    return (predicted.high - predicted.low)[0]


def assert_sound(predicted):
    assert np.all((predicted.low >= 0) & (predicted.low <= predicted.quality))
    assert np.all((predicted.quality <= predicted.high) & (predicted.high <= 1))
    assert np.all(predicted.low < predicted.high)


def test_different_records_in_two_categories_give_different_predictions(model):
    both = ["tech/web", "writing/editing"]
    good, bad = ask(model, both * 10, [0.9, 0.3] * 10, both).quality
    assert good > bad + 0.2


def test_a_market_of_one_worker_still_tells_their_categories_apart():
    table = FeedbackTable.from_columns([1] * 6, ["web", "writing"] * 3, [0.9, 0.3] * 3, range(6))
    model = pooled.fit(table)
    good, bad = model.predict([model.fold(table)[1]] * 2, ["web", "writing"], [6, 6]).quality
    assert good > bad + 0.3


@pytest.mark.parametrize("name", ["no fit", "large"])
def test_an_unseen_category_borrows_from_its_parent(name):
    model = pooled.fit(simulate(MARKETS[name]).table) if MARKETS[name] else pooled.prior_model()
    past = ["tech/web", "writing/editing"] * 10
    tech, other, writing = ask(
        model, past, [0.9, 0.3] * 10, ["tech/new", "x", "writing/new"]
    ).quality
    assert tech > other + 0.05 > writing + 0.1


def test_an_unseen_subcategory_borrows_from_the_category_above_it():
    model = pooled.fit(simulate(MARKETS["large"]).table)
    past, about = ["tech/web", "writing/editing"] * 10, ["tech/web/react", "writing/editing/legal"]
    tech, writing = ask(model, past, [0.9, 0.3] * 10, about).quality
    assert tech > writing + 0.2


def test_a_better_new_score_gives_a_better_prediction(model):
    qualities = [
        ask(model, ["tech/web"] * 6, [0.6] * 5 + [last], ["tech/web"]).quality[0]
        for last in (0, 0.3, 0.6, 1)
    ]
    assert np.all(np.diff(qualities) > 0.01)


def test_the_interval_is_wider_with_less_evidence(model):
    widths = [width(ask(model, ["tech/web"] * n, [0.6] * n, ["tech/web"])) for n in (1, 4, 40)]
    assert widths[0] > widths[1] > widths[2]


def test_a_history_that_ended_years_ago_still_counts_but_is_less_certain(model):
    past = ["tech/web"] * 30, [0.75, 0.85] * 15, ["tech/web"]
    fresh, stale = ask(model, *past), ask(model, *past, days_later=3650)
    assert stale.quality[0] == pytest.approx(0.8, abs=0.07)
    assert width(stale) > width(fresh)


def test_a_large_job_counts_for_more(model):
    good_is_large, equal, bad_is_large = (
        ask(model, ["tech/web"] * 2, [0.9, 0.3], ["tech/web"], weight=weight).quality[0]
        for weight in ([10, 1], [1, 1], [1, 10])
    )
    assert good_is_large > equal + 0.05 > bad_is_large + 0.1


@pytest.mark.parametrize("weight", [1e-6, 5000])
def test_before_a_fit_an_unknown_unit_of_weight_gives_no_false_certainty(weight):
    past = pooled.prior_model(), ["tech/web"] * 2, [0.9, 0.3], ["tech/web"]
    assert width(ask(*past, weight=[weight] * 2)) == pytest.approx(width(ask(*past)), rel=0.3)


def test_fifty_scores_from_one_client_are_not_fifty_clients(model):
    past = ["tech/web"] * 55, [0.5] * 5 + [0.9] * 50, ["tech/web"]
    many = ask(model, *past, rater=1000 + np.arange(55))
    one = ask(model, *past, rater=1000 + np.minimum(np.arange(55), 5))
    assert one.quality[0] < many.quality[0] - 0.03
    assert width(one) > width(many)


def test_a_harsh_clients_score_is_worth_more_than_a_lenient_ones():
    table = simulate(MARKETS["large"]).table
    given_by = np.bincount(table.rater, table.score) / np.bincount(table.rater)
    harsh, lenient = (
        ask(pooled.fit(table), ["tech/web"], [0.7], ["tech/web"], rater=[rater]).quality[0]
        for rater in (given_by.argmin(), given_by.argmax())
    )
    assert harsh > lenient + 0.1


def test_the_unit_of_weight_does_not_matter():
    table = simulate(MarketSpec(workers=200, weight_spread=1)).table
    in_cents = replace(table, weight=table.weight * 50_000)
    np.testing.assert_allclose(
        pooled.fit(in_cents).backtest(in_cents).quality,
        pooled.fit(table).backtest(table).quality,
        atol=1e-4,
    )


@pytest.mark.parametrize("constant", [0.0, 0.8, 1.0])
def test_a_market_of_equal_scores_still_notices_a_different_worker(constant):
    table = simulate(MarketSpec(workers=600, raters=20)).table
    table = replace(table, score=np.full(len(table), constant))
    model = pooled.fit(table)
    predicted = model.backtest(table)
    assert_sound(predicted)
    np.testing.assert_allclose(predicted.quality, constant, atol=0.01)
    unusual = ask(model, ["tech/web"] * 20, [0.4] * 20, ["tech/web"])
    assert unusual.quality[0] == pytest.approx(0.4, abs=0.05)


def test_a_fit_depends_on_the_feedback_and_not_on_how_categories_are_numbered():
    table = simulate(MarketSpec(workers=600, rust=0.3)).table
    last = len(table.categories)
    reversed_codes = replace(
        table, category=last - table.category, categories=("unused", *table.categories[::-1])
    )
    assert pooled.fit(reversed_codes).describe() == pooled.fit(table).describe()


def test_no_rows_give_the_prior_model():
    model = pooled.fit(FeedbackTable.from_columns([], [], [], []))
    assert model.describe() == pooled.prior_model().describe()
    assert model.fold(FeedbackTable.from_columns([], [], [], [])) == {}
    assert len(model.predict([], [], []).quality) == 0


ROWS = st.lists(
    st.tuples(
        st.integers(0, 6),
        st.sampled_from(["a", "b", "a/x", "a/y", "a/x/deep", "c/z"]),
        st.sampled_from([0.0, 1.0]) | st.floats(0, 1),
        st.sampled_from([YEAR_1_US, 0, YEAR_9999_US]) | st.integers(0, START_US),
        st.sampled_from([1.0, 5e-324, 1e308]) | st.floats(1e-3, 1e3),
        st.sampled_from([-1, 0, 1, 2**62]),
    ),
    min_size=1,
    max_size=30,
)


@settings(max_examples=40, deadline=None, derandomize=True)
@example([(0, "a", 0, 0, 1, -1)] * 7 + [(0, "a", 1, 0, 5e-324, 0), (0, "b", 0, 0, 1, 0)], 40)
@given(rows=ROWS, copies=st.sampled_from([1, 40]))
def test_any_feedback_gives_sound_answers(rows, copies):
    rows = [(worker + 7 * copy, *rest) for copy in range(copies) for worker, *rest in rows]
    table = FeedbackTable.from_columns(*zip(*rows, strict=True))
    for model in (pooled.prior_model(), pooled.fit(table)):
        assert_sound(model.backtest(table))
        state = model.fold(table)[rows[0][0]]
        for time_us in (YEAR_1_US, YEAR_9999_US):
            assert_sound(model.predict([state] * 2, ["a/x", "new/one"], [time_us] * 2))
            assert all(np.isfinite(p.effect) for p in model.explain(state, "a", time_us).parts)
