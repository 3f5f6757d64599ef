"""`renown geo ...`"""

import typer

from renown_app.cli import geo_economy, geo_operating, geo_searching

app = typer.Typer(help="Bid on pages at places, and find the best ones nearby.")
app.add_typer(geo_searching.app)
app.add_typer(geo_economy.app)
app.add_typer(geo_operating.app)
