"""Every unary RPC over HTTP, as the descriptors describe it."""

import asyncio
import uuid
from typing import Any

from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message_factory import GetMessageClass
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from renown.calls import Call, Metadata
from renown.common.v1 import common_pb2
from renown.connection import Connection
from renown.errors import DeadlineExceeded, ResourceExhausted, Unavailable
from renown.geo.routing import routing
from renown.geo.v1 import geo_pb2
from renown.reputation.v1 import reputation_pb2
from renown.transport import Awaiting
from renown_app.web import protocol
from renown_app.web.callers import Callers
from renown_app.web.settings import WebSettings
from service_kit import peers
from service_kit.access import Rule

SERVICES = {
    "reputation": reputation_pb2.DESCRIPTOR.services_by_name["ReputationService"],
    "geo": geo_pb2.DESCRIPTOR.services_by_name["GeoService"],
}

_GET_METRICS = common_pb2.DESCRIPTOR.services_by_name["MonitoringService"].methods[0]
_TIMEOUT_S, _ADMIN_TIMEOUT_S, _SCRAPE_TIMEOUT_S = 30, 3600, 2
_UP = "# HELP renown_up Whether the service answered this scrape\n# TYPE renown_up gauge\n"


class Gateway:
    def __init__(self, settings: WebSettings, callers: Callers) -> None:
        self._callers = callers
        self._room = asyncio.Semaphore(settings.max_calls)
        tls = peers.tls(settings)
        # The channels carry no key of their own: each call brings its caller's.
        self._transports = {
            name: Awaiting(
                Connection(
                    name, peers.address(settings, name), (), tls, _TIMEOUT_S, _ADMIN_TIMEOUT_S
                )
            )
            for name in SERVICES
        }

    def routes(self) -> list[Route]:
        return [
            Route("/metrics", self._metrics),
            *(
                self._route(self._transports[name], method)
                for name, service in SERVICES.items()
                for method in service.methods
                if not (method.client_streaming or method.server_streaming)
            ),
        ]

    async def close(self) -> None:
        for transport in self._transports.values():
            await transport.close()

    def _route(self, transport: Awaiting, method: MethodDescriptor) -> Route:
        rule, request_type = Rule(method), GetMessageClass(method.input_type)
        fields = method.input_type.fields_by_name

        async def call(request: Request) -> Response:
            protocol.require_json(request)
            metadata = await self._admit(request, rule)
            message: Any = request_type()
            await protocol.read(request, message)
            if "request_id" in fields and not message.request_id:
                message.request_id = str(uuid.uuid4())  # Or our own retry could write twice.
            if "lat" in fields:
                metadata += routing(message)
            long = rule.scope == common_pb2.SCOPE_ADMIN
            sending = Call(message, lambda reply: reply, metadata, long)
            answer = await self._send(transport, sending, protocol.timeout_s(request))
            return await protocol.reply(answer)

        path = f"/{method.containing_service.full_name}/{method.name}"
        return Route(path, call, methods=["POST"])

    async def _admit(self, request: Request, rule: Rule) -> Metadata:
        """The services decide, but asking their rule here too spares reading a stranger's body,
        and keeps a gateway with keys from opening a way to services that have none."""
        caller = await self._callers.identify(request.headers.get("authorization", ""))
        rule.admit(self._callers.keys, dict(caller.metadata))
        return caller.metadata

    async def _send(self, transport: Awaiting, call: Call[Any], timeout_s: float | None) -> Any:
        if self._room.locked():
            raise ResourceExhausted("too many calls are in flight: try again later")
        try:
            async with self._room, asyncio.timeout(timeout_s):
                return await transport.send(call)
        except TimeoutError:
            raise DeadlineExceeded(f"no answer came in {timeout_s:g} s") from None

    async def _metrics(self, request: Request) -> Response:
        metadata = await self._admit(request, Rule(_GET_METRICS))
        call = Call(common_pb2.GetMetricsRequest(), lambda reply: reply.text, metadata)

        async def scrape(transport: Awaiting) -> str:
            try:
                return str(await self._send(transport, call, _SCRAPE_TIMEOUT_S))
            except (Unavailable, DeadlineExceeded, ResourceExhausted):
                return ""

        texts = await asyncio.gather(*map(scrape, self._transports.values()))
        up = [
            f'renown_up{{service="{name}"}} {bool(text):d}\n'
            for name, text in zip(self._transports, texts, strict=True)
        ]
        return Response("".join([_UP, *up, *texts]), media_type="text/plain; version=0.0.4")
