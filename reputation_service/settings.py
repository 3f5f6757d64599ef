"""What an operator may set about the reputation service."""

from service_kit.settings import Settings


class ReputationSettings(Settings):
    pass
