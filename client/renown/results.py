"""Answers that both services give."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar, overload

from renown.wire import decode_all

T = TypeVar("T")


class Listing(Sequence[T]):
    """An answer that reads as the list of its items, and has more to say besides."""

    items: list[T]

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: int | slice) -> T | list[T]:
        return self.items[index]

    def __iter__(self) -> Iterator[T]:
        return iter(self.items)

    def __len__(self) -> int:
        return len(self.items)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, list | Listing) and self.items == list(other)


@dataclass(eq=False)
class Page(Listing[T]):
    """One page of a list. Pass `next_page_token` as `page_token` until it is empty."""

    items: list[T]
    next_page_token: str


def page_of(kind: type[T], field: str = "items") -> Callable[[Any], Page[T]]:
    """A decoder for a response whose items are in `field`."""
    return lambda reply: Page(decode_all(kind, getattr(reply, field)), reply.next_page_token)


@dataclass(slots=True)
class RowProblem:
    line: int
    field: str
    message: str


@dataclass(slots=True)
class ImportReport:
    """What an import did. Only a dry run has `bad` rows: it lists the first 10,000."""

    added: int
    changed: int
    unchanged: int
    superseded: int
    """Rows left out because a later row of the same import has their id."""
    bad: int
    problems: list[RowProblem]
