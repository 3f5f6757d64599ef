"""Sends a file to a service, all or nothing."""

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import repeat
from pathlib import Path
from typing import Any

from renown import Client, ImportReport, Rating
from renown.errors import InvalidArgument, NotFound
from renown.reputation.types import Feedback
from renown.results import RowProblem
from renown_app.files import fields
from renown_app.files.columns import Field
from renown_app.files.options import Options
from renown_app.files.reading import Source

MAX_PROBLEMS_LISTED = 10_000

Progress = Callable[[str], None]

_PROBLEMS_IN_AN_ERROR = 20
_UNDECLARED_SCALE = 0.0, 1.0


@dataclasses.dataclass
class FileReport(ImportReport):
    dry_run: bool
    used: dict[str, str]
    """The heading that each field was read from."""
    ignored: list[str]
    unit: str
    """What a problem's `line` counts: "line", or in a format without lines, what it has."""

    def problem_lines(self, limit: int | None = None) -> list[str]:
        return [f"{self.unit} {p.line}: {p.message}" for p in self.problems[:limit]]

    @property
    def rows(self) -> int:
        return self.added + self.changed + self.unchanged + self.superseded + self.bad


def import_ratings(
    client: Client, path: Path, options: Options, *, dry_run: bool, progress: Progress
) -> FileReport:
    send = client.geo.import_ratings
    return _load(path, fields.RATING, options, Rating, send, dry_run, progress)


def import_feedback(
    client: Client,
    path: Path,
    options: Options,
    *,
    market: str | None,
    scale: tuple[float, float] | None,
    dry_run: bool,
    progress: Progress,
) -> FileReport:
    if scale:
        wanted = fields.feedback(*scale, advice="that is the --scale given")
    else:
        wanted = fields.feedback(*_scale_of(client, market))
    send = partial(client.reputation.import_feedback, market=market, scale=scale)
    return _load(path, wanted, options, Feedback, send, dry_run, progress)


def _scale_of(client: Client, market: str | None) -> tuple[float, float, str]:
    """The market's scale, and what to do about a score that is off it."""
    declare = "if the scores have another scale, declare it, as in --scale 1-5"
    try:
        found = client.reputation.market(market)
    except NotFound:
        return *_UNDECLARED_SCALE, declare
    if found.feedback_count:
        declare += ", for a new --market"
    return found.low, found.high, declare


def _load(
    path: Path,
    wanted: Sequence[Field],
    options: Options,
    kind: type,
    send: Callable[..., ImportReport],
    dry_run: bool,
    progress: Progress,
) -> FileReport:
    with _naming(path):
        source = Source(path, wanted, options)
        try:
            return _Pass(source, kind, dry_run, progress).run(send)
        except InvalidArgument as error:
            if error.reason != "BAD_ROWS":
                raise
        # Only a dry run learns of both the rows that we cannot read and those that it refuses.
        raise _refusal(_Pass(source, kind, True, progress).run(send))


class _Pass:
    """One reading of the file. Unless it is a dry run, it stops at the first bad row."""

    def __init__(self, source: Source, kind: type, dry_run: bool, progress: Progress) -> None:
        self._source, self._kind, self._dry_run, self._progress = source, kind, dry_run, progress
        self._problems: list[RowProblem] = []
        self._bad = 0

    def run(self, send: Callable[..., ImportReport]) -> FileReport:
        report, source = send(self._rows(), dry_run=self._dry_run), self._source
        problems = sorted(self._problems + report.problems, key=lambda problem: problem.line)
        return FileReport(
            report.added,
            report.changed,
            report.unchanged,
            report.superseded,
            bad=report.bad + self._bad,
            problems=problems[:MAX_PROBLEMS_LISTED],
            dry_run=self._dry_run,
            used=source.used,
            ignored=source.ignored,
            unit=source.unit,
        )

    def _rows(self) -> Iterator[Any]:
        names = [field.name for field in dataclasses.fields(self._kind)]
        count = 0
        for batch in self._source.batches():
            if batch.problems and not self._dry_run:
                raise InvalidArgument("a row is bad", reason="BAD_ROWS")
            self._bad += len({problem.line for problem in batch.problems})
            if len(self._problems) < MAX_PROBLEMS_LISTED:
                self._problems += batch.problems
            given = batch.values | {"at": batch.values.get("time", ()), "line": batch.lines}
            yield from map(
                self._kind, *(given.get(n) or repeat(None, len(batch.lines)) for n in names)
            )
            count += len(batch.lines)
            self._progress(f"Read {count:,} rows")
        self._progress(f"{'Checking' if self._dry_run else 'Storing'} {count:,} rows")


def _refusal(report: FileReport) -> InvalidArgument:
    lines = [f"nothing was imported. Bad rows: {report.bad:,} of {report.rows:,}."]
    lines += report.problem_lines(_PROBLEMS_IN_AN_ERROR)
    if len(report.problems) > _PROBLEMS_IN_AN_ERROR:
        lines.append("--dry-run lists the rest.")
    return InvalidArgument("\n".join(lines), reason="BAD_ROWS", field="file")


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except InvalidArgument as error:
        if error.field != "file":
            raise
        raise InvalidArgument(f"{path}: {error}", reason=error.reason, field="file") from None
