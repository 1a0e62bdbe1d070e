"""Resolves the names and calls in an expression."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence

from attrs import evolve

from tarneeb_dsl.compiler.check import operators
from tarneeb_dsl.compiler.check.context import Context
from tarneeb_dsl.compiler.check.conversions import apply, convert
from tarneeb_dsl.compiler.check.names import BUILT_IN_FUNCTIONS, SET_FUNCTIONS, VALUE_KINDS
from tarneeb_dsl.compiler.check.scope import Scope
from tarneeb_dsl.compiler.machine.builtins import FUNCTIONS
from tarneeb_dsl.compiler.syntax import tree
from tarneeb_dsl.compiler.syntax.tree import Expression as Written
from tarneeb_dsl.compiler.syntax.tree import Name
from tarneeb_dsl.diagnostics import Mistake, Span
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.types import CARD_SET, INT, SEATS, Type


class ReferenceChecker(ABC):
    """The part of the expression checker that resolves names and calls."""

    context: Context

    @abstractmethod
    def check(self, written: Written, scope: Scope) -> e.Expression: ...

    @abstractmethod
    def domain(self, written: Written, scope: Scope) -> e.Expression: ...

    def typed(self, written: Written, wanted: Type, scope: Scope) -> e.Expression:
        return convert(self.check(written, scope), wanted, scope, self.context)

    def _name(self, name: Name, index: Written | None, span: Span, scope: Scope) -> e.Expression:
        found = self._local(name, scope) or self.context.value(name)
        if found is None:
            raise self._unknown(name, scope)
        if isinstance(found, p.State):
            return self.state(found, index, span, scope)
        if index:
            hint = f"Write `{name.text}(…)`." if isinstance(found, p.Define) else ""
            raise Mistake(f"`{name.text}` takes no `[…]`", span, hint)
        if isinstance(found, p.Define):
            return self._use(found, (), span, scope)
        return evolve(found, span=span)

    def state(
        self, state: p.State, index: Written | None, span: Span, scope: Scope
    ) -> e.StateValue:
        if state.index and index:
            return e.StateValue(state.type, span, state.name, self.typed(index, state.index, scope))
        if index:
            raise Mistake(f"there is only one `{state.name}`", span, "Leave out the `[…]`.")
        if state.index and (not state.is_place or state.seen != "all"):
            example = "player" if state.index.base in ("seat", "team") else "…"
            raise Mistake(
                f"there is one `{state.name}` for each {str(state.index).removeprefix('a ')}",
                span,
                f"Say whose, as in `{state.name}[{example}]`.",
            )
        return e.StateValue(CARD_SET if state.index else state.type, span, state.name)

    def _local(self, name: Name, scope: Scope) -> e.Expression | None:
        if name.text in scope.variables:
            return e.Variable(scope.variables[name.text], name.span, name.text)
        types = {
            move: argument.type
            for move in scope.moves or ()
            for argument in self.context.arguments(move)
            if argument.name == name.text
        }
        if not types:
            return scope.aliases.get(name.text)
        self._check_moves(name.text, tuple(types), name.span, scope)
        variables = [e.Variable(type, name.span, name.text) for type in types.values()]
        return e.Variable(operators.joined_type(variables), name.span, name.text)

    def _check_moves(self, name: str, owners: tuple[str, ...], span: Span, scope: Scope) -> None:
        if scope.moves is None or (others := [m for m in scope.moves if m not in owners]):
            here = "there is no move here" if scope.moves is None else f"this may be `{others[0]}`"
            raise Mistake(
                f"`{name}` belongs to the move `{owners[0]}`, and {here}",
                span,
                f"Write `move is {owners[0]} and …` before it, or put this part `on {owners[0]}`.",
            )

    def _unknown(self, name: Name, scope: Scope) -> Exception:
        context = self.context
        if name.text == "player":
            return Mistake(
                "there is no `player` here",
                name.span,
                "`player` is known in a part on a move, and inside `turns`. "
                "A define can take the seat as a parameter: `define name(s: seat) = …`.",
            )
        if name.text in BUILT_IN_FUNCTIONS:
            return Mistake(f"`{name.text}` is a function", name.span, f"Write `{name.text}(…)`.")
        for move in (entry.declared_as(tree.Move) for entry in context.names.all("move")):
            if any(binder.name.text == name.text for binder in move.arguments):
                here = (
                    f"this part is on `{scope.moves[0]}`"
                    if scope.moves
                    else "there is no move here"
                )
                return Mistake(
                    f"`{name.text}` belongs to the move `{move.name.text}`, and {here}", name.span
                )
        arguments = [a.name for move in scope.moves or () for a in context.arguments(move)]
        known = [*scope.variables, *scope.aliases, *arguments, *context.value_names()]
        if arguments and context.names.get(name.text, "move"):
            return Mistake(
                f"`{name.text}` is a move, not a value",
                name.span,
                f"Write `move is {name.text}`, or use what the move names: "
                f"{', '.join(f'`{argument}`' for argument in dict.fromkeys(arguments))}.",
            )
        return context.names.unknown(name, "value", VALUE_KINDS, *known)

    def _call(
        self, name: Name, operands: Sequence[Written], span: Span, scope: Scope
    ) -> e.Expression:
        if name.text in SET_FUNCTIONS and len(operands) == 1:
            subject = self.check(operands[0], scope)
            if subject.type.base == "team" and not subject.type.many:
                subject = convert(subject, SEATS, scope, self.context)
            if not subject.type.many:
                raise Mistake(
                    f"`{name.text}` takes a set, and `{subject.span.text}` is {subject.type}",
                    subject.span,
                    f"Write it like `{name.text}(s in seats where passed[s])`.",
                )
            type = INT if name.text == "count" else subject.type.one.maybe
            return evolve(apply(name.text, type, subject), span=span)
        if function := FUNCTIONS.get(name.text):
            if {function.gives.base, *(type.base for type in function.takes)} & {"seat", "team"}:
                table = self.context.table()
                if function.needs and (lack := function.needs(table)):
                    raise Mistake(f"`{name.text}` needs a table with {lack}", name.span)
            checked = self._operands(name.text, function.takes, operands, span, scope)
            return e.Apply(function.gives, span, name.text, checked)
        if name.text in BUILT_IN_FUNCTIONS:
            shape = "s in seats by tricks[s]" if name.text == "best" else "… for s in seats"
            raise Mistake(
                f"`{name.text}` goes through a set", span, f"Write it like `{name.text}({shape})`."
            )
        found = self.context.value(name)
        if isinstance(found, p.Define):
            return self._use(found, operands, span, scope)
        if found is None:
            raise self.context.names.unknown(name, "function", ["define"], *BUILT_IN_FUNCTIONS)
        indexed = isinstance(found, p.State) and found.index
        hint = f"Write `{name.text}[{operands[0].span.text}]`." if indexed else ""
        raise Mistake(f"`{name.text}` is not a function", name.span, hint)

    def _use(
        self, define: p.Define, operands: Sequence[Written], span: Span, scope: Scope
    ) -> e.Expression:
        if define.moves:
            self._check_moves(define.name, define.moves, span, scope)
        takes = tuple(type for _, type in define.parameters)
        checked = self._operands(define.name, takes, operands, span, scope)
        return e.Call(define.type, span, define.name, checked)

    def _operands(
        self, name: str, takes: Sequence[Type], given: Sequence[Written], span: Span, scope: Scope
    ) -> tuple[e.Expression, ...]:
        if len(takes) != len(given):
            wanted = " and ".join(map(str, takes)) + " in brackets" if takes else "no brackets"
            raise Mistake(f"`{name}` takes {wanted}", span)
        return tuple(self.typed(each, type, scope) for each, type in zip(given, takes, strict=True))
