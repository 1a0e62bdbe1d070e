"""Which parts of a ruleset are not those of the standard game that it varies."""

from __future__ import annotations

from collections.abc import Iterator

from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.handbook.clause_writer import has_text
from tarneeb_dsl.handbook.document import Clause, Items, Section
from tarneeb_dsl.handbook.outline import Outline
from tarneeb_dsl.handbook.removals import removals
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.words.setup_sentences import setting
from tarneeb_dsl.words.translator import Translator, capitalised


class Variation:
    """What a ruleset changes in the standard game."""

    def __init__(self, ruleset: CompiledRuleset) -> None:
        self._ruleset, self._model = ruleset, ruleset.model

    def is_new(self, part: p.Part) -> bool:
        """Whether a variant wrote it, or changed a number that its words give."""
        return any(map(self._is_own, (part, *self._quoted(part))))

    def _quoted(self, part: p.Part) -> list[p.Part]:
        """The defines and the options whose values a part's words give."""
        model = self._model
        unprinted = ("phrase", "brief") if has_text(part) else ("phrase",)
        placeholders = (
            it for line in part.words if line.facet not in unprinted for it in line.placeholders
        )
        return [
            found
            for placeholder in placeholders
            for inner in placeholder.value.walk()
            if isinstance(inner, e.Call | e.Constant)
            and (found := model.defines.get(inner.name) or model.options.get(inner.name))
        ]

    def _is_own(self, part: p.Part) -> bool:
        is_set = isinstance(part, p.Option) and part.value != part.default
        return is_set or part.origin not in {"", *self._model.standard_files}

    def box(self, outline: Outline, translator: Translator) -> Section | None:
        """The section that lists the differences, if there are any."""
        clauses = (it for chapter in outline.chapters for it in chapter.clauses)
        marked = [it for it in clauses if it.is_variant or any(x.is_variant for x in it.exceptions)]
        items = [
            *self._summaries(outline, translator),
            *self._settings(translator),
            *removals(self._ruleset, translator),
        ]
        if any(it.number for it in marked):
            numbers = translator.say("comma").join(
                translator.grammar.isolated(it.number) for it in marked
            )
            items.append(translator.say("handbook.see", numbers=numbers))
        game = self._model.standard_game
        assert game
        name = translator.any_words(game, "title") or game.name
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
            if file.kind != "ruleset" or file.name in self._model.standard_files:
                continue
            if not file.words_in(translator.language, "summary"):
                exceptions: list[Clause] = []
                for part, clause in outline.parts_in_order():
                    told = outline.accounts.get(part)
                    causes = [part]
                    if told and told.how == "made":
                        causes += [it for it in told.outdated_by if isinstance(it, p.Define)]
                    elif told and not told.is_marked:
                        causes += [it for it in self._quoted(part) if isinstance(it, p.Define)]
                    if clause.text and any(it.origin == file.name for it in causes):
                        exceptions += clause.exceptions
                        yield (
                            _as_an_exception(clause, translator)
                            if clause in exceptions
                            else clause.text
                        )
            elif translator.line(file, "summary"):
                yield translator.words(file, "summary")

    def _settings(self, translator: Translator) -> Iterator[str]:
        """A new option without words is told by the rules that use it, unless it has been set."""
        for option in filter(self._is_own, self._model.options.values()):
            if not option.words and option.value == option.default:
                continue
            yield capitalised(translator.say("sentence", text=setting(option, translator)))


def _as_an_exception(clause: Clause, translator: Translator) -> str:
    label = translator.say("handbook.exception")
    return translator.say("handbook.labelled", label=label, text=clause.text)
