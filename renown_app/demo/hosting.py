"""`renown demo --web`: the tour, a simulated week, and then the page until it is stopped.

The servers run in this process, so that the geo service can be given a clock that starts in the
past. Bids then have ages, periods have ended, and sessions have timed out.
"""

import os
import signal
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from renown import Client
from renown.errors import FailedPrecondition
from renown_app.cli.output import Shown, working
from renown_app.demo import life
from renown_app.demo.tour import tour
from renown_app.parts import blueprint, running, settings_from
from service_kit.access import is_loopback
from service_kit.clock import system_clock
from service_kit.server import serving

_NOTICE = "Demo: users, votes, guides and workers are simulated"
_ANY_PORT = "127.0.0.1:0"


def host(as_json: bool) -> None:
    # The demo must never touch a real database, or send a real key.
    for name in list(os.environ):
        if name.upper().startswith("RENOWN_") and not name.startswith("RENOWN_WEB_"):
            del os.environ[name]
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), _world() as (url, shown):
        shown.print(as_json)
        ready = f"\nRenown is ready: open {url} to see a simulated week. Ctrl-C stops it."
        sys.stdout.flush()
        print(ready, file=sys.stderr if as_json else sys.stdout, flush=True)
        while True:
            time.sleep(1)


@contextmanager
def _world() -> Iterator[tuple[str, Shown]]:
    """Serves the page on throwaway data. Gives its URL, and what the tour found."""
    with ExitStack() as stack:
        settings = settings_from(
            data=Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="renown-"))),
            reputation_address=_ANY_PORT,
            geo_address=_ANY_PORT,
            pay_on_schedule=False,  # Each day of the week would set off a refit for trust.
            web_guests=True,
            web_home=life.HOME,
            web_notice=_NOTICE,
        )
        if not is_loopback(settings.web_address):
            raise FailedPrecondition(
                f"the demo has no keys, so it will not listen on {settings.web_address}: "
                "set RENOWN_WEB_ADDRESS to one on 127.0.0.1"
            )
        past = life.Past()
        for name, clock in (("reputation", system_clock), ("geo", past)):
            address = stack.enter_context(serving(blueprint(name), settings, clock))
            settings = settings.model_copy(update={f"{name}_address": address})
        url = stack.enter_context(running("web", settings))
        client = Client(reputation=settings.reputation_address, geo=settings.geo_address)
        with client, working("Loading sample data"):
            shown = tour(client)
            life.live(client, past)
        yield url, shown
