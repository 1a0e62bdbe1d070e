"""Which parts of a ruleset are not those of the standard game that it varies."""

from __future__ import annotations

from collections.abc import Iterator

from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.handbook.document import Items, Section
from tarneeb_dsl.handbook.outline import Outline
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.words.setup_sentences import setting
from tarneeb_dsl.words.translator import Translator, capitalised

_MISSED = ("rule", "move", "case", "adjust", "score", "effect", "value")
"""The kinds of part whose removal a player would notice, besides phases."""


class Variation:
    """What a ruleset changes in the standard game.

    The standard game is the first ruleset in the family, which extends only modules.
    """

    def __init__(self, ruleset: CompiledRuleset) -> None:
        self._ruleset, self._model, family = ruleset, ruleset.model, ruleset.family
        base = next(file for file in family.files if not file.is_module)
        self._standard_files = {"", *(file.name.text for file in (base, *family.ancestors[base]))}
        self._base = next(file for file in self._model.files if file.name == base.name.text)

    def is_new(self, part: p.Part) -> bool:
        """Whether a variant wrote it, or changed a number that its words give."""
        used = (inner for value in part.placeholders for inner in value.walk())
        model = self._model
        return self._is_own(part) or any(
            self._is_own(found)
            for inner in used
            if isinstance(inner, e.Call | e.Constant)
            and (found := model.defines.get(inner.name) or model.options.get(inner.name))
        )

    def _is_own(self, part: p.Part) -> bool:
        is_set = isinstance(part, p.Option) and part.value != part.default
        return is_set or part.origin not in self._standard_files

    def box(self, outline: Outline, translator: Translator) -> Section | None:
        """The section that lists the differences, if there are any."""
        clauses = (it for chapter in outline.chapters for it in chapter.clauses)
        marked = [it for it in clauses if it.is_variant or any(x.is_variant for x in it.exceptions)]
        items = [
            *self._summaries(outline, translator),
            *self._settings(translator),
            *self._removals(translator),
        ]
        if any(it.number for it in marked):
            numbers = translator.say("comma").join(
                translator.grammar.isolated(it.number) for it in marked
            )
            items.append(translator.say("handbook.see", numbers=numbers))
        name = translator.any_words(self._base, "title") or self._base.name
        return (
            Section(
                translator.say("handbook.differs", game=name), [Items(list(dict.fromkeys(items)))]
            )
            if items
            else None
        )

    def _summaries(self, outline: Outline, translator: Translator) -> Iterator[str]:
        """Each variant's summary while it holds, or if it has none, the rules that it wrote."""
        for file in self._model.files:
            if file.kind != "ruleset" or file.name in self._standard_files:
                continue
            if not file.words_in(translator.language, "summary"):
                for part, clause in (*outline.clause_of.items(), *outline.steps_of_phases):
                    told = outline.accounts.get(part)
                    causes = (part, *(told.outdated_by if told and not told.is_marked else ()))
                    if clause.text and any(it.origin == file.name for it in causes):
                        yield clause.text
            elif translator.line(file, "summary"):
                yield translator.words(file, "summary")

    def _settings(self, translator: Translator) -> Iterator[str]:
        for option in filter(self._is_own, self._model.options.values()):
            yield capitalised(translator.say("sentence", text=setting(option, translator)))

    def _removals(self, translator: Translator) -> Iterator[str]:
        """Names them, or else quotes them. A case that went with its owner is not missed."""
        asked = {
            ("value" if line.kind == "add" else line.kind, line.name.text)
            for file in self._ruleset.family.files
            for line in file.declarations
            if line.mode == "remove" and file.name.text not in self._standard_files
        }
        for phrase, kinds in (("removed_phases", ("phase",)), ("removed", _MISSED)):
            gone = [
                it for it in self._model.removed if (it.kind, it.name) in asked and it.kind in kinds
            ]
            nameless = [it for it in gone if translator.words(it) and not _name(it, translator)]
            for part in nameless:
                yield translator.say("handbook.removed_rule", text=translator.words(part))
            names = dict.fromkeys(
                _name(it, translator) or it.name.replace("_", " ")
                for it in gone
                if it not in nameless
            )
            if quoted := [translator.say("handbook.quoted", text=name) for name in names]:
                yield translator.say(f"handbook.{phrase}", names=translator.listed(quoted))


def _name(removed: p.Part, translator: Translator) -> str:
    return translator.words(removed, "title") or translator.words(removed, "term")
