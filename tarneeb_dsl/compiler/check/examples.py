"""Checks the names and types in an example. Running it is the business of `games`."""

from __future__ import annotations

from tarneeb_dsl.compiler.check.definitions import Definitions
from tarneeb_dsl.compiler.check.scope import Scope
from tarneeb_dsl.compiler.check.statements import StatementChecker
from tarneeb_dsl.compiler.check.words import WordsChecker
from tarneeb_dsl.compiler.syntax import tree
from tarneeb_dsl.diagnostics import DiagnosticLog, Mistake
from tarneeb_dsl.model.recursion import with_deep_recursion
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.types import BOOL

SETUP = ("option", "dealer", "scores", "hand", "stock")
_ACTIONS = ("given", "after", "play_on")


@with_deep_recursion
def check_example(
    written: tree.Example, origin: str, definitions: Definitions, report: DiagnosticLog
) -> p.Example:
    """Resolves and types the steps of an example."""
    steps: list[p.Step] = []
    for step in written.steps:
        with report.collecting():
            if step.form in SETUP and any(done.form not in SETUP for done in steps):
                raise Mistake("this line sets the table up", step.span, "Move it above the moves.")
            steps.append(_step(step, definitions, report))
    if all(step.form in (*SETUP, *_ACTIONS) for step in written.steps):
        report.error(
            "this example expects nothing",
            written.span,
            "End it with a line such as `expect legal pass`.",
        )
    words = WordsChecker(definitions.expressions, report)
    return p.Example(
        kind="example",
        name=written.title,
        full_name=f"example {written.title}",
        span=written.span,
        name_span=written.span,
        origin=origin,
        first_origin=origin,
        words=words.check("example", written.words, Scope()),
        translations=words.catalogues,
        steps=tuple(steps),
    )


def _step(step: tree.ExampleStep, definitions: Definitions, report: DiagnosticLog) -> p.Step:
    table, names = definitions.table(), definitions.names
    if step.form in ("dealer", "turn") and len(step.numbers) != 1:
        raise Mistake("this names one seat", step.span)
    if step.form in ("dealer", "turn", "hand", "winners"):
        for seat in step.numbers:
            if not 0 <= seat < table.seats:
                hint = f"They go from 0 to {table.seats - 1}."
                raise Mistake(f"there is no seat {seat}", step.span, hint)
    if step.form in ("scores", "points") and len(step.numbers) != table.teams:
        raise Mistake(f"give {table.teams} numbers, one for each team", step.span)
    for spelling in step.spellings if step.form not in SETUP else ():
        _check_move(spelling, definitions)
    kind = "option" if step.form == "option" else "rule"
    if step.name and not names.get(step.name.text, kind):
        raise names.unknown(step.name, kind, [kind])
    expressions = definitions.expressions
    is_test = step.form == "that" and step.value
    return p.Step(
        step.form,
        step.span,
        step.numbers,
        tuple(spelling.text for spelling in step.spellings),
        step.name.text if step.name else "",
        expressions.typed(step.value, BOOL, Scope()) if is_test and step.value else None,
        StatementChecker(expressions, report, "example").block(step.body, Scope()),
    )


def _check_move(spelling: tree.Name, definitions: Definitions) -> None:
    """Whether its arguments are possible is seen when the example is run."""
    names = definitions.names
    written, *arguments = spelling.text.split()
    moves = {it.declaration.name.text.casefold().replace("_", "-"): it for it in names.all("move")}
    if (entry := moves.get(written.casefold().replace("_", "-"))) is None:
        raise names.unknown(tree.Name(written, spelling.span), "move", ["move"])
    wanted = [argument.name for argument in definitions.arguments(entry.declaration.name.text)]
    if len(arguments) > len(wanted) or (wanted and not arguments):
        takes = " and ".join(f"a {name}" for name in wanted) or "nothing after it"
        raise Mistake(
            f"`{written}` takes {takes}",
            spelling.span,
            "Write each move out in full, with commas between them.",
        )
