"""When in a deal each part is read, and when each piece of state is last changed."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import count

from tarneeb_dsl.model.recursion import with_deep_recursion
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.rules.rule_model import EACH_DEAL, SCORING, VOIDING, RuleModel
from tarneeb_dsl.model.rules.through_defines import state_read, walk_through_defines
from tarneeb_dsl.model.rules.uses import expressions_of
from tarneeb_dsl.words.subjects import acting_parts, setters_of, values_read_by


class OrderOfPlay:
    """The steps of a deal in a row, with each loop taken once.

    `asked_with` holds, for each move, the moves that are on offer beside it.
    """

    @with_deep_recursion
    def __init__(self, model: RuleModel) -> None:
        self._model, self._clock = model, count()
        self._first_read: dict[p.Part, int] = {}
        self._last_change: dict[str, int] = {}
        self._last_changer: dict[str, str] = {}
        self._last_assigned: dict[str, int] = {}
        self._changed_within: dict[str, set[str]] = {}
        self._loop_endings: list[tuple[e.Expression, p.Part, int]] = []
        self._can_end_early = False
        self._counters: set[str] = set()
        self._running: list[str] = []
        self._within: dict[p.Part, tuple[str, ...]] = {}
        self._asks: dict[str, list[tuple[p.Part, e.Expression]]] = {}
        self._repeated: set[str] = set(model.moves)
        self.can_void = False
        self.asked_with: dict[str, dict[str, None]] = {name: {} for name in model.moves}
        for name in (EACH_DEAL, SCORING, VOIDING):
            self._step(name, model.phases.get(name))

    def is_settled(self, state: str, part: p.Part | None) -> bool:
        """Whether a part is read only after the last step that changes some state."""
        first_read = self._first_read.get(self._owner(part)) if part else -1
        return first_read is None or first_read > self._last_change.get(state, first_read)

    def is_fixed_before(self, state: str, part: p.Part) -> bool:
        """Whether no step of any file changes some state once a part has been reached."""
        return self._last_assigned.get(state, -1) < self._first_read.get(part, -1)

    def is_beside_the_change(self, state: str, part: p.Part | None) -> bool:
        """Whether a part runs inside, or next to, the phase that last changes some state."""
        return self._last_changer.get(state) in self._within.get(part, ()) if part else False

    def has_moved_on(self, state: str, part: p.Part | None) -> bool:
        """Whether some state no longer describes the move or the round that a part belongs to.

        That is so of a counter once it has gone up, and of what a move sets, after that move.
        """
        if isinstance(part, p.Routine) and part.side == "after" and part.moves:
            bodies = (self._model.moves[it].body for it in part.moves if it in self._model.moves)
            steps = (it for body in bodies for it in s.walk(body))
            return any(isinstance(it, s.Assign) and it.target.name == state for it in steps)
        return state in self._counters and self.is_settled(state, part)

    def is_still_counting(self, state: str, part: p.Part) -> bool:
        """Whether some state is a counter that may go up again after a part is read."""
        is_in_its_loop = self.is_beside_the_change(state, part) and not self.runs_once(part)
        return state in self._counters and (is_in_its_loop or not self.is_settled(state, part))

    def is_counter(self, state: str) -> bool:
        """Whether play adds to some state, as it does to the tricks taken."""
        return state in self._counters

    def round_picked(self, test: e.Expression, routine: p.Routine) -> int | None:
        """The number of the one run of a phase in which a test of its count holds for a routine."""
        match test, self.round_of(routine):
            case e.Apply(name="==", operands=(e.StateValue() as it, e.Constant() as n)), str(phase):
                if it.index is None and self._counts_runs_of(it.name, phase):
                    return n.value + (not self.is_settled(it.name, routine))
        return None

    def _counts_runs_of(self, state: str, phase: str) -> bool:
        """Whether some state goes up by 1 in each run of a phase, and nothing else changes it."""
        steps = self._model.phases[phase].body
        match [it for it in steps if isinstance(it, s.Assign) and it.target.name == state]:
            case [s.Assign(sign="+=", value=e.Apply(operands=(_, e.Constant(value=1))))]:
                return setters_of({state}, self._model) == [self._model.phases[phase]]
        return False

    def is_in_a_score(self, part: p.Part | None) -> bool:
        """Whether a part is read while the deal is scored, before any points are added."""
        return part is not None and isinstance(self._owner(part), p.Score)

    def is_after_the_deal(self, part: p.Part | None) -> bool:
        """Whether a part is read only once the deal has been scored or thrown in."""
        if isinstance(part, p.Routine):
            return part.side == "after" and part.beside in (SCORING, VOIDING)
        owner = self._owner(part) if part else None
        return isinstance(owner, p.Define) and owner.name in ("winners", "next_dealer")

    def is_at_the_end_of_the_deal(self, part: p.Part | None) -> bool:
        """Whether a part is read as the deal is scored, or after that."""
        return self.is_in_a_score(part) or self.is_after_the_deal(part)

    def runs_once(self, part: p.Part) -> bool:
        """Whether a phase or an effect runs at most once in a deal."""
        return not self._repeated.intersection(self._within.get(part, self._repeated))

    def round_of(self, routine: p.Routine) -> str | None:
        """The repeated phase in each run of which a routine runs once, if a `term` counts those."""
        repeated = [it for it in self._within.get(routine, ()) if it in self._repeated]
        is_a_round = repeated and repeated[-1] in self._model.phases
        return repeated[-1] if is_a_round and self._model.part(repeated[-1], "term") else None

    def readers_of(self, state: str) -> list[p.Part]:
        """The rules, steps, scores and endings that read some state, maybe through a define."""
        defines = self._model.defines
        return [
            it
            for it in acting_parts(self._model)
            if state in state_read(defines, values_read_by(it))
        ]

    def has_clear_readers(self, state: str, setters: Sequence[p.Routine]) -> bool:
        """Whether no other part reads some state in the midst of the round that changes it."""

        def is_clear(reader: p.Part, setter: p.Routine) -> bool:
            if isinstance(reader, p.Routine) and reader.beside in (SCORING, VOIDING):
                return False
            if setter.beside in (SCORING, VOIDING) or isinstance(reader, p.Rule):
                last = self._first_read.get(setter, 0)
                return not isinstance(reader, p.Rule) or self._first_read.get(reader, 0) < last
            return not isinstance(reader, p.Routine | p.Move) or self.runs_once(reader)

        readers = [it for it in self.readers_of(state) if it not in setters]
        return all(is_clear(reader, setter) for reader in readers for setter in setters)

    def everyone_asked_for(self, move: str) -> list[e.Expression]:
        """Who is asked for a move, by each step that asks for it."""
        return [seat for _, seat in self._asks.get(move, [])]

    def asked_for(self, move: str) -> e.Expression | None:
        """Who is asked for a move, if one step asks for it, and by a name rather than in turn."""
        match self._asks.get(move, []):
            case [(_, seat)] if not any(isinstance(it, e.Variable) for it in seat.walk()):
                return seat
        return None

    def only_asked(self, move: str) -> e.Expression | None:
        """The one player who is ever asked for a move, if that is the same player all the deal."""
        if (seat := self.asked_for(move)) is None:
            return None
        ((part, _),) = self._asks[move]
        changing = state_read(self._model.defines, [seat]) & self._last_change.keys()
        is_fixed = all(self.is_settled(it, part) and it not in self._counters for it in changing)
        loops = self._repeated.intersection(self._within[part])
        is_in_a_loop = any(loops & self._changed_within.get(it, set()) for it in changing)
        return seat if is_fixed and not is_in_a_loop else None

    def is_asked_once(self, move: str) -> bool:
        """Whether a move is on offer at most once in a deal."""
        return self.asked_for(move) is not None and self.runs_once(self._asks[move][0][0])

    def loops_of_play(self) -> list[tuple[e.Expression, p.Part]]:
        """What ends each `repeat until` with which a phase closes, and that phase."""
        return [(test, part) for test, part, _ in self._loop_endings]

    def runs_within(self, part: p.Part, phase: p.Part) -> bool:
        """Whether a move, a phase or an effect runs in the course of a phase."""
        return phase.name in self._within.get(part, ())

    def known_when_scoring(self) -> list[e.Expression]:
        """The conditions that ended a loop which every deal runs, unless a deal can end early."""
        defines = self._model.defines
        return [
            test
            for test, part, time in ([] if self._can_end_early else self._loop_endings)
            if self.runs_once(part) and self._within[part][:-1] == (EACH_DEAL,)
            if all(self._last_assigned.get(it, 0) < time for it in state_read(defines, [test]))
        ]

    def _owner(self, part: p.Part) -> p.Part:
        """The define or the score of a case, and otherwise the part itself."""
        if not isinstance(part, p.Case):
            return part
        scores = (it for it in self._model.scores if part in (*it.cases, *it.adjustments))
        return next(scores, None) or self._model.defines.get(part.owner) or part

    def _read(self, part: p.Part, expressions: Iterable[e.Expression]) -> None:
        now, defines = next(self._clock), self._model.defines
        self._first_read.setdefault(part, now)
        for it in walk_through_defines(defines, expressions):
            if isinstance(it, e.Call):
                self._first_read.setdefault(defines[it.name], now)

    def _step(self, name: str, part: p.Routine | p.Move | None) -> None:
        self._running.append(name)
        self._hooks("before", name)
        if part:
            self._body(part)
        for score in self._model.scores if name == SCORING else ():
            self._first_read.setdefault(score, next(self._clock))
        self._hooks("after", name)
        self._running.pop()

    def _hooks(self, side: p.Side, name: str) -> None:
        for hook in self._model.hooks.get((side, name), ()):
            if hook.kind == "phase":
                self._step(hook.name, hook)
            elif hook.kind == "effect":
                self._body(hook)

    def _body(self, part: p.Routine | p.Move) -> None:
        if part in self._first_read:
            return
        model, self._within[part] = self._model, tuple(self._running)
        when = getattr(part, "when", None)
        is_switched_off = isinstance(when, e.Constant) and not when.value
        self._read(part, filter(None, [when]))
        for statement in s.walk(part.body):
            self._read(part, statement.expressions)
            self.can_void |= isinstance(statement, s.EndDeal) and statement.void
            self._can_end_early |= isinstance(statement, s.EndDeal) and not statement.void
            if isinstance(statement, s.Assign):
                self._last_assigned[statement.target.name] = next(self._clock)
                self._changed_within.setdefault(statement.target.name, set()).update(self._running)
            if isinstance(statement, s.RepeatUntil | s.RepeatTimes | s.Turns | s.ForEach):
                inside = s.walk(statement.children)
                self._repeated |= {it.name for it in inside if isinstance(it, s.RunPhase)}
            if (
                isinstance(statement, s.Assign)
                and part.origin == model.state[statement.target.name].origin
            ):
                self._last_change[statement.target.name] = next(self._clock)
                self._last_changer[statement.target.name] = part.name
                if statement.sign == "+=":
                    self._counters.add(statement.target.name)
            elif isinstance(statement, s.RunPhase):
                self._step(statement.name, model.phases.get(statement.name))
            elif isinstance(statement, s.Ask):
                for name in statement.moves:
                    if not is_switched_off:
                        self._asks.setdefault(name, []).append((part, statement.seat))
                    self.asked_with[name] |= {it: None for it in statement.moves if it != name}
                    for rule in (it for it in model.rules if name in it.moves):
                        self._read(rule, expressions_of(rule))
                for name in statement.moves:
                    self._step(name, model.moves[name])
        if part.body and isinstance(loop := part.body[-1], s.RepeatUntil) and not when:
            self._loop_endings.append((loop.until, part, next(self._clock)))
