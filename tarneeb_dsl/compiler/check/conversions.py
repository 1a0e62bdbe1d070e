"""Fits a value to the type that its place wants, or says why it does not fit."""

from __future__ import annotations

from tarneeb_dsl.compiler.check.context import Context
from tarneeb_dsl.compiler.check.scope import Scope
from tarneeb_dsl.diagnostics import Mistake
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.types import BOOL, INT, SEAT, SEATS, TEAM, TEAMS, Type


def apply(name: str, type: Type, operand: e.Expression) -> e.Expression:
    """A built-in applied to checked operands."""
    return e.Apply(type, operand.span, name, (operand,))


def narrowed(value: e.Expression, scope: Scope) -> e.Expression:
    """The value, no longer optional if it is known to exist."""
    if value.type.optional and scope.knows(value):
        return apply("the", value.type.one, value)
    return value


def present(value: e.Expression, scope: Scope) -> e.Expression:
    """A value where none will not do."""
    value = narrowed(value, scope)
    if value.type.optional:
        text = value.span.text
        if isinstance(value, e.Gather):
            problem = f"`{value.how}` gives none when there is nothing to go through"
            raise Mistake(problem, value.span, f"Say what it is then: `({text} otherwise 0)`.")
        raise Mistake(
            f"`{text}` may be none here",
            value.span,
            f"Test it first with `{text} exists`, or write `the {text}` if it is sure to be there."
            if value.type.base != "nothing"
            else "",
        )
    return value


def numbered(value: e.Expression, wanted: Type, context: Context) -> e.Expression:
    """A number written out stands for that seat or team."""
    is_number = isinstance(value, e.Constant) and value.type == INT and not value.name
    if not (is_number and isinstance(value, e.Constant) and wanted.base in ("seat", "team")):
        return value
    last = context.table().values_of(wanted.one)[-1]
    if not 0 <= value.value <= last:
        raise Mistake(
            f"there is no {wanted.base} {value.value}", value.span, f"They go from 0 to {last}."
        )
    return e.Constant(wanted.one, value.span, value.value)


def convert(value: e.Expression, wanted: Type, scope: Scope, context: Context) -> e.Expression:
    """A seat stands for its team, a team for its seats, and one thing for the set of it."""
    value = numbered(value, wanted, context)
    given = value.type
    if wanted.accepts(given):
        return value
    if wanted == SEATS and given.base == "team":
        return _seats_of(value, context)
    if wanted.many and not given.many and wanted.one.maybe.accepts(given):
        return apply("single", wanted, value)
    if given.optional and given.base != "nothing" and not wanted.optional:
        fits = wanted.accepts(given.one) or (wanted.base, given.base) == ("team", "seat")
        if fits:
            return convert(present(value, scope), wanted, scope, context)
    if wanted.base == "team" and given.base == "seat" and not given.many:
        team = apply("team", TEAM, present(value, scope))
        return convert(team, wanted, scope, context)
    raise mismatch(value, wanted)


def mismatch(value: e.Expression, wanted: Type | str) -> Mistake:
    """The mistake of a value that has the wrong type."""
    text, given = value.span.text, value.type
    hint = ""
    if wanted == BOOL and isinstance(value, e.Constant):
        hint = f"Each side of `and` and `or` is a whole condition. Try `x in {{…, {text}}}`."
    elif wanted == SEAT and given.base == "team":
        hint = f"A team has several seats. Add them up, as in `sum(… for s in {text})`."
    elif wanted == BOOL:
        hint = (
            f"Write `{text} exists`."
            if given.optional
            else f"Write `{text} is not empty`."
            if given.many
            else f"Compare it with something, as in `{text} == …`."
        )
    elif given.many and wanted == INT:
        hint = f"Write `count({text})` for how many there are."
    elif given.many and wanted == given.one:
        hint = f"Write `the {text}` if there is exactly one."
    elif given.base == "card" and not given.many and isinstance(wanted, Type):
        hint = {"int": f"Write `{text}.rank`.", "symbol": f"Write `{text}.suit`."}.get(
            wanted.base, ""
        )
    return Mistake(f"`{text}` is {given}, where {wanted} is wanted", value.span, hint)


def _seats_of(teams: e.Expression, context: Context) -> e.Expression:
    if teams.type != TEAMS:
        return apply("seats of", SEATS, teams)
    span = teams.span
    seat = e.Variable(SEAT, span, "each seat")
    belongs = e.Apply(BOOL, span, "in", (apply("team", TEAM, seat), teams))
    everyone = e.Constant(SEATS, span, context.table().all_of(SEAT), "seats")
    return e.Gather(SEATS, span, "set", seat.name, everyone, belongs, ())
