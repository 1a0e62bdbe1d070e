"""Which parts of the rules the search has seen at work, and warnings for the others."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from tarneeb_dsl.analysis.explore.runs import Run
from tarneeb_dsl.analysis.explore.scripts import Script
from tarneeb_dsl.analysis.verify.phrases import Notice, named, warning
from tarneeb_dsl.compiler.machine import program as i
from tarneeb_dsl.compiler.machine.layout import PC
from tarneeb_dsl.compiler.syntax import tree
from tarneeb_dsl.games.examples import run_example
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.visibility import Entry
from tarneeb_dsl.model.cards import members
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.rules.rule_model import FUTURE_VALUE, RuleModel
from tarneeb_dsl.model.rules.through_defines import walk_through_defines
from tarneeb_dsl.model.types import INT

Feature = tuple[str, str]
"""What happened, and the name of the part: ("refused", "follow_suit"), ("case", "score.case")."""

VOID, WON = ("deal", "void"), ("match", "won")


class Coverage:
    """The rules, moves and scoring cases that have been seen at work.

    `seen` maps each feature to a script that shows it, or to None if no play has yet.
    """

    def __init__(self, ruleset: CompiledRuleset) -> None:
        self._ruleset, machine = ruleset, ruleset.machine
        self.seen: dict[Feature, Script | None] = {}
        self._unseen_rules = {
            at: {rule.rule.name for rule in (*ask.menu.hard, *ask.menu.soft)}
            for at, ask in enumerate(machine.code)
            if isinstance(ask, i.Ask)
        }
        self._emits = {
            at: emit
            for at, emit in enumerate(machine.code)
            if isinstance(emit, i.Emit) and emit.event in ("scored", "ended")
        }

    def of_decision(self, state: list[int]) -> list[Feature]:
        """The work of the rules here, unless all of them are known to refuse something."""
        if not self._unseen_rules.get(state[PC]):
            return []
        engine = self._ruleset.interpreter
        return [
            (what, ruling.rule.name)
            for ruling in engine.verdict(state).rulings
            for what, actions in (("applied", ruling.applied), ("refused", ruling.refused))
            if actions
        ]

    def of_log(self, log: Sequence[Entry]) -> Iterator[Feature]:
        """The scoring cases and the endings in a log."""
        emits = self._emits
        for entry in [entry for entry in log if entry[0] in emits]:
            if isinstance(score := emits[entry[0]].part, p.Score):
                yield ("case", f"{score.name}.{score.cases[entry[2]].name}")
                for number in members(entry[5]):
                    yield ("adjust", f"{score.name}.{score.adjustments[number].name}")
            else:
                yield from (it for it, holds in ((VOID, entry[1]), (WON, entry[2])) if holds)

    def are_new(self, features: Iterable[Feature]) -> bool:
        """Whether any of them still lacks a script."""
        return any(self.seen.get(feature) is None for feature in features)

    def add(self, features: Iterable[Feature], script: Script | None) -> None:
        """Notes features, with the script that shows them."""
        for feature in features:
            if self.seen.get(feature) is None:
                self.seen[feature] = script
            if feature[0] == "refused":
                for names in self._unseen_rules.values():
                    names.discard(feature[1])

    def of_run(self, run: Run) -> set[Feature]:
        """All that a run shows at work."""
        machine, unseen = self._ruleset.machine, self._unseen_rules
        moves = {machine.actions[action].move for action in run.actions}
        features = {("move", machine.moves[move].name) for move in moves}
        features.update(self.of_log(run.log))
        for state in run.states[: len(run.actions)]:
            if unseen[state[PC]]:
                features.update(self.of_decision(state))
        return features

    def observe(self, run: Run) -> None:
        """Notes what is new in a run."""
        if self.are_new(features := self.of_run(run)):
            self.add(sorted(features), run.script)

    def _expected(self) -> Iterator[tuple[Feature, p.Part]]:
        """Everything that ought to happen at some time."""
        model = self._ruleset.model
        yield from ((("move", move.name), move) for move in model.moves.values())
        for rule in model.rules:
            is_only_an_exception = self._ruleset.definitions.constant(rule.value)
            yield ("applied" if is_only_an_exception else "refused", rule.name), rule
        for score in model.scores:
            for part in (*score.cases, *score.adjustments):
                yield (part.kind, f"{score.name}.{part.name}"), part

    def unseen(self) -> list[p.Part]:
        """The parts that neither play nor an outcome has shown at work."""
        unseen = (part for feature, part in self._expected() if feature not in self.seen)
        return [part for part in unseen if not self._is_switched(part)]

    def unplayed(self) -> list[p.Part]:
        """The parts that no script shows at work."""
        unseen = (part for feature, part in self._expected() if self.seen.get(feature) is None)
        return [part for part in unseen if not self._is_switched(part)]

    def _scored_in_examples(self) -> Iterator[Feature]:
        """An example can set up what takes too many deals for the search to come to."""
        for file in self._ruleset.family.files:
            for written in file.examples:
                if match := run_example(self._ruleset, written, file.name.text).match:
                    yield from Coverage(match.ruleset).of_log(match.log)

    def warnings(self) -> Iterator[Notice]:
        """A warning for each part that was never seen at work."""
        seen = {*self.seen, *(self._scored_in_examples() if self.unseen() else ())}
        for (what, name), part in self._expected():
            if (what, name) in seen or self._is_switched(part):
                continue
            if what == "move":
                key = "never_legal"
            elif what not in ("applied", "refused"):
                key = "never_reached"
            else:
                key = "never_removed" if ("applied", name) in self.seen else "never_applied"
            yield warning(key, part.name_span, part=named(part))
        mentioned = _names_in_use(self._ruleset)
        for option in self._ruleset.model.options.values():
            if option.name not in mentioned:
                yield warning("never_read", option.name_span, part=named(option))

    def _is_switched(self, part: p.Part) -> bool:
        """Whether an option that is a switch or a choice, not a number, may have turned it off."""
        model = self._ruleset.model
        related = [
            other
            for other in model.parts
            if other is part
            or other.name == getattr(part, "owner", None)
            or part.name in (*getattr(other, "overrides", ()), *getattr(other, "moves", ()))
        ]
        conditions = [other.when for other in related if isinstance(other, p.Conditional)]
        conditions += [
            other.value for other in related if other.kind == "rule" and isinstance(other, p.Rule)
        ]
        if isinstance(part, p.Move | p.Rule):
            moves = {part.name} if isinstance(part, p.Move) else set(part.moves)
            conditions += _guards(model, moves)
        return any(
            isinstance(it, e.Constant) and it.name in model.options and it.type != INT
            for it in walk_through_defines(model.defines, filter(None, conditions))
        )


def _guards(model: RuleModel, moves: set[str]) -> Iterator[e.Expression | None]:
    """The conditions in the phases that ask for these moves."""
    for phase in model.phases.values():
        statements = list(s.walk(phase.body))
        if any(isinstance(it, s.Ask) and moves.intersection(it.moves) for it in statements):
            yield phase.when
            yield from (x for it in statements for x in it.expressions)


def _names_in_use(ruleset: CompiledRuleset) -> set[str]:
    """The names that standing parts mention, leaving out words and defines that nothing uses."""
    declarations = [entry.declaration for entry in ruleset.definitions.names.merged.entries]
    names = {"winners", "next_dealer", FUTURE_VALUE}
    while True:
        waiting = []
        for it in declarations:
            is_define = it.kind == "define" and it.name.text not in names
            is_its_case = it.kind == "case" and it.owner and it.owner.text in ruleset.model.defines
            if is_define or (is_its_case and it.owner and it.owner.text not in names):
                waiting.append(it)
            else:
                names.update(_names_in(it))
        if len(waiting) == len(declarations):
            return names
        declarations = waiting


def _names_in(declaration: tree.Declaration) -> Iterator[str]:
    for node in tree.walk(declaration, skipping=("cases", "words")):
        if isinstance(node, tree.Variable | tree.Call | tree.Field | tree.Is):
            yield node.name.text
