"""What a record says of a user's own rules files, so that a change to them is noticed."""

from __future__ import annotations

import hashlib
import re
from functools import lru_cache
from typing import Any

from tarneeb_dsl.diagnostics import Source
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.spelling import plain
from tarneeb_dsl.resources import is_shipped, portable_path

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|#.*|\w+|\S')
_QUOTES = str.maketrans(dict.fromkeys("“”„«»", '"'))


@lru_cache(maxsize=256)
def _is_own(source: Source) -> bool:
    return not is_shipped(source.path)


@lru_cache(maxsize=256)
def digest(source: Source) -> str:
    """A hash of a text that does not depend on comments, spacing, indents or the encoding."""
    lines, indents = [], [0]
    for line in plain(source.text).translate(_QUOTES).expandtabs().split("\n"):
        if tokens := [token for token in _TOKEN.findall(line) if not token.startswith("#")]:
            indent = len(line) - len(line.lstrip())
            indents = [*(outer for outer in indents if outer < indent), indent]
            lines.append(f"{len(indents)} {' '.join(tokens)}")
    return hashlib.sha256("\n".join(lines).encode(errors="replace")).hexdigest()[:16]


def digests(ruleset: CompiledRuleset) -> dict[str, str]:
    """The digest of each file that is not shipped, by the name in its header."""
    return {it.name.text: digest(it.source) for it in ruleset.family.files if _is_own(it.source)}


def provenance(ruleset: CompiledRuleset) -> dict[str, Any]:
    """The fields that a record's `rules` has beyond those of shipped rules."""
    if not (own := digests(ruleset)):
        return {}
    roots = ruleset.family.roots
    paths = {it.name.text: portable_path(it.source.path) for it in roots if _is_own(it.source)}
    return {"paths": paths, "digests": own}
