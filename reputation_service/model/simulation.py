"""Seeded markets whose truth is known, for tests, benchmarks and the demo.

A worker's skill in a category is the category's mean plus three Gaussian parts: a general one,
one shared by the category's block, and one of its own. A score is that skill plus noise.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import ndtr

from reputation_service.model.arrays import Floats, Ints
from reputation_service.model.sequences import Sequences
from reputation_service.model.table import DAY_US, NO_RATER, FeedbackTable

START_US = 1_577_836_800_000_000  # 2020-01-01
SWING_MEMORY = 0.8


def hidden_blocks(blocks: int, size: int) -> tuple[tuple[str, ...], ...]:
    """Name flat categories so that neither a name nor its neighbours reveal its block."""
    numbers = np.random.default_rng(0).permutation(blocks * size).reshape(blocks, size)
    return tuple(tuple(f"c{number:04}" for number in block) for block in numbers)


@dataclass(frozen=True)
class MarketSpec:
    """What to simulate. Spreads (`_sd`) are on the 0 to 1 score scale."""

    workers: int = 1000
    mean_tasks: float = 10
    """Per worker; lengths are geometric, so most are short and a few are long."""
    blocks: Sequence[Sequence[str]] = (
        ("tech/web", "tech/mobile", "tech/data"),
        ("writing/articles", "writing/editing", "writing/translation"),
        ("design/logos", "design/illustration", "design/video"),
    )
    """Category names, in blocks that share a skill."""
    mean_score: float = 0.6
    category_sd: float = 0.04
    general_sd: float = 0.06
    block_sd: float = 0.09
    own_sd: float = 0.04
    noise_sd: float = 0.12
    is_binary: bool = False
    """Score 1 with the skill as its chance, and otherwise 0."""
    home_share: float = 0.5
    """The share of tasks that a worker takes from a favourite block; the rest are anywhere."""
    median_gap_days: float = 7
    drift_sd: float = 0
    """How far the general skill wanders in a year."""
    swing_sd: float = 0
    """How far the general skill swings in good and bad spells, which last a few tasks."""
    learning: float = 0
    """What a worker gains with each doubling of experience."""
    rust: float = 0
    """What a worker lacks on the first task after a very long break."""
    weight_spread: float = 0
    """The spread of log weights. The variance of a score's noise is divided by its weight."""
    raters: int = 0
    harshness_sd: float = 0.1
    """How raters differ, for every worker alike."""
    rapport_sd: float = 0.0
    """How one rater's view of one worker differs from everybody else's."""
    regular_share: float = 0.0
    """The share of a worker's tasks that come from one regular client."""
    seed: int = 0


@dataclass(frozen=True)
class Market:
    """Simulated feedback, and what lies behind it."""

    spec: MarketSpec
    table: FeedbackTable
    truth: Floats
    """For each row, the score to expect from an average rater on a typical job."""
    category_mean: Floats
    block: Ints
    """For each category, which of the spec's blocks it is in."""

    def skill_covariance(self) -> Floats:
        """Return the true covariance of skills between categories, before any drift."""
        same_block = self.block[:, None] == self.block
        own = self.spec.own_sd**2 * np.eye(len(self.block))
        covariance: Floats = self.spec.general_sd**2 + self.spec.block_sd**2 * same_block + own
        return covariance


def simulate(spec: MarketSpec) -> Market:
    """Draw a market. The same spec always gives the same one."""
    rng = np.random.default_rng(spec.seed)
    table = _draw_tasks(spec, rng)
    block = np.repeat(np.arange(len(spec.blocks)), [len(names) for names in spec.blocks])
    category_mean = rng.normal(spec.mean_score, spec.category_sd, len(block))

    def per_worker_and(key: Ints, sd: float) -> Floats:
        pairs, pair = np.unique(table.worker * (key.max() + 1) + key, return_inverse=True)
        return rng.normal(0, sd, len(pairs))[pair]

    gap_years = np.diff(table.time_us, prepend=0) * (table.position > 0) / (365 * DAY_US)
    steps = rng.normal(0, spec.drift_sd * np.sqrt(gap_years))
    skill = (
        category_mean[table.category]
        + rng.normal(0, spec.general_sd, spec.workers)[table.worker]
        + per_worker_and(block[table.category], spec.block_sd)
        + per_worker_and(table.category, spec.own_sd)
        + table.earlier_sum(steps)
        + steps
        + spec.learning * np.log2(1 + table.position)
        - spec.rust * gap_years / (gap_years + 0.25)
    )
    if spec.swing_sd:
        shocks = rng.normal(0, spec.swing_sd * np.sqrt(1 - SWING_MEMORY**2), (1, len(table)))
        skill += Sequences(table.worker).sums_before(np.full_like(shocks, SWING_MEMORY), shocks)[0]
    seen = skill
    if spec.raters:
        harshness = rng.normal(0, spec.harshness_sd, spec.raters)[table.rater]
        seen = skill + harshness + per_worker_and(table.rater, spec.rapport_sd)
    if spec.is_binary:
        score = (rng.random(len(table)) < seen).astype(np.float64)
    else:
        score = np.clip(rng.normal(seen, spec.noise_sd / np.sqrt(table.weight)), 0, 1)
    truth = np.clip(skill, 0, 1) if spec.is_binary else _mean_when_clipped(skill, spec.noise_sd)
    return Market(spec, replace(table, score=score), truth, category_mean, block)


def _mean_when_clipped(mean: Floats, sd: float) -> Floats:
    """Return the mean of a Gaussian once it is held between 0 and 1."""
    z = np.array((mean, mean - 1)) / max(sd, 1e-9)
    above_0, above_1 = max(sd, 1e-9) * (z * ndtr(z) + np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi))
    clipped: Floats = np.clip(above_0 - above_1, 0, 1)
    return clipped


def _draw_tasks(spec: MarketSpec, rng: np.random.Generator) -> FeedbackTable:
    """Decide who works on what, when and for whom. The scores are left at zero."""
    worker = np.repeat(np.arange(spec.workers), rng.geometric(1 / spec.mean_tasks, spec.workers))
    rows = len(worker)
    names = tuple(name for block in spec.blocks for name in block)
    sizes = np.array([len(block) for block in spec.blocks])
    home = rng.integers(len(sizes), size=spec.workers)[worker]
    at_home = (np.cumsum(sizes) - sizes)[home] + rng.integers(sizes[home])
    category = np.where(rng.random(rows) < spec.home_share, at_home, rng.choice(len(names), rows))
    rater = np.full(rows, NO_RATER)
    if spec.raters:
        regular = rng.choice(spec.raters, spec.workers)[worker]
        is_regular = rng.random(rows) < spec.regular_share
        rater = np.where(is_regular, regular, rng.choice(spec.raters, rows))
    weight = rng.lognormal(0, spec.weight_spread, rows)
    table = FeedbackTable(worker, category, np.zeros(rows), worker * 0, weight, rater, names)
    joined_days = rng.uniform(0, 365, spec.workers)[worker]
    days = joined_days + table.earlier_sum(spec.median_gap_days * rng.lognormal(0, 1.2, rows))
    return replace(table, time_us=START_US + (days * DAY_US).astype(np.int64))
