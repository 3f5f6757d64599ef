"""Answers a query: scan the areas that it touches, merge the sums, and only then cut."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import partial
from typing import NamedTuple

import numpy as np

from geo_service.ledger import pages
from geo_service.ledger.schema import USERS
from geo_service.search.atlas import Atlas
from geo_service.search.columns import LAT, PAGE, POSITION, TAG, USER, Columns, Z
from geo_service.search.ranking import Matches, Rank, contenders
from geo_service.search.sphere import Circle
from service_kit.lanes import Lane
from service_kit.storage.connection import Reader

_WIDE_AREAS = 100
_MATCHES_AT_A_TIME = 2_000_000
_MAX_SHARES = 1024

Filter = tuple[int, Callable[[np.ndarray], np.ndarray]]
"""A row of `Columns.ints`, and which of its values pass."""


class Question(NamedTuple):
    circle: Circle
    channel: str
    users: list[str] | None
    """None is everyone."""


class Found(NamedTuple):
    """Sorts best first: it starts as a `Rank` does."""

    negated_score: int
    chord_steps: float
    url: str
    title: str
    tag: str
    lat: float
    lon: float
    distance_km: float


class Finder:
    def __init__(self, ledger: Reader, atlas: Atlas) -> None:
        self._ledger, self._atlas = ledger, atlas
        self._first_by_url = partial(pages.first_by_url, ledger)
        self._wide = Lane("queries over very many areas")

    def best(self, question: Question, count: int, as_of: int, after: Rank | None) -> list[Found]:
        """The best pages that rank below `after`, by the bids up to the position `as_of`."""
        areas = question.circle.areas(self._atlas.stamps)
        wide = len(areas) > _WIDE_AREAS
        filters = self._filters(question)
        until_then: Filter = POSITION, lambda positions: positions <= as_of

        def scan(share: list[Filter]) -> Iterator[Matches]:
            for area in areas:
                view = self._atlas.view(area, passing=wide)
                own = []
                # An area rebuilt since then has lost its past, and is taken as it is now.
                if view.standing.rewritten <= as_of < view.standing.stamp.position:
                    own.append(until_then)
                for columns in (view.body, view.tail):
                    if found := _matching(columns, question.circle, filters + own + share):
                        yield found

        best: list[Found] = []
        with self._wide.turn() if wide else nullcontext():
            for matches in _in_shares(scan):
                best += self._labelled(matches, count, after)
        best.sort()
        return best[:count]

    def _filters(self, question: Question) -> list[Filter]:
        filters = []
        if question.channel:
            filters.append(_one_of(TAG, pages.tags_in(self._ledger, question.channel)))
        if question.users is not None:
            filters.append(_one_of(USER, list(USERS.ids_of(self._ledger, question.users).values())))
        return filters

    def _labelled(self, matches: Matches, count: int, after: Rank | None) -> list[Found]:
        best = contenders(matches, count, after, self._first_by_url)
        page_of = self._atlas.pages.of(best.page_id)
        tag_of = self._atlas.tags.of([tag_id for tag_id in best.tag_id if tag_id])
        found = []
        for page_id, score, steps, km, tag_id, lat, lon in zip(*best, strict=True):
            _, url, title = page_of[page_id]
            tag = tag_of[tag_id][1] if tag_id else ""
            found.append(Found(-score, steps, url, title, tag, lat, lon, km))
        return found


def _one_of(row: int, ids: list[int]) -> Filter:
    wanted = np.array([-1, *sorted(ids)])  # Searched by hand: np.isin takes 20 µs to start.
    return row, lambda values: wanted.take(wanted.searchsorted(values), mode="clip") == values


def _matching(columns: Columns, circle: Circle, filters: list[Filter]) -> Matches | None:
    if not columns:
        return None
    start, stop = columns.reals[LAT].searchsorted((circle.south, circle.north)).tolist()
    if start == stop:
        return None
    chords = circle.squared_chords(columns.reals[: Z + 1, start:stop])
    inside = (chords <= circle.squared_chord).nonzero()[0]
    for row, passes in filters:
        inside = inside[passes(columns.ints[row, start:stop].take(inside))]
    if not len(inside):
        return None
    rows = inside + start
    return Matches(
        columns.ints[: TAG + 1].take(rows, axis=1),
        columns.reals[LAT:].take(rows, axis=1),
        chords.take(inside),
    )


def _in_shares(scan: Callable[[list[Filter]], Iterator[Matches]]) -> Iterator[Matches]:
    """All the matches, in shares that fit in memory. No page is in two shares.

    A share is the pages whose ids leave one remainder. When it grows too large, half of it is
    put off to another scan.
    """
    todo = [(1, 0)]
    while todo:
        divisor, remainder = todo.pop()
        share: list[Filter] = [_share(divisor, remainder)] if divisor > 1 else []
        parts, size = [], 0
        for part in scan(share):
            parts.append(part)
            size += len(part.squared_chords)
            if size > _MATCHES_AT_A_TIME and divisor < _MAX_SHARES:
                todo.append((2 * divisor, remainder + divisor))
                divisor *= 2
                share[:] = [_share(divisor, remainder)]
                parts = [p.where(p.ints[PAGE] % divisor == remainder) for p in parts]
                size = sum(len(p.squared_chords) for p in parts)
        if size:
            yield Matches.joined(parts)


def _share(divisor: int, remainder: int) -> Filter:
    return PAGE, lambda page_ids: page_ids % divisor == remainder
