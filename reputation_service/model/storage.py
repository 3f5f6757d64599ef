"""Turn nested dataclasses into JSON values and named arrays, and back."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, fields, is_dataclass
from typing import Any, TypeVar, get_args, get_type_hints

import numpy as np

from reputation_service.model.interface import Description

T = TypeVar("T")


def flatten(whole: Any, prefix: str = "") -> tuple[dict[str, Any], dict[str, Any]]:
    """Return the JSON values and the arrays, each under its dotted name."""
    values: dict[str, Any] = {}
    arrays: dict[str, Any] = {}
    for field in fields(whole):
        name, part = prefix + field.name, getattr(whole, field.name)
        if isinstance(part, np.ndarray):
            arrays[name] = part
        elif isinstance(part, Description):
            values[name] = asdict(part)
        elif is_dataclass(part):
            inner_values, inner_arrays = flatten(part, f"{name}.")
            values |= inner_values
            arrays |= inner_arrays
        else:
            values[name] = part
    return values, arrays


def restore(kind: type[T], flat: Mapping[str, Any], prefix: str = "") -> T:
    """Rebuild a dataclass from the values and arrays together."""
    parts = {}
    for field, hint in get_type_hints(kind).items():
        name = prefix + field
        if hint is Description:
            parts[field] = Description.from_dict(flat[name])
        elif name in flat:
            parts[field] = flat[name]
        else:
            # An optional part is annotated `Part | None`.
            parts[field] = restore(next(iter(get_args(hint)), hint), flat, f"{name}.")
    return kind(**parts)
