"""What `check` tells an author about words that a handbook cannot print as they stand."""

from __future__ import annotations

from collections.abc import Iterator

from tarneeb_dsl.compiler.translations.catalogues import TranslatedSource
from tarneeb_dsl.diagnostics import Diagnostic
from tarneeb_dsl.model.rules.rule_model import RuleModel
from tarneeb_dsl.words.language import FALLBACK


def word_warnings(model: RuleModel) -> list[Diagnostic]:
    """The stale or faulty entries of the user's own catalogues."""
    return list(dict.fromkeys(_unusable_translations(model)))


def _unusable_translations(model: RuleModel) -> Iterator[Diagnostic]:
    sources = (file.span.source for file in model.files)
    translated = (it for it in sources if isinstance(it, TranslatedSource))
    for language in sorted({code for it in translated for code, _ in it.catalogues}):
        for part in (*model.files, *model.parts):
            for words in part.words:
                if words.language == FALLBACK and part.translations:
                    yield from part.translations.problems(part, words, language)
