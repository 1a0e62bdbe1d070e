"""A report as one HTML file, with its charts drawn in it."""

from __future__ import annotations

from collections.abc import Iterator

import jinja2

from tarneeb_dsl.analysis.simulation import charts
from tarneeb_dsl.analysis.simulation.report import FigureRow, SimulationReport
from tarneeb_dsl.analysis.simulation.wording import SimulationWording, is_clear


def _charts(
    report: SimulationReport, section: str, rows: list[FigureRow]
) -> Iterator[charts.Chart]:
    title = report.translator.say(f"sim_section_{section}")
    if section == "lengths":
        seen = [at for at, row in enumerate(rows) if any(it and it.value for it in row.estimates)]
        yield charts.bar_chart(title, rows[seen[0] : seen[-1] + 1])
    elif section == "roles":
        yield charts.bar_chart(title, rows)
    for whole in rows:
        parts = [row for row in rows if row.line.within == whole.line.key]
        if section == "moves":
            # Other rulesets may give the move other arguments, and those would hide the rest.
            parts = [row for row in parts if sum(map(bool, row.lines)) > 1] or parts
        if len(parts) > 1:
            yield charts.bar_chart(whole.line.label, parts)


def html_page(report: SimulationReport) -> str:
    """The text of the HTML file."""
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("tarneeb_dsl.analysis.simulation"),
        undefined=jinja2.StrictUndefined,
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    return environment.get_template("report.html.j2").render(
        report=report,
        translator=report.translator,
        say=report.translator.say,
        wording=SimulationWording(report),
        charts={name: list(_charts(report, name, it)) for name, it in report.sections.items()},
        frame=charts,
        is_clear=is_clear,
    )
