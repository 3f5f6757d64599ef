"""What several geo tests need."""

import time


def eventually(holds, patience_s=60):
    """Waits for the work of a background chore."""
    deadline = time.monotonic() + patience_s
    while not holds():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


def every(method, *arguments, limit, **options):
    """All the items of a list, a page at a time."""
    items, token = [], None
    while token != "":
        page = method(*arguments, **options, limit=limit, page_token=token)
        items += page
        token = page.next_page_token
    return items
