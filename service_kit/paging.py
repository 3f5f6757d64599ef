"""Page sizes, and page tokens that are bound to their request."""

import base64
import json
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from renown.errors import InvalidArgument
from renown.wire import invalid
from service_kit.digests import digest

T = TypeVar("T")
Cursor = tuple[Any, ...]

DEFAULT_LIMIT = 50
MAX_LIMIT = 1000

_json = json.JSONEncoder(separators=(",", ":")).encode


def limit_of(request: Any) -> int:
    if not request.HasField("limit"):
        return DEFAULT_LIMIT
    if not 1 <= request.limit <= MAX_LIMIT:
        raise invalid("limit", request.limit, f"from 1 to {MAX_LIMIT:,}")
    return int(request.limit)


def cursor_of(request: Any, *kinds: type[int | float | str]) -> Cursor | None:
    """Where the last page ended, as values of these kinds, or None on a first page."""
    if not request.page_token:
        return None
    try:
        seal, *cursor = json.loads(base64.urlsafe_b64decode(request.page_token))
        if seal == _seal(request, cursor) and all(
            type(value) is kind and _storable(value)
            for value, kind in zip(cursor, kinds, strict=True)
        ):
            return tuple(cursor)
    except (ValueError, TypeError, RecursionError):
        pass
    raise InvalidArgument(
        "page_token is not from this request: change nothing but the limit between pages",
        field="page_token",
    )


def cut(
    request: Any, found: Sequence[T], cursor_after: Callable[[T], Cursor]
) -> tuple[Sequence[T], str]:
    """A page and its next token, from a search for one item more than the limit."""
    limit = limit_of(request)
    if len(found) <= limit:
        return found, ""
    cursor = list(cursor_after(found[limit - 1]))
    token = _json([_seal(request, cursor), *cursor])
    return found[:limit], base64.urlsafe_b64encode(token.encode()).decode()


def sliced(request: Any, whole: Sequence[T]) -> tuple[list[T], str]:
    """A page and its next token, from a list that is all in memory."""
    (start,) = cursor_of(request, int) or (0,)
    end = start + limit_of(request)
    page, token = cut(request, whole[start : end + 1], lambda last: (end,))
    return list(page), token


def _seal(request: Any, cursor: list[Any]) -> str:
    question = type(request)()
    question.CopyFrom(request)
    question.ClearField("limit")
    question.ClearField("page_token")
    about = repr((request.DESCRIPTOR.full_name, cursor)).encode()
    return digest(about + question.SerializeToString(deterministic=True))


def _storable(value: int | float | str) -> bool:
    return b"\0" not in value.encode() if isinstance(value, str) else abs(value) < 2**63
