"""What an operator may set for the gateway and the page."""

import re
from typing import Annotated, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, model_validator

from service_kit.access import is_loopback
from service_kit.settings import Address, Settings

_HOST = r"[a-z0-9.-]+(:\d+)?"


def _hosts(hosts: str) -> str:
    names = [name.strip().lower() for name in hosts.split(",")]
    for name in names:
        if not re.fullmatch(_HOST, name):
            raise ValueError(f"must be names such as renown.example.org, not {name!r}")
    return ",".join(names)


def _tiles(url: str) -> str:
    # The host goes into the content security policy, so it may hold nothing else.
    if not (re.match(rf"https?://{_HOST}/", url) and all(f"{{{n}}}" in url for n in "zxy")):
        raise ValueError(f"must be like https://example.org/{{z}}/{{x}}/{{y}}.png, not {url!r}")
    return url


def _key_set(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme != "https" and not (
        parts.scheme == "http" and is_loopback(f"{parts.hostname}:80")
    ):
        raise ValueError(f"must be an https URL, or an http one on loopback, not {url!r}")
    return url


def _circle(circle: str) -> str:
    try:
        lat, lon, radius_km = map(float, circle.split(","))
        if abs(lat) <= 90 and abs(lon) <= 180 and 0 < radius_km < float("inf"):
            return circle
    except ValueError:
        pass
    raise ValueError(f"must be LAT,LON,RADIUS_KM such as 48.85,2.35,25, not {circle!r}")


class WebSettings(Settings):
    web_address: Address = "127.0.0.1:8080"
    """Where the gateway and the web page listen."""
    web_hosts: Annotated[str, AfterValidator(_hosts)] | None = None
    """The public host names of the gateway, as they stand in its URLs, joined by commas."""
    web_guests: bool = False
    """Give anyone who asks a guest account, with an opening budget. For demos."""
    web_home: Annotated[str, AfterValidator(_circle)] = "25,0,25000"
    """The search that the page opens on, as LAT,LON,RADIUS_KM."""
    web_notice: str | None = None
    """A line of text to show at the top of the page."""
    web_tiles: Annotated[str, AfterValidator(_tiles)] | None = None
    """A tile server for the maps, as https://HOST/{z}/{x}/{y}.png, in place of the outlines."""
    web_tiles_credit: str | None = None
    """The attribution that the tile server asks for."""
    oidc_issuer: str | None = None
    """Accept OpenID Connect tokens from this issuer."""
    oidc_audience: str | None = None
    """The audience that those tokens must name."""
    oidc_jwks_url: Annotated[str, AfterValidator(_key_set)] | None = None
    """Where the issuer publishes its key set."""

    @model_validator(mode="after")
    def _oidc_is_whole(self) -> Self:
        parts = self.oidc_issuer, self.oidc_audience, self.oidc_jwks_url
        if any(parts) and not all(parts):
            raise ValueError(
                "OpenID Connect needs all of RENOWN_OIDC_ISSUER, RENOWN_OIDC_AUDIENCE and "
                "RENOWN_OIDC_JWKS_URL"
            )
        return self
