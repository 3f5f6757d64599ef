"""What an operator may set about the reputation service."""

from pydantic import Field

from service_kit.settings import Settings


class ReputationSettings(Settings):
    refit_after: int = Field(1000, ge=0)
    """Refit unasked after this many new scores, or a tenth of the last fit's if more. 0: never."""
    refit_check_seconds: float = Field(300, gt=0, le=366 * 86_400)
    """How often to look for markets that are due a refit."""
    preload_workers: bool = True
    """Fill the cache in the background, so that no prediction waits for a history to be read."""
