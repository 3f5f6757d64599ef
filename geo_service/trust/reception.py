"""How other people received each contribution in a period.

A score is the share of their voices that were in favour. A voice is a person and not a sum of
credit, which a ring can concentrate as it likes. It carries that person's own weight, and people
who bid in lockstep share one voice between them.
"""

from collections import Counter, defaultdict
from datetime import timedelta
from typing import NamedTuple

import numpy as np

from geo_service.ledger import contests, pages
from geo_service.ledger.contests import Contribution
from geo_service.ledger.periods import Period
from geo_service.ledger.schema import names_of
from geo_service.search.merits import Trust
from renown import Feedback
from renown.wire import EPOCH
from service_kit.digests import digest
from service_kit.storage.connection import Reader, Store

UNTAGGED = "untagged"
"""The category of a contribution with no tag, and of a user's weight in tags new to them."""

_DOUBTING_VOICES = 2
"""Of the period's average weight, counted against every page: one friend is not a reception."""
_LOCKSTEP_POWER = 8
"""Ballots with a cosine of 0.9 are then 43% one voice, and those with 0.7 only 6%."""
_MOST_VOICES = 300
"""Likeness costs the square of their number, so beyond it an even sample speaks for all."""

Ballot = Counter[tuple[str, int]]
"""One person's net bids in the period, by cell and page."""


class Reception(NamedTuple):
    cell: str
    page_id: int
    contribution: Contribution
    score: float


def feedback_for(store: Store, period: Period, trust: Trust) -> list[Feedback]:
    """Its ids hold no number of the ledger's, which a restore could give to something else."""
    with store.snapshot() as reader:
        found = _receptions(reader, period, trust)
        names = names_of(reader, [r.contribution.user_id for r in found])
        tags = dict(pages.tag_paths(reader, [r.contribution.tag_id for r in found]))
        urls = {row[0]: row[1] for row in pages.labels(reader, [r.page_id for r in found])}
    return [
        Feedback(
            names[contribution.user_id],
            tags[contribution.tag_id] or UNTAGGED,
            score,
            at=EPOCH + timedelta(microseconds=period.ends_us),
            id=f"{period.ends_us}/{cell}/{digest(urls[page_id].encode())}",
        )
        for cell, page_id, contribution, score in found
    ]


def _receptions(reader: Reader, period: Period, trust: Trust) -> list[Reception]:
    """For each contribution that drew a bid from anyone but its contributor."""
    ballots: dict[int, Ballot] = defaultdict(Counter)
    contributed = []
    for cell, bids in contests.bids(reader, period):
        bidders = defaultdict(set)
        for page_id, user_id, amount in bids:
            ballots[user_id][cell, page_id] += amount
            bidders[page_id].add(user_id)
        for page_id, first in sorted(contests.contributions(reader, cell, list(bidders)).items()):
            contributed.append((cell, page_id, first, sorted(bidders[page_id] - {first.user_id})))
    if not contributed:
        return []
    doubt = _DOUBTING_VOICES * _weights(trust, list(ballots), tag_id=0).mean()
    found = []
    for cell, page_id, first, others in contributed:
        if heard := [user_id for user_id in others if ballots[user_id][cell, page_id]]:
            heard = heard[:: 1 + (len(heard) - 1) // _MOST_VOICES]
            in_favour = np.array([ballots[user_id][cell, page_id] > 0 for user_id in heard])
            voices = _weights(trust, heard, first.tag_id) / _alike([ballots[u] for u in heard])
            score = voices[in_favour].sum() / (voices.sum() + doubt)
            found.append(Reception(cell, page_id, first, float(score)))
    return found


def _weights(trust: Trust, user_ids: list[int], tag_id: int) -> np.ndarray:
    return trust.weights(np.array(user_ids), np.full(len(user_ids), tag_id))


def _alike(ballots: list[Ballot]) -> np.ndarray:
    """For each ballot, how many of them are in lockstep with it, itself included."""
    columns: dict[tuple[str, int], int] = {}
    places = [[columns.setdefault(key, len(columns)) for key in ballot] for ballot in ballots]
    vectors = np.zeros((len(ballots), len(columns)))
    for vector, place, ballot in zip(vectors, places, ballots, strict=True):
        vector[place] = list(ballot.values())
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    alike: np.ndarray = (np.maximum(vectors @ vectors.T, 0) ** _LOCKSTEP_POWER).sum(axis=1)
    return alike
