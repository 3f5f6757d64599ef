"""Checks that the books balance and that the shards agree with the ledger."""

from collections.abc import Iterator
from itertools import repeat
from pathlib import Path

import numpy as np

from geo_service.ledger.invariants import BREACHES
from geo_service.search.columns import LABEL, LAT, Columns, labels_in, up_to_date
from geo_service.search.shards import Shards
from service_kit.storage.connection import Connection
from service_kit.storage.schema import breaches_in


def audit(ledger: Connection, folder: Path) -> Iterator[str]:
    yield from breaches_in(ledger, BREACHES)
    shards = Shards(folder)
    for area in sorted(shards.areas()):
        # A file that is behind, ahead or unreadable is never served as it is, so it is no fault.
        if stored := shards.read(area):
            served = up_to_date(ledger, area, stored).whole()
            true = up_to_date(ledger, area, None).whole()
            if not _agree(served, true):
                yield f"shard {area} differs from the ledger: delete it, and it will be rebuilt"


def _agree(served: Columns, true: Columns) -> bool:
    ours, theirs = (np.delete(columns.ints, LABEL, axis=0) for columns in (served, true))
    if not (np.array_equal(ours, theirs) and np.array_equal(served.reals[LAT:], true.reals[LAT:])):
        return False
    if served.text == true.text and np.array_equal(served.ints[LABEL], true.ints[LABEL]):
        return True
    labels = (labels_in(repeat(columns.text), columns.ints[LABEL]) for columns in (served, true))
    # Where either is empty the page has been retitled, and the ledger is asked.
    return all(then == now or not (then and now) for then, now in zip(*labels, strict=True))
