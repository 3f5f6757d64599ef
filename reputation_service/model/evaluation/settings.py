"""What can be chosen in an evaluation."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from reputation_service.model.methods import METHODS, fitter
from reputation_service.model.paper.settings import check_choice, check_share

BY_WORKER, BY_TIME = "worker", "time"


@dataclass(frozen=True)
class EvaluationSettings:
    """Checked when made: a wrong value raises `SettingError`."""

    split: str = BY_WORKER
    """`worker` tests on workers that no fit has seen; `time` tests on the latest feedback."""
    test_share: float = 0.2
    """The share of the feedback that a split by time tests on."""
    methods: Mapping[str, Mapping[str, Any]] = field(
        default_factory=lambda: {method: {} for method in METHODS}
    )
    """The methods to evaluate, each with the settings that `methods.fitter` takes."""

    def __post_init__(self) -> None:
        check_choice("split", self.split, (BY_WORKER, BY_TIME))
        check_share("test_share", self.test_share)
        for method, settings in self.methods.items():
            fitter(method, settings)
