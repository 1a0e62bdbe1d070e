"""The odds of a condition, and a ruleset's own table of them."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from math import floor, log10
from typing import Any

from attrs import frozen

from tarneeb_dsl.analysis.intervals import Estimate, proportion
from tarneeb_dsl.analysis.odds.counting import count_shuffles
from tarneeb_dsl.analysis.odds.formulas import Terms, Uncountable
from tarneeb_dsl.analysis.odds.fresh_deal import PLAYER, FreshDeal
from tarneeb_dsl.analysis.odds.symbolic_evaluation import SymbolicEvaluator
from tarneeb_dsl.compiler.lower.match import lower_expression
from tarneeb_dsl.compiler.machine.expressions import Function
from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.diagnostics import Diagnostic, Mistake
from tarneeb_dsl.errors import RulesError, UsageError
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.rules.expressions import Apply, Constant, Expression
from tarneeb_dsl.model.rules.parts import Figure
from tarneeb_dsl.model.types import BOOL

SAMPLES = 100_000
BUDGET = 8_000_000
"""The steps that counting may take. It is no time limit, so every machine gives one answer."""

_RULED_OUT = 2


@frozen
class Odds:
    """The chance of a condition on a fresh deal.

    `fraction` is None if the given never held. `samples` is None if it was counted, and else the
    number of sampled deals in which the given held. `unplayed` names the state that the condition
    reads although only play would give it a value.
    """

    fraction: Fraction | None
    samples: int | None = None
    unplayed: tuple[str, ...] = ()

    @property
    def is_exact(self) -> bool:
        """Whether it was counted, and not sampled."""
        return self.samples is None

    @property
    def estimate(self) -> Estimate | None:
        """The chance with its interval, if there is a chance."""
        if self.fraction is None:
            return None
        share = float(self.fraction)
        return proportion(share, self.samples) if self.samples else Estimate(share, share, share)

    @property
    def one_in(self) -> float | None:
        """To a whole number from 100 up, and to one decimal below."""
        if not self.fraction:
            return None
        times = 1 / self.fraction
        return round(times) if times >= 100 else round(float(times), 1)

    def to_json(self) -> dict[str, Any]:
        """The odds as JSON values."""
        estimate = self.estimate
        assert estimate
        return {
            "probability": estimate.value,
            "exact": self.is_exact,
            "fraction": str(self.fraction) if self.is_exact else None,
            "one_in": self.one_in,
            "low": estimate.low,
            "high": estimate.high,
            "samples": self.samples,
        }


def percent(share: float) -> str:
    """Without the sign: two decimals, or as many as show three digits of what is rare."""
    rare = min(share, 1 - share) * 100
    if rare <= 0:
        return f"{share * 100:.0f}"
    return f"{share * 100:.{max(2, 2 - floor(log10(rare)))}f}"


def odds_of(
    ruleset: CompiledRuleset,
    condition: Expression,
    givens: Sequence[Expression | None] = (),
    *,
    part: str = "the condition",
    samples: int = SAMPLES,
    seed: int = 0,
    budget: int = BUDGET,
) -> Odds:
    """The expressions may read `player`. Raises `RulesError` if one of them fails on a deal."""
    given: Expression = Constant(BOOL, condition.span, 1)
    for each in filter(None, givens):
        given = Apply(BOOL, each.span, "and", (given, each))

    def lowered(expression: Expression) -> Function:
        return lower_expression(ruleset.model, ruleset.machine, expression, ["player"], part)

    try:
        deal, functions = FreshDeal(ruleset), (lowered(given), lowered(condition))
        counted = _count(deal, *functions, budget)
        false, true = counted or _sample(ruleset, *functions, samples, seed)
    except (Fault, Mistake) as failure:
        raise RulesError([failure.diagnostic]) from None
    fraction = Fraction(true, true + false) if true + false else None
    return Odds(fraction, None if counted else true + false, tuple(deal.unplayed(functions)))


def odds_table(
    ruleset: CompiledRuleset, given: Expression | None = None, samples: int = SAMPLES, seed: int = 0
) -> list[tuple[Figure, Odds]]:
    """Each `odds` line of the rules, but for those whose `when` never holds at this table."""
    lines = (
        (it, odds_of(ruleset, it.value, [given, it.when], part=str(it), samples=samples, seed=seed))
        for it in ruleset.model.figures_of("odds")
    )
    return [(figure, odds) for figure, odds in lines if odds.fraction is not None]


def never_held(ruleset: CompiledRuleset, given: Expression, samples: int, seed: int) -> UsageError:
    """The error for a given under which no deal was found."""
    odds = odds_of(ruleset, given, samples=samples, seed=seed)
    if odds.is_exact and not odds.fraction:
        return UsageError([Diagnostic("this holds on no deal", given.span)])
    problem = f"this is too rare to show in {samples:,} sampled deals"
    return UsageError([Diagnostic(problem, given.span, "Ask for more with `--samples`.")])


def _count(deal: FreshDeal, given: Function, condition: Function, budget: int) -> list[int] | None:
    """The shuffles on which it is false and those on which it is true, if they can be counted."""
    terms = Terms(budget)
    unroller = SymbolicEvaluator(deal, terms)
    try:
        holds = unroller.truth(condition, PLAYER)
        formula = terms.choose(unroller.truth(given, PLAYER), holds, _RULED_OUT)
        found = count_shuffles(formula, terms, deal.deck, deal.sizes)
    except (Uncountable, RecursionError):
        return None
    return [found.get(0, 0), found.get(1, 0)]


def _sample(
    ruleset: CompiledRuleset, given: Function, condition: Function, deals: int, seed: int
) -> list[int]:
    # The native engine is slow to import, and most tables never need it.
    from tarneeb_dsl.analysis.odds.sampling import sample

    return sample(ruleset, given, condition, deals, seed)
