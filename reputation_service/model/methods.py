"""The methods by name: how to fit each, and how to restore what was fitted."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import fields
from functools import partial
from typing import Any

from reputation_service.model import paper, pooled
from reputation_service.model.interface import Model, Payload
from reputation_service.model.paper.settings import (
    BINOMIAL,
    MULTINOMIAL,
    PaperSettings,
    SettingError,
    check_choice,
)
from reputation_service.model.validation import Fitter

DEFAULT_METHOD = pooled.METHOD

_PAPER_SETTINGS = [field.name for field in fields(PaperSettings) if field.name != "method"]
SETTING_NAMES: Mapping[str, tuple[str, ...]] = {
    pooled.METHOD: (),
    BINOMIAL: tuple(name for name in _PAPER_SETTINGS if name != "classes"),
    MULTINOMIAL: tuple(name for name in _PAPER_SETTINGS if name != "threshold"),
}
METHODS = tuple(SETTING_NAMES)


def fitter(method: str, settings: Mapping[str, Any]) -> Fitter:
    """Check the settings that were given, and return a picklable function that fits a table.

    Raises `SettingError`. The function raises `NotEnoughDataError`.
    """
    check_choice("method", method, METHODS)
    for name in settings:
        if name not in SETTING_NAMES[method]:
            allowed = ", ".join(SETTING_NAMES[method]) or "none"
            raise SettingError(
                name, f"is not a setting of the {method} method, which has {allowed}"
            )
    if method == pooled.METHOD:
        return pooled.fit
    return partial(paper.fit, settings=PaperSettings(method, **settings))


def load(payload: Payload) -> Model[Any]:
    """Restore a model of any method from its `to_payload`."""
    return pooled.load(payload) if payload.method == pooled.METHOD else paper.load(payload)
