"""Checks answers about a round of one call each, such as estimates, against the rules of play.

The auction search cannot see past a long auction. But a round that follows one can be replayed
from the earlier answers, provided that these settle all that it depends on.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from attrs import define, evolve, frozen

from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.games.call_facts import (
    KNOWN_BEFORE_THE_DEAL,
    SET_BY_THE_ENGINE,
    CallFacts,
    Write,
)
from tarneeb_dsl.games.call_search import call_search
from tarneeb_dsl.games.evaluation import Evaluator
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.cards import NONE
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.rules.rule_model import RuleModel
from tarneeb_dsl.model.rules.through_defines import state_read

_MOST_CALLS = 5_000
"""How many calls one replay tries, before the answers get the benefit of the doubt."""


@frozen
class CallRound:
    """A `turns once` in which each seat makes the `move`, which stores its argument in `name`.

    `rules` are those on the move that need nothing but the earlier answers.
    """

    ruleset: CompiledRuleset
    name: str
    turns: s.Turns
    move: p.Move
    rules: tuple[p.Rule, ...]

    def allows(self, state: Sequence[int], calls: Mapping[int, int]) -> bool:
        """Whether the round can hold these `calls`, by seat. `state` has them entered."""
        before, slot = list(state), self.ruleset.machine.layout[self.name]
        for seat in calls:
            before[slot + seat] = NONE
        seats = self.ruleset.table.seats
        try:
            first = Evaluator(self.ruleset, before).number(self.turns.first, self.move)
            order = [(first + step) % seats for step in range(seats)]
            return _Replay(self, calls).can_finish(before, order)
        except Fault:
            return True

    def rules_against(self, state: Sequence[int], calls: Mapping[int, int]) -> Iterator[p.Rule]:
        """Each rule that alone forbids these calls."""
        return (it for it in self.rules if not evolve(self, rules=(it,)).allows(state, calls))


@define
class _Replay:
    """A search through a round, in which a seat whose call is not given may make any."""

    round: CallRound
    calls: Mapping[int, int]
    tries: int = 0

    def can_finish(self, state: list[int], waiting: Sequence[int]) -> bool:
        if not waiting or self.tries > _MOST_CALLS:
            return True
        ruleset, move, where = self.round.ruleset, self.round.move, self.round.turns.where
        evaluator, (player, *later) = Evaluator(ruleset, state), waiting
        if where and not evaluator.number(where, move, {"player": player}):
            return self.can_finish(state, later)
        [argument] = move.arguments
        offered = evaluator.members(argument.domain, move, {"player": player})
        for call in (it for it in offered if self.calls.get(player, it) == it):
            self.tries += 1
            variables = {"player": player, argument.name: call}
            if all(_is_obeyed(rule, evaluator, variables) for rule in self.round.rules):
                following = state.copy()
                following[ruleset.machine.layout[self.round.name] + player] = call
                if self.can_finish(following, later):
                    return True
        return False


def _is_obeyed(rule: p.Rule, evaluator: Evaluator, variables: Mapping[str, int]) -> bool:
    applies = not rule.when or evaluator.number(rule.when, rule, variables)
    return not applies or bool(evaluator.number(rule.value, rule, variables))


@lru_cache(maxsize=8)
def call_rounds(ruleset: CompiledRuleset) -> dict[p.Question, CallRound]:
    """The round that each question asks about, where the auction search does not cover it."""
    facts = call_search(ruleset).facts
    unsearched = (it for it in ruleset.model.questions if it not in facts.questions)
    return {it: found for it in unsearched if (found := _round_of(it, ruleset, facts))}


def _round_of(question: p.Question, ruleset: CompiledRuleset, facts: CallFacts) -> CallRound | None:
    model = ruleset.model
    match question.value:
        case e.Apply(name="the", operands=(e.StateValue(name=name, index=e.Variable()),)):
            writes = [it for it in facts.writes if it.name == name]
        case _:
            return None
    if not (writes and (found := _one_call_each(writes[-1], model))):
        return None
    (turns, move), known = found, _known_in_the_round(question, writes[-1], model, facts)

    def is_known(expressions: Iterable[e.Expression | None]) -> bool:
        return state_read(model.defines, filter(None, expressions)) <= known

    if name not in known or not is_known([turns.first, turns.where, move.arguments[0].domain]):
        return None
    overridden = {it for rule in model.rules for it in rule.overrides}
    rules = tuple(
        it
        for it in model.rules
        if it.moves == (move.name,)
        and not (it.if_able or it.name in overridden)
        and is_known([it.when, it.value])
    )
    return CallRound(ruleset, name, turns, move, rules)


def _one_call_each(write: Write, model: RuleModel) -> tuple[s.Turns, p.Move] | None:
    """The round and the move, if this is all that the move does: `NAME[player] = argument`."""
    match write.context.loops, write.statement:
        case (
            [s.Turns(once=True, until=None, body=(s.Ask(moves=(asked,)),)) as turns],
            s.Assign(
                target=e.StateValue(index=e.Variable(name="player")), value=e.Variable() as it
            ),
        ) if write.context.is_own_turn:
            move = model.moves[asked]
            if move.body == (write.statement,) and [a.name for a in move.arguments] == [it.name]:
                return turns, move
    return None


def _known_in_the_round(
    question: p.Question, call: Write, model: RuleModel, facts: CallFacts
) -> set[str]:
    """State that a score sheet has as play would have it when the round begins."""
    earlier = model.questions[: model.questions.index(question)]
    steps = (step for it in earlier for step in s.walk(it.body))
    entered = {it.target.name for it in steps if isinstance(it, s.Assign)}
    others = [it for it in facts.writes if it is not call]
    plain = {name for name, it in model.state.items() if not it.is_place} - SET_BY_THE_ENGINE
    never_set = plain - {it.name for it in others}
    set_later = {it.name for it in others if it.position >= (call.context.loop_start or 0)}
    return KNOWN_BEFORE_THE_DEAL | never_set | ((entered & plain) - set_later)
