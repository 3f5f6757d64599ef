"""Read feedback as an import does, and split it as an evaluation does."""

from __future__ import annotations

from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np

from renown.errors import InvalidArgument
from renown_app.files import fields
from renown_app.files.options import Options
from renown_app.files.reading import Source
from reputation_service.handlers import inputs
from reputation_service.model.evaluation import is_test_worker
from reputation_service.model.table import FeedbackTable

Split = tuple[FeedbackTable, FeedbackTable]


def read_columns(path: Path, low: float = 0, high: float = 1) -> dict[str, list[Any]]:
    """Return each field's values. A field that has no column has none."""
    columns: dict[str, list[Any]] = defaultdict(list)
    for batch in Source(path, fields.feedback(low, high, "give --scale"), Options()).batches():
        if batch.problems:
            raise InvalidArgument(f"line {batch.problems[0].line}: {batch.problems[0].message}")
        for name, values in batch.values.items():
            columns[name] += values
    return columns


def read_split(path: Path, low: float = 0, high: float = 1) -> Split:
    """Return a file's training and test workers. Rows without times keep their order."""
    columns = read_columns(path, low, high)
    keys = {name: key for key, name in enumerate(dict.fromkeys(columns["worker"]))}
    worker = [keys[name] for name in columns["worker"]]
    table = FeedbackTable.from_columns(
        worker,
        [inputs.category(text) for text in columns["category"]],
        (np.array(columns["score"]) - low) / (high - low),
        [at.timestamp() * 1e6 if at else 0 for at in columns["time"]] or np.zeros(len(worker)),
    )
    is_test = np.array([is_test_worker(name) for name in keys], np.bool_)[table.worker]
    return table.take(~is_test), table.take(is_test)
