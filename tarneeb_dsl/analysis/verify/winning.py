"""Checks the ends of a match: the draw for places, the last deal, and that somebody can win."""

from __future__ import annotations

from collections.abc import Callable

from attrs import evolve

from tarneeb_dsl.analysis.verify.context import SearchContext
from tarneeb_dsl.analysis.verify.findings import Evidence, Finding, Found, claim_against
from tarneeb_dsl.analysis.verify.mentions import sets_the_score
from tarneeb_dsl.analysis.verify.play_styles import ADVISED, RANDOM, Styles
from tarneeb_dsl.analysis.verify.runs import Run, exactly
from tarneeb_dsl.analysis.verify.scripts import Script
from tarneeb_dsl.analysis.verify.starting_scores import Scores
from tarneeb_dsl.diagnostics import Diagnostic
from tarneeb_dsl.errors import RulesError
from tarneeb_dsl.games.setup import set_up
from tarneeb_dsl.model.rules.through_defines import state_read

_LONG_MATCH = 60
_VERY_LONG_MATCH = 300


def draw_for_places(context: SearchContext) -> None:
    """Checks the draw for places on many seeds."""
    count = 0
    while context.ruleset.machine.opening is not None and context.has_budget:
        seed, count = context.chance.getrandbits(20), count + 1
        context.spend(12)
        try:
            set_up(context.ruleset, seed)
        except RulesError as error:
            fault = error.diagnostics[0]
            remark = f"It fails in the draw for places, as `tarneeb-dsl run --seed {seed}` shows."
            raise Found(Finding(claim_against(fault), fault, remarks=(remark,))) from None
    if count:
        context.evidence["runs"].append(Evidence("sampled", count, "draws for places"))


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
    """Plays whole matches, and then looks for totals from which nobody can win."""
    totals, model = context.totals, context.ruleset.model
    while True:
        context.play(context.start(), styles.chooser([ADVISED], context.chance), _LONG_MATCH)
        if not context.has_budget:
            break
    if not context.counts["won"] and not _is_won_in_play(context, styles, totals.zero):
        problem = "nobody can win the match: no play that was tried ends with a winner"
        hint = "Check that the scores can grow to what `winners` asks for."
        remark = (
            f"In {context.counts['deals']:,} deals, some of them from late in a match, the highest "
            f"total was {context.highest_total}."
        )
        raise Found(
            Finding("winner", Diagnostic(problem, model.winners.span, hint), None, (remark,))
        )
    if (
        state_read(model.defines, [model.winners]) != {"score"}
        or sets_the_score(model)
        or not totals.step
    ):
        return
    gains, walks = list(totals.gains), 30
    for _ in range(walks):
        way = [totals.zero]
        while len(way) < _LONG_MATCH and not totals.is_won(way[-1]):
            way.append(_plus(way[-1], context.chance.choice(gains)))
        if totals.is_won(way[-1]) or _last_step_to_a_win(context, way[-1]):
            continue
        dead = next((it for it in way if not _last_step_to_a_win(context, it)), way[-1])
        if not _is_won_in_play(context, styles, dead):
            script = context.play(Script(0, dead), exactly(())).script
            problem = f"the match never ends once the totals are {', '.join(map(str, dead))}"
            hint = "No score that a deal can give leads from there to a winner."
            steps = " → ".join(":".join(map(str, it)) for it in way[: way.index(dead) + 1])
            remark = f"Deal by deal, the totals can come there like this: {steps}."
            diagnostic = Diagnostic(problem, model.winners.span, hint)
            raise Found(Finding("winner", diagnostic, script, (remark,)))
        return


def _plus(scores: Scores, gains: Scores, times: int = 1) -> Scores:
    return tuple(score + times * gain for score, gain in zip(scores, gains, strict=True))


def _last_step_to_a_win(context: SearchContext, start: Scores) -> Scores | None:
    """Adds up gains that deals have given, steering a team to a mark, until somebody wins."""
    totals, chance = context.totals, context.chance
    gains = list(totals.gains)
    for mark in 2 * (totals.marks or [0]):
        for team in range(len(start)):
            scores = start
            for _ in range(100):
                gap = mark - scores[team]
                gain = min(chance.choices(gains, k=4), key=lambda it: abs(gap - it[team]))
                after = _plus(scores, gain, max(1, abs(gap) // (4 * totals.widest_gain)))
                if totals.is_won(after):
                    return scores
                scores = after
    return None


def _is_won_in_play(context: SearchContext, styles: Styles, start: Scores) -> bool:
    starts = [start]
    if context.totals.step and (near := _last_step_to_a_win(context, start)):
        starts.insert(0, near)
    return any(
        context.play(
            Script(0, scores, seed=context.seed), styles.chooser(table, context.chance), deals
        ).is_won
        for scores in starts
        for table, deals in (
            ([RANDOM], _VERY_LONG_MATCH),
            ([ADVISED, styles.plain[0]], _LONG_MATCH),
            ([ADVISED], _LONG_MATCH),
        )
    )
