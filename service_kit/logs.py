"""Logs as JSON, a line for each event. Pass an event's details as `extra={"fields": {...}}`."""

import json
import logging
from datetime import UTC, datetime


class _JsonLines(logging.Formatter):
    def __init__(self, part: str) -> None:
        super().__init__()
        self._part = part

    def format(self, record: logging.LogRecord) -> str:
        event = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "part": self._part,
            "event": record.getMessage(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            event["traceback"] = self.formatException(record.exc_info)
        return json.dumps(event, default=str)


def configure(part: str, level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonLines(part))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    for package in ("geo_service", "renown_app", "reputation_service", "service_kit"):
        logging.getLogger(package).setLevel(level.upper())
