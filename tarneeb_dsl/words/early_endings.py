"""Says steps that set some counts and end the deal: "the deal is scored as if…"."""

from __future__ import annotations

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.rules.through_defines import state_read
from tarneeb_dsl.words import amounts
from tarneeb_dsl.words.expressions import Phraser
from tarneeb_dsl.words.implication import fixed_sum
from tarneeb_dsl.words.language import Noun
from tarneeb_dsl.words.pieces import Amount, Said


def scored_as_if(block: s.Block, phraser: Phraser) -> Said | None:
    """One clause for the whole block, if it has that shape and each count has a phrase."""
    *before, last = block
    steps = [it for it in before if isinstance(it, s.Assign) and it.sign == "="]
    if not isinstance(last, s.EndDeal) or last.void or not steps or len(steps) < len(before):
        return None
    defines, values = phraser.translator.model.defines, [it.value for it in steps]
    names = {it.target.name for it in steps}
    if any(it.announced for it in steps) or names.intersection(state_read(defines, values)):
        return None
    total = fixed_sum(values, defines) if len(names) == 1 < len(steps) else None
    clauses = []
    for step in steps:
        is_the_rest = step is steps[-1] and not isinstance(step.value, e.Constant)
        amount = _rest_of(total, phraser) if total and is_the_rest else _amount(step.value, phraser)
        if step.value.type.base != "int" or not (
            said := phraser.amount_phrase(step.target, 1, amount)
        ):
            return None
        clauses.append(said.text)
    return phraser.frame("do_end_as_if", a=phraser.translator.listed(clauses))


def _rest_of(total: int, phraser: Phraser) -> Amount:
    count = phraser.translator.grammar.count
    return Amount(lambda noun: phraser.frame("the_rest_of", a=count(total, noun)).text)


def _amount(value: e.Expression, phraser: Phraser) -> Amount:
    """So many of anything: "1 trick fewer than the contract"."""
    count = phraser.translator.grammar.count

    def said(noun: Noun) -> str:
        match value:
            case e.Constant():
                return count(value.value, noun)
            case e.Apply(name="+" | "-", operands=(base, e.Constant(value=gap))) if gap > 0:
                name = "exceeds_count" if value.name == "+" else "falls_short_count"
                return phraser.frame(name, a=count(gap, noun), b=phraser.noun(base)).text
        things = amounts.plural_of(phraser, noun)
        return phraser.frame("as_number_equal", a=things, b=phraser.noun(value).bare).text

    return Amount(said)
