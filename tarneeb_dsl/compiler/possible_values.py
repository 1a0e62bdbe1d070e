"""Evaluates expressions when only part of the state is known.

The result holds every value that the expression can have, and perhaps more. It can therefore prove
what a handbook states or leaves out. The solver in `check/slips` does the opposite job: it looks
for one set of values, among a few likely ones, for a warning.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from math import prod

from tarneeb_dsl.compiler.machine import builtins
from tarneeb_dsl.compiler.machine.expressions import Const
from tarneeb_dsl.compiler.machine.faults import Site
from tarneeb_dsl.model.cards import NONE, mask_of, members
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules.rule_model import RuleModel
from tarneeb_dsl.model.rules.through_defines import state_read
from tarneeb_dsl.model.rules.uses import expressions_of

Values = frozenset[int] | None
"""The values that something may have. None stands for any value at all."""
Slot = tuple[str, int]
"""The name of some state and its index, which is 0 if it has none."""
Known = Mapping[Slot, Values]
Variables = Mapping[str, Values]

FALSE, TRUE, EITHER = frozenset([0]), frozenset([1]), frozenset([0, 1])
MOVE = "move"
"""The variable that holds the place in the model of the move in hand."""

_MOST_VALUES, _MOST_STEPS = 300, 600_000


def one(value: int) -> frozenset[int]:
    """Exactly this value."""
    return frozenset([value])


def sole(values: Values) -> int | None:
    """The value, if only one is possible."""
    return next(iter(values)) if values is not None and len(values) == 1 else None


def either(choices: Iterable[Values]) -> Values:
    """Any of these."""
    found: set[int] = set()
    for values in choices:
        if values is None:
            return None
        found |= values
    return frozenset(found) if 0 < len(found) <= _MOST_VALUES else None


class PossibleValues:
    """An evaluator over what is `known`. After too much work, it no longer knows anything."""

    def __init__(self, model: RuleModel) -> None:
        self._model, self._moves = model, list(model.moves)
        self._results: dict[tuple[str, tuple[int, ...]], int | None] = {}
        self._reads_no_state: dict[str, bool] = {}
        self._stateless_calls: dict[tuple[object, ...], Values] = {}
        self._steps = 0

    def start_afresh(self) -> None:
        """Forgets how much work has been done."""
        self._steps = 0

    def truth(
        self, test: e.Expression | None, known: Known, variables: Mapping[str, Values] = {}
    ) -> Values:
        """`TRUE`, `FALSE` or `EITHER`. No condition at all is true."""
        return (self.of(test, known, variables) or EITHER) if test else TRUE

    def applying(
        self, parts: Sequence[p.Conditional], known: Known, variables: Mapping[str, Values] = {}
    ) -> dict[p.Conditional, Values]:
        """Whether each of some rivals applies: its `when` holds, and nothing overrides it."""
        holds = {part: self.truth(part.when, known, variables) for part in parts}
        applies = dict(holds)
        for rival in (it for it in parts if it.overrides and holds[it] != FALSE):
            for part in (it for it in parts if it.name in rival.overrides and applies[it] != FALSE):
                applies[part] = FALSE if holds[rival] == TRUE else EITHER
        return applies

    def of(
        self, expression: e.Expression, known: Known, variables: Mapping[str, Values] = {}
    ) -> Values:
        """What an expression may come to."""
        self._steps += 1
        if isinstance(expression, e.Constant):
            return one(expression.value)
        if self._steps > _MOST_STEPS:
            return None
        if isinstance(expression, e.Apply):
            return self._applied(expression, known, variables)
        if isinstance(expression, e.Variable):
            return variables.get(expression.name)
        if isinstance(expression, e.StateValue):
            state = self._model.state.get(expression.name)
            if expression.index is None:
                return None if state and state.index else known.get((expression.name, 0))
            indexes = self.of(expression.index, known, variables)
            return either(known.get((expression.name, it)) for it in indexes) if indexes else None
        match expression:
            case e.Call():
                return self._called(expression, known, variables)
            case e.MoveIs() if moves := variables.get(MOVE):
                return frozenset(int(self._moves[it] in expression.moves) for it in moves)
            case e.SetOf() if expression.type.base != "int":
                items = [sole(self.of(it, known, variables)) for it in expression.items]
                whole = [it for it in items if it is not None]
                return one(mask_of(it for it in whole if it >= 0)) if whole == items else None
            case e.Lookup():
                return self._looked_up(expression, known, variables)
            case e.Gather():
                return self._gathered(expression, known, variables)
        return None

    def members(
        self, domain: e.Expression, known: Known, variables: Mapping[str, Values] = {}
    ) -> Sequence[int] | None:
        """The members of a set or a range, if they are known."""
        if domain.type.base != "int":
            mask = sole(self.of(domain, known, variables))
            return None if mask is None else members(mask)
        numbers = [sole(self.of(it, known, variables)) for it in domain.children]
        whole = [it for it in numbers if it is not None]
        if whole != numbers or not isinstance(domain, e.Range | e.SetOf):
            return None
        return range(whole[0], whole[1] + 1, domain.step) if isinstance(domain, e.Range) else whole

    def of_define(self, define: p.Define, known: Known, variables: Variables) -> Values:
        """What a define may come to, with its cases. `variables` hold its parameters."""
        applies = self.applying(define.cases, known, variables)
        results = [case.value for case in define.cases if applies[case] != FALSE]
        if TRUE not in applies.values():
            results.append(define.value)
        return either(self.of(it, known, variables) for it in results)

    def _called(self, call: e.Call, known: Known, variables: Variables) -> Values:
        define = self._model.defines[call.name]
        inner = dict(variables) if define.moves else {}
        for (name, _), operand in zip(define.parameters, call.operands, strict=True):
            inner[name] = self.of(operand, known, variables)
        if not self._is_stateless(define):
            return self.of_define(define, known, inner)
        key = (call.name, *inner.values())
        if self._stateless_calls.get(key) is None:  # It may have been unknown for lack of steps.
            self._stateless_calls[key] = self.of_define(define, known, inner)
        return self._stateless_calls[key]

    def _is_stateless(self, define: p.Define) -> bool:
        """Whether its value follows from its parameters alone."""
        if define.name not in self._reads_no_state:
            own = (it for part in (define, *define.cases) for it in expressions_of(part))
            read = state_read(self._model.defines, own)
            self._reads_no_state[define.name] = not (read or define.moves)
        return self._reads_no_state[define.name]

    def _applied(self, use: e.Apply, known: Known, variables: Variables) -> Values:
        name, operands = use.name, use.operands
        first = self.of(operands[0], known, variables)
        if name in ("and", "or"):
            deciding = FALSE if name == "and" else TRUE
            second = deciding if first == deciding else self.of(operands[1], known, variables)
            return second if second in (deciding, first) else None
        if name == "if":
            branches = operands[1:2] if first == TRUE else operands[2 if first == FALSE else 1 :]
            return either(self.of(it, known, variables) for it in branches)
        if first is None:
            return None
        if name == "otherwise":
            other = self.of(operands[1], known, variables) if NONE in first else first
            return either([first - {NONE}, other])
        if name == "in" and operands[1].type.base == "int":
            among = self.members(operands[1], known, variables)
            return None if among is None else frozenset(int(it in among) for it in first)
        choices = [first]
        for operand in operands[1:]:
            if (values := self.of(operand, known, variables)) is None:
                return None
            choices.append(values)
        if prod(map(len, choices)) > _MOST_VALUES:
            return None
        results = (self._result(use, given) for given in product(*choices))
        return frozenset(it for it in results if it is not None) or None

    def _result(self, use: e.Apply, given: tuple[int, ...]) -> int | None:
        """None for a fault, after which play does not go on."""
        if (use.name, given) not in self._results:
            site, table = Site("", use.span), self._model.table
            is_unfit = NONE in given and use.name not in ("==", "!=", "exists", "in", "single")
            is_unfit = is_unfit and not use.name.startswith("of ")
            result = is_unfit or builtins.apply(use.name, table, site, [*map(Const, given)])
            self._results[use.name, given] = result.value if isinstance(result, Const) else None
        return self._results[use.name, given]

    def _looked_up(self, lookup: e.Lookup, known: Known, variables: Variables) -> Values:
        keys = self.of(lookup.key, known, variables)
        results: Iterable[e.Expression | None] = lookup.children[1:]
        if keys is not None:
            results = {
                next((it for spans, it in lookup.entries if any(key in x for x in spans)), None)
                or lookup.default
                for key in keys
            }
        return either(self.of(it, known, variables) for it in results if it)

    def _gathered(self, gather: e.Gather, known: Known, variables: Variables) -> Values:
        domain = self.members(gather.domain, known, variables)
        if domain is None or len(domain) > _MOST_VALUES:
            return None
        rows = []
        for member in domain:
            inner = {**variables, gather.variable: one(member)}
            if (is_in := self.truth(gather.condition, known, inner)) != FALSE:
                rows.append((member, is_in, [self.of(it, known, inner) for it in gather.values]))
        if gather.how in ("any", "no", "all", "count"):
            wanted, unwanted = (FALSE, TRUE) if gather.how == "all" else (TRUE, FALSE)
            least = sum(is_in == TRUE and set(tests) <= {wanted} for _, is_in, tests in rows)
            most = sum(unwanted not in tests for _, _, tests in rows)
            if gather.how == "count":
                return frozenset(range(least, most + 1))
            return frozenset(int((it > 0) == (gather.how == "any")) for it in (least, most))
        if any(is_in != TRUE or None in map(sole, values) for _, is_in, values in rows):
            return None
        keys = {it: [sole(value) or 0 for value in values] or [it] for it, _, values in rows}
        numbers = [key[0] for key in keys.values()]
        if gather.how == "best":
            return one(mask_of(it for it in keys if keys[it] == max(keys.values())))
        if gather.how == "set":
            return one(mask_of(it for it in numbers if it >= 0))
        if gather.how == "sum":
            return one(sum(numbers))
        return one((max if gather.how == "max" else min)(numbers, default=NONE))
