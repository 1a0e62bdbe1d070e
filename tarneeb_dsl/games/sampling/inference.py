"""What a move gives away, found by asking the rules about hands that its player might have held.

No rule is known here by name. These are only leads for a proposal: the replay has the last word.
"""

from __future__ import annotations

from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.compiler.machine.layout import PLAYER
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.sampling.hidden_card_flow import Clue, Room
from tarneeb_dsl.model.cards import mask_of, members
from tarneeb_dsl.model.chance import Chance

_HANDS_TRIED = 200


class Decision:
    """Another seat's decision in a replay, at which it is known to have made one of `made`."""

    def __init__(
        self, ruleset: CompiledRuleset, state: list[int], made: int, room: Room, chance: Chance
    ) -> None:
        self._legal, self._state, self._made = ruleset.interpreter.legal, state, made
        self._room, self._chance = room, chance
        seen = ruleset.visibility(state[PLAYER]).slots
        self._places = [place for place in room if place in seen and state[place]]

    def _allows(self, place: int, cards: int) -> bool:
        state = self._state
        held, state[place] = state[place], cards
        try:
            return bool(self._legal(state) & self._made)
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
            room, sure = self._room[place], self._sure(place)
            hands = (self._filled(place, sure, room) for _ in range(_HANDS_TRIED))
            hand = next((it for it in hands if self._allows(place, it)), room)
            if not self._allows(place, hand):
                continue
            needed = hand
            for card in self._chance.shuffled(members(hand & ~sure)):
                if self._allows(place, needed & ~(1 << card)):
                    needed &= ~(1 << card)
            if needed.bit_count() <= self._state[place].bit_count():
                return [Clue(place, held=needed & ~sure or hand & ~sure)]
        return []
