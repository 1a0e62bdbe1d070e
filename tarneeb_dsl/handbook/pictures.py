"""Pictures of the seats and of cards, drawn as SVG."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import cos, sin, tau

from tarneeb_dsl.handbook.document import Picture
from tarneeb_dsl.handbook.rendering import draw
from tarneeb_dsl.model.rules.rule_model import Rulebook
from tarneeb_dsl.words.language import Language
from tarneeb_dsl.words.translator import Voice, capitalised, sorted_hand

_COMPASS = {2: "SN", 3: "SEW", 4: "SENW"}


def is_clockwise(book: Rulebook) -> bool:
    return book.part("clockwise", "note") is not None


def seat_names(book: Rulebook, language: Language) -> list[str]:
    """The points of the compass, with seat 0 in the south, where there are enough of them."""
    seats = book.table.seats
    if seats not in _COMPASS:
        return [language.say("handbook.player", number=seat + 1) for seat in range(seats)]
    south, *others = list(_COMPASS[seats])
    points = [south, *(reversed(others) if is_clockwise(book) else others)]
    return [language.say(f"handbook.compass.{point}") for point in points]


def _around(voice: Voice) -> list[dict[str, object]]:
    """Each seat with its place on the unit circle, `y` pointing down."""
    table, way = voice.book.table, -1 if is_clockwise(voice.book) else 1
    angles = (way * tau * seat / table.seats for seat in range(table.seats))
    return [
        {
            "seat": seat,
            "name": voice.seat(seat),
            "team": table.team_of(seat) if table.teams < table.seats else 0,
            "x": round(sin(angle), 3),
            "y": round(cos(angle), 3),
        }
        for seat, angle in enumerate(angles)
    ]


def seating(voice: Voice) -> Picture:
    order = voice.say("handbook.then").join(voice.names)
    svg = draw("seating", seats=_around(voice), clockwise=is_clockwise(voice.book))
    return Picture(svg, [voice.say("handbook.seating", seats=order)], 0.42)


def hands(held: Sequence[Sequence[str]], voice: Voice) -> Picture:
    rows = [(voice.seat(seat), sorted_hand(cards)) for seat, cards in enumerate(held) if cards]
    lines = [voice.say("handbook.labelled", label=n, text=voice.cards(cards)) for n, cards in rows]
    svg = draw("hands", rows=rows, right_to_left=voice.grammar.is_right_to_left)
    return Picture(svg, lines, 0.8)


def cards_on_table(played: Mapping[int, str], outcome: str, voice: Voice) -> Picture:
    """`played` is in the order of play."""
    said = [f"{voice.seat(seat)} {voice.cards([card])}" for seat, card in played.items()]
    line = voice.say("sentence", text=voice.say("comma").join(said))
    order = {seat: voice.number(at) for at, seat in enumerate(played, 1)}
    svg = draw("played", seats=_around(voice), played=played, order=order)
    return Picture(svg, [capitalised(f"{line} {outcome}".strip())], 0.46)
