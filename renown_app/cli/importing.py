"""`renown geo import` and `renown reputation import`."""

import re
from datetime import UTC, datetime, tzinfo
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from renown import Client
from renown.errors import InvalidArgument
from renown.wire import invalid
from renown_app.cli import geo, reputation
from renown_app.cli.commands import connected, gathering
from renown_app.cli.output import Shown, working
from renown_app.cli.reputation_options import Market
from renown_app.files.options import DecimalMark, Options, TimeUnit

if TYPE_CHECKING:
    from renown_app.files.loading import FileReport

File = Annotated[Path, typer.Argument(help="CSV, TSV, Excel, JSON Lines, GeoJSON or Parquet.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="List every bad row, and store nothing.")]

_SCALE = re.compile(r"(-?\d*\.?\d+) *(?:-|–|:|,|\.\.|to) *(-?\d*\.?\d+)")


def _option(meaning: str, *flags: str, metavar: str | None = None) -> Any:
    return typer.Option(*flags, help=meaning, metavar=metavar, rich_help_panel="Reading the file")


def _options(
    column: Annotated[
        list[str] | None, _option("Read a field from this column.", metavar="FIELD=HEADING")
    ] = None,
    ignore: Annotated[list[str] | None, _option("Leave a column out.", metavar="HEADING")] = None,
    day_first: Annotated[bool, _option("03/04/2024 is 3 April.", "--day-first")] = False,
    month_first: Annotated[bool, _option("03/04/2024 is March 4.", "--month-first")] = False,
    timezone: Annotated[str, _option("For times with none: Europe/Paris or +01:00.")] = "UTC",
    time_unit: Annotated[TimeUnit | None, _option("What a number is, as a time.")] = None,
    decimal: Annotated[DecimalMark | None, _option("The decimal mark, for 1,234.")] = None,
    encoding: Annotated[str | None, _option("If not UTF-8: cp1252, utf-16, ...")] = None,
    no_quotes: Annotated[bool, _option("Quotes are ordinary text.", "--no-quotes")] = False,
    sheet: Annotated[str | None, _option("The workbook's sheet, by name.")] = None,
) -> Options:
    if day_first and month_first:
        raise InvalidArgument("give --day-first or --month-first, not both")
    return Options(
        columns=_columns(column or []),
        ignore=ignore or [],
        day_first=day_first if day_first or month_first else None,
        zone=_zone(timezone),
        time_unit=time_unit,
        decimal=decimal,
        encoding=encoding,
        quotes=not no_quotes,
        sheet=sheet,
    )


@connected(geo.app, "import")
@gathering("options", _options)
def import_ratings(client: Client, file: File, options: Options, dry_run: DryRun = False) -> Shown:
    """Load ratings from a file, all or nothing. It is safe to repeat.

    Columns: url, lat, lon, and optionally title, tag, bid, user, time, id.
    """
    from renown_app.files import loading

    with working("Opening the file") as progress:
        report = loading.import_ratings(client, file, options, dry_run=dry_run, progress=progress)
    return _shown(report)


@connected(reputation.app, "import")
@gathering("options", _options)
def import_feedback(
    client: Client,
    file: File,
    options: Options,
    market: Market = None,
    scale: Annotated[
        str | None, typer.Option(metavar="LOW-HIGH", help="Declare the scores' scale, as in 1-5.")
    ] = None,
    dry_run: DryRun = False,
) -> Shown:
    """Load feedback from a file, all or nothing. It is safe to repeat.

    Columns: worker, category, score, and optionally time, id, rater, weight.
    """
    from renown_app.files import loading

    bounds = None if scale is None else _scale(scale)
    with working("Opening the file") as progress:
        report = loading.import_feedback(
            client, file, options, market=market, scale=bounds, dry_run=dry_run, progress=progress
        )
    return _shown(report)


def _columns(pairs: list[str]) -> dict[str, str]:
    columns: dict[str, str] = {}
    for pair in pairs:
        field, _, heading = map(str.strip, pair.partition("="))
        if not heading or field.lower() in columns:
            raise invalid("--column", pair, "FIELD=HEADING, once for each field")
        columns[field.lower()] = heading
    return columns


def _zone(name: str) -> tzinfo:
    from zoneinfo import ZoneInfo

    try:
        if name.startswith(("+", "-")):
            return datetime.strptime(name, "%z").tzinfo or UTC
        return UTC if name.upper() == "UTC" else ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise invalid("--timezone", name, "a zone such as Europe/Paris or +01:00") from None


def _scale(text: str) -> tuple[float, float]:
    ends = _SCALE.fullmatch(text.strip())
    if not ends or float(ends[1]) >= float(ends[2]):
        raise invalid("--scale", text, "the worst score and then the best, as in 1-5")
    return float(ends[1]), float(ends[2])


def _shown(report: "FileReport") -> Shown:
    counts = (
        f"{report.added:,} added, {report.changed:,} changed, {report.unchanged:,} unchanged, "
        f"{report.superseded:,} superseded"
    )
    used = [name if name == head else f"{name} (from {head})" for name, head in report.used.items()]
    unlisted = report.bad - len({problem.line for problem in report.problems})
    return Shown(
        report,
        *report.problem_lines(),
        f"And {unlisted:,} more bad rows." if unlisted else None,
        f"Dry run, so nothing was stored. Rows: {counts}, {report.bad:,} bad."
        if report.dry_run
        else f"Rows: {counts}.",
        f"Columns used: {', '.join(used)}.",
        f"Columns ignored: {', '.join(report.ignored) or 'none'}.",
        ok=not report.bad,
    )
