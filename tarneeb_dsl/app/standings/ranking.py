"""Ranks the sides or the players of many matches."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from attrs import Factory, define, frozen

from tarneeb_dsl.app.score.sheet import Sheet
from tarneeb_dsl.app.score.sides import leads
from tarneeb_dsl.app.score.wording import loosely_folded

RankedBy = Literal["pairs", "players"]
_Who = frozenset[str]


@frozen
class Standing:
    """One line of the standings. Those who are level in everything share a `rank`.

    `difference` adds up by how many points they finished ahead, or behind, in each match.
    """

    rank: int
    names: tuple[str, ...]
    played: int
    won: int
    drawn: int
    lost: int
    difference: int


@define
class _Tally:
    """The results of one pair or player. `beaten` has an item for each win over another."""

    names: tuple[str, ...]
    won: int = 0
    drawn: int = 0
    lost: int = 0
    difference: int = 0
    beaten: list[_Who] = Factory(list)

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost


def ranked(matches: Sequence[tuple[Sheet, Sequence[str]]], by: RankedBy) -> list[Standing]:
    """Best first: by wins, then by wins over those level on wins, then by points difference.

    Each match is a sheet and its players' names. Those who have finished none come last.
    """
    tallies: dict[_Who, _Tally] = {}
    for sheet, names in matches:
        _add_match(tallies, sheet, names, by)

    def merit(tally: _Tally) -> tuple[bool, int, int, int]:
        over_equals = sum(tallies[other].won == tally.won for other in tally.beaten)
        return tally.played > 0, tally.won, over_equals, tally.difference

    order = sorted(sorted(tallies.values(), key=lambda it: it.names), key=merit, reverse=True)
    merits = list(map(merit, order))
    return [
        Standing(
            rank=merits.index(own) + 1,
            names=it.names,
            played=it.played,
            won=it.won,
            drawn=it.drawn,
            lost=it.lost,
            difference=it.difference,
        )
        for it, own in zip(order, merits, strict=True)
    ]


def _add_match(
    tallies: dict[_Who, _Tally], sheet: Sheet, names: Sequence[str], by: RankedBy
) -> None:
    winners: list[_Who] = []
    losers: list[_Who] = []
    for side, lead in leads(sheet.ruleset, sheet.totals).items():
        for seats in [side] if by == "pairs" else [(seat,) for seat in side]:
            written = tuple(names[seat] for seat in seats)
            who = frozenset(map(loosely_folded, written))
            tally = tallies.setdefault(who, _Tally(written))
            if not sheet.is_finished:
                continue
            tally.difference += lead
            if set(seats) & set(sheet.winners):
                tally.won += 1
                winners.append(who)
            elif not sheet.winners and lead == 0:
                tally.drawn += 1
            else:
                tally.lost += 1
                losers.append(who)
    for who in winners:
        tallies[who].beaten += losers
