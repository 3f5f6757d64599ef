"""Reaches the reputation service with what the servers already know of keys and certificates."""

from geo_service.settings import GeoSettings
from renown import Client, Tls

_EVERY_INTERFACE = "0.0.0.0", "[::]"


def client_for(settings: GeoSettings, timeout_s: float) -> Client:
    address = settings.reputation_address
    host, _, port = address.rpartition(":")
    return Client(
        reputation=f"localhost:{port}" if host in _EVERY_INTERFACE else address,
        api_key=_key(settings),
        tls=_tls(settings) or False,
        timeout=timeout_s,
    )


def _key(settings: GeoSettings) -> str | None:
    if settings.reputation_key:
        return settings.reputation_key.get_secret_value()
    entries = settings.server_keys.get_secret_value().split(",") if settings.server_keys else []
    scoped = (entry.partition(":") for entry in entries)
    return next((key.strip() for scope, _, key in scoped if scope.strip() == "admin"), None)


def _tls(settings: GeoSettings) -> Tls | None:
    """The client variables where they are set. Otherwise the servers share one certificate."""
    given = Tls.from_environment()
    if not settings.tls_cert:
        return given
    ca = given.ca if given else settings.tls_cert
    if given and given.cert:
        return Tls(ca, given.cert, given.key)
    return Tls(ca, settings.tls_cert, settings.tls_key) if settings.tls_client_ca else Tls(ca)
