"""Writes the clauses of parts into chapters, each part once, with its exceptions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from attrs import Factory, define

from tarneeb_dsl.analysis.reachability import Reachability
from tarneeb_dsl.diagnostics import Diagnostic
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.handbook.document import Block, Clause
from tarneeb_dsl.handbook.value_tables import value_table
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules.uses import expressions_of, operands_of
from tarneeb_dsl.model.types import INT
from tarneeb_dsl.words import sentences
from tarneeb_dsl.words.card_tables import is_of_a_card
from tarneeb_dsl.words.language import FALLBACK
from tarneeb_dsl.words.open_claims import moves_said_to_be
from tarneeb_dsl.words.subjects import calls, parts_in_force
from tarneeb_dsl.words.translator import Translator, capitalised

_PRINTED = ("rule", "case", "adjust", "score", "define", "move", "phase", "effect", "note")
"""Where the value of a define is quoted by one of these, the define needs no words of its own."""


@define
class Chapter:
    """A title, the clauses under it, and the tables of their defines."""

    title: str
    clauses: list[Clause] = Factory(list)
    tables: list[Block] = Factory(list)


def has_text(part: p.Part) -> bool:
    """Whether its author wrote a sentence for a part, in any language."""
    return any(words.facet == "text" for words in part.words)


def ruling_on(part: p.Part, translator: Translator) -> str:
    """A part's note, unless it settles a point about a move or a value that is gone."""
    is_moot = translator.reliance.is_about_what_is_gone(part, part.words_in(FALLBACK, "note"))
    return "" if is_moot else translator.current_words(part, "note")


