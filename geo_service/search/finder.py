"""Answers a query: scan the areas that it touches, merge the sums, and only then cut."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from functools import partial
from typing import NamedTuple, TypeVar

import numpy as np

from geo_service.ledger import pages
from geo_service.search.atlas import Atlas
from geo_service.search.columns import LABEL, LAT, LON, PAGE, POSITION, TAG, TIME, USER, Columns, Z
from geo_service.search.hits import Hits, Matches, thinned
from geo_service.search.ranking import PLAIN, Contenders, Criteria, Rank, contenders
from geo_service.search.sphere import Region
from service_kit.lanes import Lane
from service_kit.storage.connection import Reader

T = TypeVar("T")

_WIDE_AREAS = 100
_MATCHES_AT_A_TIME = 2_000_000
_MAX_SHARES = 1024

Filter = tuple[int, Callable[[np.ndarray], np.ndarray]]
"""A row of `Columns.ints`, and which of its values pass."""


class Question(NamedTuple):
    """Which ratings match."""

    region: Region
    channel: str
    user_ids: list[int] | None = None
    """None is everyone."""
    since_us: int | None = None
    until_us: int | None = None
    excluded_page_ids: Sequence[int] = ()


class Found(NamedTuple):
    """Sorts best first: it starts as a `Rank` does."""

    major: int
    minor: int
    url: str
    title: str
    tag: str
    lat: float
    lon: float
    distance_km: float
    score: int


class Finder:
    def __init__(self, ledger: Reader, atlas: Atlas) -> None:
        self._ledger, self._atlas = ledger, atlas
        self._first_by_url = partial(pages.first_by_url, ledger)
        self._wide = Lane("queries over very many areas")

    def best(
        self, question: Question, criteria: Criteria, count: int, as_of: int, after: Rank | None
    ) -> list[Found]:
        """The best pages that rank below `after`."""

        def best_of(hits: list[Hits]) -> list[Found]:
            if after is None and criteria == PLAIN:
                hits = thinned(hits, count)
            matches = Matches.gathered(hits, TIME if criteria.merit else LABEL)
            return self._labelled(contenders(matches, criteria, count, after, self._first_by_url))

        best = self.gather(question, as_of, best_of)
        best.sort()
        return best[:count]

    def gather(
        self, question: Question, as_of: int, digest: Callable[[list[Hits]], list[T]]
    ) -> list[T]:
        """What `digest` makes of each share of the hits up to the position `as_of`, joined."""
        areas = question.region.areas(self._atlas.stamps)
        wide = len(areas) > _WIDE_AREAS
        filters = self._filters(question)
        until_then: Filter = POSITION, lambda positions: positions <= as_of

        def scan(share: list[Filter]) -> Iterator[Hits]:
            for area in areas:
                view = self._atlas.view(area, passing=wide)
                own = filters
                # An area rebuilt since then has lost its past, and is taken as it is now.
                if view.standing.rewritten <= as_of < view.standing.stamp.position:
                    own = [*filters, until_then]
                for columns in view.parts:
                    if hits := _matching(columns, question.region, own + share):
                        yield hits.detached() if wide and not self._atlas.holds(area) else hits

        gathered: list[T] = []
        with self._wide.turn() if wide else nullcontext():
            for hits in _in_shares(scan):
                gathered += digest(hits)
        return gathered

    def _filters(self, question: Question) -> list[Filter]:
        _, channel, user_ids, since_us, until_us, excluded = question
        filters: list[Filter] = []
        if channel:
            filters.append((TAG, _one_of(pages.tags_in(self._ledger, channel))))
        if user_ids is not None:
            filters.append((USER, _one_of(user_ids)))
        if since_us is not None:
            filters.append((TIME, lambda times: times >= since_us))
        if until_us is not None:
            filters.append((TIME, lambda times: times < until_us))
        if excluded:
            is_excluded = _one_of(excluded)
            filters.append((PAGE, lambda page_ids: ~is_excluded(page_ids)))
        return filters

    def _labelled(self, best: Contenders) -> list[Found]:
        if not best.label:
            return []
        urls, titles = zip(*self._atlas.labels.of_pages(best.page_id, best.label), strict=True)
        tags = self._atlas.labels.of_tags(best.tag_id)
        columns = best.major, best.minor, urls, titles, tags, best.lat, best.lon, best.distance_km
        # Skips the constructor's Python frame, for each row.
        return list(map(partial(tuple.__new__, Found), zip(*columns, best.score, strict=True)))


def _one_of(ids: Sequence[int]) -> Callable[[np.ndarray], np.ndarray]:
    wanted = np.array([-1, *sorted(ids)])  # Searched by hand: np.isin takes 20 µs to start.
    return lambda values: wanted.take(wanted.searchsorted(values), mode="clip") == values


def _matching(columns: Columns, region: Region, filters: list[Filter]) -> Hits | None:
    start, stop = columns.reals[LAT].searchsorted((region.south, region.north)).tolist()
    if start == stop:
        return None
    chords = region.squared_chords(columns.reals[: Z + 1, start:stop])
    inside = region.holds(chords, columns.reals[LON, start:stop]).nonzero()[0]
    for row, passes in filters:
        inside = inside[passes(columns.ints[row, start:stop].take(inside))]
    return Hits(columns, inside + start, chords.take(inside)) if len(inside) else None


def _in_shares(scan: Callable[[list[Filter]], Iterator[Hits]]) -> Iterator[list[Hits]]:
    """All the hits, in shares that fit in memory. No page is in two shares.

    A share is the pages whose ids leave one remainder. When it grows too large, half of it is
    put off to another scan.
    """
    shares_left = [(1, 0)]
    while shares_left:
        divisor, remainder = shares_left.pop()
        share: list[Filter] = [_share(divisor, remainder)] if divisor > 1 else []
        parts, size = [], 0
        for part in scan(share):
            parts.append(part)
            size += len(part.rows)
            if size > _MATCHES_AT_A_TIME and divisor < _MAX_SHARES:
                shares_left.append((2 * divisor, remainder + divisor))
                divisor *= 2
                share[:] = [_share(divisor, remainder)]
                parts = [p.where(p.values(PAGE) % divisor == remainder) for p in parts]
                size = sum(len(p.rows) for p in parts)
        if size:
            yield parts


def _share(divisor: int, remainder: int) -> Filter:
    return PAGE, lambda page_ids: page_ids % divisor == remainder
