"""The screen of one seat, as lines of plain text. It is made from that seat's view alone."""

from __future__ import annotations

from itertools import groupby, zip_longest

from tarneeb_dsl.app.play.deal_log import story
from tarneeb_dsl.app.play.session import Scene
from tarneeb_dsl.app.play.table import TableView
from tarneeb_dsl.app.play.typed_moves import MoveReader
from tarneeb_dsl.frontends.terminal import text_layout as t
from tarneeb_dsl.frontends.terminal.display_text import Column, columns_of, facts_of
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.cards import Card
from tarneeb_dsl.model.types import CARD
from tarneeb_dsl.text_columns import padded, tabulated, width_of
from tarneeb_dsl.words.translator import Translator, capitalised

_LEAST_STORY = 30


class Screen:
    """Draws the scenes of one seat."""

    def __init__(self, ruleset: CompiledRuleset, translator: Translator, seat: int) -> None:
        self._ruleset, self._translator, self._seat = ruleset, translator, seat
        self._table = ruleset.table
        self.moves = MoveReader(ruleset, translator)
        self._apart = t.apart if translator.grammar.is_right_to_left else str

    def lines(self, scene: Scene, notice: str, width: int, height: int) -> list[str]:
        """At most `height` lines, if the seats and the hand alone leave room for it."""
        translator, rule = self._translator, "─" * width
        top = [self._heading(scene.table, width), rule, *self._seats(scene.table, width)]
        bottom = [rule, *self._hand(scene, width), *self._prompt(scene, notice, width)]
        laid_out = {it.place for it in scene.table.displays if it.place}
        lasting, news = story(translator, self._seat, scene.events, laid_out)
        middle = self._middle(scene, lasting, news, width, height - len(top) - len(bottom) - 1)
        return [*top, *([rule, *middle] if middle else []), *bottom]

    def _heading(self, table: TableView, width: int) -> str:
        dealer = self._translator.seat(table.dealer)
        deal = self._translator.say("began", number=table.deal, dealer=dealer)
        room = width - width_of(deal)
        return padded(self._apart(t.cut(self._translator.title(), room - 2)), room) + deal

    def _seats(self, table: TableView, width: int) -> list[str]:
        """A row for each seat. Columns that do not fit are told below it."""
        translator, seats = self._translator, range(self._table.seats)
        counts = [seat.card_count for seat in table.seats]
        columns = [
            Column("", [self._seat_name(seat) for seat in seats]),
            Column(translator.say("play.cards"), [*map(translator.number, counts)]),
            *columns_of(table.displays, seats),
        ]
        facts = [line for display in table.displays for line in facts_of(display)]
        while True:
            rows = zip(*([column.heading, *column.cells] for column in columns), strict=True)
            lines = tabulated([[*map(self._apart, row)] for row in rows], "   ")
            if width_of(lines[0]) <= width or len(columns) == 1:
                return [*lines, *t.packed(map(self._apart, facts), width)]
            last = columns.pop()
            cells = [f"{translator.seat(seat)}: {it}" for seat, it in enumerate(last.cells) if it]
            facts.append(f"{last.heading} ({' · '.join(cells)})")

    def _seat_name(self, seat: int) -> str:
        name, team_of = capitalised(self._translator.seat(seat)), self._table.team_of
        if team_of(seat) != team_of(self._seat):
            return name
        return self._translator.say("play.you" if seat == self._seat else "play.partner", seat=name)

    def _middle(
        self, scene: Scene, lasting: list[str], news: list[str], width: int, height: int
    ) -> list[str]:
        """The story of the deal beside the score sheet. What is oldest goes first."""
        if height < 2:
            return []
        sheet = self.sheet(scene, height)
        if (room := width - width_of(sheet[0]) - 3) < _LEAST_STORY:
            sheet = self.sheet(scene, 2)
            return [*self._story(lasting, news, width, height - 2), *sheet]
        rows = zip_longest(self._story(lasting, news, room, height), sheet, fillvalue="")
        return [f"{padded(self._apart(left), room)} │ {right}" for left, right in rows]

    def _story(self, lasting: list[str], news: list[str], width: int, height: int) -> list[str]:
        def set_out(texts: list[str]) -> list[str]:
            return [line for text in texts for line in t.wrapped(_in_items(text, width), width)]

        told, fresh = set_out(lasting), set_out(news)
        fresh = _latest(fresh, max(height - len(told), height // 3))
        return [*_latest(told, height - len(fresh)), *fresh]

    def sheet(self, scene: Scene, height: int | None = None) -> list[str]:
        """What each side made in the latest deals, and its total."""
        translator, teams = self._translator, range(self._table.teams)
        deals = [
            [
                translator.number(number),
                *(translator.number(it, True) if it else "·" for it in deal.gained),
            ]
            for number, deal in enumerate(scene.results, 1)
        ]
        sides = ("+".join(map(translator.number, self._table.seats_of(team))) for team in teams)
        totals = map(translator.number, scene.table.totals)
        rows = [
            [translator.say("play.sides"), *(padded(it, 3, ">") for it in sides)],
            *deals[max(len(deals) + 2 - height, 0) if height else 0 :],
            [translator.say("play.total"), *totals],
        ]
        for row in rows[1:-1]:
            row[0] = f"{translator.say('deal')} {row[0]}"
        first = max(width_of(row[0]) for row in rows)
        rows = [[*map(self._apart, (padded(row[0], first), *row[1:]))] for row in rows]
        return tabulated(rows, "  ", ">")

    def _held(self, scene: Scene) -> tuple[str, ...]:
        return scene.table.seats[self._seat].cards or ()

    def _hand(self, scene: Scene, width: int) -> list[str]:
        """The cards in the order in which they are held. Legal ones are marked."""
        marked, suits = self.moves.cards_named(scene.legal), []
        held = self._held(scene)
        for _, cards in groupby(held, lambda it: self._table.joker_name(it) or Card(it).suit):
            said = ((self._translator.value(it, CARD), it in marked) for it in cards)
            suits.append(" ".join(f"[{it}]" if is_marked else it for it, is_marked in said))
        return t.packed(suits, width)

    def _prompt(self, scene: Scene, notice: str, width: int) -> list[str]:
        translator, lines = self._translator, []
        if scene.legal:
            hand = self._held(scene)
            offers = " · ".join(self.moves.offered(scene.legal, hand))
            phrase = "play.forced" if scene.legal.bit_count() == 1 else "play.your_move"
            lines = t.wrapped(translator.say(phrase, moves=offers), width)
            if len(lines) > 3:
                lines[2:] = [translator.say("play.more_moves")]
        return lines + [line for text in notice.splitlines() for line in t.wrapped(text, width, "")]


def _in_items(text: str, width: int) -> str:
    """A line of moves breaks between them, and not within one."""
    if " · " not in text:
        return text
    items = (
        it.replace(" ", t.GLUE) if width_of(it) < width - 4 else it for it in text.split(" · ")
    )
    return f"{t.GLUE}· ".join(items)


def _latest(lines: list[str], most: int) -> list[str]:
    return lines if len(lines) <= most else ["…", *lines[len(lines) - most + 1 :]][:most]
