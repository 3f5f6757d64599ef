"""Puts the commands together, and turns any failure into one message."""

import sys
from typing import Annotated

import typer

from renown import __version__
from renown.errors import RenownError
from renown_app.cli import geo, operating, reputation
from renown_app.cli import importing as importing  # It adds its commands to geo and reputation.
from renown_app.cli.output import plain

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.add_typer(operating.app)
app.add_typer(reputation.app, name="reputation", no_args_is_help=True)
app.add_typer(geo.app, name="geo", no_args_is_help=True)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"renown {__version__}")
        raise typer.Exit


@app.callback()
def _renown(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Worker reputation by category, and local recommendations on a global budget."""


def run() -> None:
    try:
        app(prog_name="renown")
    except (RenownError, OSError) as error:
        sys.exit("\n".join(map(plain, f"renown: {error}".split("\n"))))
