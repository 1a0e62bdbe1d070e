import random
from functools import partial

import pytest

from tarneeb_dsl import IllegalMove, RulesError, agents, load
from tarneeb_dsl.engines.errors import NoFastEngine
from tarneeb_dsl.engines.wasm import hosts
from tarneeb_dsl.games.bots.registry import play_move, seat_bots
from tests.games.positions import SEALED, positions, with_cards_exchanged
from tests.marks import quick_for
from tests.support import rules_from

their = pytest.importorskip("pettingzoo.test")
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
env = partial(agents.env, engine="wasm")  # It starts at once, where native is compiled first.


@pytest.mark.parametrize("episode", ["deal", "match"])
@pytest.mark.parametrize("name", quick_for("hokm_2p"))
def test_pettingzoos_own_tests_pass(name, episode):
    their.api_test(env(name, episode=episode), num_cycles=100)
    their.seed_test(lambda: env(name, episode=episode), num_cycles=100)


def test_they_pass_on_a_users_own_game():
    their.api_test(env(rules_from(SEALED), episode="match"), num_cycles=30)


def finished(table, seed=0, **options):
    table.reset(seed=seed, options=options)
    chooser, rewards = random.Random(seed), {}
    for agent in table.agent_iter():
        seen, reward, ended, cut, _ = table.last()
        if ended or cut:
            rewards[agent] = (reward, ended, cut)
        table.step(None if ended or cut else chooser.choice(seen["action_mask"].nonzero()[0]))
    return [rewards[agent] for agent in table.possible_agents]


def named(table, agent):
    seen = table.observe(agent)["observation"]
    return {name: value for name, value in zip(table.features, seen, strict=True) if value}


def test_a_deal_pays_the_lead_in_points_and_penalties_count_against():
    table = env("tarneeb")
    rewards = [it[0] for it in finished(table)]
    lead = table.game.scores[0] - table.game.scores[1]
    assert lead and rewards == [lead, -lead, lead, -lead]
    table = env("hearts")
    rewards, scores = [it[0] for it in finished(table)], table.game.scores
    assert rewards == pytest.approx([(sum(scores) - own) / 3 - own for own in scores])


def test_a_match_pays_its_winners_and_one_that_drags_on_is_truncated():
    table = env("hokm", options={"target": 2}, episode="match")
    assert finished(table) == [
        (1 if s in table.game.winners else -1, True, False) for s in range(4)
    ]
    assert max(table.game.scores) in (2, 3, 4)
    assert finished(env("hokm", episode="match", max_deals=1)) == [(0, False, True)] * 4


def test_the_mask_is_the_legal_moves_and_the_array_counts_from_the_observer():
    hands = [[rank + suit for rank in "23456789TJQKA"] for suit in "SHDC"]
    table = env("tarneeb")
    table.reset(options={"dealer": 3, "deals": [{"hands": hands}], "scores": [5, 9, 5, 9]})
    table.step(table.moves.index("bid 12"))
    mask = table.observe("player_1")["action_mask"]
    assert [table.moves[at] for at in mask.nonzero()[0]] == ["pass", "bid 13"]
    assert not table.observe("player_2")["action_mask"].any()
    seen = named(table, "player_1")
    assert {name[-2:] for name in seen if name.startswith("hand[")} == {*hands[1]}
    wanted = {"contract": 12, "bidder=+3": 1, "made[+3]=bid 12": 1, "score[+0]": 9, "turn=+0": 1}
    assert wanted.items() <= seen.items()


def test_a_seat_remembers_the_cards_that_it_passed():
    table = env("hearts")
    table.reset(seed=1, options={"dealer": 3})
    for _ in range(12):
        table.step(table.last()[0]["action_mask"].argmax())
    given = {f"known[+1]={move[-2:]}" for move in table.game.record()["deals"][0]["moves"][:3]}
    assert {name for name in named(table, "player_0") if name.startswith("known")} == given


@pytest.mark.parametrize("name", quick_for("hearts"))
def test_hidden_cards_do_not_change_an_observation(name):
    rules, chooser, tried = load(name), random.Random(0), 0
    table = env(rules, episode="match")

    def observed(game, seat):
        record = game.record()
        table.reset(seed=0, options=record)
        for move in (move for deal in record["deals"] for move in deal["moves"]):
            table.step(table.moves.index(move))
        return named(table, f"player_{seat}")

    for game in positions(rules, 1, deals=2, every=13):
        seat = chooser.randrange(rules.seats)
        if twin := with_cards_exchanged(rules, game, seat, chooser):
            assert observed(twin, seat) == observed(game, seat)
            tried += 1
    assert tried


