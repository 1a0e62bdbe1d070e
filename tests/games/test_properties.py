"""What holds in every shipped game, whatever is played."""

import json
import pickle
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tarneeb_dsl import IllegalMove, RecordError, load
from tarneeb_dsl.games.internals import snapshot_of
from tarneeb_dsl.model.cards import CARDS, mask_of, members
from tests.support import GAMES, play_randomly

every_game = pytest.mark.parametrize("name", GAMES)


def positions(check):
    """Makes a test of a check: on a few games in the quick suite, and all in the long one."""

    quick = [(name, 3) for name in ("tarneeb", "hokm_2p", "baloot", "hearts")]
    long = [pytest.param(name, 15, marks=pytest.mark.long) for name in GAMES]

    @pytest.mark.parametrize(("name", "examples"), [*quick, *long])
    def test(name, examples):
        drawn = given(seed=st.integers(0, 2**64), moves=st.integers(0, 130))
        settings(max_examples=examples)(drawn(lambda seed, moves: check(name, seed, moves)))()

    return test


def position(name, seed, moves):
    return play_randomly(load(name).new_game(seed=seed), moves, seed)


def everything(game):
    views = [game.view(seat).to_json() for seat in range(len(game.scores))]
    return (game.turn, game.legal_moves(), game.seating, game.record(), views)


@positions
def test_no_card_is_lost_or_doubled(name, seed, moves):
    game = load(name).new_game(seed=seed)
    match = game._match
    layout, deck = match.ruleset.machine.layout, match.ruleset.table.deck
    for step in range(moves):
        dealt = [match.state[slot] for slot in layout.named["dealt count"].slots]
        queues = zip(match.deals[-1][0].hands, dealt, strict=True)
        piles = [mask_of(queue[count:]) for queue, count in queues]
        piles += [match.state[slot] for place in layout.places for slot in place.slots]
        assert sorted(card for pile in piles for card in members(pile)) == members(deck)
        play_randomly(game, 1, seed + step)


@positions
def test_a_legal_move_applies_and_an_illegal_one_changes_nothing(name, seed, moves):
    game = position(name, seed, moves)
    before, legal = everything(game), game.legal_moves()
    illegal = sorted(set(game._match.ruleset.moves.actions) - set(legal))
    for move in [*illegal[:: len(illegal) // 10 + 1], "", "nonsense 7", None, 7]:
        with pytest.raises(IllegalMove):
            game.apply(move)
    for move in legal:
        twin = game.copy()
        twin.apply(move)
        assert len(twin._match.actions) == len(game._match.actions) + 1
    assert everything(game) == before


@positions
def test_copies_are_independent_and_go_on_alike(name, seed, moves):
    game = position(name, seed, moves)
    before, view = everything(game), game.view(0)
    copies = [game.copy(), pickle.loads(pickle.dumps(game))]
    futures = [everything(play_randomly(twin, 70)) for twin in copies]
    assert everything(game) == before
    assert futures == [everything(play_randomly(game, 70))] * 2
    assert view.to_json() == before[-1][0]


@positions
def test_a_record_replays_to_the_same_state(name, seed, moves):
    game = position(name, seed, moves)
    again = load(name).replay(json.loads(json.dumps(game.record())))
    assert everything(again) == everything(game)
    assert play_randomly(again, 70).record() == play_randomly(game, 70).record()


def exchanged(record, one, other):
    """The record with two cards of its last deal exchanged, in the deal and in the moves."""
    text = json.dumps(record["deals"][-1]).replace(one, "##").replace(other, one)
    return {**record, "deals": [*record["deals"][:-1], json.loads(text.replace("##", other))]}


def announcements(view):
    return [event for event in view.history if event["event"] == "announced"]


def assert_unseen_cards_do_not_show(name, seed, moves):
    """Returns how many exchanges could be tried: the same moves and announcements must fit."""
    rules, game, chooser = load(name), position(name, seed, moves), random.Random(seed)
    seat = chooser.randrange(rules.seats)
    view = game.view(seat).to_json()
    start = max(at for at, event in enumerate(view["history"]) if event["event"] == "began")
    seen = json.dumps([view["state"], view["history"][start:]])
    deck = map(CARDS.__getitem__, members(game._match.ruleset.table.deck))
    unseen = [card for card in deck if f'"{card}"' not in seen]
    tried = 0
    for _ in range(4 if len(unseen) > 1 and not game.is_over else 0):
        try:
            other = rules.replay(exchanged(game.record(), *chooser.sample(unseen, 2)))
        except RecordError:
            continue
        if announcements(other.view(seat)) != announcements(game.view(seat)):
            continue
        tried += 1
        assert other.view(seat).to_json() == view
        # All that a view holds, but for its cache of events.
        snapshots = (snapshot_of(it.view(seat))._replace(history=None) for it in (other, game))
        assert next(snapshots) == next(snapshots)
        assert seat != game.turn or other.legal_moves() == game.legal_moves()
    return tried


@positions
def test_a_view_does_not_change_when_unseen_cards_are_exchanged(name, seed, moves):
    assert_unseen_cards_do_not_show(name, seed, moves)


@pytest.mark.long
@every_game
def test_there_are_unseen_cards_to_exchange(name):
    assert sum(assert_unseen_cards_do_not_show(name, seed, seed) for seed in range(4))


@every_game
def test_only_match_state_outlives_a_deal(name):
    game = load(name).new_game(seed=3)
    match = game._match
    while game.deal_number == 1 and not game.is_over:
        play_randomly(game, 1, len(match.actions))
    state = match.finished.copy()
    match.ruleset.interpreter.resume(state, [])
    for part in match.ruleset.model.state.values():
        if part.origin and not part.lasting and not game.is_over:
            region = match.ruleset.machine.layout.named[part.name]
            assert {state[slot] for slot in region.slots} == {0 if part.is_place else part.initial}
