"""The one shape that every format is read into."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from renown.errors import InvalidArgument

Cell = Any
"""Text, or in a format that has types also None, a number, a date or something unusable."""


@dataclass(frozen=True)
class Broken:
    """Stands for a row that cannot be split into cells."""

    why: str


Row = tuple[int, Sequence[Cell] | Broken]
"""Where a row starts in its file, and a cell for each heading."""


@dataclass(frozen=True)
class Table:
    headings: Sequence[str]
    rows: Callable[[], Iterator[Row]]
    """Reads the file from the top each time."""
    unit: str = "line"
    """What a row's number counts."""
    clean: Callable[[str], str] = str
    """From a text cell to the text that it stands for."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """The heading of each field that the format itself defines."""
    european: bool = False
    """Whether its looks give reason to doubt that the point in 1.234 is a decimal one."""


def is_blank(cell: Cell) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def unusable(message: str) -> InvalidArgument:
    """The error for a fault of the whole file."""
    return InvalidArgument(message, field="file")
