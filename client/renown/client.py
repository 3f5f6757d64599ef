"""The two clients. They differ only in whether a call blocks or is awaited."""

import os
from collections.abc import Sequence
from typing import Generic, Self

from renown.calls import Mode
from renown.connection import Connection, Tls, address_of, identity, seconds, tls_of
from renown.geo.api import Geo
from renown.reputation.api import Reputation
from renown.transport import Awaiting, Blocking


class _Client(Generic[Mode]):
    _mode: type[Mode]

    def __init__(
        self,
        *,
        reputation: str | Sequence[str] | None = None,
        geo: str | Sequence[str] | None = None,
        api_key: str | None = None,
        tls: Tls | bool | None = None,
        end_user: str | None = None,
        timeout: float = 30,
        long_timeout: float = 3600,
    ) -> None:
        """Each service is connected on first use. What is left out comes from the environment.

        Args:
            reputation: `host:port`, or several replicas to balance over.
            geo: The same, for the geo service.
            api_key: The key to send, where the servers have keys.
            tls: Certificates, or True to trust the public roots, or False for no TLS.
            end_user: Make every call on behalf of this person, with only their rights.
            timeout: Seconds that a call may take, retries included.
            long_timeout: The same, for imports, refits and other long work.
        """
        metadata = identity(api_key or os.environ.get("RENOWN_API_KEY"), end_user)
        tls = tls_of(tls)
        timeout, long_timeout = seconds("timeout", timeout), seconds("long_timeout", long_timeout)
        self._transports: list[Mode] = [
            self._mode(
                Connection(name, address_of(name, address), metadata, tls, timeout, long_timeout)
            )
            for name, address in (("reputation", reputation), ("geo", geo))
        ]
        self.reputation: Reputation[Mode] = Reputation(self._transports[0])
        self.geo: Geo[Mode] = Geo(self._transports[1])


class Client(_Client[Blocking]):
    """Calls both services. One client is safe to share between threads."""

    _mode = Blocking

    def close(self) -> None:
        for transport in self._transports:
            transport.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class AsyncClient(_Client[Awaiting]):
    """The methods of `Client`, as coroutines. Use one for each event loop."""

    _mode = Awaiting

    async def close(self) -> None:
        for transport in self._transports:
            await transport.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()
