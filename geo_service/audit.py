"""Checks that the books balance and that the shards agree with the ledger."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from geo_service.ledger.invariants import BREACHES
from geo_service.search.columns import LAT, up_to_date
from geo_service.search.shards import Shards
from service_kit.storage.connection import Connection


def audit(ledger: Connection, folder: Path) -> Iterator[str]:
    for breach, sql in BREACHES.items():
        if found := ledger.rows(f"{sql} LIMIT 5"):
            yield f"{breach}: {', '.join(str(row[0]) for row in found)}"
    shards = Shards(folder)
    for area in sorted(shards.areas()):
        # A file that is behind, ahead or unreadable is never served as it is, so it is no fault.
        if stored := shards.read(area):
            served = up_to_date(ledger, area, stored).whole()
            true = up_to_date(ledger, area, None).whole()
            if not (
                np.array_equal(served.ints, true.ints)
                and np.array_equal(served.reals[LAT:], true.reals[LAT:])
            ):
                yield f"shard {area} differs from the ledger: delete it, and it will be rebuilt"
