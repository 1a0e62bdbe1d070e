"""Pictures of the seats and of cards, drawn as SVG."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import cos, sin, tau

from tarneeb_dsl.handbook.document import Picture
from tarneeb_dsl.handbook.rendering import draw
from tarneeb_dsl.model.rules.rule_model import RuleModel
from tarneeb_dsl.words.language import Language
from tarneeb_dsl.words.translator import Translator, capitalised, sorted_hand

_COMPASS = {2: "SN", 3: "SEW", 4: "SENW"}


def is_clockwise(model: RuleModel) -> bool:
    """Whether play goes clockwise."""
    return model.direction == "clockwise"


def seat_names(model: RuleModel, language: Language) -> list[str]:
    """The points of the compass, with seat 0 in the south, where there are enough of them."""
    seats = model.table.seats
    if seats not in _COMPASS:
        return [language.say("handbook.player", number=seat + 1) for seat in range(seats)]
    south, *others = list(_COMPASS[seats])
    points = [south, *(reversed(others) if is_clockwise(model) else others)]
    return [language.say(f"handbook.compass.{point}") for point in points]


def _around(translator: Translator) -> list[dict[str, object]]:
    """Each seat with its place on the unit circle, `y` pointing down."""
    table, way = translator.model.table, -1 if is_clockwise(translator.model) else 1
    angles = (way * tau * seat / table.seats for seat in range(table.seats))
    return [
        {
            "seat": seat,
            "name": translator.seat(seat),
            "team": table.team_of(seat) if table.teams < table.seats else 0,
            "x": round(sin(angle), 3),
            "y": round(cos(angle), 3),
        }
        for seat, angle in enumerate(angles)
    ]


def seating(translator: Translator) -> Picture:
    """The seats round the table, and the direction of play."""
    order = translator.say("handbook.then").join(translator.names)
    svg = draw("seating", seats=_around(translator), clockwise=is_clockwise(translator.model))
    return Picture(svg, [translator.say("handbook.seating", seats=order)], 0.42)


def hands(held: Sequence[Sequence[str]], translator: Translator) -> Picture:
    """Each seat's cards in a row."""
    rows = [(translator.seat(seat), sorted_hand(cards)) for seat, cards in enumerate(held) if cards]
    lines = [
        translator.say("handbook.labelled", label=n, text=translator.cards(cards))
        for n, cards in rows
    ]
    svg = draw("hands", rows=rows, right_to_left=translator.grammar.is_right_to_left)
    return Picture(svg, lines, 0.8)


def cards_on_table(played: Mapping[int, str], outcome: str, translator: Translator) -> Picture:
    """`played` is in the order of play."""
    said = [f"{translator.seat(seat)} {translator.cards([card])}" for seat, card in played.items()]
    line = translator.say("sentence", text=translator.say("comma").join(said))
    order = {seat: translator.number(at) for at, seat in enumerate(played, 1)}
    svg = draw("played", seats=_around(translator), played=played, order=order)
    return Picture(svg, [capitalised(f"{line} {outcome}".strip())], 0.46)
