"""A secret key for shuffling, and the ChaCha20 generator (RFC 8439) that it drives."""

from __future__ import annotations

import hashlib
import re
import struct
from collections.abc import Iterator
from itertools import count

KEY_BYTES = 32

_KEY = re.compile(f"[0-9a-fA-F]{{{2 * KEY_BYTES}}}")
_WORD = (1 << 32) - 1
_CONSTANTS = struct.unpack("<4I", b"expand 32-byte k")
_COLUMNS = ((0, 4, 8, 12), (1, 5, 9, 13), (2, 6, 10, 14), (3, 7, 11, 15))
_DIAGONALS = ((0, 5, 10, 15), (1, 6, 11, 12), (2, 7, 8, 13), (3, 4, 9, 14))
_QUARTER_ROUNDS = (*_COLUMNS, *_DIAGONALS) * 10


def new_key() -> str:
    """A key from the system's randomness, as 64 hexadecimal digits."""
    import secrets

    return secrets.token_hex(KEY_BYTES)


def is_key(value: object) -> bool:
    """Whether it is a key written as text."""
    return isinstance(value, str) and _KEY.fullmatch(value) is not None


def fingerprint(key: str) -> str:
    """The SHA-256 hash of the key's bytes. It identifies the key, and tells nothing of it."""
    return hashlib.sha256(bytes.fromhex(key)).hexdigest()


def chacha20_block(key: bytes, counter: int, nonce: bytes) -> list[int]:
    """Sixteen 32-bit words of the key stream."""
    start = [*_CONSTANTS, *struct.unpack("<8I", key), counter, *struct.unpack("<3I", nonce)]
    words = start.copy()
    for i, j, k, m in _QUARTER_ROUNDS:
        a, b, c, d = words[i], words[j], words[k], words[m]
        a = (a + b) & _WORD
        d ^= a
        d = (d << 16 | d >> 16) & _WORD
        c = (c + d) & _WORD
        b ^= c
        b = (b << 12 | b >> 20) & _WORD
        a = (a + b) & _WORD
        d ^= a
        d = (d << 8 | d >> 24) & _WORD
        c = (c + d) & _WORD
        b ^= c
        b = (b << 7 | b >> 25) & _WORD
        words[i], words[j], words[k], words[m] = a, b, c, d
    return [(word + first) & _WORD for word, first in zip(words, start, strict=True)]


def key_stream(key: str, purpose: int, number: int = 0) -> Iterator[int]:
    """The key's words for one purpose and one deal, which together are the nonce."""
    key_bytes, nonce = bytes.fromhex(key), struct.pack("<IQ", purpose, number)
    for counter in count():
        yield from chacha20_block(key_bytes, counter, nonce)
