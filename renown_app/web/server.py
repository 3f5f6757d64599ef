"""The running web server: its port, its routes and an orderly stop."""

import logging
import socket
import threading
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response

from renown.errors import FailedPrecondition, NotFound
from renown_app.web import page, protocol
from renown_app.web.callers import Callers
from renown_app.web.gateway import Gateway
from renown_app.web.guard import Guard
from renown_app.web.settings import WebSettings

log = logging.getLogger(__name__)

_DRAIN_S = 5


@contextmanager
def serving(settings: WebSettings) -> Iterator[str]:
    """Runs the gateway and the page until the block ends. Gives their URL."""
    callers = Callers(settings)
    callers.keys.require_for(settings.web_address)
    if settings.web_hosts and not (callers.has_keys or callers.end_users_only):
        raise FailedPrecondition(
            "RENOWN_WEB_HOSTS opens the gateway to other machines, and no keys are set: "
            "set RENOWN_SERVER_KEYS"
        )
    tls = settings.tls_context()
    config = uvicorn.Config(
        _application(settings, callers),
        ssl_context_factory=(lambda *_: tls) if tls else None,
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=_DRAIN_S,
    )
    config.load()
    server = uvicorn.Server(config)
    host, _, port = settings.web_address.rpartition(":")
    # Connections wait on the socket from here on, so there is no need to wait for the thread.
    with _listen(host, port) as listener:
        url = f"{'https' if tls else 'http'}://{host}:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener],), name="web")
        thread.start()
        log.info("serving", extra={"fields": {"address": url}})
        try:
            yield url
        finally:
            server.should_exit = True
            thread.join()
    log.info("stopped")


def _listen(host: str, port: str) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host.strip("[]"), int(port)), family=family)
    except (OSError, ValueError):
        raise FailedPrecondition(
            f"the web server cannot listen on {host}:{port}: the port is in use, or the address "
            "is not this machine's. Set RENOWN_WEB_ADDRESS to another"
        ) from None
    # Connections inherit this. Without it, a body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _application(settings: WebSettings, callers: Callers) -> Starlette:
    gateway = Gateway(settings, callers)

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        yield
        await gateway.close()

    app = Starlette(
        routes=[*gateway.routes(), *page.routes(settings, callers)],
        middleware=[Middleware(Guard, settings)],
        exception_handlers={HTTPException: _no_route},
        lifespan=lifespan,
    )
    app.router.redirect_slashes = False
    return app


async def _no_route(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException) and error.status_code == 405:
        response = protocol.refusal(
            protocol.BadRequest(405, f"{request.method} is not served here")
        )
        response.headers.update(error.headers or {})
        return response
    hint = "an RPC is POST /<full service name>/<Method>, and those that stream need gRPC"
    return protocol.refusal(NotFound(f"nothing is served at this path: {hint}"))
