"""The commands that run and look after the servers."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from renown import Client
from renown_app.cli.commands import AsJson, connected, finish
from renown_app.cli.output import Shown, Table, working

app = typer.Typer()

Data = Annotated[Path | None, typer.Option(envvar="RENOWN_DATA", help="The data folder.")]
DatabaseUrl = Annotated[
    str | None, typer.Option(envvar="RENOWN_DATABASE_URL", help="Where records are in PostgreSQL.")
]


class ServiceName(StrEnum):
    REPUTATION = "reputation"
    GEO = "geo"


Services = Annotated[list[ServiceName] | None, typer.Argument(help="Both, if left out.")]


@app.command(
    add_help_option=False,
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
)
def serve(context: typer.Context) -> None:
    """Run the servers until they are stopped."""
    from renown_app import serving

    serving.main(context.args)


@app.command()
def demo(
    web: Annotated[
        bool, typer.Option("--web", help="Then serve the web page, on RENOWN_WEB_ADDRESS.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Show both services at work on sample data, in a temporary folder."""
    if web:
        from renown_app.demo.hosting import host

        host(as_json)
        return

    from renown.testing import services
    from renown_app.demo.tour import tour

    with services() as running:
        with working("Loading sample data"):
            shown = tour(running.client)
        shown.print(as_json)


@connected(app)
def health(client: Client, services: Services = None) -> Shown:
    """Say whether the services are ready. Exits with 1 unless all are."""
    from renown_app.health import status_of

    connections = [getattr(client, name).transport.connection for name in services or ServiceName]
    statuses = {connection.service: status_of(connection) for connection in connections}
    rows = [(c.service, c.address, statuses[c.service]) for c in connections]
    all_well = set(statuses.values()) == {"SERVING"}
    return Shown(statuses, Table(("service", "address", "status"), rows), ok=all_well)


@app.command()
def verify(data: Data = None, database_url: DatabaseUrl = None, as_json: AsJson = False) -> None:
    """Audit the ledger, the shards and the feedback. The servers may be running."""
    from renown_app import maintenance, parts

    with working("Verifying"):
        problems = maintenance.verify(parts.settings_from(data=data, database_url=database_url))
    lines = [f"{name}: {line}" for name, found in problems.items() for line in found or ["sound"]]
    finish(Shown(problems, *lines, ok=not any(problems.values())), as_json)


@app.command()
def backup(
    folder: Path, data: Data = None, database_url: DatabaseUrl = None, as_json: AsJson = False
) -> None:
    """Copy the records into a new folder. The servers may be running."""
    from renown_app import maintenance, parts

    with working("Backing up"):
        done = maintenance.backup(parts.settings_from(data=data, database_url=database_url), folder)
    finish(Shown({"services": done}, f"Backed up {' and '.join(done)} to {folder}."), as_json)


@app.command()
def restore(
    folder: Path,
    replace: Annotated[
        bool, typer.Option("--replace", help="Discard the records that are there now.")
    ] = False,
    data: Data = None,
    database_url: DatabaseUrl = None,
    as_json: AsJson = False,
) -> None:
    """Bring the records back from a backup. Stop the servers first."""
    from renown_app import maintenance, parts

    settings = parts.settings_from(data=data, database_url=database_url)
    with working("Restoring"):
        done = maintenance.restore(settings, folder, replace=replace)
    finish(Shown({"services": done}, f"Restored {' and '.join(done)} from {folder}."), as_json)
