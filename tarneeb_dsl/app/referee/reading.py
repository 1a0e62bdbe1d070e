"""Reads records as people save them: one JSON value, a list of them, or one on each line."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from attrs import frozen

from tarneeb_dsl.errors import RecordError
from tarneeb_dsl.model.spelling import INVISIBLE, LOOKALIKES, plain

_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*"|[“”„](?:[^“”"\\\n]|\\.)*[“”"]|«[^»\n]*»')
_WHOLE_ON_A_LINE = re.compile(r"^\W{0,2}\{.*format", re.MULTILINE)
_BETWEEN_STRINGS = {**LOOKALIKES, **dict.fromkeys(map(ord, INVISIBLE), " ")}
_PROBLEMS = {
    "Expecting value": "a value should be here",
    "Expecting ',' delimiter": "a comma or a closing bracket should be here",
    "Expecting ':' delimiter": "a colon should be here",
    "Expecting property name enclosed in double quotes": "a name in double quotes should be here",
    "Extra data": "the record has ended, and more follows",
    "Invalid control character at": "the quotes are not closed",
    "Invalid \\escape": "a backslash in quotes is written twice",
}


@frozen
class Saved:
    """One record of a file: its data, or why that cannot be read. `place` is how to find it."""

    place: str
    number: int
    data: object = None
    problem: str = ""


def read_records(text: str, path: str) -> tuple[Iterator[Saved], bool]:
    """The records in the text of the file `path`, and whether it is one that holds many."""
    if not text.translate(_BETWEEN_STRINGS).strip():
        return iter([Saved(path, 1, problem="the file is empty")]), False
    is_lines = path.lower().endswith((".jsonl", ".ndjson"))
    whole = _parsed(text, path, None)
    if isinstance(whole.data, list) and whole.data and isinstance(whole.data[0], dict):
        listed = enumerate(whole.data, 1)
        return (Saved(f"{path}, record {n}", n, data) for n, data in listed), True
    if whole.problem and (is_lines or len(_WHOLE_ON_A_LINE.findall(text)) > 1):
        lines = enumerate(text.split("\n"), 1)
        return (_parsed(it, path, n) for n, it in lines if plain(it).strip()), True
    return iter([whole]), is_lines


def _parsed(text: str, path: str, line: int | None) -> Saved:
    place, number = f"{path}:{line}" if line else path, line or 1
    try:
        try:
            data = json.loads(text, object_pairs_hook=_fields)
        except json.JSONDecodeError as error:
            is_followed = error.msg == "Extra data" and text[error.pos] == "{"
            if is_followed or (tidy := _tidied(text)) == text:
                raise
            data = json.loads(tidy, object_pairs_hook=_fields)
    except json.JSONDecodeError as error:
        return Saved(f"{path}:{line or error.lineno}:{error.colno}", number, None, _cause(error))
    except RecordError as error:
        return Saved(place, number, problem=str(error))
    except RecursionError:
        return Saved(place, number, problem="its brackets nest far deeper than a record's do")
    except ValueError:
        return Saved(place, number, problem="it has a number of thousands of digits")
    return Saved(place, number, data)


def _tidied(text: str) -> str:
    """Plain quotes, spaces, digits and commas, with every character still in its column."""
    pieces, done = [], 0
    for string in _STRING.finditer(text):
        pieces += [text[done : string.start()].translate(_BETWEEN_STRINGS), f'"{string[0][1:-1]}"']
        done = string.end()
    return "".join(pieces) + text[done:].translate(_BETWEEN_STRINGS)


def _fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = {}
    for name, value in pairs:
        if plain(name) in fields:
            raise RecordError(f'"{name[:40]}" is given twice in one object')
        fields[plain(name)] = value
    return fields


def _cause(error: json.JSONDecodeError) -> str:
    text, rest = error.doc.lstrip(), error.doc[error.pos :].strip()
    if not text.startswith(("{", "[")):
        return f"this is not a record: it starts with {text[:20]!r}, and a record is JSON"
    is_last_word = error.msg != "Extra data" and re.fullmatch(
        r'"[^"]*|[\w\\.+-]*|[“„«][^”»]*', rest
    )
    if is_last_word or error.msg.startswith("Unterminated"):
        return "the record is cut short: it ends here, before its brackets are closed"
    return (
        f"this is not valid JSON: {_PROBLEMS.get(error.msg, error.msg.lower())}, at {rest[:20]!r}"
    )
