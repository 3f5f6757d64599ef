"""Tables for people and JSON for programs. Users' text is never markup or a control code."""

import dataclasses
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_UNWRAPPED = 10_000

Progress = Callable[[str], None]


def plain(text: str) -> str:
    """The text, with whatever could steer a terminal spelt out."""
    return _CONTROLS.sub(lambda control: ascii(control[0])[1:-1], text)


@dataclasses.dataclass(frozen=True)
class Table:
    headings: Sequence[str]
    rows: Sequence[Sequence[object]]
    empty: str = "Nothing to show."


def table_of(items: Iterable[object], *fields: str, empty: str = Table.empty) -> Table:
    """A table of these attributes of each item."""
    rows = [[getattr(item, field) for field in fields] for item in items]
    return Table([field.replace("_", " ") for field in fields], rows, empty)


class Shown:
    """What a command has to say: `data` for --json, and lines and tables otherwise."""

    def __init__(self, data: Any, *parts: str | Table | None, ok: bool = True) -> None:
        self.data, self.parts, self.ok = data, parts, ok

    def print(self, as_json: bool = False) -> None:
        if as_json:
            print(json.dumps(self.data, default=_as_json, indent=2))
            return
        for part in self.parts:
            if isinstance(part, Table):
                _print_table(part)
            elif part is not None:
                print(plain(part))


def more(page: Any) -> str | None:
    """The line that tells how to get the next page, if there is one."""
    return f"More: --page-token {page.next_page_token}" if page.next_page_token else None


@contextmanager
def working(description: str) -> Iterator[Progress]:
    """Shows, on a terminal, that long work is going on. Gives a way to say how far it has got."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich import progress
    from rich.console import Console

    text = progress.TextColumn("{task.description}", markup=False)
    columns = progress.SpinnerColumn(), text, progress.TimeElapsedColumn()
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(description)
        yield lambda news: bar.update(task, description=news)


def _print_table(table: Table) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table as RichTable
    from rich.text import Text

    if not table.rows:
        print(plain(table.empty))
        return
    drawn = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading, column in zip(table.headings, zip(*table.rows, strict=True), strict=True):
        numeric = any(type(value) in (int, float) for value in column)
        drawn.add_column(
            Text(plain(heading)), justify="right" if numeric else "left", overflow="fold"
        )
    for row in table.rows:
        drawn.add_row(*(Text(_cell(value)) for value in row))
    Console(width=None if sys.stdout.isatty() else _UNWRAPPED).print(drawn)


def _cell(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case int():
            return str(value)
        case float():
            return f"{value:.3f}"
        case datetime():
            return f"{value:%Y-%m-%d %H:%M:%S %Z}"
    return plain(str(value))


def _as_json(value: Any) -> object:
    if isinstance(value, datetime):
        return value.isoformat()
    return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
