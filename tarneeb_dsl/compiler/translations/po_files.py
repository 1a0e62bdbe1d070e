"""Reads and writes gettext's PO format, as far as catalogues of words need it.

Babel's reader takes longer to import than a ruleset takes to load, and needs modules that the
browser does not get.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from attrs import frozen

from tarneeb_dsl.diagnostics import Diagnostic, Source, Span
from tarneeb_dsl.errors import UsageError

_LINE = re.compile(r'(?:(msg\w+(?:\[\d+\])?)\s*)?"((?:[^"\\]|\\.)*)"')
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}


@frozen
class Message:
    """One entry of a catalogue. The header is the one with no English."""

    context: str
    english: str
    translation: str = ""
    is_fuzzy: bool = False
    """Whether it is marked as needing work."""
    is_obsolete: bool = False
    """Whether its English is gone, so that it is only kept for the translator."""
    earlier_english: str = ""
    rule: tuple[str, ...] = ()
    """The lines of comment that are written for the translator."""
    remarks: tuple[str, ...] = ()
    """The translator's own comments."""
    span: Span | None = None


def read_po(source: Source) -> list[Message]:
    """Every entry. Raises `UsageError` at a line that is not PO."""
    messages, fields, remarks = [], dict[str, str](), list[str]()
    keyword, where, end = "", None, 0
    for whole_line in (*source.text.split("\n"), "#"):
        start, end = end, end + len(whole_line) + 1
        line = whole_line.strip()
        is_obsolete = line.startswith("#~")
        line = line.removeprefix("#~").strip()
        is_earlier = line.startswith(("#|", "|"))
        if not line:
            continue
        if keyword.startswith("msgstr") and not line.startswith(('"', "msgstr[")):
            messages.append(_message(fields, remarks, where))
            fields, remarks, keyword = {}, [], ""
        if line.startswith("#") and not is_earlier:
            if line.startswith("#,") and "fuzzy" in line:
                fields["fuzzy"] = ""
            elif line.startswith("# "):
                remarks.append(line[2:])
            continue
        found = _LINE.fullmatch(line.lstrip("#| "))
        if not found or not (found[1] or keyword):
            hint = "Each text stands in double quotes, after `msgctxt`, `msgid` or `msgstr`."
            span = Span(source, start, end - 1)
            raise UsageError([Diagnostic("this is not a line of a gettext catalogue", span, hint)])
        if found[1]:
            keyword = f"earlier {found[1]}" if is_earlier else found[1]
        if found[1] == "msgstr":
            where = Span(source, start, end - 1)
        if is_obsolete:
            fields["obsolete"] = ""
        fields[keyword] = fields.get(keyword, "") + _unescaped(found[2])
    return messages


def _message(fields: dict[str, str], remarks: list[str], span: Span | None) -> Message:
    return Message(
        context=fields.get("msgctxt", ""),
        english=fields.get("msgid", ""),
        translation=fields.get("msgstr", ""),
        is_fuzzy="fuzzy" in fields,
        is_obsolete="obsolete" in fields,
        earlier_english=fields.get("earlier msgid", ""),
        remarks=tuple(remarks),
        span=span,
    )


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", lambda it: _ESCAPES.get(it[1], it[1]), text) if "\\" in text else text


def _quoted(text: str) -> str:
    escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("\t", "\\t")
    return '"' + escaped.replace("\r", "\\r").replace("\n", "\\n") + '"'


def write_po(messages: Iterable[Message]) -> str:
    """The text of a catalogue. Lines are not wrapped, so a change to one text is one line."""
    return "\n\n".join("\n".join(_lines(message)) for message in messages) + "\n"


def _lines(message: Message) -> Iterator[str]:
    yield from (f"# {line}" for line in message.remarks)
    yield from (f"#. {line}" for line in message.rule)
    if message.is_fuzzy:
        yield "#, fuzzy"
    if message.earlier_english and not message.is_obsolete:
        yield f"#| msgid {_quoted(message.earlier_english)}"
    margin = "#~ " if message.is_obsolete else ""
    if message.context:
        yield f"{margin}msgctxt {_quoted(message.context)}"
    yield f"{margin}msgid {_quoted(message.english)}"
    if message.english:
        yield f"{margin}msgstr {_quoted(message.translation)}"
    else:
        yield 'msgstr ""'
        yield from map(_quoted, message.translation.splitlines(keepends=True))
