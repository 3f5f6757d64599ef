"""A period's bids, cell by cell, and who contributed the pages that they went to."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from geo_service.cells import AREA_LENGTH, bounds_of, cell_of
from geo_service.ledger.periods import Period
from service_kit.storage.connection import Reader

_AREAS_AT_A_TIME = 64
_FIRST_BID = """FROM standing
    WHERE area = ? AND lat >= ? AND lat < ? AND lon >= ? AND lon < ? AND page_id = {page}
    AND user_id IS NOT NULL AND bid > 0 ORDER BY origin LIMIT 1"""
_OF_ONE_PAGE = "SELECT 1 " + _FIRST_BID.format(page="?")
_OF_MANY_PAGES = f"SELECT (SELECT id {_FIRST_BID.format(page='p.id')}) FROM pages p WHERE id IN ?"


class Bid(NamedTuple):
    page_id: int
    user_id: int
    amount: int


class Contribution(NamedTuple):
    """The first bid for a page in a cell that names a user."""

    origin: int
    user_id: int
    tag_id: int


class Winner(NamedTuple):
    area: str
    page_id: int
    user_id: int
    score: int


def has_contributor(reader: Reader, cell: str, page_id: int) -> bool:
    return bool(reader.row(_OF_ONE_PAGE, cell[:AREA_LENGTH], *bounds_of(cell), page_id))


def contributions(reader: Reader, cell: str, page_ids: list[int]) -> dict[int, Contribution]:
    firsts = reader.rows(_OF_MANY_PAGES, cell[:AREA_LENGTH], *bounds_of(cell), page_ids)
    rows = reader.rows(
        "SELECT page_id, origin, user_id, COALESCE(tag_id, 0) FROM ratings WHERE id IN ?",
        [rating_id for (rating_id,) in firsts if rating_id],
    )
    return {page_id: Contribution(*first) for page_id, *first in rows}


def bids(reader: Reader, period: Period, start: str = "") -> Iterator[tuple[str, list[Bid]]]:
    """Each cell from `start` on with its bids, in order, read only as far as they are taken."""
    among = "period_id = ? AND area >= ?"
    first_area = start[:AREA_LENGTH]
    while areas := reader.rows(
        f"SELECT DISTINCT area FROM ratings WHERE {among} ORDER BY area LIMIT {_AREAS_AT_A_TIME}",
        period.id,
        first_area,
    ):
        rows = reader.rows(
            f"""SELECT area, lat, lon, page_id, user_id, bid FROM shown
            WHERE {among} AND area <= ? ORDER BY area""",
            period.id,
            first_area,
            areas[-1][0],
        )
        for area, in_area in groupby(rows, itemgetter(0)):
            cells, whole = defaultdict(list), period.cell_length == AREA_LENGTH
            for _, lat, lon, *bid in in_area:
                cells[area if whole else cell_of(lat, lon, period.cell_length)].append(Bid(*bid))
            yield from sorted(item for item in cells.items() if item[0] >= start)
        first_area = after(areas[-1][0])


def winners(reader: Reader, period: Period, start: str = "") -> Iterator[Winner]:
    for cell, placed in bids(reader, period, start):
        sums: Counter[int] = Counter()
        for bid in placed:
            sums[bid.page_id] += bid.amount
        if (best := max(sums.values())) > 0:
            tied = contributions(reader, cell, [page for page in sums if sums[page] == best])
            page_id, first = min(tied.items(), key=itemgetter(1))
            yield Winner(cell, page_id, first.user_id, best)


def after(geohash: str) -> str:
    """The least text that sorts after this one, and is no longer."""
    return geohash[:-1] + chr(ord(geohash[-1]) + 1)
