"""The SDK's values as messages, and back, where matching field names are not enough."""

from collections.abc import Callable, Mapping, Sequence, Set
from contextlib import suppress
from datetime import datetime
from itertools import repeat
from typing import Any, TypeVar

from renown.calls import each
from renown.reputation.types import Basis, Explanation, Feedback, PaperSettings, Prediction
from renown.reputation.v1 import feedback_pb2, models_pb2
from renown.reputation.v1 import reputation_pb2 as pb
from renown.results import Page
from renown.wire import build, decoder, invalid, members_of, moment_of, timestamp

T = TypeVar("T")

Question = tuple[str, str] | tuple[str, str, datetime | None]
"""A worker, a category and perhaps a moment."""

_BASES = members_of(Basis, pb.Basis.DESCRIPTOR)


def feedback(row: Feedback) -> feedback_pb2.Feedback:
    if not isinstance(row, Feedback):
        raise invalid("feedback", row, "a Feedback")
    parts = None if isinstance(row.score, float) else _values(row.score)
    return build(
        feedback_pb2.Feedback,
        worker=row.worker,
        category=row.category,
        score=row.score if parts is None else None,
        sub_scores=parts,
        at=timestamp("at", row.at),
        id=row.id,
        rater=row.rater,
        weight=row.weight,
        line=row.line,
    )


def feedback_page(reply: pb.ListFeedbackResponse | pb.ExportFeedbackResponse) -> Page[Feedback]:
    rows = [
        Feedback(r.worker, r.category, r.score, moment_of(r.at), r.id, r.rater or None, r.weight)
        for r in reply.feedback
    ]
    return Page(rows, reply.next_page_token)


def batch_of(questions: list[Question], market: str | None) -> pb.BatchPredictQualityRequest:
    request = build(pb.BatchPredictQualityRequest, market=market, in_columns=True)
    add = request.questions.add
    if set(map(type, questions)) == {tuple}:
        with suppress(TypeError, ValueError):  # Plain pairs go four times as fast this way.
            for worker, category in questions:  # type: ignore[misc]
                add(worker=worker, category=category)
            return request
    del request.questions[:]
    request.questions.extend(list(each("questions", questions, _question)))
    return request


def prediction(reply: pb.PredictQualityResponse) -> Prediction:
    """Spelt out, since decoding by reflection would be a good part of the call's time."""
    p = reply.prediction
    explanation = decoder(Explanation)(p.explanation) if p.HasField("explanation") else None
    counts = p.count, p.category_count
    basis, bounds = _BASES[p.basis], (p.quality, p.low, p.high)
    return Prediction(p.worker, p.category, *bounds, basis, *counts, p.model_version, explanation)


def predictions(reply: pb.BatchPredictQualityResponse | pb.RankWorkersResponse) -> list[Prediction]:
    c = reply.columns
    bounds = c.qualities[:], c.lows[:], c.highs[:]  # A slice is much quicker than an iterator.
    bases, counts = map(_BASES.__getitem__, c.bases[:]), (c.counts[:], c.category_counts[:])
    alike = repeat(c.model_version), repeat(None)
    return list(map(Prediction, c.workers[:], c.categories[:], *bounds, bases, *counts, *alike))


def scale(ends: Sequence[float] | None) -> feedback_pb2.Scale | None:
    if ends is None:
        return None
    parts = _values(ends)
    if parts is None or len(parts) != 2:
        raise invalid("scale", ends, "(low, high)")
    return build(feedback_pb2.Scale, low=parts[0], high=parts[1])


def paper_settings(settings: Mapping[str, Any]) -> models_pb2.PaperSettings:
    for name in settings.keys() - PaperSettings.__annotations__:
        raise invalid("settings", name, f"among {', '.join(PaperSettings.__annotations__)}")
    choices = {
        name: choice(name, enum, settings.get(name))
        for name, enum in (("estimate", models_pb2.Estimate), ("hierarchy", models_pb2.Hierarchy))
    }
    return build(models_pb2.PaperSettings, **{**settings, **choices})


def choice(field: str, enum: Any, name: str | None) -> Any:
    """The value of a proto enum, from its name in lower case and less its prefix."""
    unspecified, *values = enum.keys()
    prefix = unspecified.removesuffix("UNSPECIFIED")
    names = [value.removeprefix(prefix).lower() for value in values]
    if name is not None and name not in names:
        raise invalid(field, name, " or ".join(map(repr, names)))
    return None if name is None else prefix + name.upper()


def part(kind: type[T], field: str) -> Callable[[Any], T]:
    """A decoder for a response that wraps its answer in one field."""
    decode = decoder(kind)
    return lambda reply: decode(getattr(reply, field))


def _question(asked: Question) -> pb.Question:
    parts = _values(asked)
    if parts is None or len(parts) not in (2, 3):
        raise invalid("question", asked, "(worker, category) or (worker, category, at)")
    at = timestamp("at", parts[2]) if len(parts) == 3 else None
    return build(pb.Question, worker=parts[0], category=parts[1], at=at)


def _values(given: Any) -> Sequence[Any] | None:
    """The values in a list, an array, a generator or the like. None if it is not such a thing."""
    if isinstance(given, tuple | list):
        return given
    if isinstance(given, str | bytes | Mapping | Set):
        return None
    try:
        values = iter(given)
    except TypeError:
        return None
    return list(values)
