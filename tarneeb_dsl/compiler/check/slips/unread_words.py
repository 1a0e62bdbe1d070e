"""Warns of words that no player will read: in an unknown language, or hidden by another file's."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from itertools import combinations

from tarneeb_dsl.compiler.merge.parts import Key, Merged, describe, key_of
from tarneeb_dsl.compiler.syntax import tree
from tarneeb_dsl.diagnostics import Diagnostic, Label
from tarneeb_dsl.model.rules.rule_model import RuleModel


def unknown_languages(model: RuleModel, known: Collection[str]) -> Iterator[Diagnostic]:
    """A warning at the first line of words, in each file, whose language has no phrases."""
    told = set()
    for words in (words for part in (*model.files, *model.parts) for words in part.words):
        if words.language not in known and (words.language, words.span.source) not in told:
            told.add((words.language, words.span.source))
            yield Diagnostic(
                f"`{words.language}` is not a language that the program speaks",
                words.span,
                f"Its languages are {', '.join(known)}. "
                "The guide to handbooks says how to add another.",
                severity="warning",
            )


def rival_rewordings(merged: Merged) -> Iterator[Diagnostic]:
    """A warning for each part to which two unrelated files give different words."""
    ancestors = merged.family.ancestors
    standing = {key_of(entry.declaration): entry.file for entry in merged.entries}
    given: dict[tuple[Key, str, str], list[tuple[tree.File, tree.Words]]] = {}
    for file in merged.family.files:
        for line in (it for it in file.declarations if it.mode == "reword"):
            key = key_of(line)
            if key in standing and standing[key] in (file, *ancestors[file]):
                for words in line.words:
                    facet = words.tags[0].text if words.tags else ""
                    given.setdefault((key, words.language.text, facet), []).append((file, words))
    told = set()
    for (key, _, _), lines in given.items():
        superseded = {older for file, _ in lines for older in ancestors[file]}
        latest = [(file, words) for file, words in lines if file not in superseded]
        for (one, hidden), (other, shown) in combinations(latest, 2):
            if one is not other and hidden.span.text != shown.span.text and key not in told:
                told.add(key)
                yield Diagnostic(
                    f"`{one.name.text}` and `{other.name.text}` both give words to "
                    f"{describe(key)}, and those of `{one.name.text}` are not used",
                    hidden.span,
                    "Write a file that extends both, and settle it there with `words for`.",
                    (Label(shown.span, "the other words"),),
                    "warning",
                )
