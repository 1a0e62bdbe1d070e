"""The fast engines give what the interpreter gives, and every number keeps within its bounds."""

import copy
import pickle
import random

import numpy as np
import pytest

from tarneeb_dsl import IllegalMove, RulesError, load
from tarneeb_dsl.agents import batch, env
from tests.games.positions import SEALED
from tests.marks import needs_compiler, quick_for
from tests.support import rules_from

pytest.importorskip("pettingzoo")

FAULTY = """
    ruleset faulty extends hokm
    state share: int
    effect divide after play
      if tricks_played == 2: share = 6 / (2 - tricks_played)
"""


def assert_same(table, expected):
    assert table.agents == expected.agents
    for agent in table.agents:
        seen, wanted = table.observe(agent), expected.observe(agent)
        differing = np.flatnonzero(seen["observation"] != wanted["observation"])
        assert [table.features[at] for at in differing] == []
        assert (seen["action_mask"] == wanted["action_mask"]).all()
        assert table.observation_space(agent).contains(seen)
    assert (table.state() == expected.state()).all() and table.state_space.contains(table.state())
    assert table.agent_selection == expected.agent_selection
    assert table.last(observe=False) == expected.last(observe=False)


def play_side_by_side(rules, engine, seed, options=None, **settings):
    tables = [env(rules, engine=it, **settings) for it in (engine, "reference")]
    chooser = random.Random(seed)
    for table in tables:
        table.reset(seed, options)
    for _ in tables[0].agent_iter():
        assert_same(*tables)
        legal = tables[0].last()[0]["action_mask"].nonzero()[0]
        # The lowest action is often a pass, without which random auctions never reach the cards.
        action = chooser.choice([legal[0], chooser.choice(legal)]) if len(legal) else None
        for table in tables:
            table.step(action)
    assert tables[0].game.record() == tables[1].game.record()


@pytest.mark.parametrize("name", quick_for("hokm_2p"))
def test_wasm_observes_as_the_interpreter_does(name):
    play_side_by_side(load(name), "wasm", 1, episode="match", max_deals=2)


@needs_compiler
@pytest.mark.long
@pytest.mark.parametrize("name", ["spades", "hearts", "baloot", "kout"])
def test_native_observes_as_the_interpreter_does(name):
    play_side_by_side(load(name), "native", 2)


def test_secret_arguments_stay_secret_on_a_fast_engine():
    for seed in range(3):
        play_side_by_side(rules_from(SEALED), "wasm", seed, episode="match", max_deals=3)


def test_fixed_deals_totals_and_keys_reach_a_fast_engine():
    hands = [[rank + suit for rank in "23456789TJQKA"] for suit in "SHDC"]
    options = {"dealer": 3, "deals": [{"hands": hands}], "scores": [5, 3, 5, 3]}
    play_side_by_side(load("hokm"), "wasm", "c0ffee00" * 8, options, episode="match", max_deals=2)


def test_a_game_that_was_asked_for_follows_the_later_moves():
    table = env("tarneeb", engine="wasm")
    table.reset(seed=1)
    table.step(table.moves.index("bid 8"))
    game = table.game
    table.step(table.moves.index("pass"))
    assert game.record()["deals"][0]["moves"] == ["bid 8", "pass"]


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_goes_its_own_way(clone):
    table = env("tarneeb", engine="wasm")
    table.reset(seed=1)
    table.step(table.moves.index("bid 8"))
    twin = clone(table)
    assert_same(twin, table)
    twin.step(table.moves.index("pass"))
    assert table.game.record()["deals"][0]["moves"] == ["bid 8"]


def test_a_fault_has_its_record_and_changes_nothing():
    table = env(rules_from(FAULTY), engine="wasm")
    table.reset(seed=1)
    with pytest.raises(RulesError, match="divides by zero") as raised:
        while True:
            before = table.last()[0]
            table.step(before["action_mask"].argmax())
    assert len(raised.value.record["deals"][0]["moves"]) == 1 + 2 * 4 + 1
    assert (table.last()[0]["observation"] == before["observation"]).all()


@pytest.mark.parametrize(
    ("name", "episode", "steps"), [("tarneeb", "deal", 130), ("hokm_2p", "match", 110)]
)
def test_each_game_of_a_batch_plays_the_episodes_of_an_environment(name, episode, steps):
    settings = {"episode": episode, "options": {"target": 1} if episode == "match" else {}}
    games, chooser = batch(name, size=2, engine="wasm", **settings), random.Random(1)
    tables = [env(name, engine="reference", **settings) for _ in range(2)]
    for number, table in enumerate(tables):
        table.reset(seed=7 + number)
    step, ended = games.reset(7), 0
    assert games.features == tables[0].features and games.moves == tables[0].moves
    for _ in range(steps):
        for number, table in enumerate(tables):
            seen = table.last()[0]
            assert table.agent_selection == f"player_{step.seat[number]}"
            assert (step.observation[number] == seen["observation"]).all()
            assert (step.action_mask[number] == seen["action_mask"]).all()
        actions = [chooser.choice(mask.nonzero()[0]) for mask in step.action_mask]
        step = games.step(actions)
        for number, table in enumerate(tables):
            table.step(actions[number])
            assert step.reward[number].tolist() == list(table.rewards.values())
            assert step.done[number] == table.terminations["player_0"]
            if step.done[number]:
                table.reset()
                ended += 1
    assert ended >= 3


def test_an_illegal_action_in_a_batch_is_explained_and_no_game_moves():
    games = batch("tarneeb", size=2, engine="wasm")
    with pytest.raises(RuntimeError, match="reset"):
        games.step([0, 0])
    games.reset(1)
    eight, nine = games.moves.index("bid 8"), games.moves.index("bid 9")
    games.step([eight, nine])
    for wrong, problem in ((nine, "game 1: .*higher"), (-1, "game 1: an action is a number")):
        with pytest.raises(IllegalMove, match=problem):
            games.step([nine, wrong])
    for wrong in ([nine], [1.0, 2.0], [[1, 2]], None):
        with pytest.raises(ValueError, match="2 whole numbers"):
            games.step(wrong)
    step = games.step([nine, games.moves.index("pass")])
    assert step.observation[:, games.features.index("contract")].tolist() == [9, 9]


def test_a_fault_in_a_batch_names_its_cause():
    games = batch(rules_from(FAULTY), size=2, engine="wasm")
    step = games.reset(1)
    with pytest.raises(RulesError, match="divides by zero"):
        while True:
            step = games.step(step.action_mask.argmax(axis=1))


@pytest.mark.parametrize("wrong", [{"size": 0}, {"size": 2.5}, {"size": 1, "engine": "reference"}])
def test_wrong_arguments_to_batch_are_refused(wrong):
    with pytest.raises(ValueError, match=repr(list(wrong.values())[-1])):
        batch("hokm", **wrong)


@pytest.mark.parametrize("keep", [lambda it: it, lambda it: it[1][4:], memoryview])
def test_later_steps_never_write_over_observations_that_are_kept(keep):
    games = batch("hokm", size=2, engine="wasm")
    step, kept = games.reset(1), []
    for number in range(12):
        if number % 3 == 0:
            kept.append((keep(step.observation), np.array(keep(step.observation))))
        step = games.step(step.action_mask.argmax(axis=1))
    assert all(np.array_equal(part, as_it_was) for part, as_it_was in kept)
