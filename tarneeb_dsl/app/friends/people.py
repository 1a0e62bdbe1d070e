"""What identifies a person at a table: a secret, and the name that they give."""

from __future__ import annotations

import hashlib
import unicodedata

from tarneeb_dsl.app.friends.protocol import Refusal

LONGEST_NAME = 20
LONGEST_TITLE = 80
SHORTEST_SECRET = 32
_JOINERS = "\u200c\u200d"
"""Invisible, but Persian spelling and some emoji need them."""
_UNPRINTABLE = ("Cc", "Cf", "Cs")


def person_of(secret: str) -> str:
    """The hash by which a table knows whoever has this secret. The secret itself is never kept."""
    if len(secret) < SHORTEST_SECRET:
        raise Refusal("bad_message", f"a secret has at least {SHORTEST_SECRET} characters")
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def printable(text: str) -> str:
    """One line, without the characters that could reverse or hide the text around it."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    kept = (it for it in spaced if it in _JOINERS or unicodedata.category(it) not in _UNPRINTABLE)
    return "".join(kept).strip(" " + _JOINERS)


def checked_name(given: str) -> str:
    """The name as it will be shown. Markup stays in it, since pages show names as text."""
    name = printable(given)
    if not 1 <= len(name) <= LONGEST_NAME:
        raise Refusal("bad_name", f"a name has from 1 to {LONGEST_NAME} characters")
    return name
