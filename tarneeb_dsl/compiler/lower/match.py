"""Lays out a whole match: each deal, its scoring, the winners and the next dealer."""

from __future__ import annotations

from collections.abc import Sequence

from tarneeb_dsl.compiler.lower.env import Env
from tarneeb_dsl.compiler.lower.expressions import ExpressionLowerer
from tarneeb_dsl.compiler.lower.menus import Menus, blunder_test
from tarneeb_dsl.compiler.lower.slots import Slots
from tarneeb_dsl.compiler.lower.statements import StatementLowerer
from tarneeb_dsl.compiler.machine import build as b
from tarneeb_dsl.compiler.machine import expressions as m
from tarneeb_dsl.compiler.machine import program as i
from tarneeb_dsl.compiler.machine.builtins import out_of_range
from tarneeb_dsl.compiler.machine.expressions import Const, Expr, Load
from tarneeb_dsl.compiler.optimise.passes import optimise
from tarneeb_dsl.model.recursion import with_deep_recursion
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules.rule_model import AT_START, EACH_DEAL, SCORING, VOIDING, RuleModel
from tarneeb_dsl.model.rules.statements import Block


@with_deep_recursion
def lower(model: RuleModel, *, audit: bool = False, optimised: bool = True) -> i.Machine:
    """With `audit`, a broken invariant is a fault. Raises `Mistake` past a limit."""
    return _MatchLowerer(model, audit, optimised).machine()


@with_deep_recursion
def lower_expression(
    model: RuleModel,
    machine: i.Machine,
    expression: e.Expression,
    variables: Sequence[str],
    part: str,
) -> m.Function:
    """A function of `variables`, to evaluate on a stopped machine."""
    lowerer = ExpressionLowerer(model, machine.layout.named, optimise)
    env = Env(part, {name: m.Local(number) for number, name in enumerate(variables)})
    return m.Function(part, len(variables), lowerer.top(expression, env, len(variables)))


@with_deep_recursion
def lower_blunder_test(model: RuleModel, machine: i.Machine, move: p.Move) -> m.Function:
    """A function of a move's arguments, which says whether the advice calls it a blunder."""
    lowerer = ExpressionLowerer(model, machine.layout.named, optimise)
    return m.Function(str(move), len(move.arguments), blunder_test(model, move, lowerer))


@with_deep_recursion
def lower_block(
    model: RuleModel, machine: i.Machine, block: Block, variables: Sequence[str], part: str
) -> i.Fragment:
    """Statements as a fragment, to run on a stopped machine."""
    slots = Slots(machine.layout)
    given = {name: slots.fresh("temporary", model.files[0].span) for name in variables}
    statements = StatementLowerer(model, slots, ExpressionLowerer(model, slots.named, optimise))
    statements.block(block, Env(part, {name: Load(slot) for name, slot in given.items()}))
    statements.code.add(i.Stop("done"))
    for void, jumps in statements.endings.items():
        statements.code.land(*jumps)
        statements.code.add(i.Stop("void" if void else "score"))
    return i.Fragment(tuple(statements.code.instructions), slots.size, tuple(given.values()))


