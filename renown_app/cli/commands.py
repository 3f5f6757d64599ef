"""What commands have in common: the options that reach the services, and --json."""

import inspect
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any

import typer

from renown import Client, Tls
from renown_app.cli.output import Shown

Command = Callable[..., Shown]

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
Limit = Annotated[int | None, typer.Option(help="How many to show: 50, or up to 1,000.")]
PageToken = Annotated[str | None, typer.Option(help="Go on from where an earlier page ended.")]


def moment(text: str) -> datetime:
    """A parser for options. A time with no zone is in UTC."""
    try:
        parsed = datetime.fromisoformat(text)
    except ValueError:
        raise typer.BadParameter(f"{text!r} is not a time such as 2030-01-31T09:00") from None
    return parsed if parsed.tzinfo else parsed.replace(tzinfo=UTC)


def _setting(variable: str, meaning: str, *flags: str) -> Any:
    return typer.Option(
        *flags, envvar=f"RENOWN_{variable}", help=meaning, rich_help_panel="Connection"
    )


def _connect(
    reputation_address: Annotated[str | None, _setting("REPUTATION_ADDRESS", "host:port")] = None,
    geo_address: Annotated[str | None, _setting("GEO_ADDRESS", "host:port")] = None,
    api_key: Annotated[str | None, _setting("API_KEY", "The key to send.")] = None,
    tls: Annotated[bool, _setting("TLS", "Use TLS with the public roots.", "--tls")] = False,
    tls_ca: Annotated[Path | None, _setting("TLS_CA", "Use TLS with this authority.")] = None,
    tls_client_cert: Annotated[Path | None, _setting("TLS_CLIENT_CERT", "For mutual TLS.")] = None,
    tls_client_key: Annotated[Path | None, _setting("TLS_CLIENT_KEY", "For mutual TLS.")] = None,
) -> Client:
    files = tls_ca, tls_client_cert, tls_client_key
    return Client(
        reputation=reputation_address,
        geo=geo_address,
        api_key=api_key,
        tls=Tls(*files) if any(files) else tls,
    )


def connected(app: typer.Typer, name: str | None = None) -> Callable[[Command], Command]:
    """Registers a command whose first argument is a `Client`, and which returns what to show."""
    connection = inspect.signature(_connect).parameters
    json_option = inspect.Parameter(
        "as_json", inspect.Parameter.KEYWORD_ONLY, default=False, annotation=AsJson
    )

    def register(command: Command) -> Command:
        def run(as_json: bool, **options: Any) -> None:
            with _connect(**{key: options.pop(key) for key in connection}) as client:
                finish(command(client, **options), as_json)

        _, *own = inspect.signature(command, eval_str=True).parameters.values()
        parameters = [
            p.replace(kind=p.KEYWORD_ONLY) for p in (*own, json_option, *connection.values())
        ]
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        app.command(name or command.__name__.replace("_", "-"), help=command.__doc__)(run)
        return command

    return register


def finish(shown: Shown, as_json: bool) -> None:
    shown.print(as_json)
    if not shown.ok:
        raise typer.Exit(1)
