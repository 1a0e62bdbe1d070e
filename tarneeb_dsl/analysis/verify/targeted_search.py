"""Builds hands and scores to meet the conditions of the rules, and plays them in every seat."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from functools import partial

from attrs import evolve

from tarneeb_dsl.analysis.explore.condition_distance import NEVER, STUBBORN
from tarneeb_dsl.analysis.explore.distance_meter import DistanceMeter
from tarneeb_dsl.analysis.explore.goals import Goal, RulesGoals
from tarneeb_dsl.analysis.explore.hand_shapes import FORMS, Shape, shaped
from tarneeb_dsl.analysis.explore.play_styles import ADVISED, RANDOM, Styles
from tarneeb_dsl.analysis.explore.runs import Chooser, Dealing, Run, State, exactly, replayed
from tarneeb_dsl.analysis.explore.scripts import Script, turned_deal
from tarneeb_dsl.analysis.explore.tracing import TracingInterpreter
from tarneeb_dsl.analysis.verify.context import SearchContext
from tarneeb_dsl.analysis.verify.hill_climbing import HillClimber, Moment, before_last_deal, pursue
from tarneeb_dsl.compiler.machine.program import Ask

_ORDINARY_RUNS, _LOPSIDED_RUNS = 6, 24
_ROUNDS, _MOST_LEADS, _PATIENCE = 5, 3, 16
_MOST_STEPS = 30_000
"""A goal that has cost this much to measure makes do with the moments that it has."""


class TargetedSearch:
    """The search for play that meets each condition in the rules.

    `_open` holds the goals not yet met, by instruction, each with its most promising moments: the
    nearest with the most cards in hand, and the nearest of all.
    """

    def __init__(
        self,
        context: SearchContext,
        styles: Styles,
        goals: RulesGoals,
        examine: Callable[[Run], None],
    ) -> None:
        self._context, self._styles, self._examine = context, styles, examine
        self._finder, self._layout = goals, goals.machine.layout
        self._engine = TracingInterpreter(goals.machine)
        self._meter = DistanceMeter(self._layout, context.meter)
        self._unreached = set(range(len(goals.machine.code)))
        self._open: dict[int, dict[Goal, list[Moment]]] = {}
        self._met = 0
        self._followed: Counter[Goal] = Counter()
        self._costs: Counter[Goal] = Counter()
        self._random = styles.chooser([RANDOM], context.chance)

    def aim(self) -> None:
        """Changes cards and scores to meet the goals that ordinary play misses."""
        context = self._context
        self._survey()
        for _ in range(_ROUNDS):
            for goal in self._goals():
                is_open = goal in self._open[goal.at] and self._followed[goal] < _MOST_LEADS
                if goal.sway and is_open and context.has_budget:
                    self._climb(goal)
            if not context.has_budget:
                break
            self._watch(context.start(), self._random, 1)

    def vary(self) -> None:
        """Plays each lead in each plain style, with its hands in each seat."""
        context, seats = self._context, self._context.ruleset.table.seats
        leads = [(lead, before_last_deal(context, lead)) for lead in context.leads]
        for style in self._styles.plain:
            for lead, earlier in leads:
                for turn in range(seats if context.has_budget else 0):
                    start = lead.with_deal(len(lead.deals) - 1, turned_deal(lead.deals[-1], turn))
                    choose = exactly(earlier, self._styles.chooser([style], context.chance))
                    context.play(start, choose, len(lead.deals))

    def pursue(self) -> None:
        """Goes after the goals that are left by changing the play, the likeliest first."""
        self._pursue(self._goals(), _PATIENCE)

    def insist(self) -> None:
        """Tries harder wherever a rule or a scoring case is yet to be seen at work."""
        machine = self._engine.machine
        for _ in range(_ROUNDS):
            unseen = self._context.coverage.unseen()
            places = set()
            for at, it in enumerate(machine.code):
                rules = (*it.menu.hard, *it.menu.soft) if isinstance(it, Ask) else ()
                if any(each.rule in unseen for each in rules):
                    places.add(at)
            if any(part.kind in ("case", "adjust") for part in unseen):
                places.update(range(machine.scoring, machine.voiding))
            goals = [goal for goal in self._goals() if goal.at in places and not goal.mishap]
            self._pursue(goals, 3 * _PATIENCE)

    def _pursue(self, goals: list[Goal], tries: int) -> None:
        context = self._context
        for goal in goals:
            moments = self._open[goal.at].get(goal)
            if moments and context.has_budget and moments[-1].distance < NEVER:
                attempt = partial(self._attempt, goal)
                patience, deals = (
                    tries // 4 if goal.mishap else tries,
                    len(moments[-1].script.deals),
                )
                if run := pursue(context, self._styles, moments[-1].script, attempt, patience):
                    self._follow(evolve(run.script, deals=tuple(run.deals[:deals])))

    def _goals(self) -> list[Goal]:
        goals = [goal for at in sorted(self._open) for goal in self._open[at]]
        self._context.chance.shuffle(goals)
        return sorted(goals, key=lambda goal: goal.mishap)

    def _survey(self) -> None:
        """Finds the goals that ordinary play meets, and moments to start from for the others."""
        context, styles, chance = self._context, self._styles, self._context.chance
        table = context.ruleset.table
        for number in range(_ORDINARY_RUNS):
            style = ADVISED if number == 1 else RANDOM
            self._watch(context.start(), styles.chooser([style], chance), 4 if number == 2 else 1)
        for number in range(max(_LOPSIDED_RUNS, len(styles.plain))):
            if number >= len(styles.plain) and context.spent > context.allowed / 3:
                break
            shape = Shape(FORMS[number % len(FORMS)], chance.randrange(table.seats), number)
            table_styles = [styles.plain[number % len(styles.plain)]]
            if number >= len(styles.plain):
                table_styles = chance.choices([RANDOM, *styles.plain], k=table.seats)
            met = self._met
            run = self._watch(
                context.start(),
                styles.chooser(table_styles, chance),
                20 if number == _LOPSIDED_RUNS - 1 else 1,
                partial(shaped, table, shapes=[shape], chance=chance),
            )
            if self._met > met and len(run.finished) == 1:
                self._take_up(run.script, 1)

    def _traced_run(
        self, start: Script, choose: Chooser, deals: int, dealing: Dealing | None = None
    ) -> Run:
        context = self._context
        run = Run(context.ruleset, start, dealing, self._engine).play(choose, deals)
        context.spend(1.3 * len(run.actions) + 10, run.advice_steps)
        if run.fault and (found := context.fault_in(run)):
            context.accuse(found)
        return run

    def _watch(
        self, start: Script, choose: Chooser, deals: int, dealing: Dealing | None = None
    ) -> Run:
        """Plays, and holds each open goal against a few of the states that come to it."""
        self._engine.trace([*self._unreached, *(at for at, goals in self._open.items() if goals)])
        run = self._traced_run(start, choose, deals, dealing)
        script, chance = run.script, self._context.chance
        number = self._layout["deal_number"]
        for at, states in sorted(self._engine.taken.items()):
            # A run goes on to the next deal's first decision, but that deal is not played.
            taken = [state for state in states if state[number] <= deals]
            if taken and at in self._unreached:
                self._unreached.remove(at)
                self._open[at] = {goal: [] for goal in self._finder.at(at)}
                for goal in self._open[at]:
                    self._meter.measure(goal.distance)  # First, so that `padded` has room for it.
                self._context.spend(steps=1_000 * len(self._open[at]))
            if len(taken) > 10:
                taken = [*taken[:4], *chance.sample(taken[4:-2], 4), *taken[-2:]]
            for state in taken:
                self._measure(at, script, self._meter.padded(state))
        self._context.spend()
        return run

    def _measure(self, at: int, script: Script, state: State) -> None:
        goals, meter = self._open[at], self._context.meter
        for goal, moments in list(goals.items()):
            if self._costs[goal] > _MOST_STEPS:
                continue
            before, distance = meter.steps, self._meter.measure(goal.distance)(state)
            self._costs[goal] += int(meter.steps - before)
            if not distance:
                del goals[goal]
                self._met += bool(goal.sway)
            elif not moments or distance // STUBBORN <= moments[-1].distance // STUBBORN:
                deals = script.deals[: state[self._layout["deal_number"]]]
                moment = Moment(evolve(script, deals=deals), state, distance)
                fullest = min([*moments[:1], moment], key=self._promise)
                moments[:] = [fullest, min([*moments[-1:], moment], key=lambda it: it.distance)]

    def _promise(self, moment: Moment) -> tuple[int, ...]:
        held = sum(moment.state[slot].bit_count() for slot in self._layout.named["hand"].slots)
        return (moment.distance // STUBBORN, -held, len(moment.script.deals), moment.distance)

    def _climb(self, goal: Goal) -> None:
        """A climb can stall, so each starts from fresher moments than the last, if any come."""
        moments = self._open[goal.at][goal]
        first, second = moments
        moments[:] = (evolve(it, distance=_stale(it.distance)) for it in moments)
        self._costs[goal] = 0
        for moment in [first] if first is second else [first, second]:
            if not moment.distance % STUBBORN or moment.distance >= NEVER:
                continue
            reached = HillClimber(self._context, self._meter, goal, moment).climb()
            if reached.distance % STUBBORN == 0:
                self._followed[goal] += 1
                self._costs[goal] = 0
                self._follow(reached.script)
                if goal not in self._open[goal.at]:
                    return

    def _follow(self, script: Script) -> None:
        deals = len(script.deals)
        run = self._watch(script, exactly(script.actions, self._random), deals)
        self._take_up(run.script, deals)

    def _take_up(self, played: Script, deals: int) -> None:
        """Makes a lead of a script that meets a rare condition in the last of so many deals."""
        context = self._context
        self._examine(context.accept(replayed(context.ruleset, played)))
        context.leads.append(evolve(played, deals=played.deals[:deals]))

    def _attempt(self, goal: Goal, script: Script, choose: Chooser) -> tuple[Run, float]:
        self._engine.trace([goal.at])
        run = self._traced_run(script, choose, len(script.deals))
        states = self._engine.taken[goal.at][-80:]
        return run, min(
            map(self._meter.measure(goal.distance), map(self._meter.padded, states)), default=NEVER
        )


def _stale(distance: int) -> int:
    """The greatest distance that is no more stubborn, unless only stubborn tests are left."""
    rest = distance % STUBBORN
    return distance - rest + STUBBORN - 1 if rest else distance
