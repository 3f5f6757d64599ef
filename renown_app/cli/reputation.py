"""`renown reputation ...`"""

import typer

app = typer.Typer(help="Predict how well a worker will do in a category.")
