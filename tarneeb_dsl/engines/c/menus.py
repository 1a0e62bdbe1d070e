"""Writes the C that finds the legal actions and the advised ones, with one mask for each lane."""

from __future__ import annotations

from collections.abc import Sequence

from tarneeb_dsl.compiler.machine import build as b
from tarneeb_dsl.compiler.machine import expressions as m
from tarneeb_dsl.compiler.machine.expressions import may_fail
from tarneeb_dsl.compiler.machine.program import CANDIDATES, LANE, Machine, Menu, Restriction
from tarneeb_dsl.compiler.optimise.invariants import set_apart
from tarneeb_dsl.engines.c.expressions import ExpressionWriter, Functions, Scope
from tarneeb_dsl.engines.c.symbols import Symbols, number

Lanes = dict[int, str]


def menu_body(menu: Menu, functions: Functions) -> str:
    """Follows the steps that `Menu` lists, and leaves the result in `out`."""
    writer = ExpressionWriter(functions)
    block = writer.block

    def kept_by(rule: Restriction, candidates: Lanes) -> Lanes:
        kept = {}
        for lane, mask in rule.keeps:
            judged = b.choose(m.Local(CANDIDATES), mask, b.ZERO) if may_fail(mask) else mask
            kept[lane] = writer.kept(judged, Scope({CANDIDATES: candidates[lane]}))
        return kept

    def narrowed(whole: Lanes, part: Lanes) -> Lanes:
        return {
            lane: mask if part.get(lane, mask) == mask else block.variable(f"{mask} & {part[lane]}")
            for lane, mask in whole.items()
        }

    allowed = offered = {lane: writer.kept(mask) for lane, mask in menu.offers}
    for rule in menu.hard:
        allowed = narrowed(allowed, kept_by(rule, offered))
    legal = allowed
    narrowings: list[tuple[str, Lanes]] = []
    results: list[Lanes] = []
    for rule in menu.soft:
        start = allowed
        for earlier in rule.after:
            start = narrowed(start, results[earlier])
        kept = kept_by(rule, start)
        able = block.variable(f"op_is({_any(kept)})")
        kept = {at: block.variable(f"either({able}, {it}, {start[at]})") for at, it in kept.items()}
        changed = " | ".join(f"({mask} ^ {start[lane]})" for lane, mask in kept.items())
        narrowings.append((f"op_is({changed or 0})", kept))
        results.append(start | kept)
        legal = narrowed(legal, results[-1])
    if len(menu.soft) > 1:
        blame = " | ".join(f"{did} * op_single({at})" for at, (did, _) in enumerate(narrowings))
        for did, lanes in narrowings:
            left = _any({lane: legal[lane] for lane in lanes})
            writer.fail(menu.clash, f"op_not({left}) && {did}", blame)
    block.add("*out = (Actions){{0}};")
    for lane, mask in legal.items():
        block.add(f"out->lane[{lane}] = (Mask){mask};")
    block.add(f"return op_is({_any(legal)}) ? 0 : fail(s, stuck, 0);")
    return block.text()


def advice_body(worth: m.Expr, arguments: Sequence[str], functions: Functions) -> str:
    """Gives those of a lane's `actions` whose worth reaches `greatest`, which it raises."""
    writer = ExpressionWriter(functions)
    block = writer.block
    worth, invariants = set_apart(worth, len(arguments))
    for function in invariants:
        writer.remember(function)
    best = block.variable("0")
    with block.inside("for (; actions; actions &= actions - 1)"):
        block.add(f"int action = {LANE} * lane + lowest(actions);")
        value = writer.value(worth, Scope(dict(enumerate(map(block.variable, arguments)))))
        block.add(f"fold_best(&{best}, greatest, action % {LANE}, 1, {value});")
    block.add(f"return {best};")
    return block.text()


def _any(lanes: Lanes) -> str:
    return " | ".join(lanes.values()) or "0"


def arguments_of(machine: Machine, symbols: Symbols) -> list[list[str]]:
    """For each move, C for each of its arguments in terms of `action`."""
    by_move: list[dict[int, tuple[int, ...]]] = [{} for _ in machine.moves]
    for action, meaning in machine.actions.items():
        by_move[meaning.move][action] = meaning.arguments

    def argument(values: dict[int, int]) -> str:
        first = min(values, default=0)
        if len(offsets := {value - action for action, value in values.items()}) == 1:
            return f"(Value)action + {number(offsets.pop())}"
        if all(value == action % LANE for action, value in values.items()):
            return f"action & {LANE - 1}"
        table = symbols.table(values.get(action, 0) for action in range(first, max(values) + 1))
        return f"{table}[action - {first}]"

    return [
        [
            argument({action: values[at] for action, values in actions.items()})
            for at in range(len(move.arguments))
        ]
        for move, actions in zip(machine.moves, by_move, strict=True)
    ]
