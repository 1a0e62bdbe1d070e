"""What a move or an announcement gives away, found by trying hands that might have been held.

No rule is known here by name. These are only leads for a proposal: the replay has the last word.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

from tarneeb_dsl.compiler.machine.expressions import Function
from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.compiler.machine.layout import PLAYER
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.sampling.hidden_card_flow import Clue, Room
from tarneeb_dsl.games.visibility import Entry
from tarneeb_dsl.model.cards import mask_of, members
from tarneeb_dsl.model.chance import Chance

_HANDS_TRIED = 200


class Observation:
    """Something that a seat has seen, as a test that the state of a replay must pass."""

    def __init__(
        self, holds: Callable[[list[int]], bool], state: list[int], room: Room, chance: Chance
    ) -> None:
        self._holds, self._state, self._room, self._chance = holds, state, room, chance

    def excuse(self) -> list[Clue]:
        """For a replay that failed the test: what would have made it pass."""
        raise NotImplementedError

    def _allows(self, place: int, cards: int) -> bool:
        state = self._state
        held, state[place] = state[place], cards
        try:
            return self._holds(state)
        except Fault:
            return False
        finally:
            state[place] = held

    def _sure(self, place: int) -> int:
        """The cards that can be nowhere else."""
        sure = self._room[place]
        for other, cards in self._room.items():
            if other != place:
                sure &= ~cards
        return sure

    def _filled(self, place: int, cards: int, others: int) -> int:
        """These cards, made up to the place's true number with some of the others."""
        lacking = max(self._state[place].bit_count() - cards.bit_count(), 0)
        return cards | mask_of(self._chance.shuffled(members(others & ~cards))[:lacking])

    def _hand_that_allows(self, place: int) -> int | None:
        """A hand of the true size if one is found, or else all that the place can hold."""
        room, sure = self._room[place], self._sure(place)
        hands = (self._filled(place, sure, room) for _ in range(_HANDS_TRIED))
        hand = next((it for it in hands if self._allows(place, it)), room)
        return hand if self._allows(place, hand) else None

    def _needed(self, place: int, hand: int) -> int:
        """A hand that passes the test, without each card that it can spare."""
        for card in self._chance.shuffled(members(hand & ~self._sure(place))):
            if self._allows(place, hand & ~(1 << card)):
                hand &= ~(1 << card)
        return hand


class Decision(Observation):
    """Another seat's decision in a replay, at which it is known to have made one of `made`."""

    def __init__(
        self, ruleset: CompiledRuleset, state: list[int], made: int, room: Room, chance: Chance
    ) -> None:
        legal = ruleset.interpreter.legal
        super().__init__(lambda it: bool(legal(it) & made), state, room, chance)
        seen = ruleset.visibility(state[PLAYER]).slots
        self._places = [place for place in room if place in seen and state[place]]

    def clues(self, named: int) -> list[Clue]:
        """`named` are the cards that the move names openly."""
        found = []
        for place in self._places:
            room, sure = self._room[place], self._sure(place)
            barred = held = 0
            if (claimed := named & room & ~sure) and not self._allows(place, sure):
                held = claimed if self._allows(place, sure | claimed) else 0
            if not self._allows(place, room):
                barred = self._barred(place, sure | held, room)
            if barred or held:
                found.append(Clue(place, barred, held))
        return found

    def _barred(self, place: int, sure: int, room: int) -> int:
        """Each card that would have forbidden the move, alone and also in a hand of full size."""
        if not self._allows(place, sure):
            return 0
        barred = [it for it in members(room & ~sure) if not self._allows(place, sure | 1 << it)]
        others = room & ~mask_of(barred)
        for card in {*barred[:1], *barred[-1:]}:
            for filling in (others, room):
                if self._allows(place, self._filled(place, sure | 1 << card, filling)):
                    return 0
        return mask_of(barred)

    def excuse(self) -> list[Clue]:
        """For a move that the replay refused: some cards that would have allowed it."""
        for place in self._places:
            if (hand := self._hand_that_allows(place)) is None:
                continue
            needed, sure = self._needed(place, hand), self._sure(place)
            if needed.bit_count() <= self._state[place].bit_count():
                return [Clue(place, held=needed & ~sure or hand & ~sure)]
        return []


class Announcement(Observation):
    """An `announce` in a replay, which is known to have given the log `entry`."""

    def __init__(
        self, ruleset: CompiledRuleset, state: list[int], entry: Entry, room: Room, chance: Chance
    ) -> None:
        at, _, value = entry
        announced = _announced_value(ruleset, at)
        super().__init__(lambda it: announced(it) == value, state, room, chance)

    def excuse(self) -> list[Clue]:
        """The cards that one place must lack, as for a void, or else some that it must hold."""
        for place, room in self._room.items():
            if place < 0 or not self._state[place]:
                continue
            sure = self._sure(place)
            must_lack = self._allows(place, sure)
            if not must_lack and not self._allows(place, room):
                continue
            if (hand := self._hand_that_allows(place)) is None:
                continue
            if must_lack:
                return [Clue(place, barred=room & ~self._widest(place, hand))]
            return [Clue(place, held=self._needed(place, hand) & ~sure)]
        return []

    def _widest(self, place: int, hand: int) -> int:
        """A hand that passes the test, with each further card that it can take."""
        for card in self._chance.shuffled(members(self._room[place] & ~hand)):
            if self._allows(place, hand | 1 << card):
                hand |= 1 << card
        return hand


@lru_cache(maxsize=256)
def _announced_value(ruleset: CompiledRuleset, at: int) -> Callable[..., int]:
    _, value = ruleset.machine.announcements[at].values
    return ruleset.interpreter.function(Function("announced", 0, value))
