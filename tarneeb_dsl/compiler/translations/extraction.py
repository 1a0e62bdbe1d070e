"""Makes the catalogue of a rules file, or brings one up to date with the file's English."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from attrs import evolve

from tarneeb_dsl.compiler.merge.parts import Merged
from tarneeb_dsl.compiler.syntax import tree
from tarneeb_dsl.compiler.syntax.excerpts import source_without_words
from tarneeb_dsl.compiler.translations.notation import ENGLISH, context_of, facet_of, spelt
from tarneeb_dsl.compiler.translations.po_files import Message

_MOST_LINES_OF_RULE = 12
_REWORDED_LINE = re.compile(r'\s+en( \w+)* "')
_ADVICE = {
    "term": "A name. Write any gender first, as in [f], and | between its forms.",
    "phrase": "Part of a sentence. Keep | between its forms.",
    "afterwards": "Part of a sentence.",
    "meanwhile": "Part of a sentence.",
}


def english_lines(merged: Merged, file: tree.File) -> Iterator[tuple[Message, bool]]:
    """Each English line of the merged rules, and whether it stands in this file."""
    for entry in (*merged.headers, *merged.entries):
        declaration = entry.declaration
        source = () if declaration.kind == "ruleset" else source_without_words(declaration)
        rule = [line for line in source if not _REWORDED_LINE.match(line)]
        yield from _lines(entry.full_name, declaration.words, rule, file)
    for example in file.examples:
        words = [it for it in example.words if it.language.text == ENGLISH]
        if not any(facet_of(it) == "text" for it in words):
            yield Message(context_of(f"example {example.title}", "text"), example.title), False
        yield from _lines(f"example {example.title}", words, (), file)


def _lines(
    full_name: str, lines: Sequence[tree.Words], rule: Sequence[str], file: tree.File
) -> Iterator[tuple[Message, bool]]:
    for words in lines:
        facet = facet_of(words)
        if words.language.text == ENGLISH and words.texts[0] and facet != "assumes":
            comment = (_ADVICE[facet], *rule[:1]) if facet in _ADVICE else rule
            message = Message(context_of(full_name, facet), spelt(words))
            is_own = words.span.source == file.source
            yield evolve(message, rule=tuple(comment[:_MOST_LINES_OF_RULE])), is_own


def lines_by_part(merged: Merged, file: tree.File) -> list[tuple[str, Sequence[tree.Words]]]:
    """The full name and the words of each merged part, and of each example of this file."""
    parts = ((it.full_name, it.declaration.words) for it in (*merged.headers, *merged.entries))
    return [*parts, *((f"example {it.title}", it.words) for it in file.examples)]


def _written_beside_the_rules(merged: Merged, file: tree.File, language: str) -> set[str]:
    return {
        context_of(full_name, facet_of(words))
        for full_name, lines in lines_by_part(merged, file)
        for words in lines
        if words.language.text == language
    }


def updated(merged: Merged, language: str, old: Sequence[Message] = ()) -> list[Message]:
    """The catalogue of the one file that was merged, with all that `old` has translated.

    It has the file's own lines, and those inherited lines that `old` translates afresh. Where the
    English has changed, the translation is marked as needing work.
    """
    (file,) = merged.family.roots
    header = next((it for it in old if not it.english), _header(file.name.text, language))
    ranked = sorted((it for it in old if it.english), key=lambda it: not it.is_obsolete)
    earlier = {it.context: it for it in ranked if it.translation or it.remarks}
    written = _written_beside_the_rules(merged, file, language)
    messages = [header]
    for message, is_own in english_lines(merged, file):
        if before := earlier.pop(message.context, None):
            messages.append(_carried_over(before, message))
        elif is_own and message.context not in written:
            messages.append(message)
    return messages + [evolve(it, is_obsolete=True, rule=()) for it in earlier.values()]


def _carried_over(before: Message, now: Message) -> Message:
    has_changed = before.english != now.english and bool(before.translation)
    earlier_english = before.earlier_english if before.is_fuzzy else ""
    return evolve(
        now,
        translation=before.translation,
        remarks=before.remarks,
        is_fuzzy=before.is_fuzzy or has_changed,
        earlier_english=earlier_english or (before.english if has_changed else ""),
    )


def _header(name: str, language: str) -> Message:
    fields = {
        "Project-Id-Version": name,
        "Language": language.replace("-", "_"),
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
    }
    return Message("", "", "".join(f"{field}: {value}\n" for field, value in fields.items()))
