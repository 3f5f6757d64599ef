"""Keyed hashes, by which a name can be known again without being kept."""

import hashlib
import secrets
from collections.abc import Callable

from service_kit.storage.connection import Reader
from service_kit.storage.writer import Transaction

Pseudonym = Callable[[str], str]


def for_writing(transaction: Transaction) -> Pseudonym:
    if not transaction.row("SELECT 1 FROM pseudonym_key"):
        transaction.add("pseudonym_key", secret=secrets.token_hex(32))
    return for_reading(transaction)


def for_reading(reader: Reader) -> Pseudonym:
    """Until there is a key, no pseudonym is stored, and so none that this gives is found."""
    key = bytes.fromhex(reader.value("SELECT secret FROM pseudonym_key") or "")
    return lambda name: hashlib.blake2b(name.encode(), key=key, digest_size=16).hexdigest()
