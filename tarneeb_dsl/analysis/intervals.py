"""Estimates with their 95% confidence intervals."""

from __future__ import annotations

from math import sqrt

from attrs import frozen

CONFIDENCE = 0.95
_Z = 1.959963984540054
_T = (12.7062, 4.3027, 3.1824, 2.7764)


@frozen
class Estimate:
    """A measured value with its confidence interval.

    The bounds are None when there is too little to judge the spread by.
    """

    value: float
    low: float | None = None
    high: float | None = None

    def to_json(self) -> dict[str, float | None]:
        """The estimate as JSON values."""
        return {"value": self.value, "low": self.low, "high": self.high}


def student(freedom: int) -> float:
    """Student's t for 95%: from a table, and then by its series in 1 / freedom."""
    if freedom <= len(_T):
        return _T[freedom - 1]
    terms = (
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
        (79 * _Z**9 + 776 * _Z**7 + 1482 * _Z**5 - 1920 * _Z**3 - 945 * _Z) / 92160,
    )
    return _Z + sum(term / int(freedom**power) for power, term in enumerate(terms, 1))


def around(value: float, variance: float, samples: int) -> Estimate:
    """`variance` is that of the estimate, which rests on this many independent samples."""
    if samples < 2:
        return Estimate(value)
    margin = student(samples - 1) * sqrt(variance)
    return Estimate(value, value - margin, value + margin)


def proportion(share: float, samples: float) -> Estimate:
    """Wilson's interval, which stays honest for what is seldom or never seen."""
    pull = _Z * _Z / samples
    middle = (share + pull / 2) / (1 + pull)
    margin = sqrt(pull * (share * (1 - share) + pull / 4)) / (1 + pull)
    return Estimate(
        share, middle - margin if share > 0 else 0.0, middle + margin if share < 1 else 1.0
    )
