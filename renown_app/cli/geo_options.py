"""Options that several geo commands take."""

from typing import Annotated

import typer

from renown import Box


def _box(text: str) -> Box:
    try:
        south, west, north, east = map(float, text.split(","))
    except ValueError:
        raise typer.BadParameter(
            f"{text!r} is not four numbers such as 48.8,2.2,48.9,2.5"
        ) from None
    return Box(south, west, north, east)


Lat = Annotated[float, typer.Option(help="Degrees north.")]
Lon = Annotated[float, typer.Option(help="Degrees east.")]
CentreLat = Annotated[float | None, typer.Option(help="Degrees north. Optional with --box.")]
CentreLon = Annotated[float | None, typer.Option(help="Degrees east. Optional with --box.")]
Radius = Annotated[float | None, typer.Option(help="How far to look.")]
Bounds = Annotated[
    Box | None, typer.Option(parser=_box, metavar="S,W,N,E", help="Bounds, in place of a radius.")
]
Channel = Annotated[str | None, typer.Option(help="Count only bids under this tag.")]
FriendsOf = Annotated[str | None, typer.Option(help="Count only the bids of this user's friends.")]
Viewer = Annotated[str | None, typer.Option(help="Whose session this belongs to.")]