class ClauseWriter:
    """The writer of a handbook's chapters.

    `used` holds every part that was met, whether or not it has a clause. `wide_exceptions` are
    those that stand by themselves, since they override several rules.
    """

    def __init__(
        self, ruleset: CompiledRuleset, translator: Translator, is_new: Callable[[p.Part], bool]
    ) -> None:
        self._ruleset, self._model, self._translator, self._is_new = (
            ruleset,
            ruleset.model,
            translator,
            is_new,
        )
        self.reachability = Reachability(ruleset.model)
        self.chapters: list[Chapter] = []
        self.current = Chapter("")
        self.used: dict[p.Part, None] = {}
        self.warnings: dict[Diagnostic, None] = {}
        self._being_told: set[p.Define] = set()
        self.clauses: dict[p.Part, Clause] = {}
        self.accounts: dict[p.Part, sentences.Account] = {}
        self.wide_exceptions: dict[p.Part, list[p.Conditional]] = {}
        printed = (part for part in self._model.parts if part.kind in _PRINTED)
        texts = (it.texts[0] for part in printed for it in part.words if it.facet == "text")
        values = (it.value for text in texts for it in text if isinstance(it, p.Placeholder))
        calls = (inner for value in values for inner in value.walk())
        self._quoted = {call.name for call in calls if isinstance(call, e.Call)}

    def open(self, title: str) -> None:
        """Starts a chapter, unless the present one has this title."""
        if self.current.title != capitalised(title):
            self.current = Chapter(capitalised(title))
            self.chapters.append(self.current)

    def has_chapter(self, title: str) -> bool:
        return any(it.title == capitalised(title) for it in self.chapters)

    @contextmanager
    def writing_in(self, chapter: Chapter) -> Iterator[None]:
        """Leaves the present chapter for a while."""
        left, self.current = self.current, chapter
        yield
        self.current = left

    def chapter_for(self, part: p.Part) -> Chapter:
        """The present one, unless the part has a title. Parts with one title share a chapter."""
        title = capitalised(self._translator.any_words(part, "title"))
        if title and not self.has_chapter(title):
            self.chapters.append(Chapter(title))
        return next((it for it in self.chapters if it.title == title), self.current)

    def add(self, clause: Clause) -> None:
        """Adds a clause, or if it says nothing, its exceptions."""
        if clause.text or clause.source or clause.ruling:
            self.current.clauses.append(clause)
        else:
            self.current.clauses += clause.exceptions

    def meets(self, part: p.Part) -> bool:
        """Whether this is the first time, and the part can apply at all with these options."""
        if part in self.used or self.never_applies(part):
            return False
        self.used[part] = None
        return True

    def never_applies(self, part: p.Part) -> bool:
        """Whether it is certain that play never comes to a part."""
        when = part.when if isinstance(part, p.Conditional) else None
        tests = operands_of(when, "and") if when else []
        is_switched_off = any(self._ruleset.definitions.constant(test) == 0 for test in tests)
        return is_switched_off or self.reachability.never_applies(part)

    def clause(self, part: p.Part, needs_words: bool = True) -> Clause:
        """In its own words, or if it `needs_words` and has none, in words made from it."""
        if part not in self.clauses:
            translator = self._translator
            clause = Clause(ruling=ruling_on(part, translator), is_variant=self._is_new(part))
            if clause.ruling and not part.words_in(translator.language, "note"):
                hint = f'Add `{translator.language} note "…"`.'
                self._warn(part, f"has a note that is not in `{translator.language}`", hint)
            if needs_words or has_text(part):
                self.fill(clause, sentences.account(part, translator), part)
            clause.text = " ".join(filter(None, [clause.text, self._aside(part)]))
            self.clauses[part] = clause
        return self.clauses[part]

    def _aside(self, part: p.Part) -> str:
        """It is said while it holds, and only after the description that it was written for."""
        aside, told = self._translator.line(part, "aside"), self.accounts.get(part)
        if aside is None or (told and (told.how != "own" or told.is_marked)):
            return ""
        text = part.words_in(self._translator.language)
        is_reworded = text and text.origin not in self._model.lineage[aside.origin]
        return "" if is_reworded else self._translator.words(part, "aside")

    def fill(self, clause: Clause, told: sentences.Account, part: p.Part) -> None:
        """Puts an account of a part in its clause, and warns of missing words."""
        language, self.accounts[part] = self._translator.language, told
        is_rewritten = told.how == "made" and bool(part.words_in(language))
        clause.is_variant = clause.is_variant or is_rewritten
        hint = f'Give it a line of words: `{language} "…"`.'
        if told.how == "source":
            clause.text = self._translator.current_words(part, "text")
            clause.source = "" if clause.text and part.kind in ("note", "term") else told.text
            self._warn(part, f"has no words in `{language}`, and is shown as written", hint)
        else:
            clause.text = told.text
        for other in told.told_too:
            self.used[other], self.clauses[other] = None, clause
        if told.how == "made" and told.text and isinstance(part, p.Rule):
            clause.text = " ".join([told.text, *self._exemptions(part), *self._precedence(part)])
        if told.how == "made" and has_text(part) and not part.words_in(language):
            self._warn(part, f"has no words in `{language}`, so a sentence was made for it", hint)

    def _exemptions(self, rule: p.Rule) -> Iterator[str]:
        """A sentence for each move that a reader would wrongly take a rule to cover."""
        say = self._translator.say
        siblings = (it for it in self._model.rules if it.origin == rule.origin)
        dealt_with = {name for it in siblings for name in it.moves}
        for move in moves_said_to_be(rule, self._model):
            name = say("handbook.quoted", text=self._translator.name_in_a_sentence(move))
            if move.name not in dealt_with:
                yield say("handbook.not_for", move=name)

    def _precedence(self, rule: p.Rule) -> Iterator[str]:
        """That a rule binds even where an earlier variant made an exception on the same move."""
        model = self._model
        between = model.lineage[rule.origin] - model.standard_files - {rule.origin}
        exceptions = (it for it in model.rules if it.overrides and it.origin in between)
        is_absolute = not (rule.overrides or rule.if_able)
        for exception in exceptions if is_absolute else ():
            if exception in self.clauses and set(exception.moves) & set(rule.moves):
                said = sentences.despite_exception(exception, self._translator)
                yield said or self._translator.say("handbook.despite_exception")

    def _warn(self, part: p.Part, problem: str, hint: str) -> None:
        self.warnings[Diagnostic(f"{part} {problem}", part.name_span, hint, (), "warning")] = None

    def tell(self, part: p.Part, needs_words: bool = True) -> None:
        """Adds a part's clause, and those of what it is built on."""
        clause = self.clause(part, needs_words)
        self._introduce_state(part)
        self.add(clause)
        self.explain(part)

    def _introduce_state(self, part: p.Part) -> None:
        """Adds the clauses of the new state that a part's sentence calls by name."""
        told = self.accounts.get(part)
        for named in told.named if told else ():
            if isinstance(named, p.State):
                self._tell_new_state(named)

    def _tell_new_state(self, state: p.State) -> None:
        if self._is_new(state) and state not in self.accounts:
            self.used[state] = None
            self.clauses.pop(state, None)
            self.tell(state)

    def _with_exceptions(self, part: p.Part, rivals: Sequence[p.Conditional]) -> list[p.Part]:
        """Hangs whatever overrides a part under its clause. Gives them all."""
        family: list[p.Part] = [part]
        for member in family:
            family += [
                rival
                for rival in rivals
                if member.name in rival.overrides
                and rival not in family
                and (rival not in self.wide_exceptions or member in self.wide_exceptions)
                and not self.never_applies(rival)
            ]
        self.used.update(dict.fromkeys(family))
        clause = self.clause(part)
        clause.exceptions = self._exceptions(family[1:])
        return family

    def _exceptions(self, parts: Sequence[p.Part]) -> list[Clause]:
        """The clauses of one rule's exceptions. A made one says which others it prevails over."""
        clauses = {it: self.clause(it) for it in parts}
        texts = {part: it.text for part, it in clauses.items() if it.text or it.source}
        say = self._translator.say
        for part in texts:
            told = self.accounts.get(part)
            is_made = told is not None and told.how == "made"
            overridden = [it for it in texts if it.name in getattr(part, "overrides", ())]
            for other in overridden if is_made else ():
                quoted = say("handbook.quoted", text=texts[other])
                clauses[part].text += " " + say("handbook.prevails_over", text=quoted)
        return [clauses[it] for it in texts]

    def ranked(self, parts: Sequence[p.Conditional], rivals: Sequence[p.Conditional]) -> None:
        """An exception waits for the part that it overrides, unless that is not in force."""
        standing = {rival.name for rival in rivals if not self.never_applies(rival)}
        general = [it for it in rivals if it.name in standing and standing.isdisjoint(it.overrides)]
        for part in parts:
            overridden = [it for it in general if it.name in part.overrides]
            if len(overridden) > 1 and not has_text(part):
                self.wide_exceptions[part] = overridden
        for part in parts:
            stands_alone = part in self.wide_exceptions or standing.isdisjoint(part.overrides)
            if stands_alone and self.meets(part):
                family = self._with_exceptions(part, rivals)
                with self.writing_in(self.chapter_for(part)):
                    for member in family:
                        self._introduce_state(member)
                    self.add(self.clause(part))
                    for member in family:
                        self.explain(member)

    # What a part is built on.

    def explain(self, part: p.Part) -> None:
        """A define without words is covered by the words of its user, if that has any."""
        clause = self.clauses.get(part)
        self.uses(expressions_of(part), is_source=bool(clause and clause.source))
        if told := self.accounts.get(part):
            self.uses(it for other in told.told_too for it in expressions_of(other))
            self.explain_names(told)

    def explain_names(self, told: sentences.Account) -> None:
        """Adds the clauses of what a made sentence only names, and of what outdates own words."""
        for named in (*told.named, *(told.outdated_by if told.is_marked else ())):
            if isinstance(named, p.Case) and named.owner in self._model.defines:
                named = self._model.defines[named.owner]
            if isinstance(named, p.Define):
                self.define(named, needs_words=True)
            elif isinstance(named, p.State):
                self._tell_new_state(named)

    def uses(self, expressions: Iterable[e.Expression], is_source: bool = False) -> None:
        """Adds the clauses of the defines and the state that expressions use."""
        model = self._model
        for use in (inner for expression in expressions for inner in expression.walk()):
            if isinstance(use, e.Call):
                found = model.defines[use.name]
                self.define(found, is_source and not found.words)
            elif isinstance(use, e.StateValue) and use.name in model.state:
                if self.meets(state := model.state[use.name]):
                    self.tell(state, needs_words=False)
            elif isinstance(use, e.Constant) and use.name in model.options:
                self.used[model.options[use.name]] = None

    def define(self, found: p.Define, needs_words: bool = False) -> None:
        """Adds the clause of a define, with its cases as exceptions."""
        if not self.meets(found):
            is_untold = not has_text(found) and not self._is_told(found)
            if needs_words and is_untold and found not in self._being_told:
                self._being_told.add(found)  # Its own sentence may lead back to it.
                self.clauses.pop(found, None)
                self.tell(found)
                self._being_told.remove(found)
            return
        is_quoted = found.name in self._quoted or (
            not found.is_described and any(found in it.written_out for it in self.accounts.values())
        )
        is_quoted = is_quoted or self._is_only_a_figure_in_made_sentences(found)
        has_lost_words = found.is_described and all(it.facet != "text" for it in found.words)
        is_changed = (found.origin != found.first_origin or has_lost_words) and not is_quoted
        clause = self.clause(found, needs_words or is_changed)
        cases = [case for case in found.cases if self.meets(case)]
        if not has_text(found) and any(found in it.written_out for it in self.accounts.values()):
            cases = [case for case in cases if has_text(case)]
        clause.exceptions = self._exceptions(cases)
        is_about_cards = is_of_a_card(found) and self._translator.any_words(found, "table")
        with self.writing_in(self.chapters[0] if is_about_cards else self.current):
            self.add(clause)
            self.current.tables += value_table(found, self._translator)
        for part in (found, *cases):
            self.explain(part)

    def _is_only_a_figure_in_made_sentences(self, found: p.Define) -> bool:
        """Then a sentence of its own would add nothing, and could claim more than they do."""
        if found.is_described or found.cases or not isinstance(found.value, e.Constant):
            return False
        users = (it for it in parts_in_force(self._model) if calls(it, found))
        return found.type == INT and any(
            it.origin != it.first_origin and not has_text(it) for it in users
        )

    def _is_told(self, part: p.Part) -> bool:
        clause = self.clauses.get(part)
        return bool(clause and (clause.text or clause.source))
