"""Keeps a command's output from replacing one of its inputs, or a file of another kind."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from typing import Literal

from tarneeb_dsl.compiler.syntax.header import has_header
from tarneeb_dsl.disk.saves import is_taken
from tarneeb_dsl.disk.text import encoding_of, require_writable
from tarneeb_dsl.errors import UsageError

Kind = Literal["record", "cases", "document"]

_DESCRIPTIONS = {
    "record": "a record",
    "records": "a file of many records",
    "cases": "a file of cases",
    "match": "a match that `play` saved",
    "sheet": "a score sheet",
    "rules": "a rules file",
    "document": "a file of another kind",
}


def check_output(path: str, kind: Kind, inputs: Iterable[str | None] = ()) -> None:
    """Raises `UsageError` unless a file of this kind may be written here.

    Call it before the work, which may be long. Rules files need not be among the `inputs`.
    """
    if is_taken(path):
        hint = "Choose another name, or move that file away."
        if any(it and os.path.exists(it) and os.path.samefile(it, path) for it in inputs):
            raise UsageError.saying(f"{path} is an input, so it is left as it is", hint)
        if (found := _kind_of(path)) != kind:
            raise UsageError.saying(
                f"{path} is {_DESCRIPTIONS[found]}, so it is left as it is", hint
            )
    require_writable(path)


def _kind_of(path: str) -> str:
    """By what the file holds, whatever it is called. Anything unknown is a document."""
    try:
        with open(path, "rb") as file:
            data = file.read()
    except OSError:
        raise UsageError.saying(f"{path} cannot be read, so it is left as it is") from None
    text = data.decode(encoding_of(data), "replace").strip()
    try:
        first, end = json.JSONDecoder().raw_decode(text)
    except (ValueError, RecursionError):
        return "rules" if has_header(text) else "document"
    fields = first if isinstance(first, dict) else {}
    if "score_sheet" in fields:
        return "sheet"
    if "format" not in fields or "deals" not in fields:
        return "document"
    if "steps" in fields:
        return "cases"
    if "play" in fields:
        return "match"
    return "record" if end == len(text) else "records"
