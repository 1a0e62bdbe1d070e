"""The rules' displays as text: columns by seat, and facts of the whole table."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from attrs import frozen

from tarneeb_dsl.app.play.table import Display


@frozen
class Column:
    """A heading, with a cell for each seat."""

    heading: str
    cells: list[str]


def columns_of(displays: Sequence[Display], seats: range) -> Iterator[Column]:
    """Empty columns are left out, except that a place stays beside the cards that it last had."""
    places = [it.place for it in displays if it.place]
    for display in displays:
        if display.layout == "seats":
            said = {it.member.items[0]: it.value.words for it in display.cells if it.member}
            if any(said.values()) or (display.place and places.count(display.place) > 1):
                yield Column(display.label, [said.get(seat, "") for seat in seats])


def facts_of(display: Display) -> list[str]:
    """The items that tell a display which is not a column."""
    cells = [it for it in display.cells if it.value.words]
    if not cells or display.layout == "seats":
        return []
    if display.layout == "named":
        named = (f"{it.member.words}: {it.value.words}" for it in cells if it.member)
        return [f"{display.label} ({' · '.join(named)})"]
    first, *rest = (it.value.words for it in cells)
    return [f"{display.label}: {first}", *rest]
