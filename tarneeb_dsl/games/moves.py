"""Moves as they are spelt, and as people type them."""

from __future__ import annotations

import re

from tarneeb_dsl.compiler.machine.program import Machine
from tarneeb_dsl.model.cards import CARDS, read_card
from tarneeb_dsl.model.spelling import plain

_MOST_REMEMBERED = 1 << 14


class Move(str):
    """A move, equal to its spelling."""

    __slots__ = ()

    @property
    def name(self) -> str:
        return self.split()[0]

    @property
    def arguments(self) -> tuple[str, ...]:
        return tuple(self.split()[1:])


def squeezed(text: str) -> str:
    """The form in which typed words are compared: plain, in lower case and without spaces."""
    return "".join(plain(text).casefold().replace("_", "-").split())


class Moves:
    """Translates between the machine's numbered actions and their spellings."""

    def __init__(self, machine: Machine) -> None:
        self.spellings: dict[int, Move] = {}
        for number, action in machine.actions.items():
            move = machine.moves[action.move]
            given = zip(action.arguments, move.arguments, strict=True)
            words = (machine.table.spell(value, argument.type) for value, argument in given)
            self.spellings[number] = Move(" ".join([move.name, *words]))
        self.actions: dict[str, int] = {move: number for number, move in self.spellings.items()}
        self._spaced = {move.casefold(): number for move, number in self.actions.items()}
        self._jokers = {squeezed(name): CARDS[card] for name, card in machine.table.jokers}
        self._squeezed: dict[str, int | None] = {}
        for spelling, number in self.actions.items():
            key = squeezed(spelling)
            self._squeezed[key] = None if key in self._squeezed else number
        self._lists: dict[int, tuple[Move, ...]] = {}

    def listed(self, actions: int) -> tuple[Move, ...]:
        """The moves of a set of actions, in the order of their numbers."""
        found = self._lists.get(actions)
        if found is None:
            if len(self._lists) >= _MOST_REMEMBERED:
                self._lists.clear()
            moves, left = [], actions
            while left:
                moves.append(self.spellings[number := left.bit_length() - 1])
                left ^= 1 << number
            found = self._lists[actions] = tuple(moves[::-1])
        return found

    def _card_spelt(self, word: str) -> str:
        """The spelling of the card that a word means, or else the word."""
        card = read_card(word)
        return self._jokers.get(squeezed(word), word) if card is None else CARDS[card]

    def read(self, text: str) -> int | None:
        """The action meant, in any letter case and spacing, and with any spelling of a card."""
        if text in self.actions:
            return self.actions[text]
        words = re.sub("([♣♦♥♠])", r" \1", text).split() if len(text) < 200 else []
        for attempt in (words, text.split()):
            for joined in (attempt, [*attempt[:1], "".join(attempt[1:])]):
                tidy = [plain(word) for word in joined if plain(word)]
                cards = map(self._card_spelt, tidy)
                for spelling in (" ".join(tidy), " ".join(cards)):
                    found = self._spaced.get(
                        spelling.casefold(), self._squeezed.get(squeezed(spelling))
                    )
                    if found is not None:
                        return found
        return None
