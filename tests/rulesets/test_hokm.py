import random
from itertools import permutations

import pytest

from tarneeb_dsl import RecordError, load
from tarneeb_dsl.games.events import CardsMoved
from tarneeb_dsl.games.outcome_search import OutcomeSearch
from tarneeb_dsl.games.outcomes import Outcome
from tarneeb_dsl.games.setup import set_up
from tarneeb_dsl.loading import load_ruleset
from tests.rulesets.fixed_deals import DECK, best_of, playable

SEATS = {"hokm": 4, "hokm_3p": 3, "hokm_2p": 2}


def deal_winner(tricks):
    """By the published rules, from each side's tricks. None while play goes on."""
    most, second = sorted(tricks, reverse=True)[:2]
    left = 17 - sum(tricks)
    if len(tricks) == 2 or most == sum(tricks):
        return tricks.index(7) if 7 in tricks else None
    if most > second + left:
        return tricks.index(most)
    return None if left else tricks.index(min(tricks))


def draw_hands(game, hands, stock, hakem, chooser):
    for seat in [hakem] * 3 + [1 - hakem] * 2:
        assert (game.turn, set(game.legal_moves())) == (seat, {f"discard {c}" for c in hands[seat]})
        hands[seat].remove(card := chooser.choice(hands[seat]))
        game.apply(f"discard {card}")
    for turn in range(21):
        seat, choice = (hakem + turn) % 2, chooser.choice(["keep", "reject"])
        first, second = stock[2 * turn : 2 * turn + 2]
        assert (game.turn, game.legal_moves()) == (seat, ["keep", "reject"])
        assert first not in game.view(seat).hand
        assert game.view(seat).state["offer"][seat] == first
        game.apply(choice)
        hands[seat].append(first if choice == "keep" else second)
        assert f"'{first}'" not in str(game.view(1 - seat).to_json())


@pytest.mark.parametrize("deals", [25, pytest.param(600, marks=pytest.mark.long)])
@pytest.mark.parametrize("name", SEATS)
def test_hokm_plays_by_the_published_rules(name, deals):
    rules, seats, chooser = load(name), SEATS[name], random.Random(deals)
    sides, size = (3, 17) if seats == 3 else (2, 13 if seats == 4 else 5)
    for _ in range(deals):
        deck = chooser.sample(DECK[seats == 3 :], 52 - (seats == 3))
        hands = [deck[seat * size : (seat + 1) * size] for seat in range(seats)]
        dealer, stock = chooser.randrange(seats), deck[seats * size :]
        hakem, trump = (dealer + 1) % seats, chooser.choice("CDHS")
        game = rules.new_game(dealer=dealer, deals=[{"hands": hands, "stock": stock}])
        for seat in range(seats):
            early = hands[seat][:5] if seat == hakem or seats < 4 else []
            assert set(game.view(seat).hand) == set(early)
        assert (game.turn, game.legal_moves()) == (hakem, [f"trump {s}" for s in "CDHS"])
        game.apply(f"trump {trump}")
        if seats == 2:
            draw_hands(game, hands, stock, hakem, chooser)
        leader, tricks = hakem, [0] * sides
        while (winner := deal_winner(tricks)) is None:
            trick = []
            for seat in ((leader + step) % seats for step in range(seats)):
                cards = playable(hands[seat], trick)
                assert (game.turn, set(game.legal_moves())) == (seat, {f"play {c}" for c in cards})
                trick.append(chooser.choice(cards))
                hands[seat].remove(trick[-1])
                game.apply(f"play {trick[-1]}")
            leader = (leader + best_of(trick, trump)) % seats
            tricks[leader % sides] += 1
        stays = winner == hakem % sides
        points = 1 if tricks[winner] < sum(tricks) else 2 if stays else 3
        assert game.scores == [points * (seat % sides == winner) for seat in range(seats)]
        assert (game.deal_number, game.dealer) == (2, dealer if stays else hakem)


def test_every_way_that_a_three_handed_deal_can_end_and_no_other():
    going, endings = {(0, 0, 0)}, {}
    while going:
        before = going.pop()
        for seat in range(3):
            after = tuple(tricks + (s == seat) for s, tricks in enumerate(before))
            if (winner := deal_winner(after)) is None:
                going.add(after)
            else:
                endings[after] = winner
    scored = {
        tuple(answer for _, answer in outcome.answered): outcome.scored().events[-1].gained
        for outcome in OutcomeSearch(Outcome.first(load_ruleset("hokm_3p"), dealer=2)).completions()
    }
    assert {tricks: gained.index(max(gained)) for tricks, gained in scored.items()} == endings
    for tricks in permutations((7, 7, 3)):
        assert scored[tricks] == tuple(int(taken == 3) for taken in tricks)
    assert {(7, 4, 4), (8, 2, 2)} <= set(scored)
    assert not {(7, 4, 3), (8, 3, 1)} & set(scored)


def test_the_removed_card_is_in_no_hand():
    rules = load("hokm_3p", options={"removed_card": "2h"})
    dealt = {card for hand in rules.new_game(seed=1).record()["deals"][0]["hands"] for card in hand}
    assert set(DECK) - dealt == {"2H"}
    with pytest.raises(RecordError, match="2H"):
        rules.new_game(deals=[{"hands": [DECK[1:18], DECK[18:35], DECK[35:]]}])


def test_the_first_ace_makes_the_hakem_and_the_next_the_partner():
    ruleset, seatings = load_ruleset("hokm"), set()
    for seed in range(60):
        setup = set_up(ruleset, seed)
        events = map(ruleset.visibility(None).event, setup.opening)
        drawn = [(it.owner, it.cards[0]) for it in events if isinstance(it, CardsMoved)]
        first, second = (at for at, (_, card) in enumerate(drawn) if card[0] == "A")
        hakem, partner = drawn[first][0], drawn[second][0]
        assert second == len(drawn) - 1
        assert hakem not in [seat for seat, _ in drawn[first + 1 :]]
        assert (setup.dealer + 1) % 4 == hakem == setup.seating[hakem]
        assert setup.seating[(hakem + 2) % 4] == partner
        seatings.add(setup.seating)
    assert len(seatings) == 5
    assert load("hokm").new_game(seed=1, dealer=2).seating == [0, 1, 2, 3]
