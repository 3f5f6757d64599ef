"""A place's channel menu and its leading contributors, from the same arrays as its queries."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from geo_service.cells import AREA_LENGTH, bounds_of
from geo_service.ledger import contests, pages
from geo_service.search.atlas import Atlas
from geo_service.search.columns import BID, LAT, LON, PAGE, POSITION, TAG, USER, Ints
from geo_service.search.finder import Finder, Question
from geo_service.search.hits import Hits, Matches, grouped
from service_kit.storage.connection import Reader


class Channel(NamedTuple):
    channel: str
    pages: int
    ratings: int
    score: int


class Contributor(NamedTuple):
    user_id: int
    score: int
    pages: int


def channels(finder: Finder, atlas: Atlas, question: Question, as_of: int) -> list[Channel]:
    """The channels one level below the question's, in no order."""
    depth = question.channel.count("/") + 2 if question.channel else 1

    def counted(hits: list[Hits]) -> list[Channel]:
        matches = Matches.gathered(hits, TAG)
        tag_ids, tag_places = np.unique(matches.ints[TAG], return_inverse=True)
        numbers: dict[str, int] = {}
        paths = [
            "/".join(path.split("/")[:depth]) for path in atlas.labels.of_tags(tag_ids.tolist())
        ]
        below = np.array([numbers.setdefault(path, len(numbers)) for path in paths])
        order, bounds, _ = grouped(below[tag_places])
        page_ids, bids = matches.ints[: BID + 1].take(order, axis=1)
        return [
            Channel(name, len(np.unique(page_ids[a:b])), b - a, int(bids[a:b].sum()))
            for name, a, b in zip(numbers, bounds[:-1].tolist(), bounds[1:].tolist(), strict=True)
            if name not in ("", question.channel)
        ]

    shares = defaultdict(list)
    for name, *counts in finder.gather(question, as_of, counted):
        shares[name].append(counts)
    return [Channel(name, *map(sum, zip(*parts, strict=True))) for name, parts in shares.items()]


def contributors(
    ledger: Reader, atlas: Atlas, cell: str, channel: str, as_of: int
) -> list[Contributor]:
    """Everyone who contributed a page with bids in the cell and the channel, in no order."""
    ints = counted = _in_cell(atlas, cell, as_of)
    if channel:
        counted = ints[:, np.isin(ints[TAG], pages.tags_in(ledger, channel))]
        ints = ints[:, np.isin(ints[PAGE], counted[PAGE])]
    backing = ints[:, (ints[BID] > 0) & (ints[USER] > 0)]
    if not backing.size:
        return []
    page_ids, user_of_page = _contributed(ledger, cell, backing)
    counted = counted[:, np.isin(counted[PAGE], page_ids)]
    user_ids, page_counts = np.unique(user_of_page, return_counts=True)
    scores = np.zeros_like(user_ids)
    credited = user_of_page[page_ids.searchsorted(counted[PAGE])]
    np.add.at(scores, user_ids.searchsorted(credited), counted[BID])
    return list(map(Contributor, user_ids.tolist(), scores.tolist(), page_counts.tolist()))


def _in_cell(atlas: Atlas, cell: str, as_of: int) -> Ints:
    area, (south, north, west, east) = cell[:AREA_LENGTH], bounds_of(cell)
    if area not in atlas.stamps:
        return np.empty((USER + 1, 0), np.int64)
    view = atlas.view(area)
    columns = view.whole()
    lat, lon = columns.reals[LAT], columns.reals[LON]
    inside = (lat >= south) & (lat < north) & (lon >= west) & (lon < east)
    if view.standing.rewritten <= as_of:
        inside &= columns.ints[POSITION] <= as_of
    return columns.ints[: USER + 1, inside]


def _contributed(ledger: Reader, cell: str, backing: Ints) -> tuple[Ints, Ints]:
    """Pages in order, and their contributors. The ledger is asked only where several backed one."""
    order, bounds, page_ids = grouped(backing[PAGE])
    users = backing[USER].take(order)
    least, most = np.minimum.reduceat(users, bounds[:-1]), np.maximum.reduceat(users, bounds[:-1])
    firsts = contests.contributions(ledger, cell, page_ids[least < most].tolist())
    least[page_ids.searchsorted(list(firsts))] = [first.user_id for first in firsts.values()]
    return page_ids, least
