from pathlib import Path

import pytest

from tarneeb_dsl import RulesError
from tarneeb_dsl.compiler.lower.move_cost import move_cost, require_affordable_from_a_stranger
from tarneeb_dsl.games.internals import compiled_ruleset
from tarneeb_dsl.loading import load_ruleset
from tests.support import GAMES, command, play_randomly, rules_from

COSTLY_RULE = Path(__file__).parent / "costly" / "costly_rule.rules"
LONG_LOOPS = COSTLY_RULE.with_name("long_loops.rules")


@pytest.mark.parametrize(
    "name",
    ["check", "run", "play", "verify", "handbook", "diff hokm", "simulate", "cases", "compile"],
)
def test_every_command_refuses_a_costly_rule_and_names_it(name):
    result = command(*name.split(), COSTLY_RULE)
    assert result.exit_code == 1
    assert "costly_rule.rules:3:6: error: this makes the rules too costly" in result.stderr


def test_the_same_sums_over_a_hand_still_play():
    text = COSTLY_RULE.read_text().replace("deck - won", "hand[player]")
    assert play_randomly(rules_from(text).new_game(1), 8).turn is not None


def test_long_loops_still_play_but_are_neither_searched_nor_hosted():
    ruleset = load_ruleset(LONG_LOOPS)
    assert 98 * 1000 < move_cost(ruleset.model).steps < 98 * 1000 * 20
    for name in ("diff hokm", "cases"):
        assert "long_loops.rules:9:3: error" in command(*name.split(), LONG_LOOPS).stderr
    with pytest.raises(RulesError, match="too costly to host"):
        require_affordable_from_a_stranger(ruleset.model)


def test_a_rule_that_only_just_plays_has_no_handbook(tmp_path):
    path = tmp_path / "x.rules"
    path.write_text(COSTLY_RULE.read_text().replace("deck - won", "hand[player]", 1))
    assert command("check", path).exit_code == 0
    assert "too costly to illustrate" in command("handbook", path).stderr


def test_a_loop_multiplies_what_is_inside_it():
    with pytest.raises(RulesError, match="too costly to play"):
        rules_from(LONG_LOOPS.read_text().replace("x += 1", "x = sum(c.rank + x for c in deck)", 1))


def test_a_stranger_cannot_hide_the_cost_in_a_variable():
    hidden = "x = sum(sum(sum(a * b * c for a in 1..x) for b in 1..x) for c in 1..3)"
    text = LONG_LOOPS.read_text().replace("repeat 1000 times: x += 1", hidden)
    model = compiled_ruleset(rules_from(text.replace("98", "2"))).model
    with pytest.raises(RulesError, match="too costly to host"):
        require_affordable_from_a_stranger(model)


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
def test_every_shipped_game_can_be_hosted(game):
    assert require_affordable_from_a_stranger(load_ruleset(game).model) is None
