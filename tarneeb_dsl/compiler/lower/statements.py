"""Turns statements into instructions. Phases and moves are written out where they are used."""

from __future__ import annotations

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.lower.env import Env
from tarneeb_dsl.compiler.lower.expressions import ExpressionLowerer
from tarneeb_dsl.compiler.lower.loops import LoopLowerer
from tarneeb_dsl.compiler.lower.menus import Menus, env_on
from tarneeb_dsl.compiler.lower.slots import Slots
from tarneeb_dsl.compiler.machine import build as b
from tarneeb_dsl.compiler.machine import program as i
from tarneeb_dsl.compiler.machine.expressions import Expr, Load
from tarneeb_dsl.compiler.machine.faults import Site
from tarneeb_dsl.compiler.machine.layout import PLAYER
from tarneeb_dsl.diagnostics import Mistake
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.rules.rule_model import RuleModel


class StatementLowerer(LoopLowerer):
    """Turns statements and phases into instructions.

    With `audit`, the invariants are checked as the machine runs.

    `endings` collects the jumps that `end deal` (False) and `void deal` (True) leave open.
    """

    def __init__(
        self,
        model: RuleModel,
        slots: Slots,
        lowerer: ExpressionLowerer,
        menus: Menus | None = None,
        audit: bool = False,
    ) -> None:
        super().__init__(model, slots, lowerer)
        self._menus, self._audit = menus, audit
        self._phases: list[str] = []
        self._depth = 0
        self.endings: dict[bool, list[int]] = {False: [], True: []}

    def phase(self, name: str) -> None:
        self.hooks("before", name, Env(""))
        if phase := self._model.phases.get(name):
            self._phases.append(name)
            self.block(phase.body, Env(str(phase)))
            self._phases.pop()
        self.hooks("after", name, Env(""))

    def hooks(self, side: p.Side, step: str, env: Env) -> None:
        for routine in self._model.hooks.get((side, step), ()):
            self._routine(routine, env.inside(routine))

    def invariants(self) -> None:
        for invariant in self._model.invariants:
            if invariant.side is None:
                self._routine(invariant, Env(str(invariant)))

    def _routine(self, routine: p.Routine, env: Env) -> None:
        if routine.kind == "invariant" and not self._audit:
            return
        with (
            self.repeated(routine.each, env) as env,
            self.code.only_if(self.value(routine.when, env)),
        ):
            if routine.kind == "phase":
                self.block((s.RunPhase(routine.name_span, routine.name),), env)
            elif routine.kind == "tell":
                told = {value.span.text: value for value in routine.placeholders}
                values = tuple(self.value(value, env) for value in told.values())
                self.code.add(i.Emit("told", values, routine, tuple(told)))
            elif routine.value:
                site = env.site(routine.value.span, "this does not hold").of_kind("invariant")
                self.code.add(i.Check(self.value(routine.value, env), site))
            else:
                self.block(routine.body, env)

    def block(self, block: s.Block, env: Env) -> None:
        self._depth += 1
        for statement in block:
            self._lowerer.spend(5, statement.span)
            if self._depth > limits.NESTING:
                problem = f"with its phases, this is nested more than {limits.NESTING} deep"
                raise Mistake(problem, statement.span)
            if isinstance(statement, s.Let):
                kept = self._keep(self.value(statement.value, env), env, statement.span)
                env = env.having(statement.name, kept)
            else:
                self._statement(statement, env)
        self._depth -= 1

    def _statement(self, statement: s.Statement, env: Env) -> None:
        code, span = self.code, statement.span
        match statement:
            case s.Assign():
                if statement.announced:
                    self._announce(statement, env)
                code.add(
                    i.Assign(self._address(statement.target, env), self.value(statement.value, env))
                )
            case s.If():
                with code.only_if(self.value(statement.condition, env)):
                    self.block(statement.body, env)
                    skips = [code.jump()] if statement.otherwise else []
                self.block(statement.otherwise, env)
                code.land(*skips)
            case s.ForEach():
                with (
                    self.each(statement.variable, statement.domain, env) as inner,
                    code.only_if(self.value(statement.condition, inner)),
                ):
                    self.block(statement.body, inner)
            case s.RepeatTimes():
                count = self._lowerer.rounds(self.value(statement.count, env), env.site(span))
                with self._counting(count, env, span):
                    self.block(statement.body, env)
            case s.RepeatUntil():
                with self._loop(env, statement.until.span, bounded=True) as exits:
                    exits.append(code.jump(unless=b.deny(self.value(statement.until, env))))
                    self.block(statement.body, env)
            case s.Turns():
                self._turns(statement, env)
            case s.RunPhase():
                self.phase(statement.name)
            case s.Ask():
                self._ask(statement, env)
            case s.Deal():
                self._deal(statement, env)
            case s.Put():
                self._put(statement, env)
            case s.Show():
                code.add(i.Show(self.value(statement.cards, env), _missing(statement.cards, env)))
            case s.Swap():
                self._swap(statement, env)
            case s.EndDeal():
                self.endings[statement.void].append(code.jump())

    def _announce(self, assign: s.Assign, env: Env) -> None:
        target = assign.target
        index = self.value(target.index, env) if target.index else b.ZERO
        values = (index, self.value(assign.value, env))
        self.code.add(i.Emit("announced", values, self._model.state[target.name]))

    def _address(self, target: e.StateValue, env: Env) -> Load:
        index = self.value(target.index, env) if target.index else None
        return b.load(self._slots.named[target.name].base, index)

    def _turns(self, turns: s.Turns, env: Env) -> None:
        span = turns.until.span if turns.until else turns.span
        with self._round(self.value(turns.first, env), env, span, turns.once) as (seat, exits):
            inner = env.having("player", seat)
            if turns.until:
                exits.append(self.code.jump(unless=b.deny(self.value(turns.until, inner))))
            with self.code.only_if(self.value(turns.where, inner)):
                self.block(turns.body, inner)

    def _ask(self, ask: s.Ask, env: Env) -> None:
        assert self._menus
        self.invariants()
        self.code.set(PLAYER, self.value(ask.seat, env))
        targets: dict[int, int] = {}
        stuck = env.site(ask.span, "the player has no legal move").of_kind("stuck")
        self.code.add(i.Ask(self._menus.menu(ask.moves), targets, tuple(self._phases), stuck))
        arguments = self._slots.named["move arguments"].slots
        done = []
        for number, move in enumerate(self._model.moves.values()):
            if move.name in ask.moves:
                targets[number] = self.code.here
                inner = env_on(
                    move, [Load(slot) for slot in arguments[: len(move.arguments)]], move
                )
                self.hooks("before", move.name, inner)
                self.block(move.body, inner)
                self.hooks("after", move.name, inner)
                if len(targets) < len(ask.moves):
                    done.append(self.code.jump())
        self.code.land(*done)

    def _deal(self, deal: s.Deal, env: Env) -> None:
        site = env.site(
            deal.span,
            "this deals a seat more cards than `hands of` sets aside for it",
            "Raise `hands of`, or take these cards from the stock: `put top of stock on …`.",
        ).of_kind("overdealt")
        dealer = Load(self._slots.named["dealer"].base)
        for packet in deal.packets:
            first = self.value(deal.first, env, self._next(dealer, site))
            with self._round(first, env, deal.span, once=True) as (seat, _):
                receives = (
                    b.op("has", self.value(deal.receivers, env), seat) if deal.receivers else b.TRUE
                )
                with self.code.only_if(receives):
                    self.code.add(i.Deal(seat, self.value(packet, env), site))

    def _put(self, put: s.Put, env: Env) -> None:
        place, source = self._address(put.place, env), self._source(put.cards, env)
        full = None
        if self._slots.named[put.place.name].holds_one:
            full = env.site(put.span, f"`{put.place.span.text}` holds only one card").of_kind(
                "overfull"
            )
        moved: list[tuple[Expr, Load | None]]
        if source and source.index is None and self._model.state[source.name].index:
            moved = [(Load(slot), Load(slot)) for slot in self._slots.named[source.name].slots]
            if place.index and not b.is_cheap(place.index):
                place = Load(place.base, self._keep(place.index, env, put.span))
        else:
            moved = [(self.value(put.cards, env), self._address(source, env) if source else None)]
        for cards, likely in moved:
            self.code.add(i.Put(cards, place, likely, _missing(put.cards, env), full))

    def _source(self, cards: e.Expression, env: Env) -> e.StateValue | None:
        """The place that the cards most likely lie in, if the rules make that plain."""
        match cards:
            case e.Apply(name="single" | "the", operands=(inner,)):
                return self._source(inner, env)
            case e.StateValue(name="top of stock"):
                return e.StateValue(cards.type, cards.span, "stock")
            case e.StateValue() if self._model.state[cards.name].is_place:
                return cards
            case e.Variable() if env.move and not env.variables.keys() & {cards.name, "player"}:
                for argument in self._model.moves[env.move].arguments:
                    if argument.name == cards.name and isinstance(argument.domain, e.StateValue):
                        return self._source(argument.domain, env) if argument.domain.index else None
        return None

    def _swap(self, swap: s.Swap, env: Env) -> None:
        base = self._slots.named["seat order"].base
        one, other = (
            self._keep(self.value(seat, env), env, swap.span) for seat in (swap.one, swap.other)
        )
        held = self._keep(Load(base, one), env, swap.span)
        self.code.add(i.Assign(Load(base, one), Load(base, other)))
        self.code.add(i.Assign(Load(base, other), held))
        self.code.add(i.Emit("swapped", (one, other)))


def _missing(cards: e.Expression, env: Env) -> Site:
    problem = f"`{cards.span.text}` has not been dealt, or is not in the deck"
    return env.site(cards.span, problem).of_kind("undealt")
