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
RequestId = Annotated[str | None, typer.Option(help="Makes it safe to run again.")]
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


def gathering(parameter: str, build: Callable[..., object]) -> Callable[[Command], Command]:
    """Puts the flags of `build` in place of a command's parameter, which gets what it returns."""
    flags = inspect.signature(build).parameters

    def decorate(command: Command) -> Command:
        def run(**given: Any) -> Shown:
            built = build(**{name: given.pop(name) for name in flags})
            return command(**given, **{parameter: built})

        own = [p for p in inspect.signature(command).parameters.values() if p.name != parameter]
        return _as_command(run, command, [*own, *flags.values()])

    return decorate


def connected(app: typer.Typer, name: str | None = None) -> Callable[[Command], Command]:
    """Registers a command that takes a `client`, and returns what to show."""
    json_flag = inspect.Parameter(
        "as_json", inspect.Parameter.KEYWORD_ONLY, default=False, annotation=AsJson
    )

    def register(command: Command) -> Command:
        def run(client: Client, as_json: bool, **given: Any) -> Shown:
            with client:
                return finish(command(client=client, **given), as_json)

        _as_command(run, command, [*inspect.signature(command).parameters.values(), json_flag])
        app.command(name or command.__name__.replace("_", "-"))(gathering("client", _connect)(run))
        return command

    return register


def _as_command(run: Command, command: Command, parameters: list[inspect.Parameter]) -> Command:
    """Has Typer take `run` for the command, with these parameters."""
    keywords = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in parameters]
    run.__signature__ = inspect.Signature(keywords)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    run.__name__, run.__doc__ = command.__name__, command.__doc__
    return run


def finish(shown: Shown, as_json: bool) -> Shown:
    shown.print(as_json)
    if not shown.ok:
        raise typer.Exit(1)
    return shown
