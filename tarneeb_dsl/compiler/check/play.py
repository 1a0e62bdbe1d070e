"""Checks the parts that make up play: moves, rules, advice, phases and what stands beside them."""

from __future__ import annotations

from math import prod

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.check.definitions import Definitions
from tarneeb_dsl.compiler.check.names import STEP_KINDS, identity
from tarneeb_dsl.compiler.check.scope import Scope
from tarneeb_dsl.compiler.check.statements import StatementChecker
from tarneeb_dsl.compiler.merge.parts import Entry
from tarneeb_dsl.compiler.syntax import tree
from tarneeb_dsl.compiler.syntax.tree import Name
from tarneeb_dsl.diagnostics import DiagnosticLog, Label, Mistake
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules.rule_model import SCORING, VOIDING
from tarneeb_dsl.model.types import BOOL, INT

Checked = tuple[p.Part, Scope]
"""A part without its words, and the scope in which to check those."""


def move(entry: Entry, definitions: Definitions, report: DiagnosticLog) -> Checked:
    """Checks a move."""
    line = entry.declared_as(tree.Move)
    name = line.name.text
    for group in line.groups:
        if definitions.names.get(group.text, "move"):
            raise Mistake(
                f"`{group.text}` is a move, not a group of moves",
                group.span,
                f"To offer `{name}` beside it, replace the phase that asks for it, "
                f"and write `ask … to {group.text} or {name}`.",
            )
    arguments = definitions.arguments(name)
    seen: dict[str, p.Argument] = {}
    for argument in arguments:
        if (twin := seen.setdefault(argument.name, argument)) is not argument:
            raise Mistake(
                f"`{name}` already has an argument `{argument.name}`",
                argument.name_span,
                "Choose another name.",
                Label(twin.name_span, "declared here"),
            )
    if prod(len(argument.values) for argument in arguments) > limits.MOVES:
        raise Mistake(
            f"a ruleset has at most {limits.MOVES:,} different moves",
            line.name.span,
            "Split this move into several, with one argument each.",
        )
    scope = Scope.on((name,))
    part = p.Move(
        **identity(entry),
        arguments=arguments,
        groups=definitions.groups_of(name),
        body=StatementChecker(definitions.expressions, report, "move").block(line.body, scope),
        verbose=bool(line.clauses_of("verbose")),
    )
    return part, scope


def rule(entry: Entry, definitions: Definitions, report: DiagnosticLog) -> Checked:
    """Checks a rule or a piece of advice."""
    line = entry.declared_as(tree.Rule)
    moves = tuple(dict.fromkeys(m for name in line.moves for m in definitions.moves_of(name)))
    fields, scope = definitions.conditions.fields(entry, Scope.on(moves))
    if line.kind == "rule":
        demands = line.clauses_of("must", "must_if_able", "never")
    else:
        demands = line.clauses_of("worth", "never")
    if len(demands) > 1 and any(clause.keyword != "must" for clause in demands):
        raise Mistake(
            f"this {line.kind} already says what it asks for",
            demands[1].span,
            f"Join the two with `and`, or give this line a {line.kind} of its own.",
        )
    value: e.Expression | None
    if not demands and not line.clauses_of("overrides"):
        word = "must" if line.kind == "rule" else "worth"
        raise Mistake(
            f"{line.kind} `{line.name.text}` asks for nothing",
            line.name.span,
            f"Add an indented line that starts with `{word}`.",
        )
    is_blunder = line.kind == "advice" and bool(line.clauses_of("never"))
    if not demands or is_blunder:
        value = e.Constant(*((BOOL, line.span, 1) if line.kind == "rule" else (INT, line.span, 0)))
    elif demands[0].value is None:
        value = e.Constant(BOOL, demands[0].span, 0, "false")
    elif line.kind == "advice":
        value = definitions.expressions.typed(demands[0].value, INT, scope)
    else:
        value = definitions.conditions.all_of(demands, scope)
    assert value
    part = p.Rule(
        **fields,
        targets=tuple(name.text for name in line.moves),
        moves=moves,
        value=value,
        if_able=bool(line.clauses_of("must_if_able")),
        is_blunder=is_blunder,
    )
    return part, scope


def routine(entry: Entry, definitions: Definitions, report: DiagnosticLog) -> Checked:
    """Checks a phase, effect, tell, invariant or note."""
    line = entry.declared_as(tree.Routine)
    hook = line.hook
    binder = line.each if isinstance(line, tree.Tell) else None
    condition = line.condition if isinstance(line, tree.Invariant) else None
    moves = _moves_beside(hook.step, line.kind, definitions) if hook else ()
    if hook is None and line.kind == "phase" and line.clauses:
        raise Mistake(
            "only a phase that stands `before` or `after` another takes this line",
            line.clauses[0].span,
            "Inside a phase, write `if`.",
        )
    each, scope = definitions.conditions.each(binder, Scope.on(moves) if moves else Scope())
    fields, scope = definitions.conditions.fields(entry, scope, "effect", "phase", "tell")
    statements = StatementChecker(
        definitions.expressions, report, "phase" if line.kind == "phase" else "effect"
    )
    part = p.Routine(
        **fields,
        body=statements.block(line.body, scope) if line.kind in ("phase", "effect") else (),
        value=definitions.expressions.typed(condition, BOOL, scope) if condition else None,
        each=each,
        side=hook.side if hook else None,
        beside=hook.step.text if hook else "",
        moves=moves,
        verbose=bool(line.clauses_of("verbose")),
    )
    return part, scope


def _moves_beside(name: Name, kind: str, definitions: Definitions) -> tuple[str, ...]:
    names = definitions.names
    is_phase = names.get(name.text, "phase") or names.removed(name.text, "phase")
    if is_phase or name.text in (SCORING, VOIDING):
        return ()
    is_move = names.get(name.text, "move") or names.removed(name.text, "move")
    if not is_move and not definitions.is_group(name.text):
        raise names.unknown(name, "phase or move", STEP_KINDS, SCORING, VOIDING)
    if kind == "phase":
        raise Mistake(
            f"a phase stands beside a phase, and `{name.text}` is a move",
            name.span,
            "Write `effect` for something that happens with a move.",
        )
    return definitions.moves_of(name)
