"""Random deals, played in step with OpenSpiel: the same player, legal moves and points."""

import random
from functools import cache

import pytest

from tarneeb_dsl import load

pyspiel = pytest.importorskip("pyspiel")

RANKS = "23456789TJQKA"
DEALS_PER_BATCH = 100
BATCHES = [pytest.param(batch, marks=pytest.mark.long) for batch in range(10)]


@cache
def ours(name, **options):
    return load(name, options=options)


@cache
def theirs(name, **parameters):
    return pyspiel.load_game(name, parameters)


def shuffled(chance, cards):
    return chance.sample(range(cards), cards)


def dealt(order, spelt, players, size, first=0):
    """OpenSpiel deals one card at a time, starting with the seat `first`."""
    cards = [spelt[card] for card in order]
    hands = [cards[(seat - first) % players : players * size : players] for seat in range(players)]
    return {"hands": hands, "stock": cards[players * size :]}


def start(game, chance_actions):
    state = game.new_initial_state()
    for action in chance_actions:
        state.apply_action_with_legality_check(action)
    assert not state.is_chance_node()
    return state


def play_in_step(game, state, spell, choose, first=0):
    """Plays out one deal. OpenSpiel's player 0 sits in seat `first`."""
    deal = game.deal_number
    while not state.is_terminal():
        assert game.deal_number == deal
        assert game.turn == (first + state.current_player()) % state.num_players()
        actions = state.legal_actions()
        assert sorted(game.legal_moves()) == sorted(map(spell, actions))
        action = choose(actions)
        game.apply(spell(action))
        state.apply_action(action)
    assert game.deal_number == deal + 1 or game.is_over


def gains(game, before):
    return [after - total for total, after in zip(before, game.scores, strict=True)]


def spades_deal(chance):
    spelt = [rank + suit for suit in "CDHS" for rank in RANKS]
    order, dealer = shuffled(chance, 52), chance.randrange(4)
    # OpenSpiel miscounts the bags of a negative total, and adds a bonus unless told not to.
    totals = [chance.randrange(200), chance.randrange(200)]
    state = start(theirs("spades", win_or_loss_bonus=0), order)
    state.set_current_scores(totals)
    state.set_current_player((dealer + 1) % 4)
    game = ours("spades", breaking=False).new_game(
        seed=0, dealer=dealer, deals=[dealt(order, spelt, 4, 13)], scores=totals * 2
    )
    # Uniform bids are nearly always set, which would leave bags and nil untried.
    ceiling = chance.choice([2, 5, 5, 14])

    def choose(actions):
        return chance.choice(actions[:ceiling] if actions[0] >= 52 else actions)

    play_in_step(game, state, lambda a: f"play {spelt[a]}" if a < 52 else f"bid {a - 52}", choose)
    assert gains(game, totals * 2) == state.returns()
    return 1


def hearts_deals(chance):
    """Four deals of one match, so that the pass goes each way."""
    spelt = [rank + suit for rank in RANKS for suit in "CDHS"]
    passing, dealer = chance.random() < 0.8, chance.randrange(4)
    orders = [shuffled(chance, 52) for _ in range(4)]
    deals = [dealt(order, spelt, 4, 13, dealer + 1 + n) for n, order in enumerate(orders)]
    game = ours("hearts", passing=passing, target=1000).new_game(seed=0, dealer=dealer, deals=deals)

    def spell(action):
        is_given = direction and state.move_number() < 1 + 52 + 12
        return f"{'give' if is_given else 'play'} {spelt[action]}"

    for number, order in enumerate(orders):
        direction = [1, 3, 2, 0][number] if passing else 0
        state = start(theirs("hearts", pass_cards=passing), [direction, *order])
        first, before = dealer + 1 + number, game.scores
        play_in_step(game, state, spell, chance.choice, first)
        assert gains(game, before) == [26 - state.returns()[(s - first) % 4] for s in range(4)]
    return 4


def oh_hell_deals(chance):
    """A whole match, from the largest hand that the table allows down to one card and back."""
    spelt = [rank + suit for rank in RANKS for suit in "CDSH"]
    players, penalty = chance.randint(3, 7), chance.random() < 0.5
    largest, dealer = 51 // players, chance.randrange(players)
    sizes = [*range(largest, 1, -1), *range(1, largest + 1)]
    orders = [shuffled(chance, 52) for _ in sizes]
    deals = [dealt(orders[n], spelt, players, size) for n, size in enumerate(sizes)]
    rules = ours("oh_hell", players=players, largest_hand=largest, miss_penalty=penalty)
    game = rules.new_game(seed=0, dealer=dealer, deals=deals)

    def spell(action):
        return f"play {spelt[action]}" if action < 52 else f"bid {action - 52}"

    for number, size in enumerate(sizes):
        setting = [size, (dealer + number) % players, *orders[number][: players * size + 1]]
        state = start(theirs("oh_hell", players=players, off_bid_penalty=penalty), setting)
        before = game.scores
        play_in_step(game, state, spell, chance.choice)
        assert gains(game, before) == state.returns()
    assert game.winners == [s for s in range(players) if game.scores[s] == max(game.scores)]
    return len(sizes)


def euchre_deals(chance):
    spelt = [rank + suit for rank in RANKS[-6:] for suit in "CDHS"]
    calls = ["pass", "trump C", "trump D", "trump H", "trump S", "alone", "together"]
    stick, lone, dealer = chance.random() < 0.5, chance.random() < 0.5, chance.randrange(4)
    orders = [shuffled(chance, 24) for _ in range(4)]
    deals = [dealt(order, spelt, 4, 5, dealer + n) for n, order in enumerate(orders)]
    rules = ours("euchre", stick_the_dealer=stick, lone_defender=lone, target=1000)
    game = rules.new_game(seed=0, dealer=dealer, deals=deals)

    def spell(action):
        if action >= 24:
            return calls[action - 24]
        is_discard = state.history()[-1] in range(25, 29)
        return f"{'discard' if is_discard else 'play'} {spelt[action]}"

    def choose(actions):
        """Passes often, so as to reach the second round and the stuck dealer."""
        return 24 if 24 in actions and chance.random() < 0.6 else chance.choice(actions)

    for number, order in enumerate(orders):
        referee = theirs("euchre", stick_the_dealer=stick, allow_lone_defender=lone)
        state, before = start(referee, [(dealer + number) % 4, *order[:21]]), game.scores
        play_in_step(game, state, spell, choose)
        assert gains(game, before) == [max(points, 0) for points in state.returns()]
    return 4


CHECKS = {
    "spades": spades_deal,
    "hearts": hearts_deals,
    "oh_hell": oh_hell_deals,
    "euchre": euchre_deals,
}


def check(name, deals, seed):
    chance = random.Random(f"{name} {seed}")
    while deals > 0:
        deals -= CHECKS[name](chance)


@pytest.mark.parametrize("name", CHECKS)
def test_a_few_deals_agree(name):
    check(name, 30, "quick")


@pytest.mark.parametrize("batch", BATCHES)
@pytest.mark.parametrize("name", CHECKS)
def test_a_thousand_deals_agree(name, batch):
    check(name, DEALS_PER_BATCH, batch)
