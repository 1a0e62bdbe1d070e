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
from tarneeb_dsl.diagnostics import Diagnostic, Report, Source, Span
from tarneeb_dsl.engines.interpreter.engine import Interpreter
from tarneeb_dsl.errors import RulesError
from tarneeb_dsl.games.moves import Moves
from tarneeb_dsl.games.visibility import Sight
from tarneeb_dsl.model.rules.expressions import Expression
from tarneeb_dsl.model.rules.rule_model import Rulebook
from tarneeb_dsl.model.rules.statements import Block
from tarneeb_dsl.model.types import Type


class Origin(Protocol):
    """The texts and options that a ruleset was made from."""

    @property
    def roots(self) -> tuple[Source, ...]: ...

    def build(self) -> Ruleset: ...

    def varied(self, roots: Sequence[Source], options: Mapping[str, object]) -> Ruleset: ...

    def parse_expression(self, span: Span) -> tree.Expression: ...


class Ruleset:
    """It never changes, so matches share it. It pickles as its texts."""

    def __init__(
        self,
        book: Rulebook,
        definitions: Definitions,
        origin: Origin,
        warnings: tuple[Diagnostic, ...] = (),
        *,
        audit: bool = False,
        optimised: bool = True,
    ) -> None:
        self.book, self.definitions, self.origin = book, definitions, origin
        self.warnings, self.table, self.is_audited = warnings, book.table, audit
        self.machine = lower(book, audit=audit, optimised=optimised)
        self._sights: dict[int | None, Sight] = {}
        self._compiled: dict[object, Callable[..., Any]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return (_rebuilt, (self.origin, self.is_audited))

    def __deepcopy__(self, memo: object) -> Ruleset:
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
    def audited(self) -> Ruleset:
        """The same rules, on a machine for which a broken invariant is a fault."""
        if self.is_audited:
            return self
        return Ruleset(self.book, self.definitions, self.origin, self.warnings, audit=True)

    def sight(self, seat: int | None) -> Sight:
        """What a seat sees. None sees everything."""
        if seat not in self._sights:
            self._sights[seat] = Sight(self.book, self.machine, seat)
        return self._sights[seat]

    def playable(self) -> Ruleset:
        if self.definitions.is_module:
            name = self.family.roots[0].name
            hint = "Load it together with a ruleset, or extend it in one."
            raise RulesError(
                [Diagnostic(f"`{name.text}` is a module, not a game", name.span, hint)]
            )
        return self

    def identity(self) -> dict[str, Any]:
        """What a record says of its rules."""
        options = self.book.options.values()
        return {
            "names": list(self.book.names),
            "options": {it.name: self.table.to_plain(it.value, it.type) for it in options},
        }

    def expression(
        self, source: Source, variables: Mapping[str, Type], wanted: Type | None = None
    ) -> Expression:
        """Checks a piece of text as an expression under these rules."""
        report, checker = Report(), self.definitions.expressions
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
            function = lower_expression(self.book, self.machine, expression, variables, str(part))
            self._compiled[key] = self.interpreter.function(function)
        return self._compiled[key]

    def runner(self, block: Block, part: object, *variables: str) -> Callable[..., Reason]:
        """Likewise, but it changes the state, and says whether the statements ended the deal."""
        key = (block, variables)
        if key not in self._compiled:
            fragment = lower_block(self.book, self.machine, block, variables, str(part))
            self._compiled[key] = self.interpreter.fragment(fragment)
        return self._compiled[key]


def _rebuilt(origin: Origin, audit: bool) -> Ruleset:
    return origin.build().audited if audit else origin.build()
