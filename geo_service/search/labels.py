"""The text that goes with a result: URLs, titles and tags."""

import numpy as np

from geo_service.ledger import changes, pages
from geo_service.search.columns import Ints
from service_kit.storage.connection import Reader

_RETITLED_SLOTS = 2**22
_TAG_OVERHEAD_BYTES = 160


class Labels:
    def __init__(self, ledger: Reader, max_bytes: int) -> None:
        self._ledger, self._max_bytes = ledger, max_bytes
        self._retitled = np.zeros(_RETITLED_SLOTS, np.bool_)
        """By the remainder of a page's id. A page that only shares a slot loses only time."""
        self._forget_tags()

    def advance(self, reader: Reader, since: int | None) -> None:
        self._retitled[np.array(changes.retitled(reader, since or 0), int) % _RETITLED_SLOTS] = True
        if since is None:
            self._forget_tags()

    def of_pages(self, page_ids: Ints, at_hand: list[str]) -> list[tuple[str, str]]:
        """URLs and titles. The ledger is asked where a view's label is missing or out of date."""
        labels = [label.partition(" ")[::2] for label in at_hand]
        lacking = self._retitled.take(page_ids % _RETITLED_SLOTS)
        if "" in at_hand:
            lacking |= [not label for label in at_hand]
        if places := lacking.nonzero()[0].tolist():
            place_of = dict(zip(page_ids[places].tolist(), places, strict=True))
            for page_id, url, title in pages.labels(self._ledger, list(place_of)):
                labels[place_of[page_id]] = url, title
        return labels

    def of_tags(self, tag_ids: list[int]) -> list[str]:
        """Paths, from a cache that is emptied when full, which keeps a hit cheap."""
        paths = self._paths
        try:
            return list(map(paths.__getitem__, tag_ids))
        except KeyError:
            fetched = pages.tag_paths(self._ledger, list(set(tag_ids).difference(paths)))
        paths.update(fetched)
        self.nbytes += sum([_TAG_OVERHEAD_BYTES + len(path) for _, path in fetched])
        if self.nbytes > self._max_bytes:
            self._forget_tags()
        return list(map(paths.__getitem__, tag_ids))

    def _forget_tags(self) -> None:
        self._paths: dict[int, str] = {}  # A new dict, so that a lookup under way keeps its own.
        self.nbytes = 0
