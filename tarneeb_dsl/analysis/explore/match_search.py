"""The search through real matches, on a fast engine. Its loops are in match_search.c.

It plays matches in bulk, keeps the positions that reach something new, and plays on from them. It
also pursues goals: it keeps the deal that came nearest to each, and varies that deal and those
before it. Whatever it finds is a match from the first deal.
"""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from attrs import frozen

from tarneeb_dsl.analysis.explore.condition_distance import NEVER, Distance
from tarneeb_dsl.analysis.explore.distance_table import DistanceTable
from tarneeb_dsl.analysis.explore.goals import Goal, RulesGoals, priorities
from tarneeb_dsl.analysis.explore.kernel_values import kernel_values, start_regions
from tarneeb_dsl.analysis.explore.probes import with_probes
from tarneeb_dsl.analysis.explore.runs import Run, exactly
from tarneeb_dsl.analysis.explore.scripts import Script
from tarneeb_dsl.analysis.explore.search_memory import SearchMemory, zeros
from tarneeb_dsl.analysis.steps import check_time
from tarneeb_dsl.engines.codegen.statements import signed
from tarneeb_dsl.engines.kernels.kernel import Kernel
from tarneeb_dsl.engines.kernels.loading import load_kernel
from tarneeb_dsl.engines.kernels.states import StateCodec
from tarneeb_dsl.engines.wasm import hosts
from tarneeb_dsl.model.chance import Chance

WORK_OF_A_CALL = 20_000_000
"""Work is counted in nodes of a distance. This much takes about a tenth of a second."""

_PLAY_MATCHES, _PURSUE_IN_TURN, _PURSUE_ONE, _PLAY_ONE_MORE = range(4)
_NODE, _PLACE, _PRIORITY, _DISTANCE, _DEAL, _MOMENT, _SPENT, _STALLS, _MET_AFTER = range(9)
_GOAL_WORDS, _PLACE_WORDS = 9, 4
"""The fields of a goal, and the sizes of a goal and a place, as in deal_play.h."""
_ROOM_OF_A_CALL, _MOST_KEPT = 1 << 17, 1 << 21
"""In words of the arena."""
_ROUNDS_OF_PURSUIT = 5
_LEAST_PATIENCE = 4_000


@frozen
class Approach:
    """The nearest that play has come to a goal: in this deal, after so many of its moves."""

    distance: int
    deal: int
    moment: int


@frozen
class MetGoal:
    """A goal, where it was met, and how many deals the search had played by then."""

    goal: Goal
    approach: Approach
    after_deals: int


