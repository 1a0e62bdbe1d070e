"""Every figure is a ratio of two sums, and its interval comes from how the batches differ.

Batches are independent, so that holds however the deals of one match hang together. Two
rulesets have the same trials in each batch, which pairs them.
"""

from __future__ import annotations

from typing import Literal

from attrs import evolve, frozen

from tarneeb_dsl.analysis.intervals import Estimate, around, proportion

Form = Literal["share", "rate", "mean", "edge"]
"""share: a part of a whole.  rate: how often, which may be more than once.
mean: any number.  edge: a difference between shares."""


@frozen
class Ratio:
    """The sum of `tops` over that of `bottoms`, which is not zero. Each has one for a batch."""

    tops: list[int]
    bottoms: list[int]
    form: Form

    @property
    def value(self) -> float:
        """The ratio itself."""
        return sum(self.tops) / sum(self.bottoms)

    @property
    def _samples(self) -> int:
        return sum(map(bool, self.bottoms))

    def _errors(self) -> list[int]:
        """Each batch's part in the ratio's error, times the square of the whole bottom."""
        top, bottom = sum(self.tops), sum(self.bottoms)
        return [y * bottom - x * top for y, x in zip(self.tops, self.bottoms, strict=True)]

    def estimate(self) -> Estimate:
        """The ratio with its confidence interval."""
        value, bottom, samples = self.value, sum(self.bottoms), self._samples
        variance = _variance(self._errors(), bottom**2, samples)
        if self.form == "share":
            # As many independent trials as would give this spread.
            spread = value * (1 - value)
            is_judged = variance > 0 and samples >= _FEW
            return proportion(value, spread / variance if is_judged else bottom)
        if self.form == "rate" and not value:
            return proportion(0.0, bottom)
        found = around(value, variance, samples)
        return (
            evolve(found, low=max(found.low, 0.0)) if self.form == "rate" and found.low else found
        )

    def less(self, other: Ratio) -> Estimate:
        """The paired difference."""
        mine, theirs = sum(self.bottoms) ** 2, sum(other.bottoms) ** 2
        pairs = zip(self._errors(), other._errors(), strict=True)
        errors = [one * theirs - another * mine for one, another in pairs]
        samples = min(self._samples, other._samples)
        return around(self.value - other.value, _variance(errors, mine * theirs, samples), samples)


_FEW = 30


def _variance(errors: list[int], scale: int, samples: int) -> float:
    """Whole numbers until the one division, so that it is the same on every machine."""
    if samples < 2:
        return 0.0
    return sum(error * error for error in errors) * samples / (scale * scale * (samples - 1))
