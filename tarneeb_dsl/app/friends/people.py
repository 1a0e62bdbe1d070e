"""What identifies a person at a table: a secret, and the name that they give."""

from __future__ import annotations

import hashlib
import unicodedata

from tarneeb_dsl.app.friends.protocol import Refusal
from tarneeb_dsl.words.language import language_named

LONGEST_NAME = 20
LONGEST_TITLE = 80
SHORTEST_SECRET = 32
_JOINERS = "\u200c\u200d"
"""Invisible, but Persian spelling and some emoji need them."""
_LEFT_TO_RIGHT_MARK, _RIGHT_TO_LEFT_MARK = "\u200e", "\u200f"
_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"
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


def isolated_name(name: str, language: str) -> str:
    """A name that runs against the language's direction, marked so as not to upset a sentence.

    The first mark is for browsers, which take a text's direction from its first letter.
    """
    if language_named(language).is_right_to_left:
        foreign, mark = {"L"}, _RIGHT_TO_LEFT_MARK
    else:
        foreign, mark = {"R", "AL"}, _LEFT_TO_RIGHT_MARK
    is_foreign = any(unicodedata.bidirectional(it) in foreign for it in name)
    return f"{mark}{_ISOLATE}{name}{_END_ISOLATE}" if is_foreign else name
