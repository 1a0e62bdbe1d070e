import pytest

from tarneeb_dsl.games.examples import run_examples
from tarneeb_dsl.loading import load_ruleset
from tests.support import GAMES, HOUSE_RULES


@pytest.mark.long
@pytest.mark.parametrize("name", GAMES + HOUSE_RULES)
def test_a_shipped_ruleset_has_examples_that_hold(name):
    ruleset = load_ruleset(name)
    assert ruleset.warnings == ()
    assert ruleset.family.roots[0].examples
    assert [str(it) for trial in run_examples(ruleset) for it in trial.failures] == []
