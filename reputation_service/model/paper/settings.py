"""What can be chosen in the paper's methods."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

BINOMIAL, MULTINOMIAL = "binomial", "multinomial"
POINT, SAMPLING = "point", "sampling"
AUTO, FLAT = "auto", "flat"

MAX_CLASSES = 20
MAX_SAMPLES = 200
MAX_BRANCHES = 16
"""The most categories or groups in one level of a hierarchy. A wider level is clustered."""
MIN_PRIOR, MAX_PRIOR = 0.01, 1_000_000


class SettingError(ValueError):
    """A setting is wrong. The message names it, its value and what is allowed."""

    def __init__(self, field: str, problem: str) -> None:
        super().__init__(field, problem)
        self.field = field
        self.problem = problem

    def __str__(self) -> str:
        return f"{self.field} {self.problem}"


@dataclass(frozen=True)
class PaperSettings:
    """Checked when made: a wrong value raises `SettingError`."""

    method: str = MULTINOMIAL
    estimate: str = POINT
    """`point` for the posterior mean, or `sampling` for seeded random draws (section 3.3)."""
    threshold: float = 0.6
    """θ, on the 0 to 1 scale: the binomial method calls a score above it good."""
    classes: int = 5
    """K: the multinomial method cuts the scale into this many equal classes."""
    min_history: int = 5
    """η: a worker with fewer scores gets the posterior mean, not Equation 1."""
    prior: Sequence[float] = ()
    """Beta's (good, bad), or Dirichlet's K values from the lowest class up.

    Empty means the market's own shares, at the strength of the paper's priors (section 6.3).
    """
    samples: int = 30
    seed: int = 0
    hierarchy: str = AUTO
    """`auto` follows paths and clusters flat categories; `flat` fits one level to them all."""
    clusters: int = 0
    """L: how many groups to make of the flat categories. Zero lets the transitions decide."""

    def __post_init__(self) -> None:
        check_choice("method", self.method, (BINOMIAL, MULTINOMIAL))
        check_choice("estimate", self.estimate, (POINT, SAMPLING))
        check_choice("hierarchy", self.hierarchy, (AUTO, FLAT))
        check_share("threshold", self.threshold)
        _check_whole("classes", self.classes, 2, MAX_CLASSES)
        _check_whole("min_history", self.min_history, 1, 1_000_000)
        _check_whole("samples", self.samples, 2, MAX_SAMPLES)
        _check_whole("seed", self.seed, 0, 2**32 - 1)
        _check_whole("clusters", self.clusters, 0, MAX_BRANCHES)
        if self.clusters and self.hierarchy == FLAT:
            raise SettingError("clusters", f"is {self.clusters}; a flat hierarchy has none")
        self._check_prior()

    def _check_prior(self) -> None:
        is_binomial = self.method == BINOMIAL
        if len(self.prior) not in (0, 2 if is_binomial else self.classes):
            wanted = "2 values, good then bad" if is_binomial else f"{self.classes}, one per class"
            raise SettingError("prior", f"has {len(self.prior)} values; give {wanted}")
        for value in self.prior:
            if not MIN_PRIOR <= value <= MAX_PRIOR:
                raise SettingError(
                    "prior", f"holds {value}; each value must be from {MIN_PRIOR} to {MAX_PRIOR:,}"
                )


def check_choice(field: str, value: str, choices: Sequence[str]) -> None:
    """Refuse a value that is not one of the choices."""
    if value not in choices:
        raise SettingError(field, f"is {value!r}; it must be one of {', '.join(choices)}")


def check_share(field: str, value: float) -> None:
    """Refuse a value that is not strictly between 0 and 1."""
    if not 0 < value < 1:
        raise SettingError(field, f"is {value}; it must be above 0 and below 1")


def _check_whole(field: str, value: int, low: int, high: int) -> None:
    if not isinstance(value, int) or not low <= value <= high:
        raise SettingError(field, f"is {value!r}; it must be a whole number from {low} to {high:,}")
