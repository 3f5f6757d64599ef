"""The parts that `renown serve` runs. Each is imported only by the process that runs it."""

from contextlib import AbstractContextManager
from pkgutil import resolve_name
from typing import Any

from pydantic import ValidationError

from geo_service.settings import GeoSettings
from renown.errors import InvalidArgument
from renown_app.web.settings import WebSettings
from reputation_service.settings import ReputationSettings
from service_kit.blueprint import Blueprint
from service_kit.server import serving

SERVICES = {
    "reputation": "reputation_service.service:REPUTATION",
    "geo": "geo_service.service:GEO",
}
PARTS = (*SERVICES, "web")


class AllSettings(WebSettings, ReputationSettings, GeoSettings):
    pass


def settings_from(**flags: Any) -> AllSettings:
    """The environment's settings, overridden by those flags that were given."""
    try:
        return AllSettings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        problem = error.errors()[0]
        setting = "".join(f"RENOWN_{str(name).upper()}: " for name in problem["loc"][:1])
        raise InvalidArgument(setting + problem["msg"].removeprefix("Value error, ")) from None


def blueprint(service: str) -> Blueprint:
    found: Blueprint = resolve_name(SERVICES[service])
    return found


def running(part: str, settings: AllSettings) -> AbstractContextManager[str]:
    """Runs a part until the block ends, and gives its address."""
    if part == "web":
        from renown_app.web import server

        return server.serving(settings)
    return serving(blueprint(part), settings)