class MatchSearch:
    """One search through the matches of a ruleset. Making one raises `NoFastEngine`.

    After a fault it does no more, and `memory["faulty"]` is the deal that shows it. `after_call` is
    told the work of each call to the kernel.
    """

    def __init__(self, goals: RulesGoals, seed: int, engine: str = "auto") -> None:
        ruleset = self.ruleset = goals.ruleset
        if engine == "auto" and hosts.available():
            engine = "wasm"  # A C compiler takes longer than its faster code would save.
        self._table = DistanceTable()
        self.after_call: Callable[[int], None] = lambda work: None
        # The kernel plays the very instructions that the goals were found in.
        self._watched = self._distinct(goals.all())
        places = {goal.at for goal in self._watched} | {goals.deal_over, goals.machine.ending}
        machine, self._moved = with_probes(goals.machine, places)
        values = kernel_values(ruleset)
        self.kernel: Kernel = load_kernel(
            "analysis/explore/match_search.c", machine, engine, values
        )
        self.memory = SearchMemory(ruleset.table, sum(it.size for it in start_regions(ruleset)))
        self.memory["chance"] = signed(Chance(seed).word())
        self._goals, self._places = array("q"), zeros(_PLACE_WORDS * len(machine.code))
        for goal, priority in zip(self._watched, priorities(self._watched), strict=True):
            number, place = self._add(goal.at, goal.distance, priority), self._moved[goal.at]
            first, count, shares = (_PLACE_WORDS * place + field for field in range(3))
            self._places[count] += 1
            self._places[first] = number + 1 - self._places[count]
            self._places[shares] += priority
            self.memory["open_goals"] += priority

    def _distinct(self, goals: Sequence[Goal]) -> list[Goal]:
        return list({(goal.at, self._table.add(goal.distance)): goal for goal in goals}.values())

    def _add(self, at: int, distance: Distance, priority: int) -> int:
        self._goals.extend([self._table.add(distance), self._moved[at], priority, NEVER, *[0] * 5])
        return len(self._goals) // _GOAL_WORDS - 1

    def _field(self, goal: int, field: int) -> int:
        return self._goals[goal * _GOAL_WORDS + field]

    def _approach(self, goal: int) -> Approach:
        return Approach(*(self._field(goal, it) for it in (_DISTANCE, _DEAL, _MOMENT)))

    @property
    def can_go_on(self) -> bool:
        """Whether it has met no fault, and has room to keep more."""
        return not self.memory["faulty"] and self.memory["used"] < _MOST_KEPT

    def _call(self, task: int, number: int, patience: int, work: int) -> int:
        check_time()
        memory, before = self.memory, self.memory["work"]
        memory.make_room(_ROOM_OF_A_CALL)
        table = memoryview(self._table.words).toreadonly()
        buffers = (memory.header, memory.arena, self._goals, self._places, table)
        with table:
            locals = zeros(self._table.local_count + 1)
            given = self.kernel.call("explore", *buffers, locals, task, number, patience, work)
        self.after_call(memory["work"] - before)
        return given

    def _calls(self, task: int, number: int, patience: int, work: float) -> Iterator[None]:
        until = self.memory["work"] + work
        while self.can_go_on and (left := until - (before := self.memory["work"])) >= 1:
            self._call(task, number, patience, int(min(left, WORK_OF_A_CALL)))
            if self.memory["work"] == before:  # The rules fail before the first deal.
                return
            yield

    def play_matches(self, work: float) -> Iterator[None]:
        """Plays from the first deal and from kept positions, with a pause after each call."""
        return self._calls(_PLAY_MATCHES, 0, 0, work)

    def pursue_goals(self, work: float) -> Iterator[None]:
        """Shares the work among the goals that play has come near, and has not met."""
        approaches = enumerate(map(self._approach, range(len(self._watched))))
        shares = sum(self._field(n, _PRIORITY) for n, it in approaches if it.distance and it.deal)
        patience = max(_LEAST_PATIENCE, int(work / _ROUNDS_OF_PURSUIT / max(1, shares)))
        return self._calls(_PURSUE_IN_TURN, len(self._watched), patience, work)

    def approaches(self, at: int, distance: Distance, patience: int) -> Iterator[Approach]:
        """Pursues a goal of the caller's, and gives the nearest so far after each call.

        `at` is the end of a deal: `RulesGoals.deal_over`, or the machine's `ending`.
        """
        number = self._add(at, distance, 0)
        while self.can_go_on and self._field(number, _DISTANCE):
            self._call(_PURSUE_ONE, number, patience, WORK_OF_A_CALL)
            yield self._approach(number)

    @contextmanager
    def only_from(self, deal: int) -> Iterator[None]:
        """Within it, all play goes on from the start of this deal, or of the match for 0.

        Afterwards the deals of that play are forgotten, and only their counts remain.
        """
        header, goals, places = self.memory.header[:], self._goals[:], self._places[:]
        self.memory["root"] = deal
        self.memory.forget_ranges()
        try:
            yield
        finally:
            self.memory.roll_back(header)
            self._goals, self._places = goals, places

    def move_root(self, deal: int) -> None:
        """Within `only_from`, plays on from a later deal instead."""
        self.memory["root"] = deal

    def deal_after(self, deal: int) -> int:
        """A deal that follows this one in its match, or 0 if that is over."""
        return self._call(_PLAY_ONE_MORE, deal, 0, 0)

    def deal_alone(self, deal: int) -> Run:
        """A run of just this deal, from where it really began. Its script lacks that past."""
        script, start = self.memory.script_of_one(deal), self.memory.start_of(deal)
        run = Run(self.ruleset, script)
        slots = (slot for region in start_regions(self.ruleset) for slot in region.slots)
        for slot, value in zip(slots, start, strict=True):
            run.state[slot] = value
        # A run begins by counting its deal. Sets of cards come from the kernel as signed numbers.
        run.state[self.ruleset.machine.layout["deal_number"]] -= 1
        codec = StateCodec(self.ruleset.model, self.ruleset.machine)
        run.state = run.engine.padded(codec.unpack(codec.pack(run.state)))
        return run.play(exactly(script.actions))

    def met_goals(self) -> list[MetGoal]:
        """The goals of the rules that have been met, the hardest first."""
        found = (
            MetGoal(goal, self._approach(number), self._field(number, _MET_AFTER))
            for number, goal in enumerate(self._watched)
            if not self._field(number, _DISTANCE)
        )
        return sorted(found, key=lambda it: -it.after_deals)

    def script(self, deal: int, moves: int | None = None) -> Script:
        """The match from its first deal to the end of this one, or to so many moves into it."""
        return self.memory.script(deal, moves)
