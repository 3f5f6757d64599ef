"""Between Python values and protobuf messages."""

import dataclasses
import enum
import reprlib
import types
import uuid
from collections.abc import Callable, Iterable
from datetime import UTC, datetime, timedelta
from functools import cache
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

_SCALARS = (str, int, float, bool)
_UNFIT = (TypeError, ValueError, OverflowError)
_EXPECTED = {
    FieldDescriptor.TYPE_STRING: "Unicode text",
    FieldDescriptor.TYPE_DOUBLE: "a number",
    FieldDescriptor.TYPE_INT32: "a whole number of up to 32 bits",
    FieldDescriptor.TYPE_INT64: "a whole number of up to 64 bits",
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


def several(field: str, values: Iterable[T] | None) -> list[T]:
    """The values as a list. A lone string would otherwise be taken letter by letter."""
    if values is None:
        return []
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise invalid(field, values, "a list")
    return list(values)


def or_new_id(request_id: str | None) -> str:
    return request_id or str(uuid.uuid4())


def decoder(kind: type[T]) -> Callable[[Any], T]:
    """A function that fills the dataclass `kind` from a message with the same field names.

    A field may be a scalar, a datetime, an enum whose values are the proto's names in lower case
    less their prefix, another such dataclass, a list of any of those, a dict for a Struct, or None
    where it is unset.
    """
    decode: Callable[[Any], T] = _decoder(kind)  # type: ignore[arg-type]
    return decode


@cache
def _decoder(kind: Any) -> Callable[[Any], Any]:
    hints = get_type_hints(kind)
    names = [field.name for field in dataclasses.fields(kind)]
    if len(names) > 1 and all(hints[name] in _SCALARS for name in names):
        read_all = attrgetter(*names)  # Three times faster, for the rows of long answers.
        return lambda message: kind(*read_all(message))
    readers = [_reader(name, hints[name]) for name in names]
    return lambda message: kind(*[read(message) for read in readers])


def _reader(name: str, hint: Any) -> Callable[[Any], Any]:
    read = attrgetter(name)
    if get_origin(hint) is types.UnionType:
        read_present = _reader(name, get_args(hint)[0])
        return lambda message: read_present(message) if message.HasField(name) else None
    if get_origin(hint) is list:
        convert_each = _converter(get_args(hint)[0])
        return lambda message: list(map(convert_each, read(message)))
    if get_origin(hint) is dict:
        return lambda message: _from_struct(read(message))
    if issubclass(hint, enum.Enum):
        return _enum_reader(name, hint)
    if hint in _SCALARS:
        return read
    convert = _converter(hint)
    return lambda message: convert(read(message))


def _from_struct(value: Any) -> Any:
    """A Struct keeps every number as a float. Whole ones come back as ints."""
    if isinstance(value, Struct):
        return {name: _from_struct(part) for name, part in sorted(value.items())}
    if isinstance(value, ListValue):
        return list(map(_from_struct, value.items()))
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _converter(hint: Any) -> Callable[[Any], Any]:
    if hint is datetime:
        return lambda stamp: EPOCH + timedelta(0, stamp.seconds, stamp.nanos // 1000)
    return (lambda value: value) if hint in _SCALARS else _decoder(hint)


def _enum_reader(name: str, kind: type[enum.Enum]) -> Callable[[Any], Any]:
    @cache
    def member(descriptor: Any, number: int) -> enum.Enum:
        values = descriptor.fields_by_name[name].enum_type.values_by_number
        prefix = values[0].name.removesuffix("UNSPECIFIED")
        return kind(values[number].name.removeprefix(prefix).lower())

    return lambda message: member(message.DESCRIPTOR, getattr(message, name))
