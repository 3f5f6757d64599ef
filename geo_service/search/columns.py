"""An area's ratings as arrays."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from geo_service.ledger import changes, pages
from geo_service.search.sphere import Floats, unit_vectors
from service_kit.storage.connection import Connection

Ints = NDArray[np.int64]

# The rows of `Columns.reals` and of `Columns.ints`. A tag or user of 0 is none.
X, Y, Z, LAT, LON = range(5)
PAGE, BID, TAG, LABEL, USER, TIME, POSITION = range(7)
_REALS, _INTS = LON + 1, POSITION + 1

_LEDGER_ROW = np.dtype([("", "<f8")] * 2 + [("", "<i8")] * _INTS)
_VIEW_OVERHEAD_BYTES = 1500
_LENGTH_BITS = 16
"""A `LABEL` is a start in `Columns.text` and, in this many low bits, a length."""


@dataclass(frozen=True, slots=True)
class Columns:
    """Ratings sorted by latitude, and within one latitude oldest first."""

    reals: Floats
    ints: Ints
    text: bytes = b""
    """The URL and first title of their pages, which would cost more to fetch than to find."""

    @classmethod
    def from_rows(cls, batches: Iterable[list[tuple[Any, ...]]]) -> Self:
        """Rows are a latitude, a longitude and then the integers."""
        parts = []
        for batch in batches:
            fields = np.array(batch, _LEDGER_ROW).view("<i8").reshape(len(batch), -1).T
            place = fields[:2].view("<f8")
            parts.append(cls(np.concatenate([unit_vectors(*place), place]), fields[2:]))
        return cls.merged(parts)

    @classmethod
    def merged(cls, parts: Sequence["Columns"]) -> Self:
        if not parts:
            return cls(np.empty((_REALS, 0)), np.empty((_INTS, 0), np.int64))
        reals = np.concatenate([part.reals for part in parts], axis=1)
        ints = np.concatenate([part.ints for part in parts], axis=1)
        starts = np.cumsum([0] + [len(part.text) for part in parts[:-1]])
        ints[LABEL] += starts.repeat([len(part) for part in parts]) << _LENGTH_BITS
        order, text = reals[LAT].argsort(kind="stable"), b"".join([part.text for part in parts])
        return cls(reals.take(order, axis=1), ints.take(order, axis=1), text)

    @classmethod
    def unpacked(cls, packed: bytes, text: bytes) -> Self:
        words = np.frombuffer(packed, "<i8").reshape(_REALS + _INTS, -1)
        return cls(words[:_REALS].view("<f8"), words[_REALS:], text)

    def bare(self, rows: Ints) -> Self:
        """A copy of some ratings, with no text."""
        return type(self)(self.reals.take(rows, axis=1), self.ints.take(rows, axis=1))

    def packed(self) -> bytes:
        return self.reals.astype("<f8").tobytes() + self.ints.astype("<i8").tobytes()

    def totals(self) -> tuple[int, int]:
        """How many ratings there are, and the sum of their bids."""
        return len(self), int(self.ints[BID].sum())

    def __len__(self) -> int:
        return int(self.ints.shape[1])


_NONE = Columns.merged([])


@dataclass(frozen=True, slots=True)
class View:
    """An area as of one commit. New ratings go in a short tail, so a vote costs no reload."""

    standing: changes.Standing
    body: Columns
    tail: Columns = _NONE

    @property
    def nbytes(self) -> int:
        sizes = [part.reals.nbytes + part.ints.nbytes + len(part.text) for part in self.parts]
        return sum(sizes) + _VIEW_OVERHEAD_BYTES

    @property
    def parts(self) -> tuple[Columns, ...]:
        return (self.body,) if self.tail is _NONE else (self.body, self.tail)

    def whole(self) -> Columns:
        return self.body if self.tail is _NONE else Columns.merged(self.parts)


def labels_in(texts: Iterable[bytes], places: Ints) -> list[str]:
    """The label at each place in its text. It is empty where the text lacks it."""
    starts = places >> _LENGTH_BITS
    stops = starts + (places & 2**_LENGTH_BITS - 1)
    spans = zip(texts, starts.tolist(), stops.tolist(), strict=False)
    return [text[start:stop].decode() for text, start, stop in spans]


def up_to_date(reader: Connection, area: str, view: View | None) -> View:
    """The area as the snapshot has it, from an earlier view where that is still good."""
    now = changes.standing(reader, area)
    if view is None or not changes.only_appended(reader, area, view.standing, now):
        return View(now, _read(reader, area, 0))
    if view.standing == now:
        return view
    added = _read(reader, area, view.standing.stamp.position)
    # A vote re-sorts the tail, and a merge the body: the square root balances the two.
    if (len(view.tail) + len(added)) ** 2 < 2 * len(view.body):
        return View(now, view.body, Columns.merged([view.tail, added]))
    return View(now, Columns.merged([view.body, view.tail, added]))


def _read(reader: Connection, area: str, since: int) -> Columns:
    columns = Columns.from_rows(changes.ratings(reader, area, since))
    page_ids, page_of_rating = np.unique(columns.ints[PAGE], return_inverse=True)
    labels = [label.encode() for label in pages.first_labels(reader, page_ids.tolist())]
    lengths = np.fromiter(map(len, labels), np.int64)
    columns.ints[LABEL] = (lengths.cumsum() - lengths << _LENGTH_BITS | lengths)[page_of_rating]
    return Columns(columns.reals, columns.ints, b"".join(labels))
