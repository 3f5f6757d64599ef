"""What the two `export` commands share."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from renown import Page
from renown_app.cli.output import Progress, working
from renown_app.files.writing import write_rows

_PAGE_ROWS = 1000


def export_to(file: Path, fetch: Callable[..., Page[Any]], headings: Sequence[str]) -> int:
    """Writes every page of a list, and returns the number of rows."""
    with working("Exporting") as progress:
        return write_rows(file, _pages(fetch, progress), headings)


def _pages(fetch: Callable[..., Page[Any]], progress: Progress) -> Iterator[Page[Any]]:
    """The service reads the next page while this one is being written."""
    ahead = ThreadPoolExecutor(1)
    try:
        page, count = fetch(limit=_PAGE_ROWS), 0
        while page.next_page_token:
            coming = ahead.submit(fetch, limit=_PAGE_ROWS, page_token=page.next_page_token)
            yield page
            count += len(page)
            progress(f"Exported {count:,} rows")
            page = coming.result()
        yield page
    finally:
        ahead.shutdown(wait=False)  # After Ctrl-C, closing the client ends a call under way.
