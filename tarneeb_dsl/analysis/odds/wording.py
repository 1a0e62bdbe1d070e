"""Odds in the words and digits of a language."""

from __future__ import annotations

from tarneeb_dsl.analysis.odds.probabilities import Odds, percent
from tarneeb_dsl.words.translator import Voice


def _percent(share: float, voice: Voice) -> str:
    return voice.say("figure_percent", number=voice.grammar.digits(percent(share)))


def cells(odds: Odds, voice: Voice) -> tuple[str, str, str]:
    """The percentage, the same as "1 in N" if it is under a half, and how it was found."""
    estimate = odds.estimate
    assert estimate and estimate.low is not None and estimate.high is not None
    method = voice.say("odds_exact")
    if odds.samples is not None:
        low, high = _percent(estimate.low, voice), _percent(estimate.high, voice)
        samples = voice.grammar.digits(f"{odds.samples:,}")
        method = voice.say("odds_sampled", samples=samples, low=low, high=high)
    one_in = ""
    if 0 < estimate.value <= 0.5:
        times = f"{odds.one_in:,}".removesuffix(".0")
        one_in = voice.say("odds_one_in", number=voice.grammar.digits(times))
    return _percent(estimate.value, voice), one_in, method


def sentence(odds: Odds, voice: Voice) -> str:
    share, one_in, method = cells(odds, voice)
    return f"{voice.say('odds_or', one=share, other=one_in) if one_in else share} ({method})"
