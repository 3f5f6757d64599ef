"""Between Python values and protobuf messages."""

import dataclasses
import enum
import reprlib
import types
import uuid
from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import UTC, datetime, timedelta
from functools import cache, partial
from operator import attrgetter
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message
from google.protobuf.struct_pb2 import ListValue, Struct
from google.protobuf.timestamp_pb2 import Timestamp

from renown.errors import InvalidArgument

M = TypeVar("M", bound=Message)
T = TypeVar("T")

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)

_Column = Callable[[list[Any]], Iterable[Any]]
"""Reads one field from each of these messages."""

_SCALARS = (str, int, float, bool)
_UNFIT = (TypeError, ValueError, OverflowError)
_EXPECTED = {
    FieldDescriptor.TYPE_STRING: "Unicode text",
    FieldDescriptor.TYPE_DOUBLE: "a number",
    FieldDescriptor.TYPE_INT32: "an int of up to 32 bits",
    FieldDescriptor.TYPE_INT64: "an int of up to 64 bits",
    FieldDescriptor.TYPE_BOOL: "True or False",
}


def invalid(field: str, value: object, expected: str) -> InvalidArgument:
    return InvalidArgument(f"{field} must be {expected}, not {reprlib.repr(value)}", field=field)


def build(kind: type[M], /, **fields: Any) -> M:
    """A message from these fields, or an error that names the one of the wrong type."""
    try:
        return kind(**fields)
    except _UNFIT:
        for name, value in fields.items():
            try:
                kind(**{name: value})
            except _UNFIT:
                expected = _EXPECTED.get(kind.DESCRIPTOR.fields_by_name[name].type, "valid")
                raise invalid(name, value, expected) from None
        raise


def timestamp(field: str, moment: datetime | None) -> Timestamp | None:
    if moment is None:
        return None
    if not isinstance(moment, datetime) or moment.utcoffset() is None:
        raise invalid(field, str(moment), "a timezone-aware datetime")
    since = moment - EPOCH
    return Timestamp(seconds=since.days * 86_400 + since.seconds, nanos=since.microseconds * 1000)


def moment_of(stamp: Timestamp) -> datetime:
    return EPOCH + timedelta(0, stamp.seconds, stamp.nanos // 1000)


def several(field: str, values: Iterable[T] | None) -> list[T]:
    """The values as a list. A lone string would otherwise be taken letter by letter."""
    if values is None:
        return []
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise invalid(field, values, "a list")
    return list(values)


def or_new_id(request_id: str | None) -> str:
    return request_id or str(uuid.uuid4())


def members_of(kind: Callable[[str], T], descriptor: Any) -> dict[int, T]:
    """An enum's members by their numbers in the proto. A later server's new ones are unknown."""
    unspecified, *values = descriptor.values
    prefix = unspecified.name.removesuffix("UNSPECIFIED")
    members = {value.number: kind(value.name.removeprefix(prefix).lower()) for value in values}
    return defaultdict(lambda: kind("unknown"), members)


def decoder(kind: type[T]) -> Callable[[Any], T]:
    """A function that fills the dataclass `kind` from a message with the same field names.

    A field may be a scalar, a datetime, an enum whose values are the proto's names in lower case
    less their prefix, another such dataclass, a list of any of those, a dict for a Struct, or None
    where it is unset.
    """
    return lambda message: decode_all(kind, (message,))[0]


def decode_all(kind: type[T], messages: Iterable[Any]) -> list[T]:
    """Works a field at a time, so that a long answer is decoded in loops that Python runs in C."""
    if not (messages := list(messages)):
        return []
    readers = _readers(kind, messages[0].DESCRIPTOR)  # type: ignore[arg-type]
    return list(map(kind, *[read(messages) for read in readers]))


@cache
def _readers(kind: Any, descriptor: Any) -> list[_Column]:
    hints = get_type_hints(kind)
    fields = [descriptor.fields_by_name[field.name] for field in dataclasses.fields(kind)]
    return [_reader(field, hints[field.name]) for field in fields]


def _reader(field: Any, hint: Any) -> _Column:
    read = partial(map, attrgetter(field.name))
    if get_origin(hint) is types.UnionType:
        read_set, name = _reader(field, get_args(hint)[0]), field.name
        return lambda messages: [
            next(iter(read_set([m]))) if m.HasField(name) else None for m in messages
        ]
    if get_origin(hint) is list:
        convert_each = _converter(field, get_args(hint)[0])
        return lambda messages: [list(convert_each(values)) for values in read(messages)]
    if hint in _SCALARS:
        return read
    convert = _converter(field, hint)
    return lambda messages: convert(read(messages))


def _converter(field: Any, hint: Any) -> Callable[[Iterable[Any]], Iterable[Any]]:
    if hint in _SCALARS:
        return iter
    if hint is datetime:
        return partial(map, moment_of)
    if get_origin(hint) is dict:
        return partial(map, _from_struct)
    if issubclass(hint, enum.Enum):
        return partial(map, members_of(hint, field.enum_type).__getitem__)
    return partial(decode_all, hint)


def _from_struct(value: Any) -> Any:
    """A Struct keeps every number as a float. Whole ones come back as ints."""
    if isinstance(value, Struct):
        return {name: _from_struct(part) for name, part in sorted(value.items())}
    if isinstance(value, ListValue):
        return list(map(_from_struct, value.items()))
    return int(value) if isinstance(value, float) and value.is_integer() else value
