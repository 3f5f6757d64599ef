"""What handlers work with."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from geo_service.search.atlas import Atlas
from geo_service.search.finder import Finder
from geo_service.settings import GeoSettings
from geo_service.trust.weights import Weights
from geo_service.usage import Usage
from service_kit import paging
from service_kit.access import Caller
from service_kit.clock import to_timestamp
from service_kit.lanes import Lane
from service_kit.pending import Imports
from service_kit.storage.database import Database
from service_kit.storage.writer import Transaction

NO_LAST_ID = 2**63 - 1


@dataclass(frozen=True)
class Parts:
    rules: GeoSettings
    ledger: Database
    scratch: Path
    atlas: Atlas
    finder: Finder
    weights: Weights
    usage: Usage
    imports: Imports
    import_lane: Lane
    wake_link: Callable[[], None]

    def write(self, request: Any, caller: Caller, act: Callable[[Transaction], int]) -> int:
        """Makes a write whose outcome is one number, once for each request id."""
        return caller.ticket(request).write(self.ledger, lambda transaction: [act(transaction)])[0]


def seek(request: Any, first: Any) -> tuple[Any, int]:
    """For a list in the order of one key: where to go on from, and how many rows to look for."""
    (key,) = paging.cursor_of(request, type(first)) or (first,)
    return key, paging.limit_of(request) + 1


def fields_of(row: NamedTuple, **times: str) -> dict[str, Any]:
    """A row as a message's fields. `times` name its timestamps, and the row's fields for them."""
    fields = row._asdict()
    stamps = {name: to_timestamp(fields.pop(source)) for name, source in times.items()}
    return fields | stamps
