"""Prints rows in columns. A line is never wrapped or cut, so that no figure is lost."""

from __future__ import annotations

from collections.abc import Sequence

import click
from rich.cells import cell_len

from tarneeb_dsl.model.spelling import INVISIBLE

_UNSEEN = str.maketrans(dict.fromkeys(INVISIBLE))


def _width(text: str) -> int:
    return cell_len(text.translate(_UNSEEN))


def print_grid(rows: Sequence[Sequence[str] | str], sides: str) -> None:
    """`sides` has `<` or `>` for each column. A row that is a string is a heading."""
    cells = [row for row in rows if not isinstance(row, str)]
    widths = [max((_width(row[at]) for row in cells), default=0) for at in range(len(sides))]
    for row in rows:
        if isinstance(row, str):
            click.secho(row, bold=bool(row))
            continue
        gaps = (" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True))
        padded = (
            cell + gap if side == "<" else gap + cell
            for cell, gap, side, width in zip(row, gaps, sides, widths, strict=True)
            if width
        )
        click.echo("  ".join(padded).rstrip())
