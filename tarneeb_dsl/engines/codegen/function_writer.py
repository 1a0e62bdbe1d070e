"""Writes the statements of one generated function."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from tarneeb_dsl.compiler.machine.expressions import Const, Expr, Load, Local
from tarneeb_dsl.engines.codegen import statements as s
from tarneeb_dsl.engines.codegen.statements import op

_MOST_WRITTEN_OUT = 16


class FunctionWriter:
    """The statements of a function so far. `size` counts them, nested ones too."""

    def __init__(self, parameters: int = 0) -> None:
        self.parameters = [Local(number) for number in range(parameters)]
        self.body: s.Body = []
        self.size = 0
        self._open, self._variables = self.body, parameters

    def add(self, statement: s.Statement) -> None:
        self._open.append(statement)
        self.size += 1

    def assign(self, target: Local | Load, value: Expr) -> None:
        self.add(s.Assign(target, value))

    def variable(self, value: Expr) -> Local:
        """A new variable."""
        variable = self._fresh()
        self.add(s.Declare(variable, value))
        return variable

    def kept(self, value: Expr) -> Expr:
        """Something short that has this value from now on."""
        return value if isinstance(value, Const | Local) else self.variable(value)

    def call(self, procedure: s.Procedure, *operands: Expr) -> Local:
        """A new variable, with what the procedure returns."""
        result = self._fresh()
        self.add(s.Call(procedure, operands, result))
        return result

    def _fresh(self) -> Local:
        self._variables += 1
        return Local(self._variables - 1)

    @contextmanager
    def inside(self, body: s.Body) -> Iterator[None]:
        """Statements go to this body meanwhile."""
        outer, self._open = self._open, body
        yield
        self._open = outer

    def group(self) -> AbstractContextManager[None]:
        self.add(group := s.Group([]))
        return self.inside(group.body)

    def when(self, condition: Expr, *, is_rare: bool = False) -> AbstractContextManager[None]:
        self.add(branch := s.When(condition, [], [], is_rare))
        return self.inside(branch.then)

    def otherwise(self) -> AbstractContextManager[None]:
        """The other side of the `when` that has just ended."""
        branch = self._open[-1]
        assert isinstance(branch, s.When)
        return self.inside(branch.otherwise)

    def repeating(self, condition: Expr) -> AbstractContextManager[None]:
        self.add(loop := s.While(condition, []))
        return self.inside(loop.body)

    def case(self, switch: s.Switch, key: int) -> AbstractContextManager[None]:
        return self.inside(switch.cases.setdefault(key, []))

    def each_below(self, count: Expr) -> Iterator[Expr]:
        """Yields each number below a small constant, or else once the variable of a loop."""
        if isinstance(count, Const) and count.value <= _MOST_WRITTEN_OUT:
            yield from map(Const, range(count.value))
            return
        number = self.variable(Const(0))
        with self.repeating(op("less", number, count)):
            yield number
            self.assign(number, op("plus", number, Const(1)))
