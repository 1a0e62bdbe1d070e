"""Odds in the words and digits of a language."""

from __future__ import annotations

from tarneeb_dsl.analysis.odds.probabilities import Odds, percent
from tarneeb_dsl.words.translator import Translator


def _percent(share: float, translator: Translator) -> str:
    return translator.say("figure_percent", number=translator.grammar.digits(percent(share)))


def cells(odds: Odds, translator: Translator) -> tuple[str, str, str]:
    """The percentage, the same as "1 in N" if it is under a half, and how it was found."""
    estimate = odds.estimate
    assert estimate and estimate.low is not None and estimate.high is not None
    method = translator.say("odds_exact")
    if odds.samples is not None:
        low, high = _percent(estimate.low, translator), _percent(estimate.high, translator)
        samples = translator.grammar.digits(f"{odds.samples:,}")
        method = translator.say("odds_sampled", samples=samples, low=low, high=high)
    one_in = ""
    if 0 < estimate.value <= 0.5:
        times = f"{odds.one_in:,}".removesuffix(".0")
        one_in = translator.say("odds_one_in", number=translator.grammar.digits(times))
    return _percent(estimate.value, translator), one_in, method


def sentence(odds: Odds, translator: Translator) -> str:
    """The odds in one line, with how they were found."""
    share, one_in, method = cells(odds, translator)
    return f"{translator.say('odds_or', one=share, other=one_in) if one_in else share} ({method})"
