"""A place's channel menu and its leading contributors, from the same arrays as its queries."""

from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np

from geo_service.cells import AREA_LENGTH, bounds_of
from geo_service.ledger import contests, pages
from geo_service.ledger.schema import names_of
from geo_service.search.atlas import Atlas
from geo_service.search.columns import BID, LAT, LON, PAGE, POSITION, TAG, USER, Ints
from geo_service.search.finder import Finder, Question
from geo_service.search.ranking import Matches, grouped
from service_kit.storage.connection import Reader


class Channel(NamedTuple):
    channel: str
    pages: int
    ratings: int
    score: int


class Contributor(NamedTuple):
    user: str
    score: int
    pages: int


def channels(finder: Finder, atlas: Atlas, question: Question, as_of: int) -> list[Channel]:
    """The channels one level below the question's, in no order."""
    depth = question.channel.count("/") + 2 if question.channel else 1

    def counted(matches: Matches) -> list[Channel]:
        tag_ids, tag_places = np.unique(matches.ints[TAG], return_inverse=True)
        tag_of = atlas.tags.of([tag_id for tag_id in tag_ids.tolist() if tag_id])
        numbers: dict[str, int] = {}
        paths = ["/".join(tag_of[t][1].split("/")[:depth]) if t else "" for t in tag_ids.tolist()]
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
    ints = _in_cell(atlas, cell, as_of)
    counting = np.isin(ints[TAG], pages.tags_in(ledger, channel)) if channel else slice(None)
    if not ints[:, counting].size:
        return []
    order, bounds, page_ids = grouped(ints[PAGE, counting])
    scores = np.add.reduceat(ints[BID, counting].take(order), bounds[:-1])
    user_of = _contributor_of(ledger, cell, ints[:, np.isin(ints[PAGE], page_ids)])
    score_of: Counter[int] = Counter()
    for page_id, score in zip(page_ids.tolist(), scores.tolist(), strict=True):
        score_of[user_of.get(page_id, 0)] += score
    pages_of = Counter(user_of.values())
    names = names_of(ledger, list(pages_of))
    return [Contributor(name, score_of[user], pages_of[user]) for user, name in names.items()]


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


def _contributor_of(ledger: Reader, cell: str, ints: Ints) -> dict[int, int]:
    """By page. Most have one backer, and the ledger is asked only about the rest."""
    backing = ints[:, (ints[BID] > 0) & (ints[USER] > 0)]
    if not backing.size:
        return {}
    order, bounds, page_ids = grouped(backing[PAGE])
    users = backing[USER].take(order)
    least, most = np.minimum.reduceat(users, bounds[:-1]), np.maximum.reduceat(users, bounds[:-1])
    user_of = dict(zip(page_ids.tolist(), least.tolist(), strict=True))
    for page_id, first in contests.contributions(
        ledger, cell, page_ids[least < most].tolist()
    ).items():
        user_of[page_id] = first.user_id
    return user_of
