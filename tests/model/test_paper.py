"""The paper's mathematics, against values worked out by hand and a plain rewriting of it."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats
from scipy.special import digamma, expit, logit, polygamma

from reputation_service.model import paper
from reputation_service.model.interface import Basis
from reputation_service.model.paper import PaperSettings, synthetic
from reputation_service.model.paper.interval import bounds
from reputation_service.model.paper.posterior import Posterior, classify
from reputation_service.model.simulation import MarketSpec, simulate
from reputation_service.model.table import FeedbackTable

BETA_9_1 = PaperSettings("binomial", prior=(9, 1), threshold=0.6)
DIRICHLET = PaperSettings("multinomial", prior=(2, 1, 1, 4, 8))
DEEP = (("a/x/1", "a/x/2", "a/y/1", "a/y/2"), ("b/1", "b/2", "b"))


def history(*tasks):
    categories, scores = zip(*tasks, strict=True)
    return FeedbackTable.from_columns([1] * len(tasks), categories, scores, range(len(tasks)))


def posterior_of(settings):
    return Posterior.for_market(np.zeros(0), settings)


def counts_of(posterior, *scores):
    return posterior.count(np.array(scores)).sum(axis=1, keepdims=True)


def ask(model, table, category):
    return model.predict([model.extend(model.empty_state, table)], [category], [0])


@pytest.fixture(scope="module")
def deep_table():
    return simulate(MarketSpec(workers=150, mean_tasks=14, blocks=DEEP)).table


@pytest.fixture(scope="module")
def deep_model(deep_table):
    return paper.fit(deep_table, BETA_9_1)


def test_a_boundary_belongs_to_the_class_below():
    scores = np.array([0, 0.2, 0.21, 0.4, 0.2 + 0.4, 0.61, 0.8, 1])
    assert classify(scores, DIRICHLET).tolist() == [0, 0, 1, 1, 2, 3, 3, 4]
    assert classify(scores, BETA_9_1).tolist() == [0, 0, 0, 0, 0, 1, 1, 1]


def test_point_estimates():
    binomial, multinomial = posterior_of(BETA_9_1), posterior_of(DIRICHLET)
    assert binomial.mean(counts_of(binomial, 1, 0.7, 0.6)) == pytest.approx((2 + 9) / (3 + 10))
    # The counts (0, 0, 1, 1, 1) make the posterior (2, 1, 2, 5, 9).
    by_hand = (1 * 2 + 2 * 1 + 3 * 2 + 4 * 5 + 5 * 9) / 19 / 5
    assert multinomial.mean(counts_of(multinomial, 1, 0.7, 0.6)) == pytest.approx(by_hand)


@pytest.mark.parametrize(("score", "expected"), [(0, stats.beta(2, 4)), (1, stats.beta(3, 3))])
def test_the_posteriors_of_figure_2(score, expected):
    posterior = posterior_of(PaperSettings("binomial", prior=(2, 3)))
    counts = counts_of(posterior, score)
    mean = posterior.mean(counts)
    assert mean == pytest.approx(expected.mean())
    assert np.ravel(bounds(mean, posterior.sharpness(counts))) == pytest.approx(
        expected.interval(0.9)
    )


def test_the_default_prior_has_the_markets_shares_and_the_papers_strength():
    scores = np.array([1.0] * 89 + [0.0] * 9)
    assert Posterior.for_market(scores, PaperSettings("binomial")).prior == pytest.approx([1, 9])


def test_the_baselines_of_section_4_3():
    table = history(("a", 0.9), ("b", 0.5), ("a", 0.61), ("c", 0))
    assert paper.baseline(table, BETA_9_1)[1:] == pytest.approx([1, 1 / 2, 2 / 3])
    assert paper.baseline(table, DIRICHLET)[1:] == pytest.approx([5 / 5, 8 / 10, 12 / 15])


def test_samples_follow_the_posterior():
    posterior = posterior_of(replace(BETA_9_1, estimate="sampling", samples=200))
    counts = np.array([[6.0], [3.0]])
    assert stats.kstest(posterior.sample(counts)[0], stats.beta(12, 7).cdf).pvalue > 0.05
    mean, variance = posterior.logits(counts)
    assert mean == pytest.approx(digamma(12) - digamma(7), abs=0.01)
    assert variance == pytest.approx(polygamma(1, 12) + polygamma(1, 7), rel=0.2)


def test_dirichlet_samples_heed_the_counts():
    """With the paper's Gamma(x + α, x + α), both would average 0.6."""
    posterior = posterior_of(replace(DIRICHLET, estimate="sampling"))
    counts = np.array([[50.0, 0, 0, 0, 0], [0, 0, 0, 0, 50]]).T
    assert posterior.sample(counts).shape == (2, 30)
    assert posterior.sample(counts).mean(axis=1) == pytest.approx([113 / 330, 313 / 330], abs=0.005)


def test_the_seed_decides_the_draws():
    counts = np.ones((5, 1))
    one, again, other = (
        posterior_of(replace(DIRICHLET, seed=seed)).sample(counts) for seed in (1, 1, 2)
    )
    assert np.array_equal(one, again)
    assert not np.array_equal(one, other)


def is_under(path, node):
    return f"{path}/".startswith(f"{node}/")


def plain_inputs(tasks, siblings):
    """logit q_ik for each sibling and then logit q_i, under Beta(9, 1) with θ = 0.6."""
    groups = [[score for path, score in tasks if is_under(path, node)] for node in siblings]
    groups.append([score for _, score in tasks])
    return logit([(sum(s > 0.6 for s in scores) + 9) / (len(scores) + 10) for scores in groups])


