"""The ratings that a query counts, first as places in the areas' columns and then gathered."""

import math
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple, Self

import numpy as np

from geo_service.search.columns import BID, LABEL, LAT, PAGE, Columns, Ints, labels_in
from geo_service.search.sphere import Floats

_INDEX_BITS = 27
_INDEX_MASK = 2**_INDEX_BITS - 1
_WORTH_THINNING = 1000
_CHORD_SLACK = 1e-12
"""More than a squared chord can differ by between two ratings that count as equally far."""


class Hits(NamedTuple):
    columns: Columns
    rows: Ints
    squared_chords: Floats

    def values(self, row: int) -> Ints:
        values: Ints = self.columns.ints[row].take(self.rows)
        return values

    def where(self, chosen: np.ndarray) -> "Hits":
        return Hits(self.columns, self.rows[chosen], self.squared_chords[chosen])

    def detached(self) -> "Hits":
        """The same, without keeping the rest of their area in memory."""
        return Hits(self.columns.bare(self.rows), np.arange(len(self.rows)), self.squared_chords)


class Matches(NamedTuple):
    ints: Ints
    """The rows of `Columns.ints`, as far as the last that is needed."""
    places: Floats
    """The rows latitude and longitude."""
    squared_chords: Floats
    parts: Sequence[Hits]

    @classmethod
    def gathered(cls, parts: Sequence[Hits], last_row: int) -> Self:
        return cls(
            _joined([p.columns.ints[: last_row + 1].take(p.rows, axis=1) for p in parts]),
            _joined([p.columns.reals[LAT:].take(p.rows, axis=1) for p in parts]),
            _joined([p.squared_chords for p in parts]),
            parts,
        )

    def labels(self, chosen: Ints) -> list[str]:
        texts = [part.columns.text for part in self.parts]
        ends = np.array([*accumulate([len(part.rows) for part in self.parts])])
        owners = ends.searchsorted(chosen, "right").tolist()
        return labels_in(map(texts.__getitem__, owners), self.ints[LABEL].take(chosen))


def thinned(parts: list[Hits], count: int) -> list[Hits]:
    """Drops ratings that cannot be among the `count` best pages by score and then distance.

    Nearly every page has one matching rating, whose bid is its score. Of those, only the best
    `count` can place, and the work of summing is left to the few pages that have more.
    """
    if sum([len(part.rows) for part in parts]) < _WORTH_THINNING + count:
        return parts
    shared = _maybe_repeated(_joined([part.values(PAGE) for part in parts]))
    # A squared chord is at most 4, so it only decides between equal bids.
    demerits = _joined([part.values(BID) for part in parts]) * -8.0
    demerits += _joined([part.squared_chords for part in parts])
    demerits[shared] = np.inf
    # A sample's last place is no better than the whole's, and much quicker to find.
    sample = demerits[:: math.isqrt(len(demerits) // (20 * count)) + 1]
    worst = np.partition(sample, count - 1)[count - 1]
    kept = demerits <= worst + _CHORD_SLACK * max(abs(worst), 1)
    kept[shared] = True
    thin, start = [], 0
    for part in parts:
        chosen = kept[start : start + len(part.rows)].nonzero()[0]
        start += len(part.rows)
        if len(chosen):
            thin.append(part.where(chosen))
    return thin


def grouped(page_ids: Ints) -> tuple[Ints, Ints, Ints]:
    """An order that brings each page's ratings together, where each page starts, and its id."""
    # Sorting ids with their indexes packed in is several times faster than an argsort.
    keys = page_ids << _INDEX_BITS
    keys |= np.arange(len(keys))
    keys.sort()
    order = keys & _INDEX_MASK
    keys >>= _INDEX_BITS
    is_bound = np.empty(len(keys) + 1, np.bool_)
    is_bound[0] = is_bound[-1] = True
    np.not_equal(keys[1:], keys[:-1], out=is_bound[1:-1])
    bounds = is_bound.nonzero()[0]
    return order, bounds, keys.take(bounds[:-1])


def _maybe_repeated(page_ids: Ints) -> Ints:
    """The indexes of every id that comes twice, and of a few that collide under both hashes.

    A sort would be simpler, but numpy's takes three times as long on some processors.
    """
    bits = len(page_ids).bit_length() + 2
    table = np.empty(2**bits, np.int32)

    def colliding(ids: Ints, multiplier: int) -> Ints:
        slots = ids.view(np.uint64) * multiplier
        slots >>= 64 - bits
        own = np.arange(len(ids), dtype=np.int32)
        table[slots.view(np.int64)] = own
        winner = table.take(slots.view(np.int64))
        collides: np.ndarray = winner != own
        collides[winner.compress(collides)] = True
        return collides.nonzero()[0]

    suspects = colliding(page_ids, 0x9E3779B97F4A7C15)
    return suspects.take(colliding(page_ids.take(suspects), 0xC2B2AE3D27D4EB4F))


def _joined(arrays: list[np.ndarray]) -> np.ndarray:
    return arrays[0] if len(arrays) == 1 else np.concatenate(arrays, axis=-1)
