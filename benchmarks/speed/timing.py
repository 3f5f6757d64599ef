"""Timing, and the table of results."""

import os
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from benchmarks.markdown import print_header, print_row

T = TypeVar("T")

_TURNS = 10


@dataclass(frozen=True)
class Latencies:
    ms: Sequence[float]

    @property
    def mean(self) -> float:
        return float(np.mean(self.ms))

    @property
    def median(self) -> float:
        return float(np.median(self.ms))

    @property
    def p99(self) -> float:
        return float(np.percentile(self.ms, 99))


def seconds(act: Callable[[], object]) -> float:
    started = time.perf_counter()
    act()
    return time.perf_counter() - started


def latencies(call: Callable[[T], object], inputs: Iterable[T]) -> Latencies:
    ms = []
    for each in inputs:
        started = time.perf_counter()
        call(each)
        ms.append((time.perf_counter() - started) * 1000)
    return Latencies(ms)


def side_by_side(
    calls: Mapping[str, Callable[[T], Any]], inputs: Sequence[T]
) -> dict[str, Latencies]:
    """Times each on the same inputs, in turns, so that a slow spell falls on all alike."""
    ms: dict[str, list[float]] = {name: [] for name in calls}
    step = max(len(inputs) // _TURNS, 1)
    for start in range(0, len(inputs), step):
        for name, call in calls.items():
            ms[name] += latencies(call, inputs[start : start + step]).ms
    return {name: Latencies(times) for name, times in ms.items()}


def fsync_ms(folder: Path) -> float:
    with (folder / "fsync").open("wb", buffering=0) as file:

        def append(page: bytes) -> None:
            file.write(page)
            os.fsync(file)

        return latencies(append, [bytes(4096)] * 200).median


def heading(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    print_header(columns)


def row(*cells: str | float) -> None:
    print_row(cell if isinstance(cell, str) else figure(cell) for cell in cells)


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


class Targets:
    """Collects the measures that have a target, to print together at the end."""

    def __init__(self) -> None:
        self._rows: list[tuple[str, ...]] = []

    def at_least(self, measure: str, value: float, target: float, unit: str = "×") -> None:
        self._add(measure, value, f"≥ {target:g}", unit, met=value >= target)

    def at_most(self, measure: str, value: float, target: float, unit: str = "×") -> None:
        self._add(measure, value, f"≤ {target:g}", unit, met=value <= target)

    @contextmanager
    def printed_at_end(self) -> Iterator[None]:
        """Even if a long run is cut short."""
        try:
            yield
        finally:
            heading("Targets", "Measure", "Result", "Target", "")
            for cells in self._rows:
                row(*cells)

    def _add(self, measure: str, value: float, target: str, unit: str, *, met: bool) -> None:
        self._rows.append(
            (measure, figure(value) + unit, target + unit, "met" if met else "missed")
        )
