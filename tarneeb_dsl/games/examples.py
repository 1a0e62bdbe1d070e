"""Runs the examples that rules files carry."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from attrs import frozen

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.check.examples import SETUP, check_example
from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.compiler.syntax import tree
from tarneeb_dsl.diagnostics import Diagnostic, DiagnosticLog, Label, Mistake
from tarneeb_dsl.errors import RulesError
from tarneeb_dsl.games.deals import read_deal
from tarneeb_dsl.games.match import Match
from tarneeb_dsl.games.refusals import refusal
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.setup import set_up
from tarneeb_dsl.model.cards import members
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.words.refusals import explain
from tarneeb_dsl.words.translator import Translator


@frozen
class Trial:
    """An example as it was run. If it held, `match` stands at its end."""

    written: tree.Example
    failures: tuple[Diagnostic, ...]
    example: p.Example | None = None
    match: Match | None = None


def run_examples(
    ruleset: CompiledRuleset, prepared: Callable[[CompiledRuleset], CompiledRuleset] = lambda it: it
) -> Iterator[Trial]:
    """Runs those of every file, each against its own file's ruleset and its own options.

    `prepared` may give a copy of that ruleset to run in its place, such as one with a time limit.
    """
    for file in ruleset.family.files:
        yield from run_examples_of(file, ruleset, prepared)


def run_examples_of(
    file: tree.File,
    ruleset: CompiledRuleset,
    prepared: Callable[[CompiledRuleset], CompiledRuleset] = lambda it: it,
) -> Iterator[Trial]:
    """Runs those of one of the ruleset's files, as `run_examples` does."""
    for written in file.examples:
        options = {s.name.text: s.value.span.text for s in written.steps if s.name and s.value}
        try:
            own = ruleset.origin.varied([file.source], options).playable()
        except RulesError as error:
            yield Trial(written, _blamed(error, written))
        else:
            yield run_example(prepared(own), written, file.name.text)


def run_example(ruleset: CompiledRuleset, written: tree.Example, origin: str) -> Trial:
    """Runs one example against these very rules, with the invariants checked."""
    report = DiagnosticLog()
    with report.collecting():
        example = check_example(written, origin, ruleset.definitions, report)
        try:
            if not report.failed:
                return Trial(written, (), example, _Run(ruleset.audited, example).match)
        except RulesError as error:
            return Trial(written, _blamed(error, written))
        except Fault as fault:
            report.add(fault.diagnostic)
        except ValueError as error:
            report.error(f'example "{written.title}" cannot start: {error}', written.span)
    return Trial(written, report.diagnostics)


def _blamed(error: RulesError, written: tree.Example) -> tuple[Diagnostic, ...]:
    label = Label(written.span, "while running this example")
    return tuple(
        Diagnostic(it.message, it.span, it.hint, (*it.labels, label)) for it in error.diagnostics
    )


class _Run:
    """One run of an example.

    Unless it says otherwise, the last seat deals, and unnamed cards fall in a fixed way.
    """

    def __init__(self, ruleset: CompiledRuleset, example: p.Example) -> None:
        self._ruleset, self._example = ruleset, example
        table = ruleset.table
        given = {step.form: step for step in example.steps}
        hands: list[list[str]] = [[] for _ in range(table.seats)]
        for step in example.steps:
            if step.form == "hand":
                hands[step.numbers[0]] += step.spellings
        cards = {"hands": hands, "stock": given["stock"].spellings if "stock" in given else ()}
        dealer = given["dealer"].numbers[0] if "dealer" in given else table.seats - 1
        scores = given["scores"].numbers if "scores" in given else None
        deal = read_deal(cards, table, 1, outline=True)
        self.match = Match(ruleset, set_up(ruleset, 0, dealer, [deal], scores))
        for step in example.steps:
            if step.form not in SETUP and (problem := self._problem(step)):
                raise Mistake(f'example "{example.name}" fails: {problem}', step.span)

    def _problem(self, step: p.Step) -> str:
        match, ruleset = self.match, self._ruleset
        if step.form == "given":
            match.amend(ruleset.runner(step.body, self._example))
        elif step.form == "play_on":
            deal = match["deal_number"]
            for _ in range(limits.STEPS_PER_MOVE):
                if match.legal and match["deal_number"] == deal:
                    match.act(members(match.legal)[0])
                else:
                    break
        elif step.value:
            holds = ruleset.evaluator(step.value, self._example)(match.state)
            return "" if holds else self._why_not(step.value)
        elif step.spellings:
            return self._problem_with_moves(step)
        else:
            found = self._numbers(step.form)
            expected = sorted(step.numbers) if step.form == "winners" else list(step.numbers)
            if found != expected:
                return f"the rules give {step.form} {', '.join(map(str, found)) or 'none'}"
        return ""

    def _numbers(self, form: str) -> list[int]:
        match = self.match
        if form == "points":
            gained = self._ruleset.machine.layout.named["gained"].slots
            return [match.finished[slot] for slot in gained] if match.finished else []
        if form == "winners":
            return match.winners
        return [] if match.turn is None else [match.turn]

    def _why_not(self, test: e.Expression) -> str:
        """Gives the value that the left side of a comparison has."""
        match test:
            case e.Apply(name="==" | "<" | "<=" | ">" | ">=", operands=(left, _)):
                value = self._ruleset.evaluator(left, self._example)(self.match.state)
                return f"`{left.span.text}` is {self._ruleset.table.spell(value, left.type)}"
        return "this is not so"

    def _problem_with_moves(self, step: p.Step) -> str:
        match, moves = self.match, self._ruleset.moves
        for text in step.spellings:
            action = moves.read(text)
            if action is not None and match.legal >> action & 1:
                if step.form == "illegal":
                    return f"`{text}` is legal"
                if step.form == "after":
                    match.act(action)
                continue
            refused = refusal(self._ruleset, match.state, text)
            is_as_expected = step.form == "illegal" and refused.reason != "unreadable"
            if not is_as_expected or step.name not in ("", *(rule.name for rule in refused.rules)):
                return explain(refused, Translator(self._ruleset.model))
        if step.form == "moves":
            expected = set(map(moves.read, step.spellings))
            others = [moves.spellings[it] for it in members(match.legal) if it not in expected]
            return f"{', '.join(others)} would be legal too" if others else ""
        return ""
