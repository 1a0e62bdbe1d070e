"""Searches the rules of play for calls that lead to a score keeper's answers about an auction."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count

from attrs import Factory, define, frozen

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.compiler.machine.layout import PC, PLAYER
from tarneeb_dsl.compiler.machine.program import Ask
from tarneeb_dsl.engines.interpreter.engine import Stopped
from tarneeb_dsl.games.call_facts import CallFacts
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.cards import NONE, members
from tarneeb_dsl.model.rules import parts as p

_MOST_POSITIONS = 1_500
"""How many positions one search looks at, before the answers get the benefit of the doubt."""
_MOST_GIVE_UPS = 3
"""A question whose searches have come to nothing so often is no longer searched for."""
_MOST_REMEMBERED = 10_000

Fact = tuple[p.Question, int | None]
"""A question, and the member that it is asked for."""
_Key = tuple[int, ...]


@frozen
class Claim:
    """What is said of an auction: some answers, and whether they make the deal void."""

    answers: tuple[tuple[Fact, int], ...]
    is_void: bool


@define(eq=False)
class _Position:
    """A point in an auction. A fact that cannot be read there yet has the value None."""

    state: list[int]
    is_final: bool
    following: list[_Position] | None = None
    values: dict[Fact, int | None] = Factory(dict)


class _GaveUp(Exception):
    """The search cannot tell."""


class CallSearch:
    """Judges claims about auctions. It refuses only what no cards could make legal.

    A rule that looks at the cards is taken to allow every call, and so is the `ignored` rule.
    """

    def __init__(self, ruleset: CompiledRuleset, ignored: p.Rule | None = None) -> None:
        self._ruleset, self._engine = ruleset, ruleset.interpreter
        self.facts = facts = CallFacts(ruleset.model)
        self._rules = facts.rules - {ignored}
        layout = ruleset.machine.layout
        regions = (it for it in layout.regions if it.role == "control" or it.name in facts.read)
        self._slots = sorted({PC, PLAYER, *(slot for it in regions for slot in it.slots)})
        self._set_once = set(filter(facts.is_set_once, facts.questions))
        self._against_a_void = [layout[name] for name in facts.ruling_out_a_void()]
        self._positions: dict[_Key, _Position] = {}
        self._verdicts: dict[tuple[_Key, Claim], bool] = {}
        self._give_ups = Counter[p.Question]()

    def allows(self, start: Sequence[int], claim: Claim) -> bool:
        """Whether legal calls can bear the claim out. `start` is the deal, waiting for cards."""
        (question, _), _ = claim.answers[-1]
        key = (self._key(start), claim)
        if key not in self._verdicts:
            if self._give_ups[question] >= _MOST_GIVE_UPS:
                return True
            if len(self._positions) + len(self._verdicts) > _MOST_REMEMBERED:
                self._positions, self._verdicts = {}, {}
            try:
                self._verdicts[key] = self._search(self._first_position(start), claim)
            except (Fault, _GaveUp):
                self._give_ups[question] += 1
                self._verdicts[key] = True
        return self._verdicts[key]

    def rules_against(self, start: Sequence[int], claim: Claim) -> Iterator[p.Rule]:
        """Each rule without which a refused claim would be possible."""
        for rule in self._ruleset.model.rules:
            if rule in self._rules and CallSearch(self._ruleset, rule).allows(start, claim):
                yield rule

    def _key(self, state: Sequence[int]) -> _Key:
        return tuple([state[slot] for slot in self._slots])

    def _search(self, first: _Position, claim: Claim) -> bool:
        """Best first: the position that fits most answers, and of those the latest found."""
        order, seen = count(0, -1), {first}
        waiting = [(self._misfits(first, claim), next(order), first)]
        for _ in range(_MOST_POSITIONS):
            if not waiting:
                return False
            misfits, _, position = heappop(waiting)
            if position.is_final and not misfits:
                return True
            for following in reversed(self._following(position)):
                if following not in seen and not self._is_hopeless(following, first, claim):
                    seen.add(following)
                    misfits = self._misfits(following, claim)
                    if following.is_final and not misfits:
                        return True
                    if not following.is_final:
                        heappush(waiting, (misfits, next(order), following))
        raise _GaveUp

    def _misfits(self, position: _Position, claim: Claim) -> int:
        return sum(self._value(position, fact) != answer for fact, answer in claim.answers)

    def _is_hopeless(self, position: _Position, first: _Position, claim: Claim) -> bool:
        if claim.is_void and any(position.state[slot] != NONE for slot in self._against_a_void):
            return True
        return any(
            self._value(position, fact) not in (answer, self._value(first, fact))
            for fact, answer in claim.answers
            if fact[0] in self._set_once
        )

    def _value(self, position: _Position, fact: Fact) -> int | None:
        if fact not in position.values:
            question, member = fact
            variables = {question.each.variable: member} if question.each else {}
            read = self._ruleset.evaluator(question.value, question, *variables)
            try:
                position.values[fact] = read(position.state, *variables.values())
            except Fault:
                position.values[fact] = None
        return position.values[fact]

    def _first_position(self, start: Sequence[int]) -> _Position:
        """Any cards will do, since they sway nothing that is compared."""
        state = list(start)
        self._engine.lay_out(state, members(self._ruleset.table.deck))
        return self._next_call(state, self._engine.resume(state, []))

    def _following(self, position: _Position) -> list[_Position]:
        if position.following is None:
            found = []
            for action in () if position.is_final else members(self._allowed(position.state)):
                state = position.state.copy()
                found.append(self._next_call(state, self._engine.act(state, [], action)))
            position.following = found
        return position.following

    def _allowed(self, state: list[int]) -> int:
        verdict = self._engine.verdict(state)
        if all(ruling.rule in self._rules for ruling in verdict.rulings):
            return verdict.legal
        # What an `if able` rule demands depends on all the other rules.
        allowed = verdict.offered
        for ruling in verdict.rulings:
            if ruling.rule in self._rules and not ruling.rule.if_able:
                allowed &= ~ruling.refused
        return allowed

    def _next_call(self, state: list[int], stop: Stopped) -> _Position:
        """Goes on past decisions about cards, such as a discard, by making any legal move."""
        for _ in range(limits.LOOP_ROUNDS):
            asked = stop.targets if isinstance(stop, Ask) else ()
            moves = [self._ruleset.machine.moves[number].name for number in asked]
            is_final = not moves or self.facts.is_settled_at(moves)
            if is_final or self.facts.is_a_call(moves):
                return self._positions.setdefault(self._key(state), _Position(state, is_final))
            if not (legal := self._engine.legal(state)):
                break
            stop = self._engine.act(state, [], members(legal)[0])
        raise _GaveUp


@lru_cache(maxsize=8)
def call_search(ruleset: CompiledRuleset) -> CallSearch:
    """The search of these rules, which remembers what it has found."""
    return CallSearch(ruleset)
