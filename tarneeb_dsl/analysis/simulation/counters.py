"""The whole numbers that a simulation adds up, which are the same for both engines."""

from __future__ import annotations

from functools import lru_cache
from operator import add

from attrs import frozen

from tarneeb_dsl.compiler.lower.match import lower_expression
from tarneeb_dsl.compiler.machine.expressions import Function
from tarneeb_dsl.compiler.machine.program import Emit
from tarneeb_dsl.diagnostics import Mistake
from tarneeb_dsl.errors import RulesError
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.rules.parts import Figure

Name = tuple[str | int, ...]

MOST_KEYS = 200
"""How many different values the `by` of a measure may take."""
LONGEST_MATCH = 50
"""Matches of this many deals and more share one counter."""


@frozen
class Counts:
    """The values of all the counters.

    `fixed` follows `Counters.names`. `keyed` has the measures with a `by`: its keys are the number
    of the measure, the value of its `by`, and 0 for how often or 1 for the sum.
    """

    fixed: list[int]
    keyed: dict[tuple[int, int, int], int]

    def __add__(self, other: Counts) -> Counts:
        keyed = self.keyed.copy()
        for key, count in other.keyed.items():
            keyed[key] = keyed.get(key, 0) + count
        return Counts(list(map(add, self.fixed, other.fixed)), keyed)


@frozen
class Probe:
    """A role or a measure, as functions of the state that a deal leaves."""

    figure: Figure
    when: Function | None
    value: Function
    by: Function | None


class Counters:
    """Gives each counter a number. Those of one family, such as ("points", team), are in a row.

    A position is a team, counted round from the dealer's. Moves are counted with their
    arguments, unless one of those is a card.
    """

    def __init__(self, ruleset: CompiledRuleset) -> None:
        model, machine = ruleset.model, ruleset.machine
        self.roles = [_probe(ruleset, it) for it in model.figures_of("role")]
        self.measures = [_probe(ruleset, it) for it in model.figures_of("measure")]
        names: list[Name] = [("trials",), ("deals",), ("void",), ("finished",), ("length",)]
        for family in ("points", "position points", "wins", "position wins", "final score"):
            names += [(family, team) for team in range(model.table.teams)]
        names += [("lasting", deals) for deals in range(1, LONGEST_MATCH + 1)]
        for number in range(len(self.roles)):
            names += [("role", number, side, part) for side in range(2) for part in range(2)]
        names += [("measure", n, part) for n in range(len(self.measures)) for part in range(2)]
        for score in model.scores:
            names += [("case", score.name, number) for number in range(len(score.cases))]
            names += [("adjust", score.name, number) for number in range(len(score.adjustments))]
        moves: dict[int, Name] = {}
        for number, action in sorted(machine.actions.items()):
            move = machine.moves[action.move]
            has_card = any(argument.type.base == "card" for argument in move.arguments)
            moves[number] = ("move", move.name) if has_card else ("move", move.name, number)
        self.names = [*names, *dict.fromkeys(moves.values())]
        self.numbers = {name: number for number, name in enumerate(self.names)}
        self.of_action = {action: self.numbers[name] for action, name in moves.items()}
        self.of_scoring = {
            at: (self("case", it.part.name, 0), self.numbers.get(("adjust", it.part.name, 0), 0))
            for at, it in enumerate(machine.code)
            if isinstance(it, Emit) and it.event == "scored" and it.part
        }
        """For each instruction that scores: the counters of its first case and adjustment."""

    def __call__(self, *name: str | int) -> int:
        return self.numbers[name]

    def zero(self) -> Counts:
        """Counts of nothing."""
        return Counts([0] * len(self.names), {})


@lru_cache(maxsize=64)
def counters_of(ruleset: CompiledRuleset) -> Counters:
    """A ruleset's counters, made once."""
    return Counters(ruleset)


def _probe(ruleset: CompiledRuleset, figure: Figure) -> Probe:
    try:
        when, value, by = (
            lower_expression(ruleset.model, ruleset.machine, it, (), str(figure)) if it else None
            for it in (figure.when, figure.value, figure.by)
        )
    except Mistake as mistake:
        raise RulesError([mistake.diagnostic]) from None
    assert value
    return Probe(figure, when, value, by)
