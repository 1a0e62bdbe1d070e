"""A checked ruleset with its machine: what every tool works from."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, Protocol

from tarneeb_dsl.compiler.check.definitions import Definitions
from tarneeb_dsl.compiler.check.scope import Scope
from tarneeb_dsl.compiler.lower.match import lower, lower_block, lower_expression
from tarneeb_dsl.compiler.machine.program import Reason
from tarneeb_dsl.compiler.merge.family import Family
from tarneeb_dsl.compiler.syntax import tree
from tarneeb_dsl.diagnostics import Diagnostic, DiagnosticLog, Source, Span
from tarneeb_dsl.engines.interpreter.engine import Interpreter
from tarneeb_dsl.errors import RulesError
from tarneeb_dsl.games.moves import Moves
from tarneeb_dsl.games.visibility import Visibility
from tarneeb_dsl.model.recursion import with_deep_recursion
from tarneeb_dsl.model.rules.expressions import Expression
from tarneeb_dsl.model.rules.rule_model import RuleModel
from tarneeb_dsl.model.rules.statements import Block
from tarneeb_dsl.model.types import Type


class Origin(Protocol):
    """The texts and options that a ruleset was made from."""

    @property
    def roots(self) -> tuple[Source, ...]: ...

    def build(self) -> CompiledRuleset: ...

    def varied(self, roots: Sequence[Source], options: Mapping[str, object]) -> CompiledRuleset: ...

    def parse_expression(self, span: Span) -> tree.Expression: ...


class CompiledRuleset:
    """A checked ruleset with its machine.

    It never changes, so matches share it. It pickles as its texts.
    """

    def __init__(
        self,
        model: RuleModel,
        definitions: Definitions,
        origin: Origin,
        warnings: tuple[Diagnostic, ...] = (),
        *,
        audit: bool = False,
        optimised: bool = True,
    ) -> None:
        self.model, self.definitions, self.origin = model, definitions, origin
        self.warnings, self.table, self.is_audited = warnings, model.table, audit
        self.machine = lower(model, audit=audit, optimised=optimised)
        self._visibilities: dict[int | None, Visibility] = {}
        self._compiled: dict[object, Callable[..., Any]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return (_rebuilt, (self.origin, self.is_audited))

    def __deepcopy__(self, memo: object) -> CompiledRuleset:
        return self

    @property
    def family(self) -> Family:
        return self.definitions.names.merged.family

    @cached_property
    def interpreter(self) -> Interpreter:
        return Interpreter(self.machine)

    @cached_property
    def moves(self) -> Moves:
        return Moves(self.machine)

    @cached_property
    def audited(self) -> CompiledRuleset:
        """The same rules, on a machine for which a broken invariant is a fault."""
        if self.is_audited:
            return self
        return CompiledRuleset(self.model, self.definitions, self.origin, self.warnings, audit=True)

    def visibility(self, seat: int | None) -> Visibility:
        """What a seat sees. None sees everything."""
        if seat not in self._visibilities:
            self._visibilities[seat] = Visibility(self.model, self.machine, seat)
        return self._visibilities[seat]

    def playable(self) -> CompiledRuleset:
        if self.definitions.is_module:
            name = self.family.roots[0].name
            hint = "Load it together with a ruleset, or extend it in one."
            raise RulesError(
                [Diagnostic(f"`{name.text}` is a module, not a game", name.span, hint)]
            )
        return self

    def identity(self) -> dict[str, Any]:
        """What a record says of its rules."""
        options = self.model.options.values()
        return {
            "names": list(self.model.names),
            "options": {it.name: self.table.to_plain(it.value, it.type) for it in options},
        }

    @with_deep_recursion
    def expression(
        self, source: Source, variables: Mapping[str, Type], wanted: Type | None = None
    ) -> Expression:
        """Checks a piece of text as an expression under these rules."""
        report, checker = DiagnosticLog(), self.definitions.expressions
        with report.collecting():
            written = self.origin.parse_expression(Span(source, 0, len(source.text)))
            scope = Scope(variables)
            return (
                checker.typed(written, wanted, scope) if wanted else checker.check(written, scope)
            )
        raise RulesError(report.diagnostics)

    def evaluator(
        self, expression: Expression, part: object, *variables: str
    ) -> Callable[..., int]:
        """A function of a state and the variables' values. `part` is named in its faults."""
        key = (expression, variables)
        if key not in self._compiled:
            function = lower_expression(self.model, self.machine, expression, variables, str(part))
            self._compiled[key] = self.interpreter.function(function)
        return self._compiled[key]

    def runner(self, block: Block, part: object, *variables: str) -> Callable[..., Reason]:
        """Likewise, but it changes the state, and says whether the statements ended the deal."""
        key = (block, variables)
        if key not in self._compiled:
            fragment = lower_block(self.model, self.machine, block, variables, str(part))
            self._compiled[key] = self.interpreter.fragment(fragment)
        return self._compiled[key]


def _rebuilt(origin: Origin, audit: bool) -> CompiledRuleset:
    return origin.build().audited if audit else origin.build()
