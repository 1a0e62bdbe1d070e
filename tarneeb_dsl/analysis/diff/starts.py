"""Starts that bring out rare rules: examples, rare matches and totals near a threshold."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tarneeb_dsl.analysis.diff.positions import Position
from tarneeb_dsl.analysis.explore.goals import RulesGoals
from tarneeb_dsl.analysis.explore.match_search import MatchSearch
from tarneeb_dsl.analysis.steps import Steps
from tarneeb_dsl.compiler.check.examples import check_example
from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.diagnostics import DiagnosticLog
from tarneeb_dsl.engines.errors import NoFastEngine
from tarneeb_dsl.errors import RecordError
from tarneeb_dsl.games.deals import read_deal
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.types import INT

_MOST_RARE_MATCHES = 30


def from_examples(ruleset: CompiledRuleset) -> Iterator[Position]:
    """The cards and moves of each example, up to where it sets state by hand."""
    for file in reversed(ruleset.family.files):
        for written in file.examples:
            steps = check_example(
                written, file.name.text, ruleset.definitions, DiagnosticLog()
            ).steps
            try:
                yield _as_far_as_played(steps, ruleset)
            except RecordError:
                continue


def _as_far_as_played(steps: Sequence[p.Step], ruleset: CompiledRuleset) -> Position:
    table, given = ruleset.table, {step.form: step for step in steps}
    hands = [
        [
            card
            for it in steps
            if (it.form, it.numbers) == ("hand", (seat,))
            for card in it.spellings
        ]
        for seat in range(table.seats)
    ]
    stock = given["stock"].spellings if "stock" in given else ()
    moves: list[str] = []
    for step in steps:
        if step.form in ("given", "play_on"):
            break
        actions = map(ruleset.moves.read, step.spellings if step.form == "after" else ())
        moves += (str(ruleset.moves.spellings[it]) for it in actions if it is not None)
    return Position(
        0,
        given["dealer"].numbers[0] if "dealer" in given else table.seats - 1,
        given["scores"].numbers[: table.teams] if "scores" in given else None,
        (read_deal({"hands": hands, "stock": stock}, table, 1, outline=True),),
        tuple(moves),
    )


def from_rare_matches(ruleset: CompiledRuleset, seed: int, work: float) -> Steps[list[Position]]:
    """Real matches that meet the rules' rarest conditions, if a fast engine is at hand."""
    try:
        search = MatchSearch(RulesGoals(ruleset), seed)
    except NoFastEngine:
        return []
    yield from search.play_matches(work / 3)
    yield from search.pursue_goals(2 * work / 3)
    deals = [search.memory["faulty"], *(it.approach.deal for it in search.met_goals())]
    scripts = map(search.script, list(dict.fromkeys(filter(None, deals)))[:_MOST_RARE_MATCHES])
    return [
        Position(
            seed,
            script.dealer,
            deals=script.deals,
            moves=tuple(str(ruleset.moves.spellings[action]) for action in script.actions),
        )
        for script in scripts
    ]


def telling_totals(rulesets: Sequence[CompiledRuleset]) -> list[tuple[int, ...]]:
    """Totals at and beside each number that the rules hold, from which a match would go on."""
    numbers = sorted({number for ruleset in rulesets for number in _numbers(ruleset)})
    near = sorted({sign * n + step for n in numbers for sign in (1, -1) for step in (-1, 0, 1)})
    teams = rulesets[0].table.teams
    totals = [
        tuple(total if team in chosen else 0 for team in range(teams))
        for total in near
        for chosen in (*([team] for team in range(teams)), range(teams))
    ]
    return [it for it in totals if not any(_is_won(ruleset, it) for ruleset in rulesets)]


def _numbers(ruleset: CompiledRuleset) -> Iterator[int]:
    """Those of the options, and of the expressions that read the totals."""
    model = ruleset.model
    yield from (option.value for option in model.options.values() if option.type == INT)
    for part in model.parts:
        held = [getattr(part, field, None) for field in ("when", "value")]
        inside = [it for top in held if isinstance(top, e.Expression) for it in top.walk()]
        if any(isinstance(it, e.StateValue) and it.name == "score" for it in inside):
            yield from (it.value for it in inside if isinstance(it, e.Constant) and it.type == INT)


def _is_won(ruleset: CompiledRuleset, totals: Sequence[int]) -> bool:
    state = ruleset.interpreter.start(0, totals)
    try:
        return bool(ruleset.evaluator(ruleset.model.winners, "`winners`")(state))
    except Fault:
        return False