class _MatchLowerer:
    """Writes the instructions of a whole match."""

    def __init__(self, model: RuleModel, audit: bool, optimised: bool) -> None:
        self._model = model
        self._slots = Slots()
        self._slots.declare(model)
        self._lowerer = ExpressionLowerer(
            model, self._slots.named, optimise if optimised else lambda it: it
        )
        self._menus = Menus(model, self._lowerer)
        self._statements = StatementLowerer(model, self._slots, self._lowerer, self._menus, audit)
        self._code = self._statements.code

    def _slot(self, name: str, offset: int = 0) -> Load:
        return Load(self._slots.named[name].base + offset)

    def _set(self, name: str, value: Expr) -> None:
        self._code.add(i.Assign(self._slot(name), value))

    def machine(self) -> i.Machine:
        model, code, statements = self._model, self._code, self._statements
        self._begin_deal()
        statements.phase(EACH_DEAL)
        scoring = code.here
        code.land(*statements.endings[False])
        self._score()
        scored = code.jump()
        voiding = code.here
        code.land(*statements.endings[True])
        self._set("deal is void", b.TRUE)
        statements.phase(VOIDING)
        code.land(scored)
        ending = code.here
        self._end_deal()
        opening = code.here if AT_START in model.phases else None
        statements.phase(AT_START)
        code.add(i.Stop("done"))
        return i.Machine(
            model.table,
            self._slots.layout(),
            tuple(code.instructions),
            tuple(model.moves.values()),
            self._menus.actions,
            tuple(map(self._menus.advice, model.moves.values())),
            opening,
            scoring,
            voiding,
            ending,
        )

    def _begin_deal(self) -> None:
        model, number, size = self._model, self._slot("deal_number"), self._slot("hand_size")
        env = Env("`hands of`")
        self._set("deal_number", b.op("plus", number, b.TRUE))
        self._code.add(i.Reset())
        self._set("hand_size", self._statements.value(model.hand_size, env))
        most = model.table.deck.bit_count() // model.table.seats
        fits = b.both(b.op("at_most", b.ZERO, size), b.op("at_most", size, Const(most)))
        self._code.add(
            i.Check(fits, env.site(model.hand_size.span, f"a hand has from 0 to {most} cards"))
        )
        self._code.add(i.Stop("cards"))
        self._code.add(i.Emit("began", (number, self._slot("dealer"))))

    def _score(self) -> None:
        """Every tally sees the totals from before the deal."""
        statements = self._statements
        statements.invariants()
        statements.hooks("before", SCORING, Env(""))
        for score in self._model.scores:
            with (
                statements.repeated(score.each, Env(str(score))) as env,
                self._code.only_if(statements.value(score.when, env)),
            ):
                self._tally(score, env)
        for team in range(self._model.table.teams) if self._model.scores else ():
            total, gain = self._slot("score", team), self._slot("gained", team)
            site = out_of_range(Env("the match score").site(self._model.scores[0].name_span))
            self._code.add(i.Assign(total, b.op("add", total, gain, site=site)))
        statements.hooks("after", SCORING, Env(""))

    def _tally(self, score: p.Score, env: Env) -> None:
        code, lowerer, value = self._code, self._lowerer, self._statements.value
        team, case, base, points, adjusted = (
            Load(self._slots.fresh("temporary", score.name_span)) for _ in range(5)
        )
        gone = (part for part in self._model.removed if part.kind == "case")
        removed = "".join(f" `{part.origin}` removes {part}." for part in gone)
        code.set(team.base, value(score.recipient, env))
        code.set(case.base, lowerer.whole(lambda: lowerer.which_case(score, score.cases, env)))
        site = env.site(
            score.name_span, "no case applies", f"Add a case for this outcome.{removed}"
        ).of_kind("no_case")
        code.add(i.Check(b.op("at_most", b.ZERO, case), site))
        code.set(base.base, b.switch(case, [value(c.value, env.inside(c)) for c in score.cases]))
        code.set(points.base, base)
        code.set(adjusted.base, b.ZERO)
        inner = env.having("points", points)
        for number, adjustment in enumerate(score.adjustments):
            with code.only_if(self._applies(adjustment, score.adjustments, inner)):
                code.set(points.base, value(adjustment.value, inner.inside(adjustment)))
                code.set(adjusted.base, b.op("union", adjusted, Const(1 << number)))
        gain = Load(self._slot("gained").base, team)
        code.add(i.Assign(gain, b.op("add", gain, points, site=out_of_range(site))))
        code.add(i.Emit("scored", (team, case, base, points, adjusted), score))

    def _applies(self, part: p.Case, others: Sequence[p.Case], env: Env) -> Expr:
        return self._lowerer.whole(lambda: self._lowerer.applies(part, others, env))

    def _end_deal(self) -> None:
        model, code, value = self._model, self._code, self._statements.value
        winners = self._slot("winning seats")
        self._set("winning seats", value(model.winners, Env("define `winners`")))
        totals = (
            self._slot(name, team)
            for name in ("gained", "score")
            for team in range(model.table.teams)
        )
        code.add(i.Emit("ended", (self._slot("deal is void"), winners, *totals)))
        with code.only_if(winners):
            code.add(i.Stop("match over"))
        self._set("next dealer", value(model.next_dealer, Env("define `next_dealer`")))
        code.add(i.Stop("deal over"))
        self._set("dealer", self._slot("next dealer"))
        code.add(i.Jump(0))
