"""Checks the parts that sum a deal up: scores, questions, penalties, grids and figures."""

from __future__ import annotations

from tarneeb_dsl.compiler.check import ordering
from tarneeb_dsl.compiler.check.conversions import mismatch, narrowed
from tarneeb_dsl.compiler.check.definitions import Definitions
from tarneeb_dsl.compiler.check.display_styles import display_style
from tarneeb_dsl.compiler.check.names import identity
from tarneeb_dsl.compiler.check.play import Checked
from tarneeb_dsl.compiler.check.scope import Scope
from tarneeb_dsl.compiler.check.statements import StatementChecker
from tarneeb_dsl.compiler.merge.parts import Entry
from tarneeb_dsl.compiler.syntax import tree
from tarneeb_dsl.diagnostics import DiagnosticLog, Mistake
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.types import BOOL, INT, SEAT, SEATS, TEAM

_FIGURE_TYPES = {"role": SEATS, "odds": BOOL}


def score(entry: Entry, definitions: Definitions, report: DiagnosticLog) -> Checked:
    """Checks a score, with its cases and adjustments."""
    line, conditions = entry.declared_as(tree.Score), definitions.conditions
    name, written, binder = line.name, line.recipient, None
    if isinstance(written, tree.Binder):
        binder, written = written, tree.Variable(written.name.span, written.name)
    each, scope = conditions.each(binder, Scope())
    fields, scope = conditions.fields(entry, scope)
    recipient = definitions.expressions.typed(written, TEAM, scope)
    adjustments: tuple[p.Case, ...] = ()
    with report.collecting():
        adjustments = conditions.cases("adjust", name.text, scope.having("points", INT), INT)
        ordering.require_stated_order(adjustments, _adjustments_clash)
    cases = conditions.cases("case", name.text, scope, INT)
    if not cases:
        raise Mistake(
            f"score `{name.text}` has no cases",
            name.span,
            "Add an indented line such as `case made when taken >= 7: taken`.",
        )
    return p.Score(
        **fields, each=each, recipient=recipient, cases=cases, adjustments=adjustments
    ), scope


def _adjustments_clash(one: p.Case, other: p.Case) -> str:
    if one.name in other.overrides or other.name in one.overrides:
        return ""
    commute = _shape(one) and _shape(one) == _shape(other)
    return "" if commute else "they do not both simply add, or both simply multiply"


def _shape(adjustment: p.Case) -> str:
    """Whether it is `points` plus or times something that has nothing to do with `points`."""
    value = adjustment.value
    inside = [*value.walk(), *(adjustment.when.walk() if adjustment.when else ())]
    uses = [found for found in inside if isinstance(found, e.Variable) and found.name == "points"]
    if len(uses) == 1 and isinstance(value, e.Apply) and value.name in ("+", "-", "*"):
        sides = value.operands[:1] if value.name == "-" else value.operands
        if uses[0] in sides:
            return "multiplies" if value.name == "*" else "adds"
    return ""


def question(entry: Entry, definitions: Definitions, report: DiagnosticLog) -> Checked:
    """Checks a question."""
    line, expressions = entry.declared_as(tree.Question), definitions.expressions
    each, scope = definitions.conditions.each(line.each, Scope())
    fields, scope = definitions.conditions.fields(entry, scope)
    read = expressions.check(line.value, scope)
    value = narrowed(read, scope)
    allowed = expressions.domain(line.allowed, scope) if line.allowed else None
    if value.type.many or (allowed and not value.type.accepts(allowed.type.one)):
        raise mismatch(value, allowed.type.one if allowed else "a single value")
    if value.type.base == "int" and not allowed:
        raise Mistake("say which numbers are answers", value.span, "Add a range, as in `in 0..13`.")
    answered = scope.having("answer", value.type)
    body = StatementChecker(expressions, report, "question").block(line.body, answered)
    stored = read.operands[0] if isinstance(read, e.Apply) and read.name == "the" else read
    if isinstance(stored, e.StateValue) and stored.type.base != "card":
        body = (s.Assign(read.span, stored, e.Variable(value.type, read.span, "answer")), *body)
    elif not line.body:
        raise Mistake(
            f"`{value.span.text}` is not state, so the answer has nowhere to go",
            value.span,
            "Add indented lines that set the state from `answer`.",
        )
    must = definitions.conditions.all_of(line.clauses_of("must"), answered)
    return p.Question(
        **fields, each=each, value=value, allowed=allowed, body=body, must=must
    ), scope


def penalty(entry: Entry, definitions: Definitions, report: DiagnosticLog) -> Checked:
    """Checks a penalty."""
    line, expressions = entry.declared_as(tree.Penalty), definitions.expressions
    scope = Scope({"offender": TEAM})
    each, inner = definitions.conditions.each(line.each, scope)
    assert each
    recipient = expressions.typed(tree.Variable(line.each.name.span, line.each.name), TEAM, inner)
    value = expressions.typed(line.value, INT, inner)
    body = StatementChecker(expressions, report, "question").block(line.body, scope)
    endings = [it for it in s.walk(body) if isinstance(it, s.EndDeal)]
    if nested := next((it for it in endings if it not in body), None):
        hint = "Write two penalties, one that ends the deal and one that does not."
        raise Mistake("a penalty ends the deal always or never", nested.span, hint)
    questions = ordering.references(entry, "after", ("question",), definitions.names)
    if questions and not endings:
        hint = "Add the step `end deal`, or take out `after`."
        raise Mistake("every question is asked when a deal is played out", line.name.span, hint)
    return p.Penalty(
        **identity(entry),
        each=each,
        recipient=recipient,
        value=value,
        body=body,
        stops_play=bool(endings),
        questions=questions,
    ), scope


def grid(entry: Entry, definitions: Definitions, report: DiagnosticLog) -> Checked:
    """Checks a grid."""
    line = entry.declared_as(tree.Grid)
    for axis in (line.rows, line.columns):
        if not definitions.names.get(axis.text, "question"):
            raise definitions.names.unknown(axis, "question", ["question"])
    return p.Grid(**identity(entry), rows=line.rows.text, columns=line.columns.text), Scope()


def figure(entry: Entry, definitions: Definitions, report: DiagnosticLog) -> Checked:
    """Checks a display, a measure, a role or odds."""
    line, expressions = entry.declared_as(tree.Figure), definitions.expressions
    scope = Scope({"player": SEAT} if line.kind in ("display", "odds") else {})
    each, scope = definitions.conditions.each(line.each, scope)
    fields, scope = definitions.conditions.fields(entry, scope)
    if line.kind in _FIGURE_TYPES:
        value = expressions.typed(line.value, _FIGURE_TYPES[line.kind], scope)
    else:
        value = narrowed(expressions.check(line.value, scope), scope)
    if line.kind == "measure" and value.type not in (INT, BOOL):
        raise mismatch(value, "a number or a condition")
    keys = [expressions.check(by.value, scope) for by in line.clauses_of("by") if by.value]
    style = display_style(line, each, value, keys) if line.kind == "display" else None
    if len(keys) > 1 or any(key.type.many for key in keys):
        raise Mistake("a measure is counted by one single value", keys[-1].span)
    by = keys[0] if keys else None
    return p.Figure(**fields, each=each, value=value, by=by, style=style), scope
