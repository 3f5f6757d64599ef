"""Running sums that forget, for many sequences at once and with no loop in Python."""

from __future__ import annotations

import numpy as np
from scipy.linalg.blas import dtbsv

from reputation_service.model.arrays import Floats, Ints, Mask


class Sequences:
    """The rows that share a key, each set in its given order."""

    def __init__(self, key: Ints) -> None:
        self.order: Ints = key.argsort(kind="stable")
        ordered = key[self.order]
        is_bound = np.ones(len(key) + 1, np.bool_)
        is_bound[1:-1] = ordered[1:] != ordered[:-1]
        self._is_first: Mask = is_bound[:-1]
        self._is_last: Mask = is_bound[1:]

    @property
    def first(self) -> Ints:
        """The first row of each sequence, in order of key."""
        return self.order[self._is_first]

    @property
    def last(self) -> Ints:
        """The last row of each sequence, in order of key."""
        return self.order[self._is_last]

    def numbers(self) -> Ints:
        """For each row, the number of its sequence."""
        numbers = np.empty_like(self.order)
        numbers[self.order] = self._is_first.cumsum() - 1
        return numbers

    def neighbours(self) -> tuple[Ints, Ints]:
        """Return every row that has a next one in its sequence, and those next rows."""
        return self.order[~self._is_last], self.order[~self._is_first]

    def sums_before(self, decay: Floats, addition: Floats, start: Floats | float = 0.0) -> Floats:
        """Return each sum as it stands before each row, where a row takes s to decay·s + addition.

        The arrays have one line per sum and one column per row; `start` has one per sequence.
        Laid end to end, the recurrences are one bidiagonal system, which BLAS solves in a call.
        """
        previous = np.concatenate((self.order[-1:], self.order[:-1]))
        known = addition.take(previous, axis=1)
        known[:, self._is_first] = start
        band = np.empty((*known.shape, 2))
        np.multiply(decay.take(previous, axis=1), self._is_first - 1.0, out=band[..., 0])
        if known.size:
            known = dtbsv(1, band.reshape(-1, 2).T, known.ravel(), trans=1, diag=1, overwrite_x=1)
        place = np.empty_like(self.order)
        place[self.order] = np.arange(len(place))
        return known.reshape(addition.shape).take(place, axis=1)
