"""How other people received each contribution in a period."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from geo_service.ledger import contests
from geo_service.ledger.contests import Bid, Contribution
from geo_service.ledger.periods import Period
from geo_service.search.merits import NEWCOMER_WEIGHT, Trust
from service_kit.storage.connection import Reader


class Reception(NamedTuple):
    cell: str
    page_id: int
    contribution: Contribution
    score: float


class _Received(NamedTuple):
    cell: str
    page_id: int
    contribution: Contribution
    net_bids: dict[int, int]
    """By user, for everyone but the contributor."""


def receptions(
    reader: Reader, period: Period, trust: Trust, opening_budget: int
) -> Iterator[Reception]:
    """A score is the share in favour of the others' credit, each weighted as their bids are.

    Two who back each other in a period do not count for each other. One newcomer's whole budget is
    added against, so that a good score cannot be had for a few token bids.
    """
    received = [
        page for cell, bids in contests.bids(reader, period) for page in _others(reader, cell, bids)
    ]
    backs = {
        (user_id, page.contribution.user_id)
        for page in received
        for user_id, net in page.net_bids.items()
        if net > 0
    }
    doubt = NEWCOMER_WEIGHT * max(opening_budget, 1)
    for cell, page_id, contribution, net_bids in received:
        voices = [
            (user_id, net)
            for user_id, net in net_bids.items()
            if net < 0 or (net > 0 and (contribution.user_id, user_id) not in backs)
        ]
        if voices:
            user_ids, nets = np.array(voices).T
            credit = nets * trust.weights(user_ids, np.full_like(user_ids, contribution.tag_id))
            score = credit[credit > 0].sum() / (np.abs(credit).sum() + doubt)
            yield Reception(cell, page_id, contribution, float(score))


def _others(reader: Reader, cell: str, bids: list[Bid]) -> Iterator[_Received]:
    nets: dict[int, Counter[int]] = defaultdict(Counter)
    for page_id, user_id, amount in bids:
        nets[page_id][user_id] += amount
    for page_id, contribution in sorted(contests.contributions(reader, cell, list(nets)).items()):
        nets[page_id].pop(contribution.user_id, None)
        if nets[page_id]:
            yield _Received(cell, page_id, contribution, nets[page_id])
