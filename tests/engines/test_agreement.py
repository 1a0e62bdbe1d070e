"""The native and wasm engines against the interpreter, move by move."""

import random
from itertools import combinations

import pytest

from tarneeb_dsl import RulesError, load
from tarneeb_dsl.games.examples import run_example
from tarneeb_dsl.games.fast_ruleset import on_engine
from tarneeb_dsl.loading import load_ruleset
from tests.engines.generated_rules import Inventor
from tests.engines.side_by_side import FAST_ENGINES, agree, agree_on_each_expression, unoptimised
from tests.marks import quick_for
from tests.support import GAMES, HOUSE_RULES, ROOT, TARNEEB_VARIANTS, rules_from


@pytest.mark.parametrize("name", quick_for("hokm_2p"))
def test_a_shipped_game(name):
    rules = load(name)
    assert agree(rules, 1, 500, against=unoptimised(rules), advice=0.9) is None
    assert agree(rules, 2, 300, advice=0) is None
    assert agree(rules, 3, 2500, look=97) is None


@pytest.mark.long
@pytest.mark.parametrize("name", HOUSE_RULES)
def test_a_house_rule(name):
    rules = load(name)
    assert agree(rules, 1, 300, against=unoptimised(rules), advice=0.8) is None
    assert agree(rules, 2, 1000, look=97) is None


@pytest.mark.long
@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("engine", FAST_ENGINES)
def test_a_games_examples_hold_with_its_invariants(name, engine):
    """They reach outcomes that play seldom does. Those that set options are left out."""
    ruleset = load_ruleset(name)
    examples = ruleset.family.roots[0].examples
    own = [it for it in examples if not any(step.name and step.value for step in it.steps)]
    fast = on_engine(ruleset.audited, engine)
    assert own
    assert [str(fault) for it in own for fault in run_example(fast, it, name).failures] == []


@pytest.mark.long
@pytest.mark.parametrize("names", list(combinations(TARNEEB_VARIANTS, 4)), ids="+".join)
def test_variants_together(names):
    assert agree(load(*names), 1, 1500, look=7) is None


@pytest.mark.long
@pytest.mark.parametrize("seed", range(12))
def test_house_rules_stacked_at_random(seed):
    family, chooser = ("tarneeb", "hokm")[seed % 2], random.Random(seed)
    names = sorted(path.stem for path in (ROOT / "rulesets/house" / family).glob("*.rules"))
    rules, stack = None, []
    for name in chooser.sample(names, 6):
        try:
            rules = load(*stack, name)
            stack.append(name)
        except RulesError:
            continue
    assert len(stack) > 1
    agree(rules, seed, 1500, look=7)


@pytest.mark.parametrize("seed", quick_for(0, among=range(16)))
def test_an_invented_variant(seed):
    rules = rules_from(Inventor(seed).variant())
    for match in range(8):
        agree(rules, match, 130, look=3)


@pytest.mark.parametrize("seed", quick_for(0, among=range(12)))
@pytest.mark.parametrize("engine", FAST_ENGINES)
def test_invented_expressions(seed, engine):
    rules = rules_from(Inventor(seed).calculator(50))
    games = [rules.new_game(seed, engine=it) for it in ("reference", engine)]
    assert agree_on_each_expression(*games, seed, exactly=True) > 100
