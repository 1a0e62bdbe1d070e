"""A stretch of a match, written down in the machine's numbers, and ways to vary it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TypeVar

from attrs import evolve, frozen

from tarneeb_dsl.compiler.machine.program import Action, Machine
from tarneeb_dsl.games.deals import Deal

T = TypeVar("T")


@frozen
class Script:
    """A start, with the deals and the actions that follow it.

    `scores` are by team. Deals past those given are shuffled from `seed`.
    """

    dealer: int
    scores: tuple[int, ...]
    deals: tuple[Deal, ...] = ()
    actions: tuple[int, ...] = ()
    seed: int = 0

    @property
    def is_real(self) -> bool:
        """Whether it starts as a match does, and not from totals that were jumped to."""
        return not any(self.scores)

    def with_deal(self, index: int, deal: Deal) -> Script:
        """The script with one deal replaced."""
        return evolve(self, deals=(*self.deals[:index], deal, *self.deals[index + 1 :]))


def rolled(items: Sequence[T], by: int = 1) -> tuple[T, ...]:
    """What stood at each seat or team now stands `by` further on."""
    return tuple(items[(at - by) % len(items)] for at in range(len(items)))


def turned_deal(deal: Deal, by: int = 1) -> Deal:
    """The deal with each hand moved so many seats on."""
    return evolve(deal, hands=rolled(deal.hands, by))


def exchanged_deal(deal: Deal, cards: Mapping[int, int]) -> Deal:
    """The deal with some cards in place of others."""
    hands = tuple(tuple(cards.get(card, card) for card in hand) for hand in deal.hands)
    return Deal(hands, tuple(cards.get(card, card) for card in deal.stock))


class ActionMapper:
    """Finds the action that stands for another, once seats or cards have changed places."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._numbers = {action: number for number, action in machine.actions.items()}
        laps = {"seat": machine.table.seats, "team": machine.table.teams}
        self.turned: dict[int, int] = {}
        """Each action, with the seats and teams that it names moved on by one."""
        for number, action in machine.actions.items():
            given = zip(action.arguments, machine.moves[action.move].arguments, strict=True)
            values = tuple(
                (value + 1) % laps[it.type.base] if it.type.base in laps else value
                for value, it in given
            )
            self.turned[number] = self._numbers.get(Action(action.move, values), number)

    def exchanged(self, number: int, cards: Mapping[int, int], secret_only: bool = False) -> int:
        """The action with some cards in place of others."""
        action = self._machine.actions[number]
        if cards.keys().isdisjoint(action.arguments):
            return number
        given = zip(action.arguments, self._machine.moves[action.move].arguments, strict=True)
        values = tuple(
            cards.get(value, value)
            if it.type.base == "card" and (it.secret or not secret_only)
            else value
            for value, it in given
        )
        return self._numbers.get(Action(action.move, values), number)

    def turned_script(self, script: Script) -> Script:
        """The script with everything moved one seat on."""
        return Script(
            (script.dealer + 1) % self._machine.table.seats,
            rolled(script.scores),
            tuple(map(turned_deal, script.deals)),
            tuple(self.turned[action] for action in script.actions),
            script.seed,
        )
