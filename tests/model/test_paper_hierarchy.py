"""Transitions, the clusters made from them, and the markets of section 5.1."""

import numpy as np
import pytest

from reputation_service.model import paper
from reputation_service.model.interface import NotEnoughDataError
from reputation_service.model.paper import PaperSettings, synthetic
from reputation_service.model.paper.settings import MAX_BRANCHES
from reputation_service.model.paper.transitions import transition_matrix
from reputation_service.model.paper.tree import grow
from reputation_service.model.simulation import MarketSpec, hidden_blocks, simulate
from reputation_service.model.table import FeedbackTable


def walks(*paths_of_workers):
    workers = [worker for worker, paths in enumerate(paths_of_workers) for _ in paths]
    paths = [path for each in paths_of_workers for path in each]
    return FeedbackTable.from_columns(workers, paths, [1] * len(paths), range(len(paths)))


def top_level(table, **settings):
    """Return the categories under each of the root's children."""
    tree = grow(table, PaperSettings(**settings))
    top = tree.lineage[0, tree.nodes_of(table.categories)]
    return sorted(sorted(np.array(table.categories)[top == node]) for node in set(top))


def test_the_transition_matrix():
    matrix = transition_matrix(walks("aaab", "bac", "c")).toarray()
    assert matrix.tolist() == [[2 / 4, 1 / 4, 1 / 4], [1, 0, 0], [0, 0, 0]]


@pytest.mark.parametrize("market", [synthetic.dense(5, 2000, None), synthetic.sparse(2000, 5)])
def test_generated_workers_follow_the_transitions_and_their_qualities(market):
    table = market.table
    tasks = np.diff(table.bounds)
    assert (tasks.min(), tasks.max()) == (10, 50)
    assert transition_matrix(table).toarray() == pytest.approx(market.transitions, abs=0.03)
    assert np.polyfit(market.truth, table.score, 1) == pytest.approx([1, 0], abs=0.02)


@pytest.mark.parametrize("seed", range(3))
def test_the_sparse_markets_clusters_are_found(seed):
    market = synthetic.sparse(300, None, seed=seed)
    assert (market.transitions[:3, 3:].sum(axis=1) < 0.05).all()
    assert top_level(market.table) == [["c0", "c1", "c2"], ["c3", "c4", "c5"], ["c6", "c7", "c8"]]
    assert sorted(map(len, top_level(market.table, clusters=2))) == [3, 6]
    assert len(top_level(market.table, hierarchy="flat")) == 9


@pytest.mark.parametrize("size", [3, 5, 7])
def test_a_dense_market_stays_flat(size):
    assert len(top_level(synthetic.dense(size, 300, None).table)) == size


def test_paths_are_kept_beside_clusters_of_flat_categories():
    table = walks("abab" * 5, "cdcd" * 5, ["t/x", "a", "t/y"])
    assert top_level(table) == [["a", "b"], ["c", "d"], ["t/x", "t/y"]]


@pytest.mark.parametrize(
    "table",
    [
        walks(*([f"c{k}"] for k in range(300))),
        walks(*(["hub", f"c{k}"] for k in range(300))),
        walks([f"c{k}" for k in range(300)]),
        walks(*([f"g/{k}", f"g{k}/x"] for k in range(150))),
    ],
    ids=["unconnected", "star", "chain", "wide paths"],
)
def test_any_market_gets_a_narrow_and_shallow_tree(table):
    tree = grow(table, PaperSettings())
    assert set(table.categories) <= set(tree.names)
    assert tree.width <= MAX_BRANCHES
    assert len(tree.lineage) <= 8


def test_five_thousand_categories():
    blocks = hidden_blocks(250, 20)
    table = simulate(MarketSpec(workers=3000, mean_tasks=20, blocks=blocks, home_share=0.95)).table
    model = paper.fit(table, PaperSettings())
    tree = model.equations.tree
    assert tree.width <= MAX_BRANCHES
    tops = [tree.lineage[0, tree.nodes_of(block)] for block in blocks]
    assert np.mean([np.bincount(top).max() / len(top) for top in tops]) > 0.8
    assert np.isfinite(model.backtest(table.take(slice(5000))).quality).all()
    with pytest.raises(NotEnoughDataError, match="set hierarchy to auto"):
        paper.fit(table, PaperSettings(hierarchy="flat"))
