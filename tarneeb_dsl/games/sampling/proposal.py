"""Proposes a deal: walks face-down cards along a trail, and then names them.

A face-down card is its position in the deal's order.
"""

from __future__ import annotations

from attrs import define

from tarneeb_dsl.games.sampling.hidden_card_flow import Passage, Tracing
from tarneeb_dsl.model.cards import members
from tarneeb_dsl.model.chance import Chance

_UNNAMED = -1


@define
class Proposal:
    """Draws orders of the cards that may agree with a view.

    `fits` has the cards that each position can be, and `moved` the positions that went unseen
    at each entry. It `is_guess` if they could have gone another way that renaming cannot give.
    """

    order: list[int]
    fits: list[int]
    moved: dict[int, list[int]]
    is_guess: bool

    def stirred(self, rounds: int, chance: Chance) -> list[int]:
        """The order after some tries at swapping two cards, or turning three, where they fit."""
        order, fits = self.order.copy(), self.fits
        loose = [at for at, cards in enumerate(fits) if cards & cards - 1]
        size = len(loose)
        for _ in range(rounds if loose else 0):
            word = chance.word()
            one, two = loose[(word & 0xFFFF) % size], loose[(word >> 16 & 0xFFFF) % size]
            three = loose[(word >> 32 & 0xFFFF) % size] if word >> 63 else two
            if three in (one, two):
                if fits[one] >> order[two] & fits[two] >> order[one] & 1:
                    order[one], order[two] = order[two], order[one]
            elif one != two and (
                fits[one] >> order[two] & fits[two] >> order[three] & fits[three] >> order[one] & 1
            ):
                order[one], order[two], order[three] = order[two], order[three], order[one]
        return order


def propose(tracing: Tracing, deck: int, chance: Chance) -> Proposal | None:
    """None if this walk came to a dead end, which another may not."""
    walk = _Walk(tracing, chance)
    for passage, may_stay, may_leave in tracing.steps:
        if not (walk.see(passage) if passage.cards else walk.move(passage, may_stay, may_leave)):
            return None
    order, unnamed = walk.order, deck & ~walk.named
    fits = [
        cards & unnamed if card == _UNNAMED else 1 << card
        for card, cards in zip(order, walk.fits, strict=True)
    ]
    if not _name_the_rest(order, fits, unnamed, chance):
        return None
    proposal = Proposal(order, fits, walk.moved, walk.is_guess)
    if len({cards for cards in fits if cards & cards - 1}) > 1:
        proposal.order = proposal.stirred(8 * unnamed.bit_count(), chance)
    return proposal


class _Walk:
    """A random walk through orders of the cards."""

    def __init__(self, tracing: Tracing, chance: Chance) -> None:
        self._chance = chance
        self.fits: list[int] = []
        self._piles: dict[int, list[int]] = {}
        for place, size in tracing.sizes.items():
            self._piles[place] = list(range(len(self.fits), len(self.fits) + size))
            self.fits += [tracing.room[place]] * size
        self.order = [_UNNAMED] * len(self.fits)
        self.named = 0
        self.moved: dict[int, list[int]] = {}
        self.is_guess = False
        self._last_dealt: dict[int, list[int]] = {}

    def see(self, passage: Passage) -> bool:
        """Gives seen cards to positions in the place that they were seen to leave."""
        _, source, to, number, cards, which = passage
        pile = self._piles.get(source)
        for card in members(cards):
            if self.named >> card & 1:
                position = self.order.index(card)
                if pile is not None and position not in pile:
                    return False
            else:
                assert pile is not None
                choices = self._pointed_at(passage) if which != "any" and number == 1 else pile
                free = [
                    at for at in choices if self.order[at] == _UNNAMED and self.fits[at] >> card & 1
                ]
                if not free:
                    return False
                position = free[self._chance.below(len(free)) if len(free) > 1 else 0]
                self.order[position], self.fits[position] = card, 1 << card
                self.named |= 1 << card
            if source != to:
                self._shift(position, source, to)
        return True

    def _pointed_at(self, passage: Passage) -> list[int]:
        pile = self._piles[passage.source]
        if passage.which == "top":
            return [min(pile)]
        return [at for at in self._last_dealt.get(passage.source, pile) if at in pile]

    def move(self, passage: Passage, may_stay: int, may_leave: int) -> bool:
        """Picks the positions that go unseen from one hidden place to another."""
        at, source, to, number, _, which = passage
        pile, fits = self._piles[source], self.fits
        if which == "top" or number == len(pile):
            leaving = sorted(pile)[:number]
        else:
            able = self._chance.shuffled(it for it in pile if fits[it] & may_leave)
            leaving = sorted(able, key=lambda it: bool(fits[it] & may_stay))[:number]
            self.is_guess |= any(self.order[it] != _UNNAMED for it in able)
        for position in leaving:
            fits[position] &= may_leave
            self._shift(position, source, to)
        for position in pile:
            fits[position] &= may_stay
        if source < 0:
            self._last_dealt[to] = leaving[-1:]
        self.moved.setdefault(at, []).extend(leaving)
        return len(leaving) == number and all(fits[it] for it in (*pile, *leaving))

    def _shift(self, position: int, source: int, to: int) -> None:
        if source in self._piles:
            self._piles[source].remove(position)
        if to in self._piles:
            self._piles[to].append(position)


def _name_the_rest(order: list[int], fits: list[int], unnamed: int, chance: Chance) -> bool:
    """A matching at random. When no card is left for a position, a chain of swaps frees one."""
    spare = chance.shuffled(members(unnamed))
    tried = 0

    def name(position: int) -> bool:
        nonlocal tried
        for card in spare:
            if fits[position] >> card & 1:
                spare.remove(card)
                order[position] = card
                return True
        taken = fits[position] & ~tried
        tried |= taken
        for card in chance.shuffled(members(taken)):
            if name(order.index(card)):
                order[position] = card
                return True
        return False

    waiting = [at for at, card in enumerate(order) if card == _UNNAMED]
    for position in sorted(waiting, key=lambda at: fits[at].bit_count()):
        tried = 0
        if not name(position):
            return False
    return True
