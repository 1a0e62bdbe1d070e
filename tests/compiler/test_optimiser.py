import pytest

from tarneeb_dsl import RulesError
from tarneeb_dsl.compiler.machine import expressions as m
from tarneeb_dsl.compiler.machine.program import Ask, Assign
from tarneeb_dsl.loading import load_ruleset
from tests.engines.generated_rules import DEFINES, STATE, Inventor
from tests.engines.side_by_side import agree_on_each_expression, unoptimised
from tests.marks import needs_compiler
from tests.support import play_randomly, rules_from


def loops_in(expr):
    return [it for it in m.walk(expr) if isinstance(it, m.Fold)]


def assigning(expression):
    return rules_from(
        f"ruleset ours extends tarneeb\n{STATE}{DEFINES}"
        f"effect ours after play\n  number = {expression}\n"
    )


@pytest.mark.parametrize(
    "seed", [100, 101, *(pytest.param(it, marks=pytest.mark.long) for it in range(104, 130))]
)
def test_optimising_changes_no_value_and_hides_no_fault(seed):
    rules = rules_from(Inventor(seed).calculator(60))
    games = unoptimised(rules).new_game(seed), rules.new_game(seed)
    assert agree_on_each_expression(*games, seed, exactly=False) > 100


@pytest.mark.parametrize("name", ["tarneeb", "hokm", "spades", "hearts", "oh_hell", "euchre"])
def test_legal_cards_need_no_loop_over_the_hand(name):
    """Only in Euchre is there one at all, and that is over the jacks."""
    machine = load_ruleset(name).machine
    menu = next(it.menu for it in machine.code if isinstance(it, Ask) and "trick" in it.phases)
    masks = [*menu.offers, *(mask for rule in (*menu.hard, *menu.soft) for mask in rule.keeps)]
    for loop in (loop for _, mask in masks for loop in loops_in(mask)):
        assert name == "euchre" and loop.domain.operands[1].value.bit_count() <= 4


@pytest.mark.parametrize(
    "expression",
    [
        "count(c in won where c.rank > number and c.suit != led)",
        "sum(lookup c.rank in {A: 11, T: 10, J..K: 2, else: 0} for c in won)",
        "sum(c.rank / 4 for c in won where c.suit == trump)",
        "if any(c.rank * 2 > 25 for c in won) then 1 else 0",
    ],
)
def test_a_gathering_becomes_masks(expression):
    machine = assigning(expression)._ruleset.machine
    target = m.Load(machine.layout["number"])
    (step,) = (it for it in machine.code if isinstance(it, Assign) and it.target == target)
    assert loops_in(step.value) == []


def test_any_stops_before_a_member_that_would_fault():
    rules = assigning("if any(60 / (14 - c.rank) > 0 for c in deck) then 1 else 0")
    assert play_randomly(rules.new_game(1), 30).view(0).state["number"] == 1


def test_a_member_that_faults_still_does():
    rules = assigning("sum(60 / (14 - c.rank) for c in deck)")
    with pytest.raises(RulesError, match="divides by zero"):
        play_randomly(rules.new_game(1), 30)


@pytest.mark.parametrize("engine", ["reference", pytest.param("native", marks=needs_compiler)])
def test_a_sum_made_of_counts_is_still_checked_inside_another_loop(engine):
    rules = assigning("max(sum(999999999 for c in won) for s in seats)")
    with pytest.raises(RulesError, match="is beyond"):
        play_randomly(rules.new_game(1, engine=engine), 30)
