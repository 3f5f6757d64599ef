"""What every request passes through: checks on its source, errors, headers and the log."""

import ipaddress
import logging
import re
import time
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from renown.errors import PermissionDenied, RenownError
from renown_app.web import protocol
from renown_app.web.settings import WebSettings

log = logging.getLogger(__name__)


class Guard:
    def __init__(self, app: ASGIApp, settings: WebSettings) -> None:
        self._app = app
        self._public = settings.web_hosts.split(",") if settings.web_hosts else []
        self._names = {_less_port(host) for host in (*self._public, settings.web_address.lower())}
        self._headers = _safety_headers(settings)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        started = time.perf_counter()

        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(self._headers)
                _log(scope, message["status"], time.perf_counter() - started)
            await send(message)

        try:
            self._check_source(Headers(scope=scope))
            return await self._app(scope, receive, send_safely)
        except RenownError as error:
            response = protocol.refusal(error)
        except Exception:
            log.exception("a request failed")
            response = protocol.refusal(RenownError("the gateway failed; its log has the cause"))
        return await response(scope, receive, send_safely)

    def _check_source(self, headers: Headers) -> None:
        """Another site can point a name of its own at our address (DNS rebinding), and then shows
        in Host. If it calls our name instead, it shows in Origin."""
        host = headers.get("host", "").lower()
        name = _less_port(host)
        if not (name == "localhost" or name in self._names or _is_address(name)):
            raise PermissionDenied(f"{host!r} is not a name of this server: see RENOWN_WEB_HOSTS")
        origin = headers.get("origin")
        if origin is not None and origin.lower().partition("://")[2] not in (host, *self._public):
            raise PermissionDenied(f"a page from {origin!r} may not call this server")


def _less_port(host: str) -> str:
    return re.sub(r":[0-9]+$", "", host)


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name.strip("[]"))
    except ValueError:
        return False
    return True


def _safety_headers(settings: WebSettings) -> dict[str, str]:
    tiles = urlsplit(settings.web_tiles or "")
    policy = (
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self'",
        "connect-src 'self'",
        # Leaflet cancels the loading of a tile by swapping in a data: image.
        "img-src 'self'" + (f" data: {tiles.scheme}://{tiles.netloc}" if tiles.netloc else ""),
        "base-uri 'none'",
        "form-action 'none'",
        "frame-ancestors 'none'",
    )
    return {
        "Content-Security-Policy": "; ".join(policy),
        "Cross-Origin-Opener-Policy": "same-origin",
        "Cross-Origin-Resource-Policy": "same-origin",
        "Referrer-Policy": "strict-origin",
        "X-Content-Type-Options": "nosniff",
    }


def _log(scope: Scope, status: int, seconds: float) -> None:
    # The route and not the path, which is the caller's text and could hold anything.
    route = getattr(scope.get("route"), "path", None)
    fields = {"route": route, "status": status, "ms": round(seconds * 1000, 2)}
    log.log(logging.INFO if status >= 400 else logging.DEBUG, "request", extra={"fields": fields})
