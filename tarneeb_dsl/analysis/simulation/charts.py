"""Works out where everything in a chart goes. The page's template draws it."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil, floor, log10

from attrs import frozen

from tarneeb_dsl.analysis.intervals import Estimate
from tarneeb_dsl.analysis.simulation.report import FigureRow
from tarneeb_dsl.analysis.simulation.wording import in_percent

WIDTH, HEIGHT = 560, 264
LEFT, RIGHT, TOP, BOTTOM = 52, 552, 10, 215
_MOST_LABELS = 16
_MOST_STEPS = 5


@frozen
class Mark:
    """A bar from the axis's zero to `y`, with a whisker from `low` to `high`."""

    series: int
    row: FigureRow
    x: float
    y: float
    low: float
    high: float


@frozen
class Chart:
    """Bars in groups. `ticks` are heights with their values, and `labels` stand under groups."""

    title: str
    is_percent: bool
    zero: float
    bar: float
    ticks: list[tuple[float, float]]
    labels: list[tuple[float, str]]
    marks: list[Mark]


def _reach(estimate: Estimate) -> tuple[float, float]:
    low, high = estimate.low, estimate.high
    return (estimate.value, estimate.value) if low is None or high is None else (low, high)


def _round_steps(low: float, high: float) -> list[float]:
    """Round values that take in both, a step of 1, 2 or 5 times a power of ten apart."""
    rough = (high - low) / _MOST_STEPS or 1
    unit = 10 ** floor(log10(rough))
    step = next(times * unit for times in (1, 2, 5, 10) if times * unit >= rough)
    first = floor(low / step)
    return [round(n * step, 12) for n in range(first, max(ceil(high / step), first + 1) + 1)]


def bar_chart(title: str, rows: Sequence[FigureRow]) -> Chart:
    """A group for each row, with a bar for each ruleset."""
    found = [it for row in rows for it in row.estimates if it]
    values = [0.0, *(it.value for it in found)]
    # An interval from very few trials is cut at the frame, so that it does not flatten the bars.
    room = (max(values) - min(values)) / 4
    reached = [end for it in found for end in _reach(it)]
    low = max(min(0.0, *reached), min(values) - room)
    steps = _round_steps(low, min(max(0.0, *reached), max(values) + room))

    def height(value: float) -> float:
        share = (value - steps[0]) / (steps[-1] - steps[0])
        return round(BOTTOM - min(max(share, 0), 1) * (BOTTOM - TOP), 1)

    group, series = (RIGHT - LEFT) / len(rows), len(rows[0].estimates)
    bar = min(0.8 * group / series, 40)
    middles = [LEFT + group * (at + 0.5) for at in range(len(rows))]
    marks = [
        Mark(
            number,
            row,
            round(middle + bar * (number - (series - 1) / 2), 1),
            *map(height, (estimate.value, *_reach(estimate))),
        )
        for middle, row in zip(middles, rows, strict=True)
        for number, estimate in enumerate(row.estimates)
        if estimate
    ]
    labels = [(round(x, 1), row.line.label) for x, row in zip(middles, rows, strict=True)]
    return Chart(
        title,
        in_percent(rows[0].line.ratio.form),
        height(0),
        round(bar, 1),
        [(height(step), step) for step in steps],
        labels[:: ceil(len(rows) / _MOST_LABELS)],
        marks,
    )


def whiskers(row: FigureRow) -> list[list[float]]:
    """Each difference and its two ends, on a line from 0 to 100 with no difference at 50."""
    points = [(it.value, *_reach(it)) if it else () for it in row.differences]
    scale = 45 / (max((abs(point) for each in points for point in each), default=0) or 1)
    return [[round(50 + point * scale, 1) for point in each] for each in points]
