"""Calls someone "a player" the first time in a sentence, and "they" or "that player" after."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import count

from tarneeb_dsl.words.language import Language
from tarneeb_dsl.words.pieces import Said

_PRIVATE_LETTERS = 0xE000
_stand_ins = count()
_ANEW = "\uf8ff"
"""It follows a stand-in that starts a sentence of its own, and so cannot be a pronoun."""


def stand_in(gender: str = "") -> Said:
    """A letter to use for someone until the whole sentence is known."""
    return Said(chr(_PRIVATE_LETTERS + next(_stand_ins) % 6000), gender)


def is_stand_in(someone: Said) -> bool:
    """Whether it is not yet settled what to call someone."""
    return len(someone.text) == 1 and ord(someone.text) >= _PRIVATE_LETTERS


def said_anew(sentence: str, someone: Said) -> str:
    """A sentence whose first mention of a stand-in will not be a pronoun."""
    is_needed = is_stand_in(someone) and someone.text + _ANEW not in sentence
    return sentence.replace(someone.text, someone.text + _ANEW, 1) if is_needed else sentence


def resolved(text: str, someone: Said, first: str, later: str, pronoun: str = "") -> str:
    """The text with words for a stand-in. The pronoun is used after it has been a subject."""
    said, *pieces = text.split(someone.text)
    name = first
    for after in pieces:
        if after.startswith(_ANEW):
            name, after = first, after.removeprefix(_ANEW)
        starts_a_clause = re.fullmatch(r"(\w+ )?|.*(,|and) (\w+ )?", said)
        said += name + after
        if pronoun and starts_a_clause and after.startswith(" "):
            later = pronoun
        name = later
    return said


def without_subject(text: str, someone: Said, language: Language, pronoun: str = "") -> str | None:
    """What a clause says of its subject, if that is this person.

    They may be named again only if there is a `pronoun` to use.
    """
    subject = re.match(language["grammar.subject"].replace("SUBJECT", someone.text), text)
    if subject is None or (text.count(someone.text) > 1 and not pronoun):
        return None
    return " ".join(text.replace(someone.text, "", 1).replace(someone.text, pronoun).split())


def as_relative(tests: Sequence[Said], someone: Said, language: Language) -> str | None:
    """Some clauses about someone as "who holds an ace and whose partner has passed"."""
    clauses = (it.text.replace(someone.text, "SUBJECT", 1) for it in tests if not it.joint)
    each = list(filter(None, (language.recast("grammar.relative", it) for it in clauses)))
    return language.say("frame.and").join(each) if 0 < len(each) == len(tests) else None
