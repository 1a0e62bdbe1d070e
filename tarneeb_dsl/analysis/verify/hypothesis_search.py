"""Lets Hypothesis combine lopsided hands, lopsided play and scores near the end of a match."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random

import hypothesis
from attrs import evolve, frozen
from hypothesis import strategies as st

from tarneeb_dsl.analysis.explore.hand_shapes import FORMS, Shape, shaped
from tarneeb_dsl.analysis.explore.play_styles import PICKS, Style, Styles
from tarneeb_dsl.analysis.explore.runs import Run
from tarneeb_dsl.analysis.explore.scripts import Script, rolled, turned_deal
from tarneeb_dsl.analysis.verify.context import SearchContext
from tarneeb_dsl.analysis.verify.findings import Found
from tarneeb_dsl.analysis.verify.mentions import in_play
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.rules.through_defines import state_read

_DRAWING = 30_000
"""What it costs Hypothesis to draw a plan, in steps."""
_SHRINKS = 60

# Hypothesis mixes the larger numbers of whatever modules are loaded into its draws. Drawing only
# from below 100 keeps a search the same wherever it is called from.
_digit = st.integers(0, 99)
seeds = st.tuples(_digit, _digit, _digit).map(lambda it: it[0] + 100 * it[1] + 10_000 * it[2])


@frozen
class Plan:
    """The hands, the styles of play and the start that Hypothesis draws.

    Seats count from the dealer. `lead` picks an aimed deal to start with. A `late` plan starts from
    scores near the end of a match.
    """

    seed: int
    shapes: Sequence[Shape]
    styles: Sequence[Style]
    deals: int = 1
    lead: int | None = None
    late: bool = False


def shape_lists(ruleset: CompiledRuleset) -> st.SearchStrategy[list[Shape]]:
    """A strategy for the shapes of one deal."""
    seat = st.integers(0, ruleset.table.seats - 1)
    shape = st.builds(Shape, st.sampled_from(FORMS), seat, st.integers(0, 15), st.integers(0, 5))
    return st.lists(shape, max_size=3)


def style_lists(ruleset: CompiledRuleset) -> st.SearchStrategy[list[Style]]:
    """A strategy for the styles of one table."""
    favourites = st.sampled_from([None, *range(min(len(ruleset.machine.moves), 98))])
    style = st.builds(Style, favourites, st.sampled_from(PICKS), st.sampled_from(PICKS))
    return st.lists(style, min_size=1, max_size=ruleset.table.seats)


def _plans(ruleset: CompiledRuleset) -> st.SearchStrategy[Plan]:
    model = ruleset.model
    lasting = {name for name, it in model.state.items() if it.lasting} - {"score", "dealer"}
    deals_differ = bool(lasting & state_read(model.defines, in_play(model)))
    lengths = [1, 1, 1, 2, 4, 4, 8, 30] if deals_differ else [*[1] * 12, 2, 2, 3, 12]
    return st.builds(
        Plan,
        seeds,
        shape_lists(ruleset),
        style_lists(ruleset),
        st.sampled_from(lengths),
        st.none() | _digit,
        st.booleans(),
    )


class _Enough(BaseException):
    """The signal that the budget is spent.

    Not an `Exception`, which Hypothesis would take for a fault.
    """


def try_plans(context: SearchContext, styles: Styles, examine: Callable[[Run], None]) -> None:
    """Plays plans until the budget is spent. Raises `Found` for the simplest that fails."""
    failures: list[Found] = []
    shrinks = 0

    @hypothesis.seed(context.seed)
    @hypothesis.settings(
        max_examples=10**9,
        database=None,
        deadline=None,
        derandomize=False,
        backend="hypothesis",
        phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
        verbosity=hypothesis.Verbosity.quiet,
        report_multiple_bugs=False,
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(_plans(context.ruleset))
    def holds(plan: Plan) -> None:
        nonlocal shrinks
        shrinks += bool(failures)
        if shrinks > _SHRINKS or not (failures or context.has_budget):
            raise _Enough
        try:
            _carry_out(plan, context, styles, examine)
        except Found as found:
            failures.append(found)
            raise

    try:
        with suppress(_Enough):
            holds()
    finally:
        if failures:
            raise min(failures, key=_length) from None


def _length(found: Found) -> int:
    return len(found.finding.script.actions) if found.finding.script else 0


def _carry_out(
    plan: Plan, context: SearchContext, styles: Styles, examine: Callable[[Run], None]
) -> None:
    """A short plan is played with its hands in each seat in turn."""
    table, totals = context.ruleset.table, context.totals
    chance = Random(f"{context.seed} {plan.seed}")
    context.spend(steps=_DRAWING)
    for turn in range(table.seats if plan.deals == 1 else 1):
        start = Script(chance.randrange(table.seats), totals.zero, seed=plan.seed)
        if plan.lead is not None and context.leads:
            lead = context.leads[(plan.lead + plan.seed) % len(context.leads)]
            deals = (turned_deal(lead.deals[-1], turn),)
            start = Script(lead.dealer, rolled(lead.scores, turn), deals, seed=plan.seed)
        if plan.late and not any(start.scores):
            gains = chance.choice([totals.zero, *totals.gains])
            start = evolve(start, scores=totals.landing(gains, chance) or totals.zero)
        shapes = [evolve(shape, seat=shape.seat + turn) for shape in plan.shapes]
        run = context.play(
            start,
            styles.chooser(plan.styles, chance, start.dealer),
            plan.deals,
            lambda size, dealer: shaped(table, size, dealer, shapes, chance),  # noqa: B023
        )
        if not turn:
            examine(run)
