"""The lines of a text file."""

import codecs
from collections.abc import Iterator
from pathlib import Path

from renown_app.files.table import unusable

MAX_LINE_LENGTH = 16 * 2**20


def lines_of(path: Path, encoding: str | None, limit: int = MAX_LINE_LENGTH) -> Iterator[str]:
    number = 1
    try:
        codec = codecs.lookup(encoding or "utf-8").name
        with path.open(encoding="utf-8-sig" if codec == "utf-8" else codec, newline="") as file:
            while line := file.readline(limit + 1):
                if len(line) > limit:
                    raise unusable(f"line {number} is longer than the limit, {limit:,} characters")
                yield line
                number += 1
    except LookupError:
        raise unusable(f"--encoding must be a name such as cp1252, not {encoding!r}") from None
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            number += error.object.count(b"\n", 0, error.start)  # Decoding runs ahead of reading.
        raise unusable(
            f"line {number} is not {encoding or 'UTF-8'} text. Save the file as UTF-8, or name "
            "its encoding, as in --encoding cp1252 or --encoding utf-16"
        ) from None
