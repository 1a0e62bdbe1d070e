"""The text of a declaration, for quoting."""

from __future__ import annotations

import re

from tarneeb_dsl.compiler.syntax.tree import Declaration

_COMMENT_OR_WORDS = re.compile(r'\s*#|\s+[^#]*["“”„«]')
"""Under a declaration only words are quoted. Its `words` cannot say which lines those are, since
another file may have replaced them."""


def source_without_words(declaration: Declaration) -> list[str]:
    """Its own lines. Its cases are parts of their own, and may have been replaced."""
    span = declaration.span
    letters = list(span.text)
    for inner in (it.span for it in declaration.cases):
        if inner.source == span.source and span.start <= inner.start < span.end:
            letters[inner.start - span.start : inner.end - span.start] = [""] * (
                inner.end - inner.start
            )
    lines = "".join(letters).splitlines()
    return [line.rstrip() for line in lines if line.strip() and not _COMMENT_OR_WORDS.match(line)]
