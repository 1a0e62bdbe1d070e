"""Walks the rules in the order of play, and gives each part that is in force its clause."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from attrs import evolve

from tarneeb_dsl.games.ruleset import Ruleset
from tarneeb_dsl.handbook.clause_writer import Pen, has_text
from tarneeb_dsl.handbook.document import Clause
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.rules.rule_model import AT_START, EACH_DEAL, SCORING, VOIDING
from tarneeb_dsl.model.rules.uses import expressions_of
from tarneeb_dsl.words import sentences
from tarneeb_dsl.words.translator import Voice

DIRECTIONS = ("clockwise", "counterclockwise")
"""The names of the notes that say which way play goes."""


def _deals(statement: s.Statement) -> list[s.Deal]:
    return [it for it in s.walk([statement]) if isinstance(it, s.Deal)]


def _fills_hands(block: s.Block) -> bool:
    """Whether cards come into a hand other than by being dealt."""
    return any(isinstance(it, s.Put) and it.place.name == "hand" for it in s.walk(block))


class Outline:
    """`used` holds every part that play or scoring comes to, whether or not it is printed."""

    def __init__(self, ruleset: Ruleset, voice: Voice, is_new: Callable[[p.Part], bool]) -> None:
        self._ruleset, self._book, self._voice, self._is_new = ruleset, ruleset.book, voice, is_new
        self._pen, book = Pen(ruleset, voice, is_new), ruleset.book
        self._has_titles = any(voice.any_words(it, "title") for it in book.phases.values())
        self._last_deal: Clause | None = None
        self._packets = 0

        self._equipment()
        if AT_START in book.phases:
            self._phase(book.phases[AT_START])
        self._pen.open(voice.say("handbook.the_deal"))
        self._phase(book.phases[EACH_DEAL])
        self._hand_size()
        self._pen.open(voice.say("handbook.scoring"))
        self.scoring = self._pen.chapters[-1]
        self._scoring()
        self._pen.open(voice.say("handbook.winning"))
        self._ending()
        self.used, self.warnings = self._pen.used, self._pen.warnings
        self.chapters = [it for it in self._pen.chapters if it.clauses or it is self.scoring]

    def _equipment(self) -> None:
        voice, book = self._voice, self._book
        self._pen.open(voice.say("handbook.players_and_cards"))
        notes = [it for it in book.parts if isinstance(it, p.Routine) and it.kind == "note"]
        way = next((note.name for note in notes if note.name in DIRECTIONS), "either_way")
        for kind in ("table", "deck"):
            part = book.part(kind, kind)
            assert part
            made = self._pen.clause(evolve(part, words=()))
            own = self._pen.clause(part, needs_words=False)
            text = " ".join(filter(None, [made.text, own.text]))
            self._pen.add(evolve(own, text=text))
            if kind == "table" and book.table.seats > 2:
                self._pen.add(Clause(voice.say(f"handbook.{way}")))
        if AT_START not in book.phases and not book.part("first_dealer", "note"):
            self._pen.add(Clause(voice.say("handbook.first_dealer")))
        for note in notes:
            if not note.side and self._pen.meets(note):
                self._pen.tell(note, needs_words=False)

    def _hooks(self, side: p.Side, step: str, titled: bool | None = None) -> None:
        """`titled` takes only the phases that open a chapter, or only the other parts."""
        hooks = [*self._book.hooks.get((side, step), ())]
        hooks += [
            part
            for part in self._book.parts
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
                self._pen.ranked([hook], effects)
            elif hook.kind == "note" and self._pen.meets(hook):
                self._pen.tell(hook, needs_words=False)

    def _title(self, phase: p.Routine) -> str:
        """Where no phase has a title, those that `each deal` runs are headed by their terms."""
        steps = self._book.phases[EACH_DEAL].body
        is_main = any(isinstance(it, s.RunPhase) and it.name == phase.name for it in steps)
        fallback = self._voice.term(phase) if is_main and not self._has_titles else ""
        return self._voice.any_words(phase, "title") or fallback

    def _phase(self, phase: p.Routine) -> None:
        if not self._pen.meets(phase):
            return
        self._hooks("before", phase.name, titled=True)
        if title := self._title(phase):
            self._pen.open(title)
        self._hooks("before", phase.name, titled=False)
        has_locals = any(isinstance(statement, s.Let) for statement in phase.body)
        is_whole = has_text(phase) or bool(phase.when) or has_locals
        is_own = bool(phase.words_in(self._voice.language)) or sentences.is_bookkeeping(phase)
        is_plain = not phase.when and all(isinstance(it, s.Deal) for it in phase.body)
        leaves_packets = is_own and not phase.when and not _fills_hands(phase.body)
        clause = self._pen.clause(phase, needs_words=is_whole)
        waiting = [clause]
        for statement in phase.body:
            if isinstance(statement, s.Deal):
                if not is_whole or leaves_packets or (is_plain and clause.source):
                    self._statement(statement, phase)
            else:
                while waiting:
                    self._pen.add(waiting.pop())
                if not is_whole and not isinstance(statement, s.RunPhase):
                    self._statement(statement, phase)
            self._steps([statement], is_source=bool(clause.source))
        while waiting:
            self._pen.add(waiting.pop())
        self._pen.explain(phase)
        self._hooks("after", phase.name)

    def _statement(self, statement: s.Statement, phase: p.Routine) -> None:
        clause = Clause(is_variant=self._is_new(phase))
        told = sentences.account_of_statement(statement, self._voice)
        self._pen.fill(clause, told, evolve(phase, words=()))
        if isinstance(statement, s.Deal):
            self._pen.uses(statement.expressions, is_source=bool(clause.source))
        self._pen.add(clause)
        for named in told.named:
            if not isinstance(statement, s.Deal):
                self._pen.define(named, needs_words=True)
        self._pen.uses(statement.expressions, is_source=bool(clause.source))
        for deal in _deals(statement):
            self._packets += len(deal.packets)
            self._last_deal = clause

    def _steps(self, block: Sequence[s.Statement], is_source: bool) -> None:
        """What ends a loop is told after what happens in it."""
        for statement in block:
            is_loop = isinstance(statement, s.Turns | s.RepeatUntil)
            if not is_loop:
                self._pen.uses(statement.expressions, is_source)
            if isinstance(statement, s.RunPhase) and statement.name in self._book.phases:
                self._phase(self._book.phases[statement.name])
            elif isinstance(statement, s.Ask):
                self._moves([self._book.moves[name] for name in statement.moves])
            self._steps(statement.children, is_source)
            self._pen.uses(statement.expressions, is_source)

    def _moves(self, moves: Sequence[p.Move]) -> None:
        """Each move with its own rules and effects, and then the rules that they share."""
        rules, fresh = self._book.rules, [move for move in moves if self._pen.meets(move)]
        for move in fresh:
            is_bare = not (move.body or move.arguments or self._is_new(move))
            self._pen.add(self._pen.clause(move, needs_words=not is_bare))
            for argument in move.arguments:
                if argument.origin != move.origin or argument.words:
                    self._pen.tell(argument)
                self._values(argument.type.symbols)
            self._pen.ranked([rule for rule in rules if rule.moves == (move.name,)], rules)
            self._pen.explain(move)
            self._hooks("before", move.name)
            self._hooks("after", move.name)
        names = {move.name for move in fresh}
        self._pen.ranked([rule for rule in rules if names.intersection(rule.moves)], rules)

    def _values(self, symbols: Iterable[int]) -> None:
        for symbol in sorted(symbols):
            value = self._book.part(self._book.table.symbols[symbol], "value")
            if value and self._pen.meets(value):
                self._pen.tell(value, needs_words=self._is_new(value))

    def _hand_size(self) -> None:
        """Follows the last packet, unless there was only one."""
        hands = self._book.part("hands", "hands")
        assert hands
        is_fixed = self._ruleset.definitions.constant(self._book.hand_size) is not None
        bodies = (part.body for part in self._pen.used if isinstance(part, p.Routine | p.Move))
        needs_sum = self._packets > 1 and not any(map(_fills_hands, bodies))
        clause = self._pen.clause(hands, needs_words=needs_sum or not is_fixed)
        chapter = next((it for it in self._pen.chapters if self._last_deal in it.clauses), None)
        after = chapter.clauses.index(self._last_deal) + 1 if chapter and self._last_deal else 0
        self._pen.open("")
        self._pen.add(clause)
        self._pen.explain(hands)
        told = self._pen.chapters.pop().clauses
        (chapter or self._pen.chapters[-1]).clauses[after:after] = told

    def _scoring(self) -> None:
        self._hooks("before", SCORING)
        for score in self._book.scores:
            if not self._pen.meets(score):
                continue
            self._pen.tell(score, needs_words=False)
            for group in (score.cases, score.adjustments):
                live = [case for case in group if not self._pen.never_applies(case)]
                self._pen.uses(it for case in live if has_text(case) for it in expressions_of(case))
                self._pen.ranked(group, group)
        self._hooks("after", SCORING)
        self._hooks("before", VOIDING)
        self._hooks("after", VOIDING)

    def _ending(self) -> None:
        defines = self._book.defines
        if "next_dealer" in defines:
            self._pen.define(defines["next_dealer"], needs_words=True)
        else:
            self._pen.add(Clause(self._voice.say("handbook.next_dealer")))
        first = len(self._pen.chapters[-1].clauses)
        self._pen.define(defines["winners"], needs_words=True)
        self.winning = self._pen.chapters[-1].clauses[first:]
        for value in (part for part in self._book.parts if part.kind == "value"):
            if self._pen.meets(value):
                self._pen.chapters[0].clauses += filter(
                    lambda it: it.text, [self._pen.clause(value, False)]
                )
