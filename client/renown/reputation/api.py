"""The reputation service's calls."""

from renown.calls import Mode
from renown.monitoring import Monitored


class Reputation(Monitored[Mode]):
    """How well will this worker do in this category?"""
