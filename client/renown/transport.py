"""Makes calls, with deadlines, retries and typed errors."""

import asyncio
import random
import threading
import time
from collections.abc import Callable, Coroutine
from typing import Any, ParamSpec, TypeVar

import grpc
from google.protobuf.message_factory import GetMessageClass

from renown import errors
from renown.calls import Call, Upload, method_of
from renown.connection import Connection

P = ParamSpec("P")
T = TypeVar("T")

MAX_MESSAGE_BYTES = 4 * 2**20
_RETRY_PAUSES_S = (0.05, 0.1, 0.2, 0.4, 0.8, 1.0, 1.0)


class _Attempts:
    """The tries at one call. They share its deadline and its request, so also its request id."""

    def __init__(self, connection: Connection, call: Call[Any]) -> None:
        self._connection = connection
        self._timeout = connection.long_timeout if call.long else connection.timeout
        self._deadline = time.monotonic() + self._timeout
        self._metadata = connection.metadata + call.metadata
        self._request = call.request
        # A stream cannot be read twice.
        self._pauses = iter(() if isinstance(call.request, Upload) else _RETRY_PAUSES_S)

    def start(self, stub: Callable[..., Any]) -> Any:
        request = self._request
        body = iter(request) if isinstance(request, Upload) else _serialise(request)
        return stub(body, timeout=self._deadline - time.monotonic(), metadata=self._metadata)

    def pause_after(self, failure: Any) -> float:
        """How long to wait before the next try. Raises the typed error if there is to be none."""
        if isinstance(self._request, Upload) and self._request.failure:
            raise self._request.failure from None
        if failure.code() is grpc.StatusCode.UNAVAILABLE:
            pause = next(self._pauses, self._timeout) * random.uniform(1, 1.2)
            if time.monotonic() + 2 * pause < self._deadline:
                return pause
        raise self._typed(failure) from None

    def _typed(self, failure: Any) -> errors.RenownError:
        code, message = failure.code(), failure.details()
        for key, details in failure.trailing_metadata() or ():
            if key == errors.DETAILS_KEY:
                return errors.from_status(code, message, details)
        service = f"the {self._connection.service} service at {self._connection.address}"
        hint = f"is it running, {'with' if self._connection.tls else 'without'} TLS?"
        explanations = {
            grpc.StatusCode.UNAVAILABLE: f"cannot reach {service}; {hint} ({message})",
            grpc.StatusCode.DEADLINE_EXCEEDED: f"{service} gave no answer in {self._timeout:g} s",
            grpc.StatusCode.UNIMPLEMENTED: f"{service} has no such method; is the address right?",
        }
        return errors.from_status(code, explanations.get(code, f"{service}: {message}"))


def _serialise(request: Any) -> bytes:
    body: bytes = request.SerializeToString()
    if len(body) > MAX_MESSAGE_BYTES:
        raise errors.InvalidArgument(
            f"the request is {len(body):,} bytes and the limit is {MAX_MESSAGE_BYTES:,}: "
            "send less at a time",
            reason="LIMIT_EXCEEDED",
        )
    return body


class _Transport:
    """One channel to one service, opened on first use."""

    _library: Any

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._channel: Any = None
        self._stubs: dict[Any, Callable[..., Any]] = {}
        self._lock = threading.Lock()

    def _stub(self, call: Call[Any]) -> Callable[..., Any]:
        request: Any = call.request.DESCRIPTOR
        if stub := self._stubs.get(request):
            return stub
        method = method_of(request)
        path = f"/{method.containing_service.full_name}/{method.name}"
        parse = GetMessageClass(method.output_type).FromString
        with self._lock:
            self._channel = channel = self._channel or self.connection.open(self._library)
            made: Callable[..., Any] = (
                channel.stream_unary(path, lambda part: part.SerializeToString(), parse)
                if method.client_streaming
                else channel.unary_unary(path, None, parse, _registered_method=True)
            )
            self._stubs[request] = made
        return made

    def _detach(self) -> Any:
        with self._lock:
            channel, self._channel, self._stubs = self._channel, None, {}
        return channel


class Blocking(_Transport):
    _library = grpc

    def send(self, call: Call[T]) -> T:
        attempts = _Attempts(self.connection, call)
        while True:
            try:
                return call.decode(attempts.start(self._stub(call)))
            except grpc.RpcError as failure:
                time.sleep(attempts.pause_after(failure))

    def method(self, describe: Callable[P, Call[T]]) -> Callable[P, T]:
        return lambda *args, **kwargs: self.send(describe(*args, **kwargs))

    def close(self) -> None:
        if channel := self._detach():
            channel.close()


class Awaiting(_Transport):
    _library = grpc.aio

    async def send(self, call: Call[T]) -> T:
        attempts = _Attempts(self.connection, call)
        while True:
            try:
                return call.decode(await attempts.start(self._stub(call)))
            except grpc.RpcError as failure:
                await asyncio.sleep(attempts.pause_after(failure))

    def method(self, describe: Callable[P, Call[T]]) -> Callable[P, Coroutine[Any, Any, T]]:
        async def method(*args: P.args, **kwargs: P.kwargs) -> T:
            return await self.send(describe(*args, **kwargs))

        return method

    async def close(self) -> None:
        if channel := self._detach():
            await channel.close()
