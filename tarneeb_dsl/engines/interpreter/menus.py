"""Finds the legal actions at a decision, and which rule refuses each of the others.

A set of actions is one integer, with a bit for each action's number.
"""

from __future__ import annotations

from collections.abc import Callable

from attrs import frozen

from tarneeb_dsl.compiler.machine.expressions import Expr
from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.compiler.machine.program import CANDIDATES, LANE, Menu
from tarneeb_dsl.engines.interpreter.expressions import ExpressionCompiler, State
from tarneeb_dsl.model.rules.parts import Rule

Filter = Callable[[State, int], int]
_WHOLE_LANE = (1 << LANE) - 1


@frozen
class Ruling:
    """What one rule made of a decision: the actions that it applied to, and those it refused."""

    rule: Rule
    applied: int
    refused: int


@frozen
class Verdict:
    """What all the rules made of a decision.

    `offered` are the actions that the moves' own arguments allow, before any rule.
    """

    offered: int
    legal: int
    rulings: tuple[Ruling, ...]


class CompiledMenu:
    """Finds the legal actions at one kind of decision."""

    def __init__(self, menu: Menu, compiler: ExpressionCompiler) -> None:
        self._menu = menu
        self._offers = [(LANE * lane, compiler.compile(mask)) for lane, mask in menu.offers]
        self._hard = [_filter(rule.keeps, compiler) for rule in menu.hard]
        self._soft = [
            (_filter(rule.keeps, compiler), _lanes(rule.keeps), rule.after) for rule in menu.soft
        ]
        self._applies = [_filter(rule.applies, compiler) for rule in (*menu.hard, *menu.soft)]
        self._slot = compiler.local(CANDIDATES)
        self._only_lane = (
            [compiler.compile(it.keeps[0][1]) for it in (*menu.hard, *menu.soft) if it.keeps]
            if len(menu.offers) == 1
            else []
        )

    def quickest(self) -> Callable[[State], int]:
        """`legal`, or for a menu of one lane with no `after`, the same with less bookkeeping."""
        menu, slot = self._menu, self._slot
        if len(menu.offers) != 1 or any(rule.after for rule in menu.soft):
            return self.legal
        (shift, offer), count = self._offers[0], len(menu.hard)
        hard, soft = self._only_lane[:count], self._only_lane[count:]

        def legal(s: State) -> int:
            s[slot] = allowed = offer(s)
            for keeps in hard if allowed else ():
                allowed &= keeps(s)
            s[slot] = result = allowed
            for keeps in soft if allowed else ():
                result &= keeps(s) or allowed
            return result << shift or self.legal(s)

        return legal

    def _offered(self, s: State) -> int:
        offered = 0
        for shift, mask in self._offers:
            offered |= mask(s) << shift
        return offered

    def legal(self, s: State, judged: list[tuple[int, int]] | None = None) -> int:
        """Adds to `judged` what each restriction started from, and what it left."""
        allowed = offered = self._offered(s)
        for keeps in self._hard:
            allowed &= (kept := keeps(s, offered))
            if judged is not None:
                judged.append((offered, kept))
        legal, blame = allowed, 0
        narrowed: list[int] = []
        results: list[int] = []
        for keeps, lanes, after in self._soft:
            start = allowed
            for earlier in after:
                start &= results[earlier]
            kept = keeps(s, start)
            if not kept & lanes:
                kept = start
            elif kept != start:
                blame |= 1 << len(results)
                narrowed.append(lanes)
            if judged is not None:
                judged.append((start, kept))
            results.append(kept)
            legal &= kept
        for lanes in narrowed:
            if not legal & lanes:
                raise Fault(self._menu.clash, blame)
        return legal

    def verdict(self, s: State) -> Verdict:
        judged: list[tuple[int, int]] = []
        legal = self.legal(s, judged)
        restrictions = (*self._menu.hard, *self._menu.soft)
        rulings = tuple(
            Ruling(each.rule, applies(s, start) & _lanes(each.keeps), start & ~kept)
            for each, applies, (start, kept) in zip(
                restrictions, self._applies, judged, strict=True
            )
        )
        return Verdict(self._offered(s), legal, rulings)


def _lanes(masks: tuple[tuple[int, Expr], ...]) -> int:
    return sum(_WHOLE_LANE << LANE * lane for lane, _ in masks)


def _filter(masks: tuple[tuple[int, Expr], ...], compiler: ExpressionCompiler) -> Filter:
    """Narrows the actions in these lanes, and leaves the others as they are."""
    lanes = [(LANE * lane, compiler.compile(mask)) for lane, mask in masks]
    slot, others = compiler.local(CANDIDATES), ~_lanes(masks)

    def narrow(s: State, actions: int) -> int:
        kept = actions & others
        for shift, mask in lanes:
            if candidates := actions >> shift & _WHOLE_LANE:
                s[slot] = candidates
                kept |= mask(s) << shift
        return kept

    return narrow
