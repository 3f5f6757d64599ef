"""The two kinds of token that name an end user: an identity provider's, and a guest's."""

import logging
import secrets

import jwt

from renown.errors import Unauthenticated, Unavailable

log = logging.getLogger(__name__)

GUEST_PREFIX = "guest:"

# With a symmetric one, whoever can check a token could also make one.
_ASYMMETRIC = (
    "EdDSA",
    *(f"{kind}{bits}" for kind in ("RS", "PS", "ES") for bits in (256, 384, 512)),
)
_CLOCK_SKEW_S = 30
_KEY_SET_PATIENCE_S = 5


class Provider:
    """An OpenID Connect issuer. Its key set is fetched on first use, and kept for five minutes."""

    def __init__(self, issuer: str, audience: str, key_set_url: str) -> None:
        self._issuer, self._audience = issuer, audience
        self._key_set = jwt.PyJWKClient(key_set_url, timeout=_KEY_SET_PATIENCE_S)

    def user_of(self, token: str) -> str:
        """May wait on the network."""
        try:
            claims = jwt.decode(
                token,
                self._key(jwt.get_unverified_header(token).get("kid", "")),
                _ASYMMETRIC,
                issuer=self._issuer,
                audience=self._audience,
                leeway=_CLOCK_SKEW_S,
                options={"require": ["exp", "sub"]},
            )
            user: str = claims["sub"]
            user.encode()
        except (jwt.PyJWTError, UnicodeError) as error:
            raise Unauthenticated(f"the token was refused: {error}") from None
        if not user or user.startswith(GUEST_PREFIX):
            raise Unauthenticated(
                f"a token's subject may not be empty or start with {GUEST_PREFIX}"
            )
        return user

    def _key(self, key_id: str) -> jwt.PyJWK:
        # Fetched first, so that a fault of the issuer's is not blamed on the token.
        try:
            self._key_set.get_signing_keys()
        except (jwt.PyJWTError, ValueError, OSError) as error:
            log.warning("the key set cannot be read", extra={"fields": {"cause": str(error)}})
            raise Unavailable("the identity provider's key set cannot be read") from None
        return self._key_set.get_signing_key(key_id)


class Guests:
    """Gives out names, each with a proof that lasts as long as this process."""

    def __init__(self) -> None:
        self._secret = secrets.token_bytes(32)

    def new_token(self) -> str:
        name = GUEST_PREFIX + secrets.token_hex(6)
        return GUEST_PREFIX + jwt.encode({"sub": name}, self._secret, "HS256")

    def user_of(self, token: str) -> str:
        try:
            claims = jwt.decode(token.removeprefix(GUEST_PREFIX), self._secret, ["HS256"])
        except jwt.PyJWTError:
            raise Unauthenticated("this guest account has ended: ask for a new one") from None
        return str(claims["sub"])