def each_task(table):
    """Yield each row's category, with its worker's tasks before it and then including it."""
    tasks = [(table.categories[c], s) for c, s in zip(table.category, table.score, strict=True)]
    for row, position in enumerate(table.position):
        yield tasks[row][0], tasks[row - position : row], tasks[row - position : row + 1]


def equations_of(model):
    return {each["category"]: each for each in model.describe().settings["equations"]}


def test_coefficients_are_least_squares_on_the_panel(deep_table, deep_model):
    equations = equations_of(deep_model)
    assert set(equations) == {"a", "a/x", "a/y", *DEEP[0], *DEEP[1]}
    assert (equations["a/y"]["level"], list(equations["a/y"]["alpha"])) == ("a", ["a/x", "a/y"])
    for node, equation in equations.items():
        panel = [
            (plain_inputs(before, equation["alpha"]), plain_inputs(after, [node])[0])
            for path, before, after in each_task(deep_table)
            if is_under(path, node) and len(before) >= 5
        ]
        expected = np.linalg.lstsq(*map(np.array, zip(*panel, strict=True)))[0]
        assert [*equation["alpha"].values(), equation["beta"]] == pytest.approx(expected)
        assert equation["rows"] == len(panel)


def test_sampling_regresses_on_every_combination_of_draws():
    table = synthetic.dense(1, 6, None).table
    table = replace(table, category=table.position % 2, categories=("a", "b"))
    settings = replace(BETA_9_1, estimate="sampling", samples=3)
    posterior = posterior_of(settings)

    def draws(tasks, paths):
        scores = [score for path, score in tasks if path in paths]
        return logit(posterior.sample(counts_of(posterior, *scores))[0])

    grids = [
        np.meshgrid(*(draws(before, paths) for paths in ("a", "b", "ab")), draws(after, "a"))
        for path, before, after in each_task(table)
        if path == "a" and len(before) >= 5
    ]
    panel = np.moveaxis(grids, 1, -1).reshape(-1, 4)
    equation = equations_of(paper.fit(table, settings))["a"]
    expected = np.linalg.lstsq(panel[:, :3], panel[:, 3])[0]
    assert [*equation["alpha"].values(), equation["beta"]] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("past", "asked", "answering"),
    [
        ({"a/x/1": 4, "b/1": 2}, "b/1", "b"),
        ({"a/x/1": 2, "b/1": 4}, "b/2", "b/2"),
        ({"a/x/1": 4, "b/1": 2}, "a/y/1", "a/y"),
        ({"a/x/1": 4, "b/1": 2}, "a/x/2", "a/x/2"),
        ({"a/x/1": 2, "a/y/1": 2, "b/1": 3}, "a/y/1", "a/y/1"),
        ({"a/x/1": 2, "b/1": 3}, "a/x/1", "a"),
        ({"b": 6}, "b", "b"),
        ({"a/x/1": 6}, "a/x/new", "a/x"),
    ],
)
def test_the_model_choice_of_figure_3(deep_model, past, asked, answering):
    tasks = [(path, k % 3 / 2) for k, path in enumerate(Counter(past).elements())]
    equation = equations_of(deep_model)[answering]
    coefficients = [*equation["alpha"].values(), equation["beta"]]
    expected = expit(plain_inputs(tasks, equation["alpha"]) @ coefficients)
    assert ask(deep_model, history(*tasks), asked).quality == pytest.approx(expected)


def test_transfer_is_alpha_at_the_level_where_two_categories_part(deep_model):
    alpha = {node: each["alpha"] for node, each in equations_of(deep_model).items()}
    row = deep_model.transfer(["a/x/1", "a/x/2", "a/y/1", "b/1", "new"])[0]
    own = alpha["a/x/1"]
    assert row.tolist() == [own["a/x/1"], own["a/x/2"], alpha["a/x"]["a/y"], alpha["a"]["b"], 0]


def test_below_eta_the_answer_is_the_posterior_mean_and_says_so(deep_model):
    tasks = [("b/1", 1), ("b/2", 0), ("a/x/1", 1), ("b/1", 1)]
    below = ask(deep_model, history(*tasks), "b/1")
    assert below.quality == pytest.approx((3 + 9) / (4 + 10))
    assert (below.basis, below.count, below.category_count) == (Basis.POSTERIOR_MEAN, 4, 2)
    enough = history(*tasks, ("b/1", 1))
    assert [ask(deep_model, enough, path).basis for path in ("b/1", "a/y/1", "b/9", "new")] == [
        Basis.SAME_CATEGORY,
        Basis.OTHER_CATEGORIES,
        Basis.UNSEEN_CATEGORY,
        Basis.POSTERIOR_MEAN,
    ]


def test_an_explanation_below_eta(deep_model):
    state = deep_model.extend(deep_model.empty_state, history(("b/1", 1), ("b/1", 0.8), ("b", 0)))
    explanation = deep_model.explain(state, "b/1", 0)
    assert (explanation.baseline, explanation.average) == pytest.approx((0.9, 0.6))
    assert [tuple(vars(part).values()) for part in explanation.parts] == [
        ("b", pytest.approx(-0.9 / 13), 1, 0),
        ("b/1", pytest.approx(0.2 / 13), 2, pytest.approx(0.9)),
    ]
