"""Fixes the value of an option."""

from __future__ import annotations

from collections.abc import Mapping

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.check.expressions import ExpressionChecker
from tarneeb_dsl.compiler.check.names import identity
from tarneeb_dsl.compiler.check.scope import Scope
from tarneeb_dsl.compiler.merge.parts import Entry
from tarneeb_dsl.compiler.syntax import tree
from tarneeb_dsl.diagnostics import Diagnostic, Mistake, suggestion
from tarneeb_dsl.errors import UsageError
from tarneeb_dsl.model.rules.parts import Option
from tarneeb_dsl.model.table import Table
from tarneeb_dsl.model.types import Type


def option(
    entry: Entry, chosen: Mapping[str, object], expressions: ExpressionChecker, table: Table
) -> Option:
    """Checks an option, and gives it its chosen or default value."""
    declaration, context = entry.declared_as(tree.Option), expressions.context
    name = declaration.name.text
    if declaration.allowed:
        domain = expressions.domain(declaration.allowed, Scope())
        type = domain.type.one
        allowed = expressions.fixed_values(domain, "what an option allows")
    else:
        type = expressions.check(declaration.value, Scope()).type
        if type.base not in ("bool", "int") or type.optional:
            raise Mistake(
                f"say which values `{name}` may have",
                declaration.span,
                "Add them after `in`, as in `option removed = 2C in {2C, 2D}`.",
            )
        allowed = (0, 1) if type.base == "bool" else range(-limits.INTEGER, limits.INTEGER + 1)
    written = expressions.typed(declaration.value, type, Scope())
    value = default = context.fixed(written, "an option")
    choices = f"It may be {describe_allowed(allowed, type, table)}."
    if name in chosen:
        given = chosen[name]
        read = table.read(str(given), type) if isinstance(given, str | int) else None
        if read is None or read not in allowed:
            raise UsageError([Diagnostic(f"the option `{name}` cannot be {given!r}", hint=choices)])
        value = read
    elif default not in allowed:
        shown = table.spell(default, type)
        raise Mistake(f"the option `{name}` cannot be {shown}", written.span, choices)
    return Option(**identity(entry), type=type, value=value, default=default, allowed=allowed)


def describe_allowed(allowed: range | tuple[int, ...], type: Type, table: Table) -> str:
    """What an option may be, in words."""
    if isinstance(allowed, tuple):
        return " or ".join(table.spell(value, type) for value in allowed)
    if allowed.stop > limits.INTEGER:
        return (
            "a whole number" if allowed.start < -limits.INTEGER + 1 else f"{allowed.start} or more"
        )
    steps = f" in steps of {allowed.step}" if allowed.step > 1 else ""
    return f"from {allowed.start} to {allowed.stop - 1}{steps}"


def refuse_unknown(chosen: Mapping[str, object], known: list[str]) -> None:
    """Raises `UsageError` if a chosen option does not exist."""
    for name in chosen:
        if name not in known:
            hint = suggestion(name, known) or f"The options are: {', '.join(known) or 'none'}."
            raise UsageError([Diagnostic(f"these rules have no option `{name}`", hint=hint)])
