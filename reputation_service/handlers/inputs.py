"""Requests, checked and turned into the service's own values."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from operator import methodcaller
from typing import Any, TypeVar

from renown.calls import each
from renown.errors import InvalidArgument
from renown.reputation.v1 import feedback_pb2, models_pb2
from renown.reputation.v1 import reputation_pb2 as pb
from renown.wire import invalid
from reputation_service.model import methods
from reputation_service.model.evaluation import EvaluationSettings
from reputation_service.model.paper.settings import SettingError
from reputation_service.scale import Scale
from reputation_service.store import markets
from reputation_service.store.models import Recipe
from reputation_service.store.recording import Submission
from reputation_service.store.rows import Feedback
from service_kit import checks
from service_kit.imports import assigned_id, key_of_id

T = TypeVar("T")

MAX_BATCH = 10_000
MAX_SUB_SCORES = 100
MAX_TRANSFER_CATEGORIES = 100
MIN_WEIGHT, MAX_WEIGHT = 1e-6, 1e12
MAX_SCORE = 1e9
MIN_SCALE_SPAN = 0.001


def market_name(request: Any) -> str:
    return checks.optional_name("market", request.market) or markets.DEFAULT.name


@lru_cache(maxsize=4096)
def category(text: str) -> str:
    if path := checks.path("category", text):
        return path
    raise checks.missing("category")


def batch(field: str, items: Sequence[Any], check: Callable[[Any], T]) -> list[T]:
    checks.at_most(field, items, MAX_BATCH)
    return list(each(field, items, check))


def workers(field: str, names: list[str]) -> list[str]:
    """As `batch` would check them, but only one at a time if some name may be bad."""
    checks.at_most(field, names, MAX_BATCH)
    is_plain = all(map(str.strip, names)) and "\0" not in "".join(names)
    if is_plain and max(map(len, names), default=0) <= checks.MAX_NAME_LENGTH:
        return names
    return batch(field, names, partial(checks.name, "worker"))


def questions(
    asked: Sequence[pb.Question],
) -> tuple[list[str], list[str], list[int | None]]:
    """The workers, the categories and the times."""
    checks.at_most("questions", asked, MAX_BATCH)
    asked = list(asked)
    times: list[int | None] = [None] * len(asked)
    if any(map(methodcaller("HasField", "at"), asked)):
        times = batch("questions", asked, partial(checks.optional_time, field="at"))
    names = workers("questions", [question.worker for question in asked])
    return names, batch("questions", [question.category for question in asked], category), times


def submission(row: feedback_pb2.Feedback) -> Submission:
    """All but its scale, which only the market can tell."""
    row_id = checks.optional_name("id", row.id)
    feedback = Feedback(
        checks.name("worker", row.worker),
        category(row.category),
        _score(row),
        checks.optional_time(row, "at"),
        checks.optional_name("rater", row.rater),
        checks.number(row, "weight", MIN_WEIGHT, MAX_WEIGHT) if row.HasField("weight") else 1.0,
        None if row_id and row_id == assigned_id(key_of_id(row_id)) else row_id,
    )
    return Submission(row_id, feedback)


def check_on_scale(row: feedback_pb2.Feedback, name: str, on: Scale) -> None:
    for score in row.sub_scores or (row.score,):
        if not on.low <= score <= on.high:
            field = "sub_scores" if row.sub_scores else "score"
            raise InvalidArgument(
                f"{field} must be from {on}, the scale of the market {name!r}, not {score!r}. "
                "Declare another scale before a market's first feedback, with declare_market or "
                "'renown reputation declare-market'",
                field=field,
            )


def scale(message: feedback_pb2.Scale) -> Scale:
    low, high = (checks.number(message, end, -MAX_SCORE, MAX_SCORE) for end in ("low", "high"))
    if high - low < MIN_SCALE_SPAN:
        raise invalid("high", high, f"at least {MIN_SCALE_SPAN} above low, which is {low:g}")
    return Scale(low, high)


def choice(field: str, enum: Any, number: int) -> str:
    """The name of a proto enum's value, in lower case and less its prefix. Unset is the first."""
    unspecified, *names = enum.keys()
    if not 0 <= number <= len(names):
        raise invalid(field, number, f"one of {', '.join(names)}")
    name: str = enum.Name(number or 1)
    return name.removeprefix(unspecified.removesuffix("UNSPECIFIED")).lower()


def recipe(request: pb.RefitRequest, on: Scale) -> Recipe:
    asked = Recipe(
        choice("method", models_pb2.Method, request.method), _settings(request.settings, on)
    )
    with _checking_settings():
        methods.fitter(asked.method, asked.settings)
    return asked


def evaluation(request: pb.EvaluateRequest, on: Scale) -> EvaluationSettings:
    checks.at_most("methods", request.methods, len(methods.METHODS))
    names = [
        choice("methods", models_pb2.Method, number) for number in request.methods
    ] or methods.METHODS
    given = _settings(request.settings, on)
    chosen = {
        name: {key: value for key, value in given.items() if key in methods.SETTING_NAMES[name]}
        for name in names
    }
    for key in given.keys() - set().union(*chosen.values()):
        raise InvalidArgument(f"{key} is not a setting of {' or '.join(names)}", field=key)
    split = choice("split", pb.Split, request.split)
    share = {"test_share": request.test_share} if request.HasField("test_share") else {}
    if share and request.split != pb.SPLIT_TIME:
        raise InvalidArgument("test_share is for a split by time only", field="test_share")
    with _checking_settings():
        return EvaluationSettings(split=split, methods=chosen, **share)


def _score(row: feedback_pb2.Feedback) -> float:
    if not row.sub_scores:
        return checks.number(row, "score", -MAX_SCORE, MAX_SCORE)
    if row.HasField("score"):
        raise InvalidArgument("give score or sub_scores, not both", field="sub_scores")
    checks.at_most("sub_scores", row.sub_scores, MAX_SUB_SCORES)
    marks = list(row.sub_scores)
    if not all(abs(mark) <= MAX_SCORE for mark in marks):
        raise invalid("sub_scores", marks, "numbers on the market's scale")
    # Rounding could otherwise take an average of top marks off the scale.
    return min(max(math.fsum(marks) / len(marks), min(marks)), max(marks)) + 0.0


def _settings(message: models_pb2.PaperSettings, on: Scale) -> dict[str, Any]:
    """Those that were given, as the model takes them."""
    given = {field.name: value for field, value in message.ListFields()}
    for name, enum in (("estimate", models_pb2.Estimate), ("hierarchy", models_pb2.Hierarchy)):
        if name in given:
            given[name] = choice(name, enum, given[name])
    if "prior" in given:
        given["prior"] = list(message.prior)
    if "threshold" in given:
        if not on.low < message.threshold < on.high:
            raise invalid("threshold", message.threshold, f"strictly inside the scale of {on}")
        given["threshold"] = on.to_unit(message.threshold)
    return given


@contextmanager
def _checking_settings() -> Iterator[None]:
    try:
        yield
    except SettingError as error:
        raise InvalidArgument(str(error), field=error.field) from None
