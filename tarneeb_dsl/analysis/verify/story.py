"""Tells the play that leads to a fault as a card player reads it: hands, moves and refusals."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from attrs import frozen

from tarneeb_dsl.analysis.verify.counterexamples import Counterexample, Play, RuleRefusal
from tarneeb_dsl.analysis.verify.phrases import Code, Seat, phrase
from tarneeb_dsl.compiler.machine.layout import PLAYER
from tarneeb_dsl.compiler.machine.program import Ask
from tarneeb_dsl.games.events import CardsMoved, Ended, Told
from tarneeb_dsl.model.cards import CARDS, SUIT_SIGNS, members, suit_of
from tarneeb_dsl.model.types import TEAM
from tarneeb_dsl.words.language import FALLBACK
from tarneeb_dsl.words.translator import Translator, capitalised

_MOST_SHOWN = 120
_MOST_TOTALS = 12


@frozen
class Prose:
    """A line of a story that may be long. Whoever shows it breaks it to fit."""

    text: str


def story(fault: Counterexample, translator: Translator) -> Iterator[str | Prose]:
    """The lines that tell how play comes to a fault."""
    if fault.play:
        yield from _Story(fault.play, translator).lines(fault.refused(translator))
    yield from (Prose(remark.told(translator)) for remark in fault.remarks)


class _Story:
    """The story of one match in one language."""

    def __init__(self, play: Play, translator: Translator) -> None:
        self._run, self._deal, self._seats = play.run, play.deal, play.seats
        self._ruleset, self._translator = play.run.ruleset, translator
        finished = play.run.finished
        self._state = finished[play.deal] if play.deal < len(finished) else play.run.state
        """As the fault's deal was left."""

    def _say(self, key: str, /, **values: object) -> str:
        return phrase(f"story.{key}", **values).told(self._translator)

    def lines(self, refused: Sequence[RuleRefusal]) -> Iterator[str | Prose]:
        """The earlier deals, the hands, the moves, and how things then stand."""
        yield from self._earlier_deals()
        yield from self._setting()
        yield from self._moves()
        if refused:
            yield from self._refusals(refused)
        if self._run.actions and (self._deal or not refused):
            yield from self._standing(only_lasting=bool(refused))

    def _earlier_deals(self) -> Iterator[Prose]:
        run = self._run
        totals = [":".join(map(str, run.by_team(it, "score"))) for it in run.finished[: self._deal]]
        if len(totals) > _MOST_TOTALS:
            totals[_MOST_TOTALS // 2 : -_MOST_TOTALS // 2] = ["…"]
        if totals:
            yield Prose(self._say("earlier", totals=Code(" → ".join(totals))))

    def _setting(self) -> Iterator[str]:
        run, deal, table = self._run, self._deal, self._ruleset.table
        if deal:
            before = run.finished[deal - 1]
            totals = tuple(
                phrase("story.total", points=points, team=self._translator.value(team, TEAM))
                for team, points in enumerate(run.by_team(before, "score"))
            )
            dealer = Seat(run.value(before, "next dealer"))
            yield self._say("later_deal", number=deal + 1, seat=dealer, totals=totals)
        else:
            yield capitalised(self._say("first_deal", seat=Seat(run.start.dealer)))
        for seat in self._seats:
            if held := run.deals[deal].hands[seat][: self._dealt_to(seat)]:
                yield "  " + capitalised(
                    self._say("dealt", seat=Seat(seat), cards=self._hand(held))
                )
        if len(self._seats) < table.seats:
            yield "  " + self._say("other_hands" if self._seats else "any_cards")

    def _dealt_to(self, seat: int) -> int:
        return self._state[self._ruleset.machine.layout["dealt count"] + seat]

    def _hand(self, cards: Sequence[int]) -> Code:
        jokers = {card: name for name, card in self._ruleset.table.jokers if card in cards}
        suits = (
            f"{SUIT_SIGNS[suit]} " + " ".join(CARDS[card].rank.replace("T", "10") for card in held)
            for suit, held in groupby(sorted({*cards} - {*jokers}, reverse=True), key=suit_of)
        )
        return Code("  ".join([*jokers.values(), *suits]))

    def _move(self, action: int) -> str:
        """As it is typed, for English readers who know the seats by their numbers."""
        ruleset, translator = self._ruleset, self._translator
        if translator.language == FALLBACK and not translator.names:
            return str(ruleset.moves.spellings[action])
        chosen = ruleset.machine.actions[action]
        move = ruleset.machine.moves[chosen.move]
        given = zip(chosen.arguments, move.arguments, strict=True)
        return translator.move(move.name, [ruleset.table.to_plain(v, it.type) for v, it in given])

    def _moves(self) -> Iterator[str]:
        """One line for each round of the table, or less if the phase changes."""
        run, lines = self._run, list[list[str]]()
        made = range(run.starts[self._deal], len(run.actions))
        last: tuple[str, ...] = ()
        for at in made:
            ask = run.engine.stopped_at(run.states[at])
            phases = ask.phases if isinstance(ask, Ask) else ()
            if phases != last or not lines or len(lines[-1]) == self._ruleset.table.seats:
                lines.append([])
            seat = Seat(run.states[at][PLAYER])
            lines[-1].append(self._say("move", seat=seat, move=self._move(run.actions[at])))
            last = phases
            if asides := list(self._asides(at)):
                lines[-1][-1] += f"  ({' '.join(asides)})"
                last = ()
        if lines:
            yield self._say("moves")
        shown = ["  " + f"{self._translator.say('comma')} ".join(line) for line in lines]
        if len(made) > _MOST_SHOWN:
            shown[6:-3] = ["  " + self._say("moves_in_all", count=len(made))]
        yield from shown

    def _asides(self, at: int) -> Iterator[str]:
        """What the table is told after an action, and the cards that come off the stock."""
        run, visibility = self._run, self._ruleset.visibility(None)
        end = run.logged[at + 1] if at + 1 < len(run.logged) else len(run.log)
        for event in map(visibility.event, run.log[run.logged[at] : end]):
            if isinstance(event, Ended):
                return
            if isinstance(event, Told) and (tell := self._ruleset.model.part(event.name, "tell")):
                yield from filter(None, [self._translator.words(tell, values=event.values)])
            elif isinstance(event, CardsMoved) and event.source == "stock" and event.cards:
                place = Code(event.place + ("" if event.owner is None else f"[{event.owner}]"))
                yield self._say("from_stock", cards=Code(" ".join(event.cards)), place=place)

    def _refusals(self, refused: Sequence[RuleRefusal]) -> Iterator[str | Prose]:
        ruleset, seat = self._ruleset, self._state[PLAYER]
        held = members(self._state[ruleset.machine.layout["hand"] + seat])
        key = "stuck_holding" if held and len(held) != self._dealt_to(seat) else "stuck"
        yield self._say(key, seat=Seat(seat), cards=self._hand(held))
        for each in refused:
            moves = tuple(self._move(ruleset.moves.actions[move]) for move in each.moves)
            rule = Code(f"`{each.rule}`")
            yield Prose("  " + self._say("refused", moves=moves, rule=rule, words=each.words))

    def _standing(self, only_lasting: bool) -> Iterator[Prose]:
        """The numbers and names that the rules keep, where they are not as a match starts."""
        ruleset, visibility = self._ruleset, self._ruleset.visibility(None)
        fresh, changed = visibility.values(ruleset.machine.layout.initial()), []
        for name, value in visibility.values(self._state).items():
            part = ruleset.model.state[name]
            is_bookkeeping = part.is_place or (part.index and part.type.base == "bool")
            if value != fresh[name] and (part.lasting or not (is_bookkeeping or only_lasting)):
                by = f" by {part.index.base}" if part.index else ""
                changed.append(f"{name}{by} = {_plain(value)}")
        if any(totals := self._run.by_team(self._state, "score")) and not only_lasting:
            changed.append(f"score = {_plain(list(totals))}")
        if changed:
            yield Prose(self._say("standing", values=Code("; ".join(changed))))


def _plain(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key}: {_plain(it)}" for key, it in value.items())
    if isinstance(value, list):
        return ", ".join(map(_plain, value)) or "none"
    return value if isinstance(value, str) else str(value).lower()
