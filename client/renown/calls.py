"""A method is written once, as a description of its call. A transport then makes the call."""

import functools
from collections.abc import Callable, Coroutine, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypeVar, overload

from google.protobuf.message import Message

from renown.common.v1 import common_pb2
from renown.errors import InvalidArgument
from renown.results import ImportReport
from renown.wire import build, decoder, invalid, or_new_id

if TYPE_CHECKING:
    from renown.transport import Awaiting, Blocking

P = ParamSpec("P")
T = TypeVar("T")
Mode = TypeVar("Mode", "Blocking", "Awaiting")

Metadata = tuple[tuple[str, str | bytes], ...]

_ROWS_AT_A_TIME = 100
_MESSAGE_BYTES = 256 * 1024


class Upload:
    """A stream of import requests: the rows, and then the commit.

    gRPC hides an exception from a request stream. This ends the stream short of its commit
    instead, and keeps the exception for the caller.
    """

    def __init__(self, header: Any, rows: Iterable[Message], commit: Message) -> None:
        self.header, self._rows, self._commit = header, iter(rows), commit
        self.DESCRIPTOR = header.DESCRIPTOR
        self.failure: Exception | None = None

    def __iter__(self) -> Iterator[Message]:
        request, size = self._request(), 0
        try:
            while rows := list(islice(self._rows, _ROWS_AT_A_TIME)):
                request.rows.extend(rows)
                size += sum(row.ByteSize() for row in rows)
                if size > _MESSAGE_BYTES:
                    yield request
                    request, size = self._request(), 0
        except Exception as failure:  # noqa: BLE001
            self.failure = failure
        else:
            request.commit.CopyFrom(self._commit)
            yield request

    def _request(self) -> Any:
        request = type(self.header)()
        request.CopyFrom(self.header)
        return request


@dataclass(slots=True)
class Call(Generic[T]):
    """What to send, and how to read the answer. The request's type tells the method."""

    request: Message | Upload
    decode: Callable[[Any], T]
    metadata: Metadata = ()
    long: bool = False
    """Whether it may run for minutes, and so gets the client's long deadline."""


def method_of(request: Any) -> Any:
    """The descriptor of the one method that takes messages with this descriptor."""
    _, name, version = request.file.package.split(".")
    contract = request.file.pool.FindFileByName(f"renown/{name}/{version}/{name}.proto")
    services = contract.services_by_name.values()
    return next(m for service in services for m in service.methods if m.input_type is request)


def import_call(
    header: Message,
    rows: Iterable[T],
    encode: Callable[[T], Message],
    dry_run: bool,
    request_id: str | None,
) -> Call[ImportReport]:
    if not isinstance(rows, Iterable):
        raise invalid("rows", rows, "a list or an iterator")
    commit = build(common_pb2.ImportCommit, request_id=or_new_id(request_id), dry_run=dry_run)
    upload = Upload(header, each("rows", rows, encode), commit)
    return Call(upload, lambda reply: decoder(ImportReport)(reply.report), long=True)


def each(field: str, items: Iterable[T], convert: Callable[[T], Any]) -> Iterator[Any]:
    """Converts the items of a batch, so that an error names the item."""
    for index, item in enumerate(items):
        try:
            yield convert(item)
        except InvalidArgument as error:
            place = f"{field}[{index}]"
            raise InvalidArgument(
                f"{place}: {error}", reason=error.reason, field=f"{place}.{error.field}"
            ) from None


class Service(Generic[Mode]):
    def __init__(self, transport: Mode) -> None:
        self.transport: Mode = transport


class rpc(Generic[P, T]):
    """Turns a description into a method: blocking on `Client`, a coroutine on `AsyncClient`."""

    def __init__(self, describe: Callable[Concatenate[Any, P], Call[T]]) -> None:
        self._describe = describe

    @overload
    def __get__(self, service: "Service[Blocking]", owner: Any) -> Callable[P, T]: ...
    @overload
    def __get__(
        self, service: "Service[Awaiting]", owner: Any
    ) -> Callable[P, Coroutine[Any, Any, T]]: ...
    def __get__(self, service: Any, owner: Any) -> Any:
        if service is None:
            return self._describe
        describe = self._describe.__get__(service)
        method = functools.wraps(describe)(service.transport.method(describe))
        setattr(service, describe.__name__, method)
        return method
