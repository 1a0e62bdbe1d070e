"""Proves that some parts of a ruleset can never apply.

A deal is followed through every choice at once, with the cards and the totals unknown. Whatever
cannot be decided is taken both ways, so a part that is never met cannot be met in real play.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from tarneeb_dsl.compiler.possible_values import (
    FALSE,
    MOVE,
    TRUE,
    PossibleValues,
    Slot,
    Values,
    Variables,
    either,
    one,
)
from tarneeb_dsl.model.recursion import with_deep_recursion
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.rules.rule_model import AT_START, EACH_DEAL, SCORING, VOIDING, RuleModel
from tarneeb_dsl.model.rules.uses import operands_of

Position = frozenset[tuple[Slot, Values]]
"""What is known at some point of a deal. State that is not listed may be anything."""
Positions = set[Position]

_MOST_POSITIONS, _MOST_STATEMENTS = 600, 20_000
_VOID = ("deal is void", 0)


class _TooLong(Exception):
    """The rules take too long to follow, so nothing is proved."""


def _joined(positions: Positions) -> Positions:
    """One position that covers them all."""
    if len(positions) < 2:
        return positions
    knowns = [dict(it) for it in positions]
    slots = ((slot, either(it.get(slot) for it in knowns)) for slot in knowns[0])
    return {frozenset(pair for pair in slots if pair[1])}


class Reachability:
    """What a ruleset can be shown never to come to.

    `at_scoring` holds what is known of the state whenever a deal is scored.
    """

    def __init__(self, model: RuleModel) -> None:
        self._model, self._values = model, PossibleValues(model)
        self._met: set[p.Part] = set()
        self._entered: set[str] = set()
        self._ends: dict[bool, Positions] = {}
        self._steps, self._is_playing_cards = 0, False
        self._offered = {move: self._arguments(move) for move in model.moves.values()}
        self._final = [
            model.defines[it] for it in ("next_dealer", "winners") if it in model.defines
        ]
        self._judged: list[p.Part] = [*model.rules, *model.phases.values(), *model.moves.values()]
        self._judged += (
            it for hooks in model.hooks.values() for it in hooks if it.kind == "effect"
        )
        self._judged += (case for it in self._final for case in it.cases)
        self._judged += (x for it in model.scores for x in (it, *it.cases, *it.adjustments))
        self.can_be_void = False
        self.at_scoring: dict[Slot, Values] = {}
        try:
            self._follow_deals()
        except _TooLong:
            self._judged, self.can_be_void, self.at_scoring = [], True, {}

    def is_never_run(self, phase: p.Routine) -> bool:
        """True only where that is certain. A phase that is run may still never do anything."""
        return bool(self._judged) and phase.name not in self._entered

    @with_deep_recursion
    def never_applies(self, part: p.Part) -> bool:
        """True only where that is certain."""
        if part in self._judged and part not in self._met:
            return True
        if isinstance(part, p.Routine) and part.beside == VOIDING:
            return not self.can_be_void
        if not isinstance(part, p.Conditional):
            return False
        rivals = (it for it in self._model.parts if isinstance(it, p.Conditional))
        return self._values.truth(part.when, {}) == FALSE or any(
            part.name in it.overrides and _always_overrides(it, part) for it in rivals
        )

    @with_deep_recursion
    def _follow_deals(self) -> None:
        self._phase(AT_START, {frozenset()})
        for dealer in range(self._model.table.seats):
            self._ends = {True: set(), False: set()}
            played = self._phase(EACH_DEAL, {self._start(dealer)})
            scored = self._hooks("before", SCORING, _joined(played | self._ends[False]), {})
            self._score(scored)
            void = {self._with(it, [_VOID], TRUE) for it in self._ends[True]}
            self.can_be_void = self.can_be_void or bool(void)
            for position in self._hooks("after", SCORING, scored, {}) | self._phase(VOIDING, void):
                for define in self._final:
                    self._applying(define.cases, position, {})
            self.at_scoring = self.at_scoring or dict(next(iter(scored), ()))
            if self._met.issuperset(self._judged):
                break

    def _start(self, dealer: int) -> Position:
        known = {("dealer", 0): one(dealer), _VOID: FALSE}
        for state in self._model.state.values():
            if state.origin and not (state.lasting or state.is_place or state.type.many):
                known |= dict.fromkeys(self._slots(state, None), one(state.initial))
        return frozenset(known.items())

    def _slots(self, state: p.State, indexes: Values) -> list[Slot]:
        every = self._model.table.values_of(state.index) if state.index else [0]
        return [(state.name, it) for it in indexes or every]

    def _with(self, position: Position, slots: Sequence[Slot], values: Values) -> Position:
        kept = [pair for pair in position if pair[0] not in slots]
        return frozenset(kept + [(slot, values) for slot in slots if values])

    def _applying(
        self, parts: Sequence[p.Conditional], position: Position, variables: Variables
    ) -> dict[p.Conditional, Values]:
        applies = self._values.applying(parts, dict(position), variables)
        self._met.update(it for it in parts if applies[it] != FALSE and it.kind != "effect")
        return applies

    def _score(self, positions: Positions) -> None:
        for position in positions:
            for score in self._model.scores:
                if self._applying([score], position, {})[score] != FALSE:
                    self._applying(score.cases, position, {})
                    self._applying(score.adjustments, position, {})

    def _hooks(self, side: p.Side, step: str, now: Positions, variables: Variables) -> Positions:
        hooks = self._model.hooks.get((side, step), ())
        effects = [it for it in hooks if it.kind == "effect"]
        for hook in (it for it in hooks if it.kind in ("effect", "phase")):
            rivals = effects if hook.kind == "effect" else [hook]
            truths = {it: self._values.applying(rivals, dict(it), variables)[hook] for it in now}
            taken = {it for it in now if truths[it] != FALSE}
            if hook.kind == "effect":
                taken = self._block(hook.body, taken, variables, hook)
            else:
                taken = self._phase(hook.name, taken)
            now = taken | {it for it in now if truths[it] != TRUE}
        return now

    def _phase(self, name: str, now: Positions) -> Positions:
        self._entered.update([name] if now else [])
        now = self._hooks("before", name, now, {})
        if now and (phase := self._model.phases.get(name)):
            if not phase.body or not all(isinstance(it, s.If) for it in phase.body):
                self._met.add(phase)
            was_playing = self._is_playing_cards
            self._is_playing_cards = was_playing or self._plays_cards(phase.body)
            now = self._block(phase.body, now, {}, phase)
            self._is_playing_cards = was_playing
        return self._hooks("after", name, now, {})

    def _plays_cards(self, block: s.Block) -> bool:
        """Whether a loop here asks for cards. Such play is too varied to follow seat by seat."""
        model = self._model
        waiting = [it for it in block if it.children]
        for statement in (inner for it in waiting for inner in s.walk([it])):
            if isinstance(statement, s.RunPhase) and statement.name in model.phases:
                waiting += model.phases[statement.name].body
            elif isinstance(statement, s.Ask):
                arguments = (it for name in statement.moves for it in model.moves[name].arguments)
                if any(it.type.base == "card" for it in arguments):
                    return True
        return False

    def _block(self, block: s.Block, now: Positions, variables: Variables, of: p.Part) -> Positions:
        for statement in block:
            self._steps += 1
            if self._steps > _MOST_STATEMENTS:
                raise _TooLong
            if self._is_playing_cards or len(now) > _MOST_POSITIONS:
                now = _joined(now)
            if isinstance(statement, s.Let):
                variables = {**variables, statement.name: None}
            elif now:
                now = self._statement(statement, now, variables, of)
        return now

    def _split(
        self, test: e.Expression | None, now: Positions, variables: Variables
    ) -> tuple[Positions, Positions]:
        """Where a condition may hold, and where it may fail."""
        truths = {it: self._values.truth(test, dict(it), variables) for it in now}
        return {it for it in now if truths[it] != FALSE}, {it for it in now if truths[it] != TRUE}

    def _statement(
        self, statement: s.Statement, now: Positions, variables: Variables, of: p.Part
    ) -> Positions:
        if isinstance(statement, s.If):
            yes, no = self._split(statement.condition, now, variables)
            otherwise = self._block(statement.otherwise, no, variables, of)
            return self._block(statement.body, yes, variables, of) | otherwise
        self._met.add(of)
        match statement:
            case s.Assign():
                return {self._assigned(statement, it, variables) for it in now}
            case s.RunPhase():
                return self._phase(statement.name, now)
            case s.Ask():
                return self._asked(statement, now, variables)
            case s.EndDeal():
                self._ends[statement.void] |= now
                return set()
            case s.Turns() if not self._is_playing_cards:
                return self._turns(statement, now, variables, of)
            case s.Turns() | s.ForEach() | s.RepeatTimes() | s.RepeatUntil():
                own = "player" if isinstance(statement, s.Turns) else ""
                inner = {**variables, getattr(statement, "variable", own): None}
                until = statement.until if isinstance(statement, s.RepeatUntil) else None

                def once_more(before: Positions) -> Positions:
                    going = self._split(until, before, inner)[1] if until else before
                    return self._block(statement.body, going, inner, of)

                return self._split(until, self._repeated(once_more, now), inner)[0]
        return now

    def _repeated(self, step: Callable[[Positions], Positions], now: Positions) -> Positions:
        """Every position that any number of rounds can lead to."""
        seen, new = set(now), now
        while new and len(seen) <= _MOST_POSITIONS and not self._is_playing_cards:
            new = step(new) - seen
            seen |= new
        while new:
            (before,) = seen = _joined(seen)
            (after,) = _joined(seen | step(seen))
            seen = {before & after}  # Whatever a round changes is no longer known.
            new = seen - {before}
        return seen

    def _turns(self, turns: s.Turns, now: Positions, variables: Variables, of: p.Part) -> Positions:
        seats, ended = self._model.table.seats, set[Position]()
        waiting: dict[tuple[int, int], Positions] = {}
        seen: dict[tuple[int, int], Positions] = {}
        for position in now:
            for seat in self._values.of(turns.first, dict(position), variables) or range(seats):
                waiting.setdefault((seat, 0), set()).add(position)
        while waiting:
            seat, count = key = next(iter(waiting))
            going = waiting.pop(key) - seen.setdefault(key, set())
            seen[key] |= going
            if len(seen[key]) > _MOST_POSITIONS:
                raise _TooLong
            inner = {**variables, "player": one(seat)}
            if count == seats:
                ended |= going
                continue
            if turns.until:
                over, going = self._split(turns.until, going, inner)
                ended |= over
            asked, skipped = self._split(turns.where, going, inner)
            if after := self._block(turns.body, asked, inner, of) | skipped:
                following = ((seat + 1) % seats, count + 1 if turns.once else 0)
                waiting.setdefault(following, set()).update(after)
        return ended

    def _assigned(self, assign: s.Assign, position: Position, variables: Variables) -> Position:
        state, known = self._model.state[assign.target.name], dict(position)
        index = assign.target.index
        slots = self._slots(state, self._values.of(index, known, variables) if index else None)
        values = self._values.of(assign.value, known, variables)
        if assign.sign != "=" or state.lasting or state.type.many:
            values = None
        elif len(slots) > 1:
            values = either([values, *map(known.get, slots)])
        return self._with(position, slots, values)

    def _arguments(self, move: p.Move) -> dict[str, Values]:
        """The values of a move's arguments, but for those that a rule always forbids."""
        moving: dict[str, Values] = {MOVE: one(list(self._model.moves).index(move.name))}
        arguments = dict(moving)
        for argument in move.arguments:
            allowed: Iterable[int] = argument.values if argument.type.base != "card" else ()
            arguments[argument.name] = either(
                one(it)
                for it in allowed
                if self._is_allowed(move, frozenset(), {**moving, argument.name: one(it)})
            )
        return arguments

    def _is_allowed(self, move: p.Move, position: Position, variables: Variables) -> bool:
        rules, known = [it for it in self._model.rules if move.name in it.moves], dict(position)
        applies = self._values.applying(rules, known, variables)
        if position:
            self._met.update(it for it in rules if applies[it] != FALSE)
        binding = (it for it in rules if applies[it] == TRUE and not it.if_able)
        return all(self._values.truth(it.value, known, variables) != FALSE for it in binding)

    def _asked(self, ask: s.Ask, now: Positions, variables: Variables) -> Positions:
        by_player: dict[Values, Positions] = {}
        for position in now:
            player = self._values.of(ask.seat, dict(position), variables)
            by_player.setdefault(player, set()).add(position)
        after: Positions = set()
        for move in (self._model.moves[name] for name in ask.moves):
            self._met.add(move)
            for player, positions in by_player.items():
                inner = {**self._offered[move], "player": player}
                legal = {it for it in positions if self._is_allowed(move, it, inner)}
                made = self._block(
                    move.body, self._hooks("before", move.name, legal, inner), inner, move
                )
                after |= self._hooks("after", move.name, made, inner)
        return after


def _always_overrides(rival: p.Conditional, part: p.Conditional) -> bool:
    """Whether the rival asks for nothing that the part does not ask for too."""

    def tests(of: p.Conditional) -> set[str]:
        return (
            {"".join(it.span.text.split()) for it in operands_of(of.when, "and")}
            if of.when
            else set()
        )

    is_alike = (rival.kind, getattr(rival, "owner", "")) == (part.kind, getattr(part, "owner", ""))
    covers_moves = set(getattr(part, "moves", ())) <= set(getattr(rival, "moves", ()))
    return is_alike and covers_moves and tests(rival) <= tests(part)
