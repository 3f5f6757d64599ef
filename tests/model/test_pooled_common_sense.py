"""What a sceptic would check, on markets unlike those that the pooled model assumes."""

from dataclasses import replace

import numpy as np
import pytest
from awkward_markets import five_stars

from reputation_service.model import pooled
from reputation_service.model.simulation import START_US, MarketSpec, simulate
from reputation_service.model.table import DAY_US, FeedbackTable
from reputation_service.model.validation import is_held_out

MARKETS = {
    "nearly all 4.5 stars": {},
    "middling": {"centre": 0},
    "long histories": {"workers": 1000, "tasks": 30},
    "no times": {"has_times": False},
    "dollars": {"in_dollars": True},
    "tiny": {"workers": 20},
}
STARS = (0, 0.25, 0.5, 0.75, 1)
RECORDS = ([1], [0.5], [1] * 5, [0.5, 1, 0.75] * 2, [0.75, 1] * 10)


@pytest.fixture(scope="module", params=MARKETS)
def model(request):
    return pooled.fit(five_stars(**MARKETS[request.param])[0])


def worker(model, scores, categories=None, pause_days=30, rater=None):
    """Return the state after a typical job a month, and a time `pause_days` after the last."""
    size = len(scores)
    times = START_US + 30 * DAY_US * np.arange(size)
    weight = [model.reader.rules.typical_weight] * size
    columns = [1] * size, categories or ["art/0"] * size, scores, times, weight, rater
    state = model.fold(FeedbackTable.from_columns(*columns))[1]
    return state, int(times[-1]) + pause_days * DAY_US


def ask(model, state, at, category="art/0"):
    return model.predict([state], [category], [at])


def with_score(model, state, at, score):
    weight = [model.reader.rules.typical_weight]
    return model.extend(state, FeedbackTable.from_columns([1], ["art/0"], [score], [at], weight))


@pytest.mark.parametrize("pause_days", [0, 30, 1500])
def test_a_new_score_moves_the_prediction_its_own_way(model, pause_days):
    for record in RECORDS:
        state, at = worker(model, record, pause_days=pause_days)
        after = [ask(model, with_score(model, state, at, s), at).quality[0] for s in STARS]
        assert np.all(np.diff(after) > 0)
        assert after[0] < ask(model, state, at).quality[0] < after[-1]


def test_waiting_changes_no_prediction_where_time_does_not_matter(model):
    state, at = worker(model, [0.75, 1, 1], pause_days=0)
    now, later = (ask(model, state, at + days * DAY_US) for days in (0, 3650))
    assert later.quality[0] == pytest.approx(now.quality[0], abs=1e-4)
    assert later.high[0] - later.low[0] > now.high[0] - now.low[0]


def test_fresh_feedback_is_not_mistaken_for_none_where_time_matters():
    model = pooled.fit(simulate(MarketSpec(workers=2000, rust=0.3)).table)
    state, at = worker(model, [0.7] * 3, ["tech/web"] * 3, pause_days=0)
    at_once, next_hour, next_year = (
        ask(model, state, at + hours * DAY_US // 24, "tech/web").quality[0]
        for hours in (0, 1, 8760)
    )
    assert at_once == pytest.approx(next_hour, abs=0.005)
    assert next_year < at_once - 0.05


@pytest.mark.parametrize("category", ["art/0", "art/1", "art/unseen", "unseen"])
def test_better_scores_rank_higher(model, category):
    qualities = [ask(model, *worker(model, [s] * 4), category).quality[0] for s in STARS[2:]]
    assert np.all(np.diff(qualities) > 0)


def test_intervals_narrow_with_evidence_and_less_so_from_one_client(model):
    def width(scores, rater=None):
        predicted = ask(model, *worker(model, [0.75, 1] * (scores // 2), rater=rater))
        return predicted.high[0] - predicted.low[0]

    assert width(2) > width(10) > width(50)
    assert width(50, rater=[7] * 50) > width(50, rater=range(50))


def test_explanations_credit_good_work_and_blame_poor_work(model):
    state, at = worker(model, [1, 0.25] * 4, ["art/0", "art/1"] * 4)
    for category in ("art/0", "art/1"):
        effect = {part.category: part.effect for part in model.explain(state, category, at).parts}
        assert effect["art/0"] > 0 > effect["art/1"]


def held_out(table, truth):
    rows = is_held_out(table)
    return pooled.fit(table.take(~rows)).backtest(table.take(rows)), truth[rows]


@pytest.mark.parametrize("name", [name for name in MARKETS if name != "tiny"])
def test_intervals_cover_the_truth(name):
    predicted, truth = held_out(*five_stars(**MARKETS[name]))
    assert 0.85 < np.mean((predicted.low <= truth) & (truth <= predicted.high)) < 0.95


def test_dollars_that_say_nothing_about_noise_cost_nothing():
    table, truth = five_stars(in_dollars=True)
    with_dollars, without = (
        np.mean((predicted.quality - true) ** 2)
        for predicted, true in (
            held_out(table, truth),
            held_out(replace(table, weight=np.ones(len(table))), truth),
        )
    )
    assert with_dollars < 1.01 * without
