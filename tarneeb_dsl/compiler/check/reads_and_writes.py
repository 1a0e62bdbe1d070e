"""What each part reads and changes, to tell whether the order of two matters."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from tarneeb_dsl.compiler.check.flow import Flow
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.rules.through_defines import state_read


class ReadsAndWrites:
    """Finds the state that parts read and write, to see if their order matters.

    The state that each phase or effect touches, worked out when it is first asked for.
    """

    _PLAY = "the order of play"

    def __init__(
        self, flow: Flow, defines: Mapping[str, p.Define], rules: Sequence[p.Rule]
    ) -> None:
        self._flow, self._defines, self._rules = flow, defines, rules
        self._known: dict[p.Routine, tuple[set[str], set[str], set[str]]] = {}

    def reads(self, expressions: Iterable[e.Expression | None]) -> frozenset[str]:
        """The names of the state that these read. To look at the top of the stock reads it."""
        names = state_read(self._defines, filter(None, expressions))
        return frozenset("stock" if name == "top of stock" else name for name in names)

    def clash(self, one: p.Routine, other: p.Routine) -> str:
        """Why the order of the two matters, or "" if it does not."""
        if not one.body or not other.body:
            return ""
        for first, second in ((one, other), (other, one)):
            _, sets, adds = self._footprint(first)
            reads, also_sets, also_adds = self._footprint(second)
            if shared := sets & (reads | also_sets | also_adds) or adds & reads:
                name = min(shared)
                return (
                    "both ask for moves or end the deal"
                    if name == self._PLAY
                    else f"`{first.name}` changes `{name}`, which `{second.name}` uses"
                )
        return ""

    def _footprint(self, routine: p.Routine) -> tuple[set[str], set[str], set[str]]:
        """What it reads, what it sets, and the numbers that it only adds to."""
        if routine in self._known:
            return self._known[routine]
        steps = [routine.name] if routine.kind == "phase" else []
        for step in steps:
            steps += [n for n in dict.fromkeys(self._flow.next_steps(step)) if n not in steps]
        statements = [x for step in steps for x in self._flow.statements_of(step)]
        rules = [rule for rule in self._rules if set(rule.moves) & set(steps)]
        read = [routine.when, *(x for rule in rules for x in (rule.when, rule.value))]
        sets, adds = set(), set()
        for statement in s.walk(statements if steps else routine.body):
            match statement:
                case s.Assign(value=e.Apply(name="+" | "-", operands=(_, amount))) if (
                    statement.sign != "="
                ):
                    adds.add(statement.target.name)
                    read += [statement.target.index, amount]
                    continue
                case s.Assign():
                    sets.add(statement.target.name)
                case s.Put():
                    named = self.reads([statement.cards])
                    sources = {name for name in named if self._flow.state[name].is_place}
                    sets |= {statement.place.name, *(sources or {"hand"})}
                case s.Deal():
                    sets |= {"hand", "last_dealt"}
                case s.Ask() | s.EndDeal():
                    sets.add(self._PLAY)
            read += statement.expressions
        self._known[routine] = (set(self.reads(read)), sets, adds)
        return self._known[routine]
