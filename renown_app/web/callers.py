"""Turns an HTTP caller's `Authorization` header into the metadata of their gRPC calls."""

import asyncio
import os
from dataclasses import dataclass, field

from renown.calls import Metadata
from renown.connection import identity
from renown.errors import Unauthenticated
from renown_app.web.settings import WebSettings
from renown_app.web.tokens import GUEST_PREFIX, Guests, Provider
from service_kit import peers
from service_kit.access import Keys


@dataclass(frozen=True)
class Identity:
    metadata: Metadata = field(repr=False)
    end_user: str | None = None


class Callers:
    def __init__(self, settings: WebSettings) -> None:
        self.keys = Keys(settings.server_keys)
        self.guests = Guests() if settings.web_guests else None
        self.provider = None
        if settings.oidc_issuer and settings.oidc_audience and settings.oidc_jwks_url:
            self.provider = Provider(
                settings.oidc_issuer, settings.oidc_audience, settings.oidc_jwks_url
            )
        # Sent for end users only, so the weakest key that lets them vote is the best.
        server_key = peers.key(settings, "write", "admin", "read")
        self._own_key = server_key or os.environ.get("RENOWN_API_KEY")
        self.has_keys = settings.server_keys is not None
        # Keyless services take anyone for an admin, which would make signing in pointless.
        self.end_users_only = self.provider is not None and not self.has_keys

    async def identify(self, authorization: str) -> Identity:
        scheme, _, credential = authorization.partition(" ")
        credential = credential.strip()
        if authorization and not (
            scheme.lower() == "bearer" and credential.isascii() and credential.isprintable()
        ):
            raise Unauthenticated("the Authorization header must be 'Bearer' and a key or a token")
        if user := await self._end_user(credential):
            return Identity(identity(self._own_key, user), user)
        if self.end_users_only:
            raise Unauthenticated(
                "send an OpenID Connect token as 'Authorization: Bearer TOKEN'; "
                "other callers need the gateway to have RENOWN_SERVER_KEYS"
            )
        return Identity(identity(credential))

    async def _end_user(self, credential: str) -> str | None:
        if self._is_key(credential):
            return None
        if credential.startswith(GUEST_PREFIX):
            if not self.guests:
                raise Unauthenticated("guest accounts are off")
            return self.guests.user_of(credential)
        if self.provider and credential.count(".") == 2:
            return await asyncio.to_thread(self.provider.user_of, credential)
        return None

    def _is_key(self, credential: str) -> bool:
        """A key may look like a token."""
        try:
            self.keys.scope_of(dict(identity(credential)))
        except Unauthenticated:
            return False
        return self.has_keys
