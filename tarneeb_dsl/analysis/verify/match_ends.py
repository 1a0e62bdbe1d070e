"""Checks the two ends of a match on the interpreter: the draw for places, and the last deal."""

from __future__ import annotations

from collections.abc import Callable

from attrs import evolve

from tarneeb_dsl.analysis.explore.play_styles import ADVISED, RANDOM, Styles
from tarneeb_dsl.analysis.explore.runs import Run, exactly
from tarneeb_dsl.analysis.verify.context import SearchContext
from tarneeb_dsl.analysis.verify.findings import Evidence, Finding, Found
from tarneeb_dsl.analysis.verify.phrases import Code, phrase
from tarneeb_dsl.errors import RulesError
from tarneeb_dsl.games.setup import set_up

_LONG_MATCH = 60


def draw_for_places(context: SearchContext) -> None:
    """Checks the draw for places on many seeds."""
    count = 0
    while context.ruleset.machine.opening is not None and context.has_budget:
        seed, count = context.chance.getrandbits(20), count + 1
        context.spend(12)
        try:
            set_up(context.ruleset, seed)
        except RulesError as error:
            remark = phrase("remark.in_draw", command=Code(f"`tarneeb-dsl run --seed {seed}`"))
            raise Found(Finding("runs", "draw", error.diagnostics[0], None, (remark,))) from None
    if count:
        context.evidence["runs"].append(Evidence("sampled", count, phrase("what.draws")))


def play_last_deals(context: SearchContext, styles: Styles, examine: Callable[[Run], None]) -> None:
    """Plays known deals again, from scores that make the totals land on the target, or level."""
    chance, known = context.chance, list(context.by_gains.items())
    random = styles.chooser([RANDOM], chance)
    while context.has_budget and known:
        gains, script = chance.choice(known)
        context.spend(steps=2_000)
        if scores := context.totals.landing(gains, chance):
            examine(context.play(evolve(script, scores=scores), exactly(script.actions, random)))


def play_matches(context: SearchContext, styles: Styles) -> None:
    """Plays whole matches by the rules' advice."""
    while True:
        context.play(context.start(), styles.chooser([ADVISED], context.chance), _LONG_MATCH)
        if not context.has_budget:
            return
