"""A report's numbers and remarks in the words and digits of a language, and its tables."""

from __future__ import annotations

from collections.abc import Sequence
from math import floor, log10

from tarneeb_dsl.analysis.intervals import Estimate
from tarneeb_dsl.analysis.simulation.ratios import Form
from tarneeb_dsl.analysis.simulation.report import FigureRow, SimulationReport

Grid = list[Sequence[str] | str]
"""Rows of cells, and headings between them."""

_MOST_DECIMALS = 7


def is_clear(difference: Estimate) -> bool:
    """Whether its interval leaves out zero."""
    low, high = difference.low, difference.high
    return low is not None and high is not None and (low > 0 or high < 0)


def in_percent(form: Form) -> bool:
    """Whether figures of this form are shown as percentages."""
    return form in ("share", "edge")


class SimulationWording:
    """The words for one simulation report."""

    def __init__(self, report: SimulationReport) -> None:
        self._report, self._translator = report, report.translator
        self._say = report.translator.say

    def whole(self, number: float) -> str:
        """A whole number, with its thousands marked."""
        return self._translator.grammar.digits(f"{number:,.0f}")

    def _digits(self, value: float, form: Form, like: float, sign: str = "-") -> str:
        """It has more decimals if `like` would otherwise show fewer than two digits."""
        scale, decimals = (100, 2) if in_percent(form) else (1, 3)
        if like:
            decimals = min(max(decimals, 1 - floor(log10(abs(like) * scale))), _MOST_DECIMALS)
        return self._translator.grammar.digits(f"{value * scale:{sign}z.{decimals}f}")

    def number(self, value: float, form: Form, like: float | None = None) -> str:
        """A figure, with the decimals that `like` needs."""
        like = value if like is None else like
        digits = self._digits(
            value, form, like if form in ("share", "rate") else 0, "+" if form == "edge" else "-"
        )
        return self._say("sim_percent", number=digits) if in_percent(form) else digits

    def interval(self, estimate: Estimate, form: Form) -> str:
        """The two ends of an estimate."""
        if estimate.low is None or estimate.high is None:
            return self._say("sim_too_few")
        like = estimate.value or estimate.high
        low, high = (self.number(bound, form, like) for bound in (estimate.low, estimate.high))
        return self._say("sim_interval", low=low, high=high)

    def difference(self, difference: Estimate, form: Form) -> str:
        """That of two percentages is in points of percentage."""
        if difference.high is None:
            return self._digits(difference.value, form, difference.value, "+")
        margin = difference.high - difference.value
        like = 10 * margin or difference.value
        value = self._digits(difference.value, form, like, "+")
        return f"{value} ±{self._digits(margin, form, like)}"

    def heading(self) -> list[str]:
        """What was played, and by whom."""
        report, say = self._report, self._say
        study, trials = report.study, self.whole(report.sums.trials)
        if study.whole_matches:
            played = say("sim_matches", matches=trials, most=study.max_deals)
        else:
            played = say("sim_deals", deals=trials)
        lines = [
            say("sim_played", played=played, seed=str(study.seed)),
            say("sim_bots", bots=study.bots.replace(",", ", ")),
        ]
        if not report.sums.is_whole:
            lines.insert(0, say("sim_cut_short", done=trials, asked=self.whole(study.trials)))
        if len(report.names) > 1:
            lines.append(say("sim_paired" if report.has_same_cards else "sim_unpaired"))
        return lines

    def speed(self) -> str:
        """How many deals were played, and how fast."""
        rate = self._report.deals_per_second
        said = self.whole(rate) if rate >= 10 else self._translator.grammar.digits(f"{rate:.2g}")
        deals = self.whole(self._report.deals)
        return self._say("sim_speed", deals=deals, engine=self._report.engine, rate=said)

    def _grid(
        self, rows: dict[str, list[FigureRow]], head: list[str], numbers: Sequence[int]
    ) -> Grid:
        grid: Grid = [["", *head]]
        for section, found in rows.items():
            if len(grid) > 1:
                grid.append("")
            grid.append(self._say(f"sim_section_{section}"))
            for row in found:
                label = ("    " if row.line.within else "  ") + row.line.label
                if any(row.lines[number] for number in numbers):
                    grid.append([label, *(it for n in numbers for it in self._cells(row, n))])
        return grid

    def _cells(self, row: FigureRow, number: int) -> list[str]:
        line, estimate, difference = (
            row.lines[number],
            row.estimates[number],
            row.differences[number],
        )
        value = self.number(estimate.value, line.ratio.form) if line and estimate else "–"
        if len(row.lines) == 1 and estimate:
            return [value, self.interval(estimate, row.line.ratio.form)]
        if number == 0:
            return [value]
        if difference is None:
            return [value, ""]
        mark = " *" if is_clear(difference) else "  "
        return [value, self.difference(difference, row.line.ratio.form) + mark]

    def grids(self) -> list[Grid]:
        """The tables for a terminal. A comparison has one for each two variants, and leaves the
        arguments of moves to the page."""
        names = self._report.names
        rows = {name: it for name, it in self._report.sections.items() if name != "lengths"}
        if len(names) == 1:
            return [self._grid(rows, ["", self._say("sim_interval_head")], [0])]
        rows["moves"] = [row for row in rows.get("moves", ()) if not row.line.within]
        grids = []
        for start in range(1, len(names), 2):
            shown = range(start, min(start + 2, len(names)))
            heads = (it for n in shown for it in (names[n], self._say("sim_difference") + "  "))
            grids.append(self._grid(rows, [names[0], *heads], [0, *shown]))
        return grids
