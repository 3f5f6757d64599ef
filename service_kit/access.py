"""Who may call what. The rules are options in the protos."""

import hashlib
import ipaddress
import socket
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from google.protobuf.descriptor import MethodDescriptor
from pydantic import SecretStr

from renown.common.v1 import common_pb2 as pb
from renown.connection import END_USER_KEY
from renown.errors import FailedPrecondition, InvalidArgument, PermissionDenied, Unauthenticated
from service_kit import checks
from service_kit.tickets import Ticket

_SCOPES = {"read": pb.SCOPE_READ, "write": pb.SCOPE_WRITE, "admin": pb.SCOPE_ADMIN}
_SCOPE_NAMES: dict[int, str] = {scope: name for name, scope in _SCOPES.items()}


@dataclass(slots=True)
class Caller:
    end_user: str | None = None
    """The person on whose behalf the call is made, if it is not a trusted service's own."""

    def ticket(self, request: Any) -> Ticket:
        return Ticket.of(request, self.end_user)


class Keys:
    """The keys that a server accepts. With none, every caller is an admin."""

    def __init__(self, setting: SecretStr | None) -> None:
        # Looked up by hash, so that the time a lookup takes says nothing of a key.
        self._scopes: dict[bytes, int] = {}
        for place, entry in enumerate(setting.get_secret_value().split(",") if setting else (), 1):
            scope, _, key = (part.strip() for part in entry.partition(":"))
            if scope not in _SCOPES or not (key and key.isascii() and key.isprintable()):
                raise FailedPrecondition(
                    f"entry {place} of RENOWN_SERVER_KEYS is not admin:KEY, write:KEY or read:KEY"
                )
            if self._scopes.setdefault(_hashed(key), _SCOPES[scope]) != _SCOPES[scope]:
                raise FailedPrecondition(f"entry {place} of RENOWN_SERVER_KEYS has two scopes")

    def require_for(self, address: str) -> None:
        """Refuses to serve a network with no keys."""
        if not (self._scopes or is_loopback(address)):
            raise FailedPrecondition(
                f"{address} is open to other machines, and no keys are set: "
                "set RENOWN_SERVER_KEYS, or listen on 127.0.0.1"
            )

    def scope_of(self, metadata: Mapping[str, Any]) -> int:
        if not self._scopes:
            return pb.SCOPE_ADMIN
        scheme, _, key = metadata.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            raise Unauthenticated(
                "this server needs a key: set RENOWN_API_KEY, or send 'authorization: Bearer KEY'"
            )
        if scope := self._scopes.get(_hashed(key.strip())):
            return scope
        raise Unauthenticated("the key is not one that this server accepts")


class Rule:
    """What one method asks of its callers."""

    def __init__(self, method: MethodDescriptor) -> None:
        self._method = method.name
        access = _option(method, pb.access)
        self.scope: int = access.scope
        self._end_users: bool = access.end_users
        self._own_fields = [f.name for f in method.input_type.fields if _option(f, pb.own_user)]

    def admit(self, keys: Keys, metadata: Mapping[str, Any]) -> Caller:
        scope = keys.scope_of(metadata)
        if not self.scope:
            raise PermissionDenied(f"{self._method} has no scope, so nobody may call it")
        if scope < self.scope:
            raise PermissionDenied(
                f"{self._method} needs a key with the {_SCOPE_NAMES[self.scope]} scope, "
                f"and this one has {_SCOPE_NAMES[scope]}"
            )
        if END_USER_KEY not in metadata:
            return Caller()
        if not self._end_users:
            raise PermissionDenied(f"{self._method} is not open to end users")
        try:
            return Caller(checks.name("end_user", metadata[END_USER_KEY].decode()))
        except UnicodeDecodeError:
            raise InvalidArgument(f"{END_USER_KEY} must be UTF-8", field="end_user") from None

    def check_names(self, caller: Caller, request: Any) -> None:
        if caller.end_user is None:
            return
        for field in self._own_fields:
            if getattr(request, field) not in ("", caller.end_user):
                raise PermissionDenied(f"{field} must be the signed-in user", field=field)


def is_loopback(address: str) -> bool:
    host = address.rpartition(":")[0].strip("[]")
    try:
        found = socket.getaddrinfo(host, None)
    except (OSError, UnicodeError):
        return False
    return all(ipaddress.ip_address(place[4][0]).is_loopback for place in found)


def _option(descriptor: Any, extension: Any) -> Any:
    return descriptor.GetOptions().Extensions[extension]


def _hashed(key: str) -> bytes:
    return hashlib.sha256(key.encode()).digest()
