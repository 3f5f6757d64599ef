"""Stored models. Version 0 of every market is the prior, which has no row."""

import io
import json
import zipfile
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Self

import numpy as np

from renown.errors import DataLoss, FailedPrecondition, NotFound
from reputation_service.model import methods, pooled
from reputation_service.model.interface import Model, Payload, Validation
from reputation_service.store.markets import Market
from service_kit.storage.connection import Reader, Row
from service_kit.storage.writer import Transaction

FORMAT = 1
"""Rises whenever an older release could not read a model that this one writes."""

_HEADER = "header.json"
_SELECT = "SELECT version, automatic, promoted, fitted_us, summary FROM models"


@dataclass(frozen=True)
class Recipe:
    """How to fit, as `methods.fitter` takes it."""

    method: str = methods.DEFAULT_METHOD
    settings: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Comparison:
    current: Validation
    previous: Validation
    on_new_feedback: bool


@dataclass(frozen=True)
class Summary:
    """What there is to say of a model without loading it."""

    recipe: Recipe = Recipe()
    settings: Mapping[str, Any] = field(default_factory=dict)
    """The recipe's, with the defaults and what the fit chose, less the paper's long equations."""
    rows: int = 0
    workers: int = 0
    categories: int = 0
    last_arrival: int = 0
    """Feedback that arrived after this is new to the model."""
    previous_version: int = 0
    """The one that was live when it was fitted."""
    validation: Validation | None = None
    comparison: Comparison | None = None

    @classmethod
    def from_json(cls, text: str) -> Self:
        values = json.loads(text)
        values["recipe"] = Recipe(**values["recipe"])
        if validation := values["validation"]:
            values["validation"] = Validation(**validation)
        if comparison := values["comparison"]:
            sides = {side: Validation(**comparison[side]) for side in ("current", "previous")}
            values["comparison"] = Comparison(**comparison | sides)
        return cls(**values)


@dataclass(frozen=True)
class Version:
    number: int = 0
    automatic: bool = False
    promoted: bool = True
    fitted_us: int | None = None
    summary: Summary = Summary()


def pack(model: Model[Any]) -> bytes:
    payload, archive = model.to_payload(), io.BytesIO()
    header = json.dumps({"method": payload.method, "values": payload.values}).encode()
    arrays: dict[str, Any] = {**payload.arrays, _HEADER: np.frombuffer(header, np.uint8)}
    np.savez(archive, allow_pickle=False, **arrays)
    return archive.getvalue()


def add(
    transaction: Transaction,
    market_id: int,
    summary: Summary,
    content: bytes,
    *,
    automatic: bool,
    promoted: bool,
) -> int:
    latest = transaction.value("SELECT MAX(version) FROM models WHERE market_id = ?", market_id)
    version: int = (latest or 0) + 1
    transaction.add(
        "models",
        market_id=market_id,
        version=version,
        automatic=int(automatic),
        promoted=int(promoted),
        fitted_us=transaction.now_us,
        summary=json.dumps(asdict(summary)),
        format=FORMAT,
        content=content,
    )
    return version


def load(reader: Reader, market: Market, version: int) -> tuple[Model[Any], int]:
    """The model, and its size in bytes as stored."""
    if not version:
        return pooled.prior_model(), 0
    sql = "SELECT format, content FROM models WHERE market_id = ? AND version = ?"
    stored_format, content = _row(reader, sql, market, version)
    name = f"model {version} of the market {market.name!r}"
    if stored_format > FORMAT:
        raise FailedPrecondition(
            f"{name} has format {stored_format}, and this release knows up to {FORMAT}: "
            "upgrade Renown, or roll back. It was left as it is"
        )
    try:
        with np.load(io.BytesIO(content), allow_pickle=False) as archive:
            arrays = dict(archive)
        header = json.loads(arrays.pop(_HEADER).tobytes())
        return methods.load(Payload(header["method"], header["values"], arrays)), len(content)
    except (zipfile.BadZipFile, EOFError, KeyError, ValueError) as error:
        raise DataLoss(f"{name} is damaged: refit, or roll back") from error


def get(reader: Reader, market: Market, version: int) -> Version:
    sql = f"{_SELECT} WHERE market_id = ? AND version = ?"
    return _version(_row(reader, sql, market, version)) if version else Version()


def listed(reader: Reader, market_id: int, below: int | None, limit: int) -> list[Version]:
    sql = f"{_SELECT} WHERE market_id = ? AND version < ? ORDER BY version DESC LIMIT ?"
    return list(map(_version, reader.rows(sql, market_id, below or 2**62, limit)))


def oldest_live_fit_us(reader: Reader) -> int | None:
    oldest: int | None = reader.value(
        "SELECT MIN(fitted_us) FROM markets, models WHERE market_id = id AND version = live_version"
    )
    return oldest


def _row(reader: Reader, sql: str, market: Market, version: int) -> Row:
    if row := reader.row(sql, market.id, version):
        return row
    raise NotFound(f"the market {market.name!r} has no model {version}", field="version")


def _version(row: Row) -> Version:
    number, automatic, promoted, fitted_us, summary = row
    return Version(number, bool(automatic), bool(promoted), fitted_us, Summary.from_json(summary))
