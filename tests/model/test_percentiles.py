"""Percentiles from stored quantiles."""

import numpy as np
import pytest

from reputation_service.model.percentiles import percentile_of, quantiles_by_category


def test_a_busy_category_has_its_own_scale_and_a_rare_one_borrows_the_markets():
    category = np.repeat([0, 1, 2], [101, 101, 2])
    quality = np.concatenate((np.linspace(0, 0.5, 101), np.linspace(0.5, 1, 101), [0.1, 0.9]))
    low, high, rare, market = quantiles_by_category(category, quality, 3)
    assert percentile_of(low, 0.405) == pytest.approx(81)
    assert percentile_of(high, 0.405) == 0
    assert list(rare) == list(market)


def test_workers_who_all_tie_are_in_the_middle():
    quantiles, _ = quantiles_by_category(np.zeros(50, np.int64), np.full(50, 0.9), 1)
    assert [percentile_of(quantiles, quality) for quality in (0.8, 0.9, 1)] == [0, 50, 100]
