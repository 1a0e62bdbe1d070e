"""Exchanges cards that a seat has not seen, plays the same moves, and compares what it sees.

The comparison ends where the seat may rightly tell the deals apart: when it sees an exchanged card,
when another player's move is not legal in both, when a move declares something of the mover's
own hand, when the rules `announce` something else, or when the deal is over.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from operator import itemgetter

from attrs import evolve

from tarneeb_dsl.analysis.explore.play_styles import Styles
from tarneeb_dsl.analysis.explore.runs import Run, State, exactly
from tarneeb_dsl.analysis.explore.scripts import exchanged_deal
from tarneeb_dsl.analysis.verify.context import SearchContext
from tarneeb_dsl.analysis.verify.findings import Finding, of_check
from tarneeb_dsl.analysis.verify.phrases import Code, Phrase, Seat, phrase
from tarneeb_dsl.compiler.machine import program as i
from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.compiler.machine.layout import PC, PLAYER
from tarneeb_dsl.diagnostics import Span
from tarneeb_dsl.games.events import Told
from tarneeb_dsl.games.visibility import Entry
from tarneeb_dsl.model.cards import CARDS, mask_of, members
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.rules.through_defines import state_read

Pairs = Sequence[tuple[int, int]]


class Leaks:
    """The check that nothing a seat sees depends on cards hidden from it."""

    def __init__(self, context: SearchContext) -> None:
        self._context, self._ruleset = context, context.ruleset
        model, machine = self._ruleset.model, self._ruleset.machine
        self._with_cards = Styles(machine).with_cards
        self._hidden = {name for name, state in model.state.items() if state.seen != "all"}
        self._declaring = {n for n, move in enumerate(machine.moves) if self._declares(move)}
        self._seen = [
            itemgetter(*sorted(self._ruleset.visibility(seat).slots - {PC}))
            for seat in range(model.table.seats)
        ]

    def _declares(self, move: p.Move) -> bool:
        telling = (it for it in s.walk(move.body) if not isinstance(it, s.Put))
        read = state_read(
            self._ruleset.model.defines, (x for it in telling for x in it.expressions)
        )
        return bool(read & self._hidden) and not any(it.secret for it in move.arguments)

    def check(self, run: Run, watcher: int | None = None) -> None:
        """Tries any seat, with few cards exchanged late in a deal or many exchanged early. For a
        `watcher`, it exchanges all that is unseen when the last deal comes to its first card."""
        context, chance = self._context, self._context.chance
        played = max(1, len(run.finished))
        deal = chance.randrange(played) if watcher is None else played - 1
        first = run.starts[deal]
        last = min([*run.starts[deal + 1 : deal + 2], len(run.states)]) - 1
        if last < first:
            return
        seat = chance.randrange(self._ruleset.table.seats)
        cut = chance.choice((first, chance.randint(first, last), min(last, first + 12)))
        count = chance.choice((1, 3, 32))
        if watcher is not None:
            with_cards = (at for at in range(first, last) if run.legals[at] & self._with_cards)
            seat, cut, count = watcher, next(with_cards, first), 32
        seen = 0
        for _, cards in self._shown(run.log[self._began(run, deal) : run.logged[cut]], seat):
            seen |= cards
        unseen = members(self._ruleset.table.deck & ~seen)
        chance.shuffle(unseen)
        pairs = list(zip(unseen[::2], unseen[1::2], strict=False))[:count]
        context.counts["exchanges"] += 1
        context.spend(2 * min(last, cut + 12) + 20)
        if found := self._compare(run, seat, pairs, deal, min(last, cut + 12)):
            for pair in list(pairs):
                fewer = [other for other in pairs if other != pair]
                if simpler := self._compare(run, seat, fewer, deal, last):
                    found, pairs = simpler, fewer
            context.accuse(found)

    def _began(self, run: Run, deal: int) -> int:
        """Where a deal starts in the log."""
        code, start = self._ruleset.machine.code, run.starts[deal]
        for at in range(run.logged[start - 1] if start else 0, len(run.log)):
            emit = code[run.log[at][0]]
            if isinstance(emit, i.Emit) and emit.event == "began" and run.log[at][1] == deal + 1:
                return at
        return len(run.log)

    def _shown(self, entries: Sequence[Entry], seat: int) -> list[tuple[tuple[int, ...], int]]:
        """The cards that a seat sees in these entries, each with where they were seen."""
        code, slots = self._ruleset.machine.code, self._ruleset.visibility(seat).slots
        shown = []
        for entry in entries:
            kind = type(code[entry[0]])
            if kind is i.Deal and entry[1] == seat:
                shown.append((entry[2:], mask_of(entry[2:])))
            elif kind is i.Show or (kind is i.Put and not slots.isdisjoint(entry[2:])):
                shown.append((entry[2:], entry[1]))
        return shown

    def _again(self, seat: int, pairs: Pairs, run: Run) -> Finding | None:
        """The same exchange, in the last deal of another run."""
        if run.fault:
            return None
        return self._compare(run, seat, pairs, len(run.deals) - 1, len(run.states) - 1)

    def _compare(self, run: Run, seat: int, pairs: Pairs, deal: int, last: int) -> Finding | None:
        cards = {one: other for pair in pairs for one, other in (pair, pair[::-1])}
        first, mapper = run.starts[deal], self._context.mapper
        moved = [mapper.exchanged(it, cards, True) for it in run.actions[first:last]]
        start = run.script.with_deal(deal, exchanged_deal(run.deals[deal], cards))
        rerun = Run(self._ruleset, start).play(exactly([*run.actions[:first], *moved]), deal + 1)
        if rerun.fault:
            return self._context.fault_in(rerun)
        for step in range(first, min(len(rerun.states), last + 1)):
            states = (run.states[step], rerun.states[step])
            legals = (run.legals[step], rerun.legals[step])
            if not all(legals) or any(run.value(it, "deal_number") != deal + 1 for it in states):
                return None
            begin = [
                self._began(it, deal) if step == first else it.logged[step - 1]
                for it in (run, rerun)
            ]
            logs = (run.log[begin[0] : run.logged[step]], rerun.log[begin[1] : rerun.logged[step]])
            if logs[0] != logs[1] and self._is_revealed(logs, seat, mask_of(cards)):
                return None
            if self._announced(logs[0]) != self._announced(logs[1]):
                return None
            if difference := self._difference(seat, states, legals, logs):
                if step > first and self._is_declared(run, rerun, step - 1):
                    return None
                what, span = difference
                exchanges = tuple(
                    phrase("exchange", one=Code(CARDS[one]), other=Code(CARDS[other]))
                    for one, other in pairs
                )
                deals, actions = tuple(run.deals[: deal + 1]), tuple(run.actions[:step])
                return evolve(
                    of_check("hidden", "leak", span, what=what, seat=Seat(seat)),
                    script=evolve(run.script, deals=deals, actions=actions),
                    remarks=(phrase("remark.leak", pairs=exchanges, seat=Seat(seat), what=what),),
                    check=partial(self._again, seat, tuple(pairs)),
                )
        return None

    def _is_revealed(self, logs: Sequence[list[Entry]], seat: int, exchanged: int) -> bool:
        one, other = (self._shown(log, seat) for log in logs)
        return one != other and any(cards & exchanged for _, cards in (*one, *other))

    def _announced(self, entries: Sequence[Entry]) -> list[Entry]:
        return [it for it in entries if it[0] in self._ruleset.machine.announcements]

    def _is_declared(self, run: Run, rerun: Run, step: int) -> bool:
        own = self._seen[run.states[step][PLAYER]]
        move = self._ruleset.machine.actions[run.actions[step]].move
        return move in self._declaring and own(run.states[step]) != own(rerun.states[step])

    def _difference(
        self,
        seat: int,
        states: tuple[State, State],
        legals: tuple[int, int],
        logs: tuple[list[Entry], list[Entry]],
    ) -> tuple[Phrase, Span | None] | None:
        """What the seat can tell apart, and the place in the rules most likely to blame."""
        ruleset, visibility = self._ruleset, self._ruleset.visibility(seat)
        ask = ruleset.interpreter.stopped_at(states[0])
        asked = ask.stuck.span if isinstance(ask, i.Ask) else None
        is_changed = self._seen[seat](states[0]) != self._seen[seat](states[1])
        if is_changed or logs[0] != logs[1]:
            one, other = (visibility.values(state) for state in states)
            for name in (name for name in one if one[name] != other[name]):
                return phrase("leaked.state", name=Code(f"`{name}`")), self._blame(name)
            if states[0][PLAYER] != states[1][PLAYER]:
                return phrase("leaked.turn"), asked
            if is_changed:
                return phrase("leaked.score"), asked
            events = [list(map(visibility.event, log)) for log in logs]
            if events[0] != events[1]:
                told = [it for it in events[0] + events[1] if isinstance(it, Told)]
                odd = next((it for it in told if told.count(it) == 1), None)
                part = odd and ruleset.model.part(odd.name, "tell")
                return phrase("leaked.told"), part.name_span if part else asked
        if states[0][PLAYER] == seat:
            if legals[0] != legals[1]:
                return phrase("leaked.moves"), asked
            if self._advice(states[0], legals[0]) != self._advice(states[1], legals[0]):
                return phrase("leaked.advice"), asked
        return None

    def _advice(self, state: State, legal: int) -> list[int]:
        actions = members(legal)
        try:
            return [self._ruleset.interpreter.worth(state, it) for it in {actions[0], actions[-1]}]
        except Fault:
            return []

    def _blame(self, name: str) -> Span | None:
        """A statement that sets this state, preferably from something hidden."""
        model = self._ruleset.model
        bodies = (
            getattr(part, "body", ())
            for part in model.parts
            if part.kind not in ("question", "penalty")
        )
        outer = [statement for body in bodies for statement in body]

        def sets(statement: s.Statement) -> bool:
            return isinstance(statement, s.Assign) and statement.target.name == name

        for statement in outer:
            inner = list(s.walk([statement]))
            read = state_read(model.defines, (x for it in inner for x in it.expressions))
            if read & self._hidden and any(map(sets, inner)):
                return next(filter(sets, inner)).span
        return model.state[name].name_span if model.state[name].origin else None
