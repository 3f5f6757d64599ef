"""Short, stable names for content."""

from binascii import b2a_base64
from hashlib import blake2b


def digest(content: bytes) -> str:
    """96 bits as 16 characters: among a billion, a collision has odds of 1 in 10^11."""
    return b2a_base64(blake2b(content, digest_size=12).digest(), newline=False).decode()
