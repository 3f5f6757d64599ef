"""An evaluation as one HTML page, with no script and nothing to fetch."""

from renown_app.report.page import render

__all__ = ["render"]
