"""The SDK for Renown's reputation and geo services."""

from renown import errors
from renown.client import AsyncClient, Client
from renown.connection import Tls
from renown.geo.types import Box, Rating
from renown.reputation.types import Basis, Feedback, Prediction
from renown.results import ImportReport, Page

__all__ = [
    "AsyncClient",
    "Basis",
    "Box",
    "Client",
    "Feedback",
    "ImportReport",
    "Page",
    "Prediction",
    "Rating",
    "Tls",
    "errors",
]
__version__ = "1.0.0"
