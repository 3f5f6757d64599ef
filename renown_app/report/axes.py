"""Where a value goes on a chart."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

TICKS = 6
MIN_SPAN = 0.02
MIN_LOSS_SHOWN = 0.2


@dataclass(frozen=True)
class Axis:
    """A range with round ends."""

    ticks: tuple[float, ...]

    @classmethod
    def covering(cls, values: Sequence[float]) -> Axis:
        low = min(values)
        high = max(*values, low + MIN_SPAN)
        rough = (high - low) / TICKS
        unit = 10 ** math.floor(math.log10(rough))
        step = next(unit * multiple for multiple in (1, 2, 5, 10) if unit * multiple >= rough)
        numbers = range(math.floor(low / step), math.ceil(high / step) + 1)
        return cls(tuple(round(number * step, 9) for number in numbers))

    @classmethod
    def of_gains(cls, gains: Iterable[float]) -> Axis:
        """Include zero, and cut off great losses so that they do not flatten everything else."""
        values = [0, *gains]
        floor = -max(max(values) / 2, MIN_LOSS_SHOWN)
        return cls.covering([max(value, floor) for value in values])

    def place(self, value: float, start: float, end: float) -> float:
        """Map a value to the drawing's coordinates. It may fall outside them."""
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return round(start + share * (end - start), 1)

    def clamp(self, value: float) -> float:
        return min(max(value, self.ticks[0]), self.ticks[-1])
