"""Turns events into lines of text. What they speak of comes from the rules' own words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from attrs import evolve

from tarneeb_dsl.games import events as ev
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.types import SEATS, TEAM
from tarneeb_dsl.text_columns import padded, tabulated
from tarneeb_dsl.words.translator import Translator, capitalised, sorted_hand


def _is_dealt(event: ev.Event) -> bool:
    return isinstance(event, ev.CardsMoved) and event.source is None


def _packets_joined(events: Iterable[ev.Event]) -> Iterator[ev.Event]:
    """Packets that are dealt one after another are told once for each seat."""
    for is_dealt, group in groupby(events, _is_dealt):
        if not is_dealt:
            yield from group
            continue
        joined: dict[object, ev.CardsMoved] = {}
        for packet in group:
            assert isinstance(packet, ev.CardsMoved)
            earlier = joined.get(packet.owner, evolve(packet, cards=()))
            joined[packet.owner] = evolve(
                packet, cards=(*(earlier.cards or ()), *(packet.cards or ()))
            )
        yield from joined.values()


class Narrator:
    """Tells events in one language. Only a `verbose` one tells every card."""

    def __init__(self, translator: Translator, verbose: bool = False) -> None:
        self._translator, self._model, self._verbose = translator, translator.model, verbose

    def opening(self, events: Sequence[ev.Event]) -> Iterator[str]:
        """The lines of the draw for places."""
        translator = self._translator
        drawn = [
            translator.cards(it.cards)
            for it in events
            if isinstance(it, ev.CardsMoved) and it.cards
        ]
        if drawn and self._verbose:
            yield translator.say("opening", cards=" ".join(drawn))
        yield from (line.strip() for line in self.tell(events))

    def tell(self, events: Iterable[ev.Event]) -> Iterator[str]:
        """A run of moves in one phase shares a line, with any verbose `tell` that follows it.
        So does one `tell` that is repeated for several seats."""
        said = ((event, text) for event in _packets_joined(events) if (text := self.say(event)))
        lines: list[str] = []
        follows_moves = False
        for _, pairs in groupby(said, lambda pair: self._line_key(pair[0])):
            events_, texts = zip(*pairs, strict=True)
            joint = " " if all(text.endswith((".", "!", "?", "؟")) for text in texts) else " · "
            first, sentences = events_[0], joint.join(map(capitalised, texts))
            if isinstance(first, ev.Moved) and len(texts) == 1 and self._names_its_phase(first):
                lines.append(f"  {sentences}")
            elif isinstance(first, ev.Moved):
                lines.append(f"  {capitalised(self._label(first))}: {' · '.join(texts)}")
            elif follows_moves and isinstance(first, ev.Told) and self._tell(first).verbose:
                lines[-1] += f". {sentences}"
            else:
                lines.append(f"\n{sentences}" if isinstance(first, ev.Began) else f"  {sentences}")
            follows_moves = isinstance(first, ev.Moved)
        return iter(lines)

    def _line_key(self, event: ev.Event) -> object:
        if isinstance(event, ev.Moved):
            return self._label(event)
        return ("told", event.name) if isinstance(event, ev.Told) else id(event)

    def _label(self, event: ev.Moved) -> str:
        """The title of the move's own section if it has one, or else the term of its phase."""
        words = self._translator.any_words
        terms = (words(self._model.phases[name], "term") for name in reversed(event.phases))
        title = words(self._model.moves[event.name], "title")
        return title or next(filter(None, terms), self._translator.say("moves"))

    def _names_its_phase(self, event: ev.Moved) -> bool:
        return self._translator.term(self._model.moves[event.name]) == self._label(event)

    def _tell(self, event: ev.Told) -> p.Routine:
        tell = self._model.part(event.name, "tell")
        assert isinstance(tell, p.Routine)
        return tell

    def say(self, event: ev.Event) -> str:
        """One event, or "" if it is not worth telling."""
        translator = self._translator
        match event:
            case ev.Began():
                return translator.say(
                    "began", number=event.deal, dealer=translator.seat(event.dealer)
                )
            case ev.Moved() if self._verbose or not self._model.moves[event.name].verbose:
                return translator.say(
                    "moved", seat=translator.seat(event.seat), move=self._move(event)
                )
            case ev.CardsMoved(source=None, owner=int(seat)) if self._verbose and event.cards:
                cards = translator.cards(sorted_hand(event.cards))
                return translator.say("dealt", seat=translator.seat(seat), cards=cards)
            case ev.Shown(place="hand", owner=int(seat)):
                return translator.say(
                    "shown_by", seat=translator.seat(seat), cards=translator.cards(event.cards)
                )
            case ev.Shown():
                return translator.say("shown", cards=translator.cards(event.cards))
            case ev.Swapped() if event.one != event.other:
                return translator.say(
                    "swapped", one=translator.seat(event.one), other=translator.seat(event.other)
                )
            case ev.Told() if self._verbose or not self._tell(event).verbose:
                return translator.any_words(self._tell(event), values=event.values)
            case ev.Scored() if event.points or self._verbose:
                team, points = (
                    translator.value(event.team, TEAM),
                    translator.number(event.points, True),
                )
                return translator.say(
                    "scored", team=team, points=points, reasons=self.reasons(event)
                )
            case ev.Ended(void=True):
                return translator.say("void")
        return ""

    def _move(self, event: ev.Moved) -> str:
        """A card stands for the move, where nothing else could be done with it."""
        match event.arguments, self._model.moves[event.name]:
            case (str(card),), p.Move(verbose=True, arguments=(only,)) if only.type.base == "card":
                return self._translator.cards([card])
        return self._translator.move(event.name, event.arguments)

    def reasons(self, event: ev.Scored) -> str:
        """The terms of the case that applied, and of any adjustments."""
        return self._translator.say("comma").join(map(self._translator.term, self._cases(event)))

    def rule(self, event: ev.Scored) -> str:
        """What the case that applied says, and any adjustments, in sentences."""
        return " ".join(filter(None, map(self._translator.describe, self._cases(event))))

    def _cases(self, event: ev.Scored) -> list[p.Case]:
        score = next(score for score in self._model.scores if score.name == event.score)
        cases = [case for case in score.cases if case.name == event.case]
        return cases + [case for case in score.adjustments if case.name in event.adjustments]

    def score_sheet(self, deals: Sequence[ev.Ended]) -> Iterator[str]:
        """The lines of a table of each deal's gains and totals."""
        translator, teams = self._translator, range(self._model.table.teams)
        rows = [
            [translator.say("deal"), *(capitalised(translator.value(team, TEAM)) for team in teams)]
        ]
        for number, deal in enumerate(deals, 1):
            gains = (translator.number(it, signed=True) if it else "" for it in deal.gained)
            totals = (padded(translator.number(it), 5, ">") for it in deal.totals)
            rows.append(
                [translator.number(number), *map(" ".join, zip(gains, totals, strict=True))]
            )
        return iter(tabulated(rows, "   ", ">"))

    def result(self, winners: Sequence[int], deals: int) -> str:
        """Who won, and after how many deals."""
        translator = self._translator
        if not winners:
            return translator.say("no_winner", deals=deals)
        return capitalised(
            translator.say("wins", winners=translator.value([*winners], SEATS), deals=deals)
        )
