"""What many tests need."""

import time


def eventually(holds, patience_s=60):
    """Waits for work that goes on in the background."""
    deadline = time.monotonic() + patience_s
    while not (found := holds()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


def every(method, *arguments, limit, **options):
    """All the items of a list, a page at a time."""
    items, token = [], None
    while token != "":
        page = method(*arguments, **options, limit=limit, page_token=token)
        items += page
        token = page.next_page_token
    return items


def metric(sdk, name):
    """A service's metric, by its name less the prefix."""
    prefix = f"renown_{sdk.transport.connection.service}_{name} "
    (line,) = (line for line in sdk.metrics().splitlines() if line.startswith(prefix))
    return float(line.split()[-1])
