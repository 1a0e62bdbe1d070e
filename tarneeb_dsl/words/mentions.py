"""Calls someone "a player" the first time in a sentence, and "they" or "that player" after."""

from __future__ import annotations

import re
from itertools import count

from tarneeb_dsl.words.language import Language
from tarneeb_dsl.words.pieces import Said

_PRIVATE_LETTERS = 0xE000
_stand_ins = count()


def stand_in(gender: str = "") -> Said:
    """A letter to use for someone until the whole sentence is known."""
    return Said(chr(_PRIVATE_LETTERS + next(_stand_ins) % 6000), gender)


def resolved(text: str, someone: Said, first: str, later: str, pronoun: str = "") -> str:
    """The text with words for a stand-in. The pronoun is used after it has been a subject."""
    said, *pieces = text.split(someone.text)
    name = first
    for after in pieces:
        starts_a_clause = re.fullmatch(r"(\w+ )?|.*(,|and) (\w+ )?", said)
        said += name + after
        if pronoun and starts_a_clause and after.startswith(" "):
            later = pronoun
        name = later
    return said


def without_subject(text: str, someone: Said, language: Language) -> str | None:
    """What a clause says of its subject, if that is this person and they are named only there."""
    subject = re.match(language["grammar.subject"].replace("SUBJECT", someone.text), text)
    if subject is None or text.count(someone.text) > 1:
        return None
    return " ".join(text.replace(someone.text, "").split())
