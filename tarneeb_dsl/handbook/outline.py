"""Walks the rules in the order of play, and gives each part that is in force its clause."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from attrs import evolve

from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.handbook.clause_writer import Chapter, ClauseWriter, has_text
from tarneeb_dsl.handbook.document import Clause
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.rules.rule_model import AT_START, EACH_DEAL, SCORING, VOIDING
from tarneeb_dsl.model.rules.uses import expressions_of
from tarneeb_dsl.words import sentences
from tarneeb_dsl.words.reliance import is_bookkeeping
from tarneeb_dsl.words.subjects import setters_of
from tarneeb_dsl.words.translator import Translator


def _deals(statement: s.Statement) -> list[s.Deal]:
    return [it for it in s.walk([statement]) if isinstance(it, s.Deal)]


def _fills_hands(block: s.Block) -> bool:
    """Whether cards come into a hand other than by being dealt."""
    return any(isinstance(it, s.Put) and it.place.name == "hand" for it in s.walk(block))


class Outline:
    """The chapters of the rules, in the order of play.

    `used` holds every part that play or scoring comes to, whether or not it is printed.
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
        self._writer, model = ClauseWriter(ruleset, translator, is_new), ruleset.model
        self._has_titles = any(translator.any_words(it, "title") for it in model.phases.values())
        self._last_deal: Clause | None = None
        self._packets = 0
        self._steps_of_phases: list[tuple[p.Part, Clause]] = []

        self._equipment()
        if AT_START in model.phases:
            self._phase(model.phases[AT_START])
        self._writer.open(translator.say("handbook.the_deal"))
        self._phase(model.phases[EACH_DEAL])
        self._hand_size()
        self._writer.open(translator.say("handbook.scoring"))
        self.scoring = self._writer.current
        self._scoring()
        self._writer.open(translator.say("handbook.winning"))
        self._ending()
        self.used, self.warnings = self._writer.used, self._writer.warnings
        self.clause_of = self._writer.clauses
        self.accounts, self.wide_exceptions = self._writer.accounts, self._writer.wide_exceptions
        self.never_applies = self._writer.never_applies
        self.chapters = [it for it in self._writer.chapters if it.clauses or it is self.scoring]

    def number_of(self, part: p.Part) -> str:
        """The number of the rule that holds a part's clause, once the rules are numbered."""
        own = self.clause_of.get(part)
        rules = (it for chapter in self.chapters for it in chapter.clauses)
        return next((it.number for it in rules if own is it or own in it.exceptions), "")

    def parts_in_order(self) -> list[tuple[p.Part, Clause]]:
        """Each part with its clause, as the book has them. A phase may have several."""
        rules = (it for chapter in self.chapters for it in chapter.clauses)
        printed = [it for rule in rules for it in (rule, *rule.exceptions)]
        places = {it: at for at, it in reversed(list(enumerate(printed)))}
        found = (*self.clause_of.items(), *self._steps_of_phases)
        return sorted(found, key=lambda it: places.get(it[1], len(printed)))

    def _equipment(self) -> None:
        translator, model = self._translator, self._model
        self._writer.open(translator.say("handbook.players_and_cards"))
        notes = [it for it in model.parts if isinstance(it, p.Routine) and it.kind == "note"]
        way = model.direction or "either_way"
        for kind in ("table", "deck"):
            part = model.part(kind, kind)
            assert part
            made = self._writer.clause(evolve(part, words=()))
            own = self._writer.clause(part, needs_words=False)
            text = " ".join(filter(None, [made.text, own.text]))
            self._writer.add(evolve(own, text=text))
            if kind == "table" and model.table.seats > 2:
                self._writer.add(Clause(translator.say(f"handbook.{way}")))
        if AT_START not in model.phases and not model.part("first_dealer", "note"):
            self._writer.add(Clause(translator.say("handbook.first_dealer")))
        for note in notes:
            if not note.side and not self._is_overtaken(note) and self._writer.meets(note):
                self._writer.tell(note, needs_words=False)

    def _is_overtaken(self, note: p.Part) -> bool:
        """Whether it tells who deals first, and a later file has steps that settle that."""
        known = self._model.lineage[note.origin]
        setters = setters_of({"dealer"}, self._model)
        return note.name == "first_dealer" and any(it.origin not in known for it in setters)

    def _hooks(self, side: p.Side, step: str, titled: bool | None = None) -> None:
        """`titled` takes only the phases that open a chapter, or only the other parts."""
        hooks = [*self._model.hooks.get((side, step), ())]
        hooks += [
            part
            for part in self._model.parts
            if isinstance(part, p.Routine) and part.kind == "note" and part not in hooks
            if part.side == side and step in (part.beside, *part.moves)
        ]
        effects = [hook for hook in hooks if hook.kind == "effect"]
        for hook in hooks:
            if titled not in (None, bool(self._title(hook))):
                continue
            if hook.kind == "phase":
                self._phase(hook)
            elif hook.kind == "effect":
                self._writer.ranked([hook], effects)
            elif hook.kind == "note" and self._writer.meets(hook):
                self._writer.tell(hook, needs_words=False)

    def _title(self, phase: p.Routine) -> str:
        """Where no phase has a title, those that `each deal` runs are headed by their terms."""
        steps = self._model.phases[EACH_DEAL].body
        is_main = any(isinstance(it, s.RunPhase) and it.name == phase.name for it in steps)
        fallback = self._translator.term(phase) if is_main and not self._has_titles else ""
        return self._translator.any_words(phase, "title") or fallback

    def _phase(self, phase: p.Routine) -> None:
        writer = self._writer
        if phase in writer.used or writer.reachability.is_never_run(phase):
            return
        if not writer.meets(phase):  # It is run, and never does anything.
            writer.used[phase] = None
            self._hooks("before", phase.name)
            self._hooks("after", phase.name)
            return
        if writer.has_chapter(self._title(phase)) and phase.side:
            with writer.writing_in(writer.chapter_for(phase)):
                self._phase_in_full(phase)
        else:
            self._phase_in_full(phase)

    def _phase_in_full(self, phase: p.Routine) -> None:
        self._hooks("before", phase.name, titled=True)
        if title := self._title(phase):
            self._writer.open(title)
        self._hooks("before", phase.name, titled=False)
        has_locals = any(isinstance(statement, s.Let) for statement in phase.body)
        is_whole = has_text(phase) or bool(phase.when) or has_locals
        is_own = bool(phase.words_in(self._translator.language)) or is_bookkeeping(phase)
        is_plain = not phase.when and all(isinstance(it, s.Deal) for it in phase.body)
        leaves_packets = is_own and not phase.when and not _fills_hands(phase.body)
        clause = self._writer.clause(phase, needs_words=is_whole)
        waiting = [clause]
        for statement in phase.body:
            if isinstance(statement, s.Deal):
                if not is_whole or leaves_packets or (is_plain and clause.source):
                    self._statement(statement, phase)
            else:
                while waiting:
                    self._writer.add(waiting.pop())
                if not is_whole and not isinstance(statement, s.RunPhase):
                    self._statement(statement, phase)
            self._steps([statement], is_source=bool(clause.source))
        while waiting:
            self._writer.add(waiting.pop())
        self._writer.explain(phase)
        self._hooks("after", phase.name)

    def _statement(self, statement: s.Statement, phase: p.Routine) -> None:
        clause = Clause(is_variant=self._is_new(phase))
        self._steps_of_phases.append((phase, clause))
        told = sentences.account_of_statement(statement, self._translator, phase)
        self._writer.fill(clause, told, evolve(phase, words=()))
        if isinstance(statement, s.Deal):
            self._writer.uses(statement.expressions, is_source=bool(clause.source))
        self._writer.add(clause)
        if not isinstance(statement, s.Deal):
            self._writer.explain_names(told)
        self._writer.uses(statement.expressions, is_source=bool(clause.source))
        for deal in _deals(statement):
            self._packets += len(deal.packets)
            self._last_deal = clause

    def _steps(self, block: Sequence[s.Statement], is_source: bool) -> None:
        """What ends a loop is told after what happens in it."""
        for statement in block:
            is_loop = isinstance(statement, s.Turns | s.RepeatUntil)
            if not is_loop:
                self._writer.uses(statement.expressions, is_source)
            if isinstance(statement, s.RunPhase) and statement.name in self._model.phases:
                self._phase(self._model.phases[statement.name])
            elif isinstance(statement, s.Ask):
                self._moves([self._model.moves[name] for name in statement.moves])
            self._steps(statement.children, is_source)
            self._writer.uses(statement.expressions, is_source)

    def _moves(self, moves: Sequence[p.Move]) -> None:
        """Each move with its own rules and effects, and then the rules that they share."""
        rules, fresh = (
            self._model.rules,
            [move for move in moves if self._writer.meets(move)],
        )
        for move in sorted(fresh, key=lambda it: not self._translator.any_words(it, "title")):
            with self._writer.writing_in(self._writer.chapter_for(move)):
                self._move(move)
        names = {move.name for move in fresh}
        self._writer.ranked([rule for rule in rules if names.intersection(rule.moves)], rules)

    def _move(self, move: p.Move) -> None:
        rules = self._model.rules
        is_bare = not (move.body or move.arguments or self._is_new(move))
        self._writer.add(self._writer.clause(move, needs_words=not is_bare))
        for argument in move.arguments:
            if argument.origin != move.origin or argument.words:
                self._writer.tell(argument)
            self._values(argument.type.symbols)
        self._writer.ranked([rule for rule in rules if rule.moves == (move.name,)], rules)
        self._writer.explain(move)
        self._hooks("before", move.name)
        self._hooks("after", move.name)

    def _values(self, symbols: Iterable[int]) -> None:
        for symbol in sorted(symbols):
            value = self._model.part(self._model.table.symbols[symbol], "value")
            if value and self._writer.meets(value):
                self._writer.tell(value, needs_words=self._is_new(value))

    def _hand_size(self) -> None:
        """Follows the last packet, unless there was only one."""
        hands = self._model.part("hands", "hands")
        assert hands
        is_fixed = self._ruleset.definitions.constant(self._model.hand_size) is not None
        bodies = (part.body for part in self._writer.used if isinstance(part, p.Routine | p.Move))
        needs_sum = self._packets > 1 and not any(map(_fills_hands, bodies))
        needs_words = needs_sum or not is_fixed or (self._is_new(hands) and self._packets != 1)
        clause = self._writer.clause(hands, needs_words)
        chapter = next((it for it in self._writer.chapters if self._last_deal in it.clauses), None)
        after = chapter.clauses.index(self._last_deal) + 1 if chapter and self._last_deal else 0
        with self._writer.writing_in(loose := Chapter("")):
            self._writer.add(clause)
            self._writer.explain(hands)
        (chapter or self._writer.current).clauses[after:after] = loose.clauses

    def _scoring(self) -> None:
        self._hooks("before", SCORING)
        for score in self._model.scores:
            if not self._writer.meets(score):
                continue
            self._writer.tell(score, needs_words=False)
            for group in (score.cases, score.adjustments):
                live = [case for case in group if not self._writer.never_applies(case)]
                for case in live:  # So that it is known which defines they write out.
                    self._writer.clause(case)
                self._writer.uses(
                    it for case in live if has_text(case) for it in expressions_of(case)
                )
                self._writer.ranked(group, group)
        self._hooks("after", SCORING)
        self._hooks("before", VOIDING)
        self._hooks("after", VOIDING)

    def _ending(self) -> None:
        defines = self._model.defines
        if "next_dealer" in defines:
            self._writer.define(defines["next_dealer"], needs_words=True)
        else:
            self._writer.add(Clause(self._translator.say("handbook.next_dealer")))
        first = len(self._writer.current.clauses)
        self._writer.define(defines["winners"], needs_words=True)
        self.winning = self._writer.current.clauses[first:]
        for value in (part for part in self._model.parts if part.kind == "value"):
            if self._writer.meets(value):
                self._writer.chapters[0].clauses += filter(
                    lambda it: it.text, [self._writer.clause(value, False)]
                )
