"""The way of a call from gRPC to its handler and back.

A handler is a method named as its RPC, in snake case. It takes the request (or an iterator of
them) and a `Caller`, returns the response, and refuses by raising one of `renown.errors`.
"""

import errno
import logging
import re
import threading
import time
from collections.abc import Callable
from typing import Any, NoReturn

import grpc
from google.protobuf.descriptor import MethodDescriptor, ServiceDescriptor
from google.protobuf.message import DecodeError
from google.protobuf.message_factory import GetMessageClass

from renown import errors
from renown.common.v1.common_pb2 import SCOPE_ADMIN
from service_kit.access import Keys, Rule
from service_kit.metrics import Metrics

log = logging.getLogger(__name__)

# A message travels twice in the trailers, once percent-encoded, and clients refuse over 8 KiB.
_MAX_ERROR_BYTES = 1400


class Gate:
    """Lets calls through to a service's handlers, while it has them."""

    def __init__(self, handlers: object = None) -> None:
        self._handlers = handlers
        self._inside = 0
        self._lock = threading.Lock()
        self._changed = threading.Condition(self._lock)

    def open(self, handlers: object) -> None:
        self._handlers = handlers

    def close(self, patience_s: float) -> None:
        """Refuses new calls, and waits for those inside, as gRPC's own `stop` does not."""
        with self._lock:
            self._handlers = None
            self._changed.wait_for(lambda: not self._inside, patience_s)

    def call(self, handler: str, *arguments: Any) -> Any:
        with self._lock:
            handlers = self._handlers
            if handlers is None:
                raise errors.Unavailable("the server is starting or stopping")
            self._inside += 1
        try:
            return getattr(handlers, handler)(*arguments)
        finally:
            with self._lock:
                self._inside -= 1
                if self._handlers is None:
                    self._changed.notify_all()


class _Endpoint:
    def __init__(self, method: MethodDescriptor, gate: Gate, keys: Keys, metrics: Metrics) -> None:
        self._name, self._streams = method.name, method.client_streaming
        self._handler = re.sub(r"(?<!^)(?=[A-Z])", "_", method.name).lower()
        self._request_type = GetMessageClass(method.input_type)
        self._gate, self._keys, self._rule = gate, keys, Rule(method)
        self._calls = metrics.calls.labels(method.name)
        self._latency = metrics.latency.labels(method.name)
        self._errors = metrics.errors
        self._log_level = logging.INFO if self._rule.scope == SCOPE_ADMIN else logging.DEBUG

    def __call__(self, body: Any, context: grpc.ServicerContext) -> bytes:
        started, request = time.perf_counter(), None
        try:
            caller = self._rule.admit(self._keys, metadata_of(context))
            request = map(self._parse, body) if self._streams else self._parse(body)
            self._rule.check_names(caller, request)
            answer: bytes = self._gate.call(self._handler, request, caller).SerializeToString()
        except Exception as failure:  # noqa: BLE001
            error = _for_caller(failure)
            self._errors.labels(self._name, error.reason).inc()
            self._observe(started, request, error.reason, max(self._log_level, logging.INFO))
            abort(context, error)
        self._observe(started, request, "OK", self._log_level)
        return answer

    def _parse(self, body: bytes) -> Any:
        try:
            return self._request_type.FromString(body)
        except DecodeError:
            kind = self._request_type.DESCRIPTOR.name
            raise errors.InvalidArgument(f"the request is not a valid {kind}") from None

    def _observe(self, started: float, request: Any, outcome: str, level: int) -> None:
        seconds = time.perf_counter() - started
        self._calls.inc()
        self._latency.observe(seconds)
        if log.isEnabledFor(level):
            # No other field and no error message: they hold names, which erasure could not reach.
            fields = {"method": self._name, "outcome": outcome, "ms": round(seconds * 1000, 2)}
            if request_id := getattr(request, "request_id", ""):
                fields["request_id"] = request_id[:128]
            log.log(level, "call", extra={"fields": fields})


def _for_caller(failure: Exception) -> errors.RenownError:
    if isinstance(failure, errors.RenownError):
        return failure
    if isinstance(failure, grpc.RpcError):
        return errors.Unavailable("the caller went away")
    if isinstance(failure, OSError) and failure.errno in (errno.ENOSPC, errno.EDQUOT):
        return errors.ResourceExhausted("the server's disk is full", reason="STORAGE_FULL")
    log.error("a handler failed", exc_info=failure)
    return errors.RenownError("the server failed; its log has the cause")


def metadata_of(context: grpc.ServicerContext) -> dict[str, Any]:
    return dict(context.invocation_metadata())


def abort(context: grpc.ServicerContext, error: errors.RenownError) -> NoReturn:
    message = error.message.encode()[:_MAX_ERROR_BYTES].decode(errors="ignore")
    context.set_trailing_metadata(((errors.DETAILS_KEY, errors.to_details(error, message)),))
    context.abort(error.code, message)


def route(
    server: grpc.Server, service: ServiceDescriptor, gate: Gate, keys: Keys, metrics: Metrics
) -> None:
    """Serves every method of a service."""
    handlers = {}
    for method in service.methods:
        wrap: Callable[..., Any] = (
            grpc.stream_unary_rpc_method_handler
            if method.client_streaming
            else grpc.unary_unary_rpc_method_handler
        )
        handlers[method.name] = wrap(_Endpoint(method, gate, keys, metrics))
    server.add_registered_method_handlers(service.full_name, handlers)
