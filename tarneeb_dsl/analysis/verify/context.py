"""What all the stages of one search share: its budget, its chance and what it has seen."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from random import Random

from attrs import evolve

from tarneeb_dsl.analysis.explore.runs import Chooser, Dealing, Run, State
from tarneeb_dsl.analysis.explore.scripts import ActionMapper, Script
from tarneeb_dsl.analysis.explore.step_costs import Meter
from tarneeb_dsl.analysis.explore.tracing import STEPS_IN_A_PLAIN_MOVE, move_cost
from tarneeb_dsl.analysis.steps import check_time
from tarneeb_dsl.analysis.verify.coverage import Coverage
from tarneeb_dsl.analysis.verify.findings import CLAIMS, Evidence, Finding, Found, failure, of_check
from tarneeb_dsl.analysis.verify.mentions import named_seat, ranks_the_winners
from tarneeb_dsl.analysis.verify.phrases import Code, Notice, warning
from tarneeb_dsl.analysis.verify.starting_scores import Scores, Totals
from tarneeb_dsl.compiler.machine.layout import ORDER
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.cards import cards_in, mask_of, members
from tarneeb_dsl.model.rules.through_defines import state_read
from tarneeb_dsl.model.rules.uses import expressions_of

_MOST_SUSPECTS, _MOST_ALIKE = 6, 2


class SearchContext:
    """The budget, the random numbers and the observations of one search.

    Work is counted in moves, and never timed, so that one seed always gives one search.
    """

    def __init__(
        self,
        ruleset: CompiledRuleset,
        seed: int,
        progress: Callable[[float], None] | None = None,
    ) -> None:
        self.ruleset = ruleset = ruleset.audited
        self.seed, self.chance = seed, Random(seed)
        self.coverage, self.totals = Coverage(ruleset), Totals(ruleset)
        self.mapper = ActionMapper(ruleset.machine)
        self.named_seat = named_seat(ruleset.model)
        self.counts: Counter[str] = Counter()
        self.evidence: dict[str, list[Evidence]] = {claim: [] for claim in CLAIMS}
        self.warnings: dict[str, Notice] = {}
        self.suspects: list[Finding] = []
        """Faults that were seen only after a jump to a score, or only in an outcome."""
        self.leads: list[Script] = []
        """Scripts that meet a rare condition of the rules."""
        self.by_gains: dict[Scores, Script] = {}
        """A first deal for each result that play has given."""
        self._progress = progress
        self.allowed = self.spent = 0.0
        self.meter = Meter()
        self._places = [slot for region in ruleset.machine.layout.places for slot in region.slots]
        model = ruleset.model
        history = {name for name, it in model.state.items() if it.lasting} - {"score", "dealer"}
        self._about_history = [
            invariant.span
            for invariant in model.invariants
            if "score" in (read := state_read(model.defines, expressions_of(invariant)))
            and read & history
        ]

    def allow(self, moves: float) -> None:
        """Starts a stage."""
        self.allowed, self.spent = moves, 0

    @property
    def has_budget(self) -> bool:
        """Whether the present stage may go on."""
        return self.spent < self.allowed

    def spend(self, moves: float = 0, steps: float = 0, plain_moves: float = 0) -> None:
        """Counts work and reports progress. It may raise `StopWork`."""
        self.spent += plain_moves + moves * move_cost(self.ruleset)
        self.spent += (steps + self.meter.steps) / STEPS_IN_A_PLAIN_MOVE
        self.meter.steps = 0
        if self._progress:
            self._progress(min(1, self.spent / max(1, self.allowed)))
        check_time()

    def accuse(self, finding: Finding) -> None:
        """Raises `Found` if a real match leads to the finding. Otherwise it is only a suspect."""
        if finding.script and finding.script.is_real:
            raise Found(finding)
        alike = [it for it in self.suspects if finding.is_like(it)]
        scores = finding.script and finding.script.scores
        is_new = all(scores != (it.script and it.script.scores) for it in alike)
        if is_new and len(alike) < _MOST_ALIKE and len(self.suspects) < _MOST_SUSPECTS:
            self.suspects.append(finding)

    def start(self) -> Script:
        """A fresh match with a random dealer and seed."""
        dealer = self.chance.randrange(self.ruleset.table.seats)
        return Script(dealer, self.totals.zero, seed=self.chance.getrandbits(32))

    def play(
        self, start: Script, choose: Chooser, deals: int = 1, dealing: Dealing | None = None
    ) -> Run:
        """Plays so many deals from a start, and accepts the run."""
        return self.accept(Run(self.ruleset, start, dealing).play(choose, deals))

    def accept(self, run: Run) -> Run:
        """Counts a run, learns from it, and accuses the rules if it shows a fault."""
        self.counts.update(moves=len(run.actions), deals=len(run.finished))
        self.counts["won"] += run.is_won and run.start.is_real
        if found := self.fault_in(run):
            self.accuse(found)
        self.coverage.observe(run)
        for state in run.finished:
            self._note_ending(run, state)
        if run.finished and (gains := run.by_team(run.finished[0], "gained")) not in self.by_gains:
            self.by_gains[gains] = evolve(run.script, deals=(run.deals[0],))
        self.spend(10 * len(run.deals) + len(run.actions), run.advice_steps)
        return run

    def fault_in(self, run: Run) -> Finding | None:
        """The fault that a run shows, if any."""
        if run.fault and not run.start.is_real and (place := run.fault.span):
            # An invariant that ties the totals to the deals played cannot hold of a made-up start.
            for span in self._about_history:
                if span.source == place.source and span.start <= place.start < span.end:
                    return None
        return failure(run) or self._miscount(run)

    def _miscount(self, run: Run) -> Finding | None:
        deck = self.ruleset.table.deck
        for state in (*run.states[:1], *run.finished):
            held, doubled = self._undealt(run, state), 0
            for slot in self._places:
                doubled |= held & state[slot]
                held |= state[slot]
            if wrong := doubled | deck ^ held:
                found = of_check("cards", "miscount", None, cards=Code(" ".join(cards_in(wrong))))
                return evolve(found, script=run.script, check=self._miscount)
        return None

    def _undealt(self, run: Run, state: State) -> int:
        size = run.value(state, "hand_size")
        dealt = self.ruleset.machine.layout.named["dealt count"].slots
        return mask_of(
            card
            for seat, slot in enumerate(dealt)
            for card in state[ORDER + seat * size + state[slot] : ORDER + (seat + 1) * size]
        )

    def _note_ending(self, run: Run, state: State) -> None:
        self.totals.note(state)
        if not run.value(state, "deal is void"):
            self.counts["scored"] += 1
            if not self.counts["fully dealt"] and not self._undealt(run, state):
                self.counts["fully dealt"] = 1
        table, model = self.ruleset.table, self.ruleset.model
        winning = {table.team_of(seat) for seat in members(run.value(state, "winning seats"))}
        if len(winning) == table.teams > 1 and not ranks_the_winners(model):
            self.warnings["tie"] = warning("all_win", model.winners.span)
