"""Ways to play, most of them lopsided."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from attrs import frozen

from tarneeb_dsl.analysis.explore.runs import Chooser, Run
from tarneeb_dsl.analysis.explore.step_costs import Weights
from tarneeb_dsl.compiler.machine.layout import PLAYER
from tarneeb_dsl.compiler.machine.program import Machine
from tarneeb_dsl.games.advice import best_advised
from tarneeb_dsl.model.cards import mask_of, members, rank_of

PICKS = ("least", "any", "most", "advised", "any kind")
_members = lru_cache(maxsize=1 << 12)(members)


@frozen
class Style:
    """One seat's way to play.

    Makes its `favourite` move whenever it may. `calls` and `cards` are among `PICKS`, and say how
    it chooses where no move has a card, and where one does.
    """

    favourite: int | None = None
    calls: str = "least"
    cards: str = "least"


RANDOM, ADVISED = Style(None, "any", "any"), Style(None, "advised", "advised")


def first_legal(run: Run) -> int:
    """The legal action with the lowest number, which is the lowest bit."""
    return (run.legal & -run.legal).bit_length() - 1


class Styles:
    """A maker of choosers that play in given styles."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._of_move = [
            mask_of(number for number, action in machine.actions.items() if action.move == move)
            for move in range(len(machine.moves))
        ]
        takes_card = [any(it.type.base == "card" for it in m.arguments) for m in machine.moves]
        self.with_cards = sum(
            mask for mask, it in zip(self._of_move, takes_card, strict=True) if it
        )
        """The actions that name a card."""
        steps = list(map(Weights().of, machine.advice))
        self._advice_steps = {n: 10 + steps[it.move] for n, it in machine.actions.items()}
        self.calls = [move for move, it in enumerate(takes_card) if not it]
        self.plain = [
            Style(None, "least", "any"),
            Style(None, "most", "most"),
            Style(None, "any kind", "any"),
            *(Style(move, "least", "least") for move in self.calls),
        ]
        """A few that differ widely, for a whole table to share."""

    def chooser(self, styles: Sequence[Style], chance: Random, first: int = 0) -> Chooser:
        """The styles go round the table from seat `first`, repeating if they are too few."""
        seats = self._machine.table.seats
        by_seat = [styles[(seat - first) % seats % len(styles)] for seat in range(seats)]
        of_move, with_cards, draw = self._of_move, self.with_cards, chance.random

        def choose(run: Run) -> int:
            legal, style = run.legal, by_seat[run.state[PLAYER]]
            if style.favourite is not None:
                legal = legal & of_move[style.favourite] or legal
            pick = style.cards if legal & with_cards else style.calls
            if pick == "any kind":
                legal = chance.choice([legal & mask for mask in of_move if legal & mask])
            actions = _members(legal)
            if pick in ("least", "most"):
                if legal & with_cards:
                    actions = sorted(actions, key=_rank)
                return actions[0 if pick == "least" else -1]
            if pick == "advised" and len(actions) > 1:
                run.advice_steps += len(actions) * self._advice_steps[actions[-1]]
                actions = best_advised(run.engine, run.state, actions)
            return actions[int(draw() * len(actions))]

        return choose


def _rank(action: int) -> int:
    """The low bits of an action that names a card are that card."""
    return rank_of(action)
