"""Estimates the steps that an expression takes, from the sizes of the sets that it goes through."""

from __future__ import annotations

from tarneeb_dsl import limits
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules.rule_model import RuleModel

_LIKELY_COUNT = 30
"""Stands for a number of rounds that only play decides. Counts of cards and tricks are fewer."""


class ExpressionSteps:
    """Steps at worst, or else as they are likely to be.

    At worst a set holds all that its type can, and an unknown count is the limit of a loop. In the
    likely case a set of cards that play decides is the size of a hand.
    """

    def __init__(self, model: RuleModel, *, at_worst: bool) -> None:
        self._model, self._at_worst = model, at_worst
        self._define_steps: dict[str, int] = {}
        self._define_sizes: dict[str, int] = {}
        self.unknown_count = limits.LOOP_ROUNDS if at_worst else _LIKELY_COUNT

    def of(self, *expressions: e.Expression | None) -> int:
        """The steps of these expressions together."""
        return sum(self._of(it) for it in expressions if it)

    def _of(self, expression: e.Expression) -> int:
        if isinstance(expression, e.Gather):
            each = 1 + self.of(expression.condition, *expression.values)
            return self._of(expression.domain) + each * self.size(expression.domain)
        steps = 1 + self.of(*expression.children)
        if isinstance(expression, e.Call):
            if (name := expression.name) not in self._define_steps:
                define = self._model.defines[name]
                cases = (it for case in define.cases for it in (case.when, case.value))
                self._define_steps[name] = self.of(define.value, *cases)
            steps += self._define_steps[name]
        return steps

    def count(self, number: e.Expression) -> int:
        """How many rounds a loop makes for this number."""
        if isinstance(number, e.Constant):
            return min(max(number.value, 0), limits.LOOP_ROUNDS)
        return self.unknown_count

    def size(self, domain: e.Expression) -> int:
        """How many members a set or a range has."""
        match domain:
            case e.Range(low=e.Constant(value=low), high=e.Constant(value=high)):
                return len(range(low, high + 1, domain.step))
            case e.Range():
                return self.unknown_count
            case e.SetOf():
                return len(domain.items)
            case e.Constant() if domain.type.many:
                return domain.value.bit_count()
        table = self._model.table
        most = len(table.values_of(domain.type.one))
        return min(most, self._narrowed_size(domain, most))

    def _narrowed_size(self, domain: e.Expression, most: int) -> int:
        match domain:
            case e.Apply(name="single"):
                return 1
            case e.Apply(name="union", operands=operands):
                return sum(map(self.size, operands))
            case e.Apply(name="common", operands=operands):
                return min(map(self.size, operands))
            case e.Apply(name="without" | "of suit" | "of rank", operands=(cards, _)):
                return self.size(cards)
            case e.Gather():
                return self.size(domain.domain)
            case e.Call(name=name):
                if name not in self._define_sizes:
                    define = self._model.defines[name]
                    values = [define.value, *(case.value for case in define.cases)]
                    self._define_sizes[name] = max(map(self.size, values))
                return self._define_sizes[name]
        if self._at_worst or domain.type.base != "card" or self._is_every_seats(domain):
            return most
        table = self._model.table
        return max(1, table.deck.bit_count() // table.seats)

    def _is_every_seats(self, cards: e.Expression) -> bool:
        if not isinstance(cards, e.StateValue) or cards.index:
            return False
        state = self._model.state.get(cards.name)
        return bool(state and state.index)
