"""Prints rows in columns. A line is never wrapped or cut, so that no figure is lost."""

from __future__ import annotations

from collections.abc import Sequence

import click

from tarneeb_dsl.frontends.terminal.streams import print_heading
from tarneeb_dsl.text_columns import padded, width_of


def print_grid(rows: Sequence[Sequence[str] | str], sides: str) -> None:
    """`sides` has `<` or `>` for each column. A row that is a string is a heading."""
    cells = [row for row in rows if not isinstance(row, str)]
    widths = [max((width_of(row[at]) for row in cells), default=0) for at in range(len(sides))]
    for row in rows:
        if isinstance(row, str):
            print_heading(row)
            continue
        columns = zip(row, widths, sides, strict=True)
        click.echo(
            "  ".join(padded(it, width, side) for it, width, side in columns if width).rstrip()
        )
