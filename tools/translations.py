"""Brings the catalogues of the shipped rules up to date: `python -m tools.translations`.

Arabic or Persian words that were written beside a shipped rule move into its catalogue. Entries
that are stale or untranslated are listed.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from attrs import evolve

from tarneeb_dsl import resources
from tarneeb_dsl.compiler.syntax import tree
from tarneeb_dsl.compiler.translations.extraction import english_lines, lines_by_part
from tarneeb_dsl.compiler.translations.notation import context_of, facet_of, spelt_translation
from tarneeb_dsl.compiler.translations.po_files import Message
from tarneeb_dsl.diagnostics import Source
from tarneeb_dsl.disk.catalogues import merged_alone, update_catalogue
from tarneeb_dsl.disk.rulesets import read_source

LANGUAGES = ("ar", "fa")
FOLDER = resources.shipped("rulesets") / resources.TRANSLATIONS
_EMPTY_REWORDING = re.compile(r"^words for .*\n(?![ \t])\n?", re.MULTILINE)


def _written_inline(source: Source) -> Iterator[tuple[tree.Words, Message | None]]:
    """Each line that can leave the file, with its entry. An empty line needs none."""
    merged = merged_alone(source)
    (file,) = merged.family.roots
    english = {it.context: it for it, _ in english_lines(merged, file)}
    for full_name, lines in lines_by_part(merged, file):
        for words in lines:
            if words.language.text not in LANGUAGES or words.span.source != source:
                continue
            if not words.texts[0]:
                yield words, None
            elif message := english.get(context_of(full_name, facet_of(words))):
                yield words, evolve(message, translation=spelt_translation(words))


def _move_into_catalogues(path: Path) -> dict[str, list[Message]]:
    """Takes the lines out of a file, and gives their entries by language."""
    source = read_source(path)
    found = list(_written_inline(source))
    moved = {words.span.line for words, _ in found}
    lines = source.text.splitlines(keepends=True)
    kept = "".join(line for number, line in enumerate(lines, 1) if number not in moved)
    if moved:
        path.write_text(_EMPTY_REWORDING.sub("", kept).rstrip() + "\n", encoding="utf-8")
    return {
        language: [it for words, it in found if it and words.language.text == language]
        for language in LANGUAGES
    }


def main() -> None:
    paths = resources.shipped_files().values()
    additions = {path: _move_into_catalogues(path) for path in paths}
    for path in paths:
        for language in LANGUAGES:
            source = read_source(path)
            for message in update_catalogue(source, language, FOLDER, additions[path][language]):
                if message.is_fuzzy or not message.translation:
                    state = "stale" if message.is_fuzzy else "untranslated"
                    print(f"{language}/{path.stem}.po: {state}: {message.context}")


if __name__ == "__main__":
    main()
