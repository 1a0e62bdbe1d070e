"""Tells a rules file from any other text, without parsing it."""

from __future__ import annotations

import re

from tarneeb_dsl.model.spelling import plain

_HEADER = re.compile(r"\s*(ruleset|module)\b", re.IGNORECASE)


def has_header(text: str, *, anywhere: bool = False) -> bool:
    """Whether its first line but for comments, or else any line, starts as a header does."""
    for line in map(plain, text.splitlines()):
        if _HEADER.match(line):
            return True
        if not anywhere and line.strip() and not line.lstrip().startswith("#"):
            return False
    return False


def may_be_quoted(path: str, text: str) -> bool:
    """Whether messages may show its lines. A stranger's record can name any file as its rules."""
    return has_header(text, anywhere=path.endswith(".rules"))
