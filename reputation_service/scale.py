"""Markets keep scores on their own scale. Models work from 0 to 1."""

from typing import NamedTuple, TypeVar

from reputation_service.model.arrays import Floats

Scores = TypeVar("Scores", float, Floats)


class Scale(NamedTuple):
    low: float = 0.0
    high: float = 1.0

    @property
    def span(self) -> float:
        return self.high - self.low

    def to_unit(self, scores: Scores) -> Scores:
        return (scores - self.low) / self.span

    def from_unit(self, shares: Scores) -> Scores:
        return self.low + shares * self.span

    def __str__(self) -> str:
        return f"{self.low:g} to {self.high:g}"
