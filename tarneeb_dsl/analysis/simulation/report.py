"""A study's figures side by side, with each ruleset set against the first."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from attrs import frozen

from tarneeb_dsl.analysis.intervals import CONFIDENCE, Estimate
from tarneeb_dsl.analysis.simulation.figures import Line, RulesetFigures
from tarneeb_dsl.analysis.simulation.running import Sums


@frozen
class FigureRow:
    """One figure. Each list has an entry for each ruleset, which is None where it has none."""

    line: Line
    lines: list[Line | None]
    estimates: list[Estimate | None]
    differences: list[Estimate | None]


class SimulationReport:
    """The figures of a study, in rows.

    The sums must hold at least one trial. `names` are what to call the rulesets, and
    `players` what to call the seats, which otherwise go by their numbers.
    """

    def __init__(
        self, sums: Sums, names: Sequence[str], language: str = "en", players: Sequence[str] = ()
    ) -> None:
        self.sums, self.study, self.names = sums, sums.study, list(names)
        self.findings = [
            RulesetFigures(sums, number, language, players) for number in range(len(names))
        ]
        self.translator = self.findings[0].translator
        self.engine = " and ".join(sorted(sums.engines))
        self.deals = sum(findings.total("deals") for findings in self.findings)
        self.deals_per_second = self.deals / max(sums.seconds, 1e-9)
        self.sections = {
            name: rows for name in self.findings[0].sections if (rows := list(self._rows(name)))
        }

    def _rows(self, section: str) -> Iterator[FigureRow]:
        columns = [{line.key: line for line in it.sections[section]} for it in self.findings]
        every: dict[str, Line] = {}
        for column in columns:
            every |= {key: line for key, line in column.items() if key not in every}
        wholes = {key: at for at, key in enumerate(every)}
        for line in sorted(
            every.values(), key=lambda it: (wholes[it.within or it.key], bool(it.within), it.order)
        ):
            lines = [column.get(line.key) for column in columns]
            first = lines[0]
            differences = [
                it.ratio.less(first.ratio)
                if it and first and it.ratio.form == first.ratio.form
                else None
                for it in lines[1:]
            ]
            estimates = [it.ratio.estimate() if it else None for it in lines]
            yield FigureRow(line, lines, estimates, [None, *differences])

    @property
    def has_same_cards(self) -> bool:
        """Whether a seed deals the same cards under every ruleset."""
        return len({(it.table.deck, it.table.seats) for it in self.study.rulesets}) == 1

    def _header(self) -> dict[str, Any]:
        return {
            "engine": self.engine,
            "bots": self.study.bots,
            "seed": self.study.seed,
            "complete": self.sums.is_whole,
            "confidence": CONFIDENCE,
            "deals_per_second": round(self.deals_per_second, 3),
        }

    def _column(self, number: int) -> dict[str, Any]:
        findings = self.findings[number]
        table, deals = findings.ruleset.table, findings.total("deals")
        figures: dict[str, dict[str, Any]] = {}
        for section, rows in self.sections.items():
            for row in rows:
                if (line := row.lines[number]) and (estimate := row.estimates[number]):
                    figure: dict[str, Any] = {"label": line.label, **estimate.to_json()}
                    figure |= {"sum": sum(line.ratio.tops), "of": sum(line.ratio.bottoms)}
                    if difference := row.differences[number]:
                        figure["difference"] = difference.to_json()
                    figures.setdefault(section, {})[line.key] = figure
        return {
            "rules": findings.ruleset.identity(),
            "matches": self.sums.trials if self.study.whole_matches else None,
            "deals": deals,
            "moves": findings.total("move"),
            "mean_score": [
                findings.total("points", table.team_of(seat)) / deals for seat in range(table.seats)
            ],
            "figures": figures,
        }

    def to_json(self) -> dict[str, Any]:
        """With several rulesets, `deals`, `moves` and `mean_score` are those of the first."""
        if len(self.names) == 1:
            return {**self._header(), **self._column(0)}
        columns = [{"name": name, **self._column(at)} for at, name in enumerate(self.names)]
        first = {key: columns[0][key] for key in ("matches", "deals", "moves", "mean_score")}
        return {**self._header(), **first, "variants": columns}
