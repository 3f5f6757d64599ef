"""What the simulations share."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.stats import kendalltau

Floats = NDArray[np.float64]


def city(number: int) -> tuple[float, float]:
    """Each is in an area of its own."""
    return 2.0 * (number // 150) + 0.5, 2.0 * (number % 150) - 149.5


def taste_noises(rng: np.random.Generator, users: int) -> Floats:
    """How far each user's tastes stray from true quality, whose own deviation is 1."""
    return rng.uniform(0.5, 2, users)


def tau(first: ArrayLike, second: ArrayLike) -> float:
    """Kendall's τ-b. Someone who tells no two pages apart agrees with nothing."""
    return float(np.nan_to_num(kendalltau(np.asarray(first, float), np.asarray(second, float))[0]))


def spread(values: Floats) -> str:
    """The mean over seeds, with its standard error."""
    mean = f"{np.mean(values):.2f}"
    if len(values) == 1:
        return mean
    return f"{mean} ± {np.std(values, ddof=1) / np.sqrt(len(values)):.2f}"
