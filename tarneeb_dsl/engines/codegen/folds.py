"""One step of each kind of fold, without a branch."""

from __future__ import annotations

from tarneeb_dsl.compiler.machine.build import ZERO
from tarneeb_dsl.compiler.machine.expressions import Const, Expr, Folding
from tarneeb_dsl.engines.codegen.function_writer import FunctionWriter
from tarneeb_dsl.engines.codegen.statements import op
from tarneeb_dsl.model.cards import NONE

ALWAYS = Const(1)
LEAST = Const(-(1 << 63))
"""Less than any value, none included."""
_NONE = Const(NONE)


def both(one: Expr, other: Expr) -> Expr:
    """Whether two truth values are both 1."""
    return other if one == ALWAYS else op("common", one, other)


class Accumulator:
    """The result of a fold so far. For `best`, `greatest` is the worth of its members."""

    def __init__(self, code: FunctionWriter, how: Folding, greatest: Expr = _NONE) -> None:
        self._code, self._how = code, how
        self.result = code.variable(_NONE if how in ("max", "min") else ZERO)
        if how == "best":
            self.greatest = code.variable(greatest)

    def take(self, member: Expr, value: Expr, is_in: Expr = ALWAYS) -> None:
        """Takes in the body's value for a member, which counts only if `is_in` holds."""
        code, result = self._code, self.result

        def or_else(neutral: Expr) -> Expr:
            return value if is_in == ALWAYS else op("either", is_in, value, neutral)

        match self._how:
            case "any":
                code.assign(result, op("union", result, both(is_in, op("is", value))))
            case "sum":
                code.assign(result, op("plus", result, or_else(ZERO)))
            case "union":
                code.assign(result, op("union", result, or_else(ZERO)))
            case "select":
                bit = op("shift_left", both(is_in, op("is", value)), member)
                code.assign(result, op("union", result, bit))
            case "max":
                code.assign(result, op("max", result, or_else(_NONE)))
            case "min":
                new = code.kept(or_else(_NONE))
                is_lower = op("union", op("equal", result, _NONE), op("less", new, result))
                counts = both(op("not", op("equal", new, _NONE)), is_lower)
                code.assign(result, op("either", counts, new, result))
            case "best":
                new = code.kept(or_else(LEAST))
                earlier = op("either", op("at_most", new, self.greatest), result, ZERO)
                bit = op("shift_left", op("at_most", self.greatest, new), member)
                code.assign(result, op("union", earlier, bit))
                code.assign(self.greatest, op("max", self.greatest, new))
