"""A run of every command."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import typer

from benchmarks.speed import servers
from benchmarks.speed.timing import seconds
from renown.testing import Services
from renown_app.cli.main import app

_POINT, _URL = "--lat 48.85 --lon 2.35", "https://commands.example/"
_TIMED_ELSEWHERE = {"serve", "geo import"}
_LINES = f"""
    health
    geo rate u50 {_URL} {_POINT} --bid 5
    geo query {_POINT} --radius-km 48
    geo recent {_POINT} --radius-km 48
    geo trending {_POINT} --radius-km 48
    geo channels {_POINT} --radius-km 48
    geo contributors {_POINT}
    geo click {_URL} {_POINT}
    geo follow u50 u51
    geo friends u50
    geo unfollow u50 u51
    geo bookmarks u50
    geo account u50
    geo statement u50
    geo grant u50 5
    geo standings
    geo pay-bonuses --close-current
    geo bonuses
    geo hide {_URL}
    geo hidden
    geo unhide {_URL}
    geo retitle {_URL} Title
    geo void --user u50
    geo erase u50
    geo statistics
    geo sessions
    geo coverage
    geo export FOLDER/ratings.csv
    reputation record w100 tech/web 0.5 --id c1
    reputation predict w100 tech/web
    reputation rank tech/web w100 w101 w102
    reputation profile w100
    reputation feedback w100
    reputation workers
    reputation delete c1
    reputation erase w100
    reputation declare-market stars --low 1 --high 5
    reputation market
    reputation markets
    reputation refit
    reputation models
    reputation model
    reputation rollback 1
    reputation evaluate
    reputation export FOLDER/feedback.csv
    reputation import FOLDER/feedback.csv --market copy
    verify
    backup FOLDER/backup
    restore FOLDER/backup --data FOLDER/restored
    demo
"""


def timed(ours: Services, folder: Path) -> Iterator[tuple[str, float]]:
    """Each command's name and seconds. Those that write files put them in `folder`."""
    untimed = set(_names(typer.main.get_command(app))) - _TIMED_ELSEWHERE
    for words in map(str.split, _LINES.strip().splitlines()):
        name = " ".join(words[: 2 if words[0] in ("geo", "reputation") else 1])
        untimed.discard(name)
        arguments = [word.replace("FOLDER", str(folder)) for word in words]
        yield name, seconds(partial(servers.command, ours, *arguments))
    if untimed:
        raise SystemExit(f"these commands have no case: {sorted(untimed)}")


def _names(group: Any) -> Iterator[str]:
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from (f"{name} {inner}" for inner in _names(command))
        else:
            yield name
