"""The array types that the models pass around, and summing by key."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]
Mask: TypeAlias = NDArray[np.bool_]

TINY = 1e-300
"""Keeps a divisor from zero, and changes no other."""


def sum_by(key: Ints, values: Floats, size: int = 0) -> Floats:
    """Sum values by key, from key 0 up to at least `size - 1`."""
    return np.bincount(key, values, size).astype(np.float64, copy=False)
