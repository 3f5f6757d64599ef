"""From matching ratings to the best pages. Arrays only, and no storage."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from geo_service.search.columns import BID, PAGE, TAG, Ints
from geo_service.search.hits import Matches, grouped
from geo_service.search.sphere import Floats, chord_steps, distances_km

_LEAST_KEY = -(2**63)
_TIES_SORTED_IN_MEMORY = 200

FirstByUrl = Callable[[list[int], str, int], list[int]]
"""Of these pages, those whose URLs come first after this one, up to so many."""


class Merit(NamedTuple):
    """What ranks a page in place of its score: a value for each rating, and how they combine."""

    of: Callable[[Ints], Ints]
    combine: np.ufunc = np.add


class Criteria(NamedTuple):
    merit: Merit | None = None
    nearest_first: bool = False
    floors: tuple[tuple[Merit, int], ...] = ()
    """Pages with less of any of these merits are left out."""


PLAIN = Criteria()
SCORE = Merit(lambda ints: ints[BID])


class Rank(NamedTuple):
    """Sorts best first: negated merit and then distance in chord steps, or the other way round."""

    major: int
    minor: int
    url: str


class Contenders(NamedTuple):
    """Pages in columns, in no order. Each has the tag and place of its nearest rating."""

    page_id: Ints
    label: list[str]
    major: list[int]
    minor: list[int]
    score: list[int]
    distance_km: list[float]
    tag_id: list[int]
    lat: list[float]
    lon: list[float]


def contenders(
    matches: Matches, criteria: Criteria, count: int, after: Rank | None, first_by_url: FirstByUrl
) -> Contenders:
    """The best `count` pages that rank below `after`, and perhaps some that only a URL excludes."""
    order, bounds, page_ids = grouped(matches.ints[PAGE])
    starts = bounds[:-1]
    scores = np.add.reduceat(matches.ints[BID].take(order), starts)
    chords = matches.squared_chords.take(order)
    nearest = np.minimum.reduceat(chords, starts)

    def per_page(merit: Merit) -> Ints:
        combined: Ints = merit.combine.reduceat(merit.of(matches.ints).take(order), starts)
        return combined

    demerits = -(per_page(criteria.merit) if criteria.merit else scores)
    major: np.ndarray = chord_steps(nearest) if criteria.nearest_first else demerits

    def minor_of(chosen: Ints) -> np.ndarray:
        return demerits[chosen] if criteria.nearest_first else chord_steps(nearest[chosen])

    def narrowed(tied: Ints, after_url: str) -> Ints:
        first = first_by_url(page_ids[tied].tolist(), after_url, count)
        return np.searchsorted(page_ids, np.array(first, np.int64))

    if after is None and not criteria.floors:
        kept = _least(major, count).nonzero()[0]
    else:
        kept = np.arange(len(major))
        for merit, floor in criteria.floors:
            kept = kept[per_page(merit)[kept] >= floor]
        if after:
            level, lower = kept[major[kept] == after.major], kept[major[kept] > after.major]
            minor = minor_of(level)
            tied = narrowed(level[minor == after.minor], after.url)
            kept = np.concatenate([tied, level[minor > after.minor], lower])
        kept = kept[_least(major[kept], count)]

    # Only the last major key kept can have too many pages. The minor key thins them, and then URL.
    majors, minors = major[kept], minor_of(kept)
    if len(kept) > count:
        minor_at_cut = np.where(majors == majors.max(), minors, _LEAST_KEY)
        near = _least(minor_at_cut, count)
        if np.count_nonzero(near) > count + _TIES_SORTED_IN_MEMORY:
            tied = minor_at_cut == minor_at_cut[near].max()
            near &= ~tied | np.isin(kept, narrowed(kept[tied], ""))
        kept, majors, minors = kept[near], majors[near], minors[near]

    is_nearest = (chords == nearest.repeat(bounds[1:] - starts)).nonzero()[0]
    shown = order[is_nearest[is_nearest.searchsorted(bounds[kept])]]
    return Contenders(
        page_ids[kept],
        matches.labels(shown),
        majors.tolist(),
        minors.tolist(),
        scores[kept].tolist(),
        distances_km(majors if criteria.nearest_first else minors).tolist(),
        matches.ints[TAG].take(shown).tolist(),
        *matches.places.take(shown, axis=1).tolist(),
    )


def _least(values: Ints | Floats, count: int) -> np.ndarray:
    """Marks the `count` least values, and any equal to the last of them."""
    if len(values) <= count:
        return np.ones(len(values), np.bool_)
    partitioned = values.copy()
    partitioned.partition(count - 1)
    marked: np.ndarray = values <= partitioned[count - 1]
    return marked
