"""How one part reaches another, with what the servers already know of keys and certificates."""

from renown.connection import Tls
from service_kit.settings import Settings

_EVERY_INTERFACE = "0.0.0.0", "[::]"


def address(settings: Settings, service: str) -> str:
    listening = settings.address(service)
    host, _, port = listening.rpartition(":")
    return f"localhost:{port}" if host in _EVERY_INTERFACE else listening


def key(settings: Settings, *scopes: str) -> str | None:
    """The first server key of the first of these scopes that has one."""
    entries = settings.server_keys.get_secret_value().split(",") if settings.server_keys else []
    scoped = [[part.strip() for part in entry.split(":", 1)] for entry in entries]
    return next((entry[-1] for scope in scopes for entry in scoped if entry[0] == scope), None)


def tls(settings: Settings) -> Tls | None:
    """The client variables where they are set. Otherwise the servers share one certificate."""
    given = Tls.from_environment()
    if not settings.tls_cert:
        return given
    ca = given.ca if given else settings.tls_cert
    if given and given.cert:
        return Tls(ca, given.cert, given.key)
    return Tls(ca, settings.tls_cert, settings.tls_key) if settings.tls_client_ca else Tls(ca)
