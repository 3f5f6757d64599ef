"""The web page's files, and the few calls that it makes beside the RPCs."""

from pathlib import Path
from typing import Any

from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from renown.common.v1.common_pb2 import Scope
from renown.errors import PermissionDenied
from renown_app.web.callers import Callers
from renown_app.web.protocol import json_response, require_json
from renown_app.web.settings import WebSettings

_FOLDER = Path(__file__).parent
# Or after an upgrade a browser could mix old modules with new ones.
_REVALIDATE = {"Cache-Control": "no-cache"}


class _Files(StaticFiles):
    def file_response(self, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(*arguments, **options)
        response.headers.update(_REVALIDATE)
        return response


def routes(settings: WebSettings, callers: Callers) -> list[BaseRoute]:
    async def index(request: Request) -> Response:
        return FileResponse(_FOLDER / "static" / "index.html", headers=_REVALIDATE)

    async def site(request: Request) -> Response:
        ways_in = {
            "open": not (callers.has_keys or callers.end_users_only),
            "key": callers.has_keys,
            "token": callers.provider is not None,
            "guest": callers.guests is not None,
        }
        lat, lon, radius_km = map(float, settings.web_home.split(","))
        return json_response(
            {
                "waysIn": ways_in,
                "home": {"lat": lat, "lon": lon, "radiusKm": radius_km},
                "notice": settings.web_notice,
                "tiles": settings.web_tiles,
                "tilesCredit": settings.web_tiles_credit,
            }
        )

    async def who(request: Request) -> Response:
        caller = await callers.identify(request.headers.get("authorization", ""))
        if caller.end_user:
            return json_response({"user": caller.end_user})
        scope = Scope.Name(callers.keys.scope_of(dict(caller.metadata)))
        return json_response({"scope": scope.removeprefix("SCOPE_").lower()})

    async def new_guest(request: Request) -> Response:
        require_json(request)
        if not callers.guests:
            raise PermissionDenied("guest accounts are off: RENOWN_WEB_GUESTS turns them on")
        token = callers.guests.new_token()
        return json_response({"user": callers.guests.user_of(token), "token": token})

    return [
        Route("/", index),
        Route("/site", site),
        Route("/who", who),
        Route("/guests", new_guest, methods=["POST"]),
        *(
            Mount(f"/{name}", GZipMiddleware(_Files(directory=_FOLDER / name), compresslevel=3))
            for name in ("static", "vendor")
        ),
    ]
