"""From matching ratings to the best pages. Arrays only: no storage, and no text but URLs."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Self

import numpy as np

from geo_service.search.columns import BID, PAGE, TAG, Ints
from geo_service.search.sphere import Floats, chord_steps, distances_km

_INDEX_BITS = 27
_TIES_SORTED_IN_MEMORY = 200

FirstByUrl = Callable[[list[int], str, int], list[int]]
"""Of these pages, those whose URLs come first after this one, up to so many."""


class Matches(NamedTuple):
    """The ratings that a query counts."""

    ints: Ints
    """The rows PAGE, BID and TAG."""
    places: Floats
    """The rows latitude and longitude."""
    squared_chords: Floats

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        if len(parts) == 1:
            return parts[0]
        return cls(*[np.concatenate(arrays, axis=-1) for arrays in zip(*parts, strict=True)])

    def where(self, chosen: np.ndarray) -> Self:
        return type(self)(self.ints[:, chosen], self.places[:, chosen], self.squared_chords[chosen])


class Rank(NamedTuple):
    """Sorts best first."""

    negated_score: int
    chord_steps: float
    url: str


class Contenders(NamedTuple):
    """Pages in columns, in no order. Each has the tag and place of its nearest rating."""

    page_id: list[int]
    score: list[int]
    chord_steps: list[float]
    distance_km: list[float]
    tag_id: list[int]
    lat: list[float]
    lon: list[float]


def contenders(
    matches: Matches, count: int, after: Rank | None, first_by_url: FirstByUrl
) -> Contenders:
    """The best `count` pages that rank below `after`, and perhaps some that only a URL excludes."""
    order, bounds, page_ids = _grouped(matches.ints[PAGE])
    scores = np.add.reduceat(matches.ints[BID].take(order), bounds[:-1])
    chords = matches.squared_chords.take(order)
    nearest = np.minimum.reduceat(chords, bounds[:-1])

    def narrowed(tied: Ints, after_url: str) -> Ints:
        first = first_by_url(page_ids[tied].tolist(), after_url, count)
        return np.searchsorted(page_ids, np.array(first, np.int64))

    if after is None:
        kept = _least(-scores, count).nonzero()[0]
    else:
        level = np.flatnonzero(scores == -after.negated_score)
        beyond = chord_steps(nearest[level]) - after.chord_steps
        lower = np.flatnonzero(scores < -after.negated_score)
        kept = np.concatenate([narrowed(level[beyond == 0], after.url), level[beyond > 0], lower])
        kept = kept[_least(-scores[kept], count)]

    # Only the lowest score kept can have too many pages. Distance thins them, and then URL.
    steps = chord_steps(nearest[kept])
    if len(kept) > count:
        at_cut = scores[kept] == scores[kept].min()
        distance_at_cut = np.where(at_cut, steps, -1)
        near = _least(distance_at_cut, count)
        if np.count_nonzero(near) > count + _TIES_SORTED_IN_MEMORY:
            tied = distance_at_cut == distance_at_cut[near].max()
            near &= ~tied | np.isin(kept, narrowed(kept[tied], ""))
        kept, steps = kept[near], steps[near]

    is_nearest = (chords == nearest.repeat(bounds[1:] - bounds[:-1])).nonzero()[0]
    shown = order[is_nearest[is_nearest.searchsorted(bounds[kept])]]
    return Contenders(
        page_ids[kept].tolist(),
        scores[kept].tolist(),
        steps.tolist(),
        distances_km(steps).tolist(),
        matches.ints[TAG].take(shown).tolist(),
        *matches.places.take(shown, axis=1).tolist(),
    )


def _grouped(page_ids: Ints) -> tuple[Ints, Ints, Ints]:
    """An order that brings each page's ratings together, where each page starts, and its id."""
    # Sorting ids with their indexes packed in is several times faster than a stable argsort.
    keys = page_ids << _INDEX_BITS
    keys |= np.arange(len(keys))
    keys.sort()
    order = keys & (2**_INDEX_BITS - 1)
    keys >>= _INDEX_BITS
    is_bound = np.ones(len(keys) + 1, np.bool_)
    np.not_equal(keys[1:], keys[:-1], out=is_bound[1:-1])
    bounds = is_bound.nonzero()[0]
    return order, bounds, keys.take(bounds[:-1])


def _least(values: Ints | Floats, count: int) -> np.ndarray:
    """Marks the `count` least values, and any equal to the last of them."""
    if len(values) <= count:
        return np.ones(len(values), np.bool_)
    marked: np.ndarray = values <= np.partition(values, count - 1)[count - 1]
    return marked
