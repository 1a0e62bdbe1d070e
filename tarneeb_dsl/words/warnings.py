"""What `check` tells an author about words that a handbook cannot print as they stand."""

from __future__ import annotations

from collections.abc import Iterator

from tarneeb_dsl.compiler.translations.catalogues import TranslatedSource
from tarneeb_dsl.diagnostics import Diagnostic, Label
from tarneeb_dsl.model.rules.parts import Part
from tarneeb_dsl.model.rules.rule_model import RuleModel
from tarneeb_dsl.words.language import FALLBACK
from tarneeb_dsl.words.reliance import Reliance


def word_warnings(model: RuleModel) -> list[Diagnostic]:
    """Words that a variant or a setting has outdated, and unusable entries of own catalogues."""
    return list(dict.fromkeys([*_outdated_words(model), *_unusable_translations(model)]))


def _outdated_words(model: RuleModel) -> Iterator[Diagnostic]:
    """Those for which no sentence can be made afresh, so that a handbook has to mark them."""
    reliance = Reliance(model)
    for part in model.parts:
        for facet in ("text", "note"):
            words = part.words_in(FALLBACK, facet)
            changes = reliance.changes(part, words)
            if not changes or (facet == "text" and not _is_marked(part, model)):
                continue
            if facet == "note" and reliance.is_about_what_is_gone(part, words):
                continue
            name = f"{part.kind} {part.name}" if part.kind != part.name else part.name
            line = 'en "…"' if facet == "text" else 'en note "…"'
            yield Diagnostic(
                f"this change may make the words of {part} untrue, so handbooks mark them",
                changes[0].name_span,
                f"Say it anew, or copy it if it still holds: `words for {name}`, then `{line}`.",
                (Label(part.name_span, "these words rely on it"),),
                "warning",
            )


def _is_marked(part: Part, model: RuleModel) -> bool:
    """The description of an option or a term is left out instead.

    Making sentences takes many modules, which most checks never need.
    """
    from tarneeb_dsl.words.sentences import account
    from tarneeb_dsl.words.vocabulary import Vocabulary

    return part.kind not in ("option", "term") and account(part, Vocabulary(model)).is_marked


def _unusable_translations(model: RuleModel) -> Iterator[Diagnostic]:
    sources = (file.span.source for file in model.files)
    translated = (it for it in sources if isinstance(it, TranslatedSource))
    for language in sorted({code for it in translated for code, _ in it.catalogues}):
        for part in (*model.files, *model.parts):
            for words in part.words:
                if words.language == FALLBACK and part.translations:
                    yield from part.translations.problems(part, words, language)