def test_one_seed_fixes_the_episodes_that_follow_and_they_differ():
    def hands():
        table = env("spades")
        table.reset(seed=3)
        for _ in range(3):
            yield tuple(table.game.view(0).hand)
            table.reset()

    assert list(hands()) == list(hands()) and len({*hands()}) == 3


@pytest.mark.parametrize("action", [-1, 10_000, None, "pass", 64])
def test_an_illegal_action_changes_nothing(action):
    table = env("tarneeb")
    table.reset(seed=1)
    with pytest.raises(IllegalMove):
        table.step(action)
    assert table.game.record()["deals"][0]["moves"] == []


def test_a_finished_deal_is_rendered_and_not_the_next():
    table = env("hokm", render_mode="ansi")
    finished(table)
    assert "Deal 1" in table.render() and "Deal 2" not in table.render()


@pytest.mark.parametrize("wrong", [{"episode": "hand"}, {"max_deals": 0}, {"render_mode": "3d"}])
def test_wrong_arguments_are_refused(wrong):
    with pytest.raises(ValueError, match=repr(*wrong.values())):
        env("hokm", **wrong)


def test_bots_fill_seats_and_play_as_they_would_in_a_match():
    table = env("hokm", bots={1: "basic", 2: "basic", 3: "basic"})
    assert table.possible_agents == ["player_0"]
    their.api_test(table, num_cycles=20)
    table.reset(seed=4)
    game, bots = load("hokm").new_game(seed=4), seat_bots("basic", 4, 4)
    while not table.terminations["player_0"]:
        table.step(table.last()[0]["action_mask"].argmax())
    while game.deal_number == 1:
        game.apply(game.legal_moves()[0]) if game.turn == 0 else play_move(game, bots[game.turn])
    assert table.game.record() == game.record()
    assert table.rewards == {"player_0": game.scores[0] - game.scores[1]}


@pytest.mark.parametrize(
    ("bots", "problem"),
    [
        ({4: "basic"}, "no seat 4"),
        (dict.fromkeys(range(4), "basic"), "leaves none"),
        ({1: "mine.py"}, "no bot called"),
        ("basic", "by seat"),
    ],
)
def test_wrong_bots_are_refused(bots, problem):
    with pytest.raises((ValueError, RulesError), match=problem):
        env("hokm", bots=bots)


def test_the_state_shows_every_hand():
    table = env("spades")
    table.reset(seed=1)
    shown = {name for name, it in zip(table.state_features, table.state(), strict=True) if it}
    hands = {f"hand[+{seat}]={card}" for seat in range(4) for card in table.game.view(seat).hand}
    assert {name for name in shown if name.startswith("hand[")} == hands and len(hands) == 52


def test_bounds_follow_from_the_rules():
    def bounds(name, feature):
        table = env(name, engine="reference")
        box, at = table.observation_space("player_0")["observation"], table.features.index(feature)
        return box.low[at], box.high[at]

    assert bounds("tarneeb", "contract") == bounds("spades", "bids[+1]") == (0, 13)
    assert bounds("spades", "count(hand[+1])") == (0, 13)
    assert bounds("spades", "count(table[+1])") == (0, 1)
    assert bounds("spades", "made[+1]=play AS") == (0, 4 + 52)
    assert bounds("euchre", "count(won[+0])") == (0, 24)
    assert bounds("spades", "tricks[+0]")[0] == 0


def refuse_to_compile(binary):
    raise NoFastEngine([])


def test_with_no_fast_engine_it_runs_on_the_interpreter(monkeypatch):
    monkeypatch.setenv("TARNEEB_DSL_NO_COMPILER", "1")
    assert agents.env("hokm", options={"target": 11}).engine == "wasm"
    monkeypatch.setattr(hosts, "compile_module", refuse_to_compile)
    table = agents.env("hokm", options={"target": 12})
    assert table.engine == "reference" and sum(it[0] for it in finished(table)) == 0
