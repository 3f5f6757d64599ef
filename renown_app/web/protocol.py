"""Messages and errors as the Connect protocol writes them in JSON."""

import asyncio
import base64
import json
import re
from collections.abc import Callable
from typing import Any, TypeVar

from google.protobuf import json_format
from google.protobuf.message import Message
from google.rpc.error_details_pb2 import ErrorInfo
from grpc import StatusCode
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from renown.errors import DOMAIN, InvalidArgument, RenownError
from renown.transport import MAX_MESSAGE_BYTES

T = TypeVar("T")

JSON = "application/json"

_STATUSES = {
    StatusCode.INVALID_ARGUMENT: 400,
    StatusCode.FAILED_PRECONDITION: 400,
    StatusCode.UNAUTHENTICATED: 401,
    StatusCode.PERMISSION_DENIED: 403,
    StatusCode.NOT_FOUND: 404,
    StatusCode.ALREADY_EXISTS: 409,
    StatusCode.RESOURCE_EXHAUSTED: 429,
    StatusCode.UNAVAILABLE: 503,
    StatusCode.DEADLINE_EXCEEDED: 504,
}
_MAX_ERROR_CHARACTERS = 1000
_QUICK_BYTES = 32 * 1024
_WELL_KNOWN = "google.protobuf"
"""The package of types that have JSON forms of their own."""


class BadRequest(InvalidArgument):
    """A fault for which HTTP has a status of its own."""

    def __init__(self, status: int, message: str, reason: str = "") -> None:
        super().__init__(message, reason=reason)
        self.status = status


def require_json(request: Request) -> None:
    """A browser sends this type to another site only with its consent, which we never give."""
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != JSON:
        raise BadRequest(415, f"send the header 'Content-Type: {JSON}'")


def timeout_s(request: Request) -> float | None:
    given = request.headers.get("connect-timeout-ms")
    if given is not None and not re.fullmatch(r"[0-9]{1,10}", given):
        raise InvalidArgument("Connect-Timeout-Ms must be a number of up to 10 digits")
    return None if given is None else int(given) / 1000


async def read(request: Request, message: Message) -> None:
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_MESSAGE_BYTES:
                limit = f"the body is past the limit of {MAX_MESSAGE_BYTES:,} bytes"
                raise BadRequest(413, f"{limit}: send less at a time", "LIMIT_EXCEEDED")
    except ClientDisconnect:
        raise InvalidArgument("the body was cut short") from None
    await _without_stalling(len(body), lambda: _parse(bytes(body), message))


def _parse(body: bytes, message: Message) -> None:
    # Protobuf would take an empty list or string for an empty message.
    if not body.lstrip().startswith(b"{"):
        raise InvalidArgument("the body must be a JSON object, such as {}")
    try:
        json_format.Parse(body, message)
    except (json_format.ParseError, UnicodeDecodeError) as error:
        cause = " ".join(str(error).split())
        raise InvalidArgument(f"not a valid {message.DESCRIPTOR.name}: {cause}") from None
    _refuse_stray_booleans(json.loads(body), message.DESCRIPTOR)


def _refuse_stray_booleans(given: dict[str, Any], message: Any) -> None:
    """Protobuf would read `"lat": true` as 1."""
    for name, values in given.items():
        field = message.fields_by_name.get(name) or message.fields_by_camelcase_name.get(name)
        if not field or (field.message_type and field.message_type.file.package == _WELL_KNOWN):
            continue
        for value in values if isinstance(values, list) else [values]:
            if isinstance(value, dict) and field.message_type:
                _refuse_stray_booleans(value, field.message_type)
            elif isinstance(value, bool) and field.type != field.TYPE_BOOL:
                raise InvalidArgument(f"{name} cannot be true or false", field=field.name)


async def reply(message: Message) -> Response:
    def write() -> Response:
        fields = json_format.MessageToDict(message, always_print_fields_with_no_presence=True)
        return json_response(fields)

    return await _without_stalling(message.ByteSize(), write)


async def _without_stalling(size_bytes: int, work: Callable[[], T]) -> T:
    return work() if size_bytes < _QUICK_BYTES else await asyncio.to_thread(work)


def json_response(content: Any, status: int = 200) -> Response:
    return Response(json.dumps(content), status, {"Cache-Control": "no-store"}, JSON)


def refusal(error: RenownError) -> Response:
    info = ErrorInfo(reason=error.reason, domain=DOMAIN, metadata=error.metadata)
    detail = {
        "type": info.DESCRIPTOR.full_name,
        "value": base64.b64encode(info.SerializeToString()).decode().rstrip("="),
        "debug": json_format.MessageToDict(info),
    }
    content = {
        "code": error.code.name.lower(),
        "message": error.message[:_MAX_ERROR_CHARACTERS],
        "reason": error.reason,
        "details": [detail],
    }
    status = error.status if isinstance(error, BadRequest) else _STATUSES.get(error.code, 500)
    response = json_response(content, status)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response
