"""Where a service is, and how to open a channel to it."""

import json
import os
import socket
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import grpc

from renown.calls import Metadata
from renown.errors import InvalidArgument, Unavailable
from renown.wire import invalid

DEFAULT_ADDRESSES = {"reputation": "127.0.0.1:50051", "geo": "127.0.0.1:50052"}
END_USER_KEY = "renown-end-user-bin"

_MAX_TIMEOUT_S = 365 * 86_400  # gRPC takes a deadline that is too far off for one already past.
_OPTIONS: tuple[tuple[str, Any], ...] = (
    # gRPC's own backoff grows to two minutes, which would outlast a restart by far.
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 1000),
    ("grpc.enable_retries", 0),  # The transport has its own, which keep to the deadline.
    ("grpc.use_local_subchannel_pool", 1),
    ("grpc.max_receive_message_length", 64 * 2**20),
)
_BALANCED = (
    "grpc.service_config",
    json.dumps(
        {"loadBalancingConfig": [{"round_robin": {}}], "healthCheckConfig": {"serviceName": ""}}
    ),
)


@dataclass(frozen=True)
class Tls:
    """PEM files. With no `ca` the public roots are trusted; `cert` and `key` are for mutual TLS."""

    ca: str | Path | None = None
    cert: str | Path | None = None
    key: str | Path | None = None

    @classmethod
    def from_environment(cls) -> Self | None:
        files = [os.environ.get(f"RENOWN_TLS_{n}") for n in ("CA", "CLIENT_CERT", "CLIENT_KEY")]
        asked = os.environ.get("RENOWN_TLS", "").lower() not in ("", "0", "false", "no", "off")
        return cls(*files) if asked or any(files) else None

    def credentials(self) -> grpc.ChannelCredentials:
        if bool(self.cert) != bool(self.key):
            raise InvalidArgument("mutual TLS needs both a certificate and its key", field="tls")
        try:
            ca, key, cert = (
                Path(file).read_bytes() if file else None for file in (self.ca, self.key, self.cert)
            )
        except OSError as error:
            raise InvalidArgument(f"cannot read a TLS file: {error}", field="tls") from None
        return grpc.ssl_channel_credentials(ca, key, cert)


@dataclass(frozen=True)
class Connection:
    service: str
    address: str
    """`host:port`, or several of them joined by commas."""
    metadata: Metadata = field(repr=False)
    tls: Tls | None
    timeout: float
    long_timeout: float

    def open(self, library: Any) -> Any:
        """A channel from `grpc` or `grpc.aio`."""
        target, options = self.address, _OPTIONS
        if "," in self.address:
            addresses = [address.strip() for address in self.address.split(",")]
            target = "ipv4:" + ",".join(self._resolve(addresses))
            options += (_BALANCED, ("grpc.default_authority", addresses[0]))
        if self.tls:
            return library.secure_channel(target, self.tls.credentials(), options)
        return library.insecure_channel(target, options)

    def _resolve(self, addresses: Sequence[str]) -> list[str]:
        """gRPC takes a list of numeric addresses only. One dead name must not stop the rest."""
        resolved = []
        for address in addresses:
            host, _, port = address.rpartition(":")
            try:
                resolved.append(f"{socket.gethostbyname(host)}:{port}")
            except OSError:
                continue
        if not resolved:
            raise Unavailable(f"no address of the {self.service} service resolves: {self.address}")
        return resolved


def address_of(service: str, given: str | Sequence[str] | None) -> str:
    if given:
        return given if isinstance(given, str) else ",".join(given)
    return os.environ.get(f"RENOWN_{service.upper()}_ADDRESS") or DEFAULT_ADDRESSES[service]


def tls_of(given: Tls | bool | None) -> Tls | None:
    if given is None:
        return Tls.from_environment()
    if isinstance(given, bool):
        return Tls() if given else None
    if not isinstance(given, Tls):
        raise invalid("tls", given, "True, False or Tls(ca, cert, key)")
    return given


def seconds(name: str, timeout: float) -> float:
    if not (isinstance(timeout, int | float) and timeout > 0):
        raise invalid(name, timeout, "a number of seconds above 0")
    return min(timeout, _MAX_TIMEOUT_S)


def identity(api_key: str | None, end_user: str | None = None) -> Metadata:
    """The metadata that says who is calling."""
    metadata: Metadata = ()
    if key := (api_key or "").strip():
        if not (key.isascii() and key.isprintable()):
            raise InvalidArgument("api_key must be printable ASCII", field="api_key")
        metadata += (("authorization", f"Bearer {key}"),)
    if end_user is not None:
        if not end_user:
            raise invalid("end_user", end_user, "a name")
        try:
            metadata += ((END_USER_KEY, end_user.encode()),)
        except (AttributeError, UnicodeEncodeError):
            raise invalid("end_user", end_user, "Unicode text") from None
    return metadata
