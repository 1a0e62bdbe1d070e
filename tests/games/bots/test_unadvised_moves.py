"""What the bots make of moves that no advice speaks of, and of the play of other seats."""

import pytest

from tarneeb_dsl import bot
from tarneeb_dsl.games.bots.search import SearchBot
from tarneeb_dsl.model.chance import Chance
from tests.support import rules_from

GIVING_UP = """
    ruleset giving_up extends tarneeb
    move concede: void deal
    replace phase one_card_each
      turns once from the leader: ask player to play or concede
"""
STAKES = """
    ruleset stakes
    table 2 seats, each alone
    deck 7..A in {S}
    hands of 1
    state stake: int = 1
    move pass
    move double: stake = 2
    move redouble: stake = 20
    each deal: playing
    phase playing
      deal 1 each
      ask next(dealer) to pass or double
      if stake == 2: ask dealer to pass or redouble
    define top(s: seat): int = (the hand[s]).rank
    score pot to the best(s in seats by top(s))
      case won: stake
    define winners: seats = {s in seats where score[s] >= 1000}
    advice pass_by_default on pass
      worth 1
"""
SIGNALS = """
    ruleset signals
    table 2 seats, each alone
    deck J..A in {S}
    hands of 2
    place shown: card
    state bets: bool
    move lay(card in hand[player]): put card on shown
    move bet: bets = true
    move fold
    each deal: playing
    phase playing
      deal 2 to dealer
      ask dealer to lay
      ask next(dealer) to bet or fold
    score pot to next(dealer)
      when bets
      case won when AS not in hand[dealer]: 1
      case lost when AS in hand[dealer]: -3
    define winners: seats = {s in seats where score[s] >= 1000}
    advice lay_a_card on lay
      worth WORTH
    advice fold_by_default on fold
      worth 1
"""


def choice(name, game):
    return bot(name, 1).choose(game.view(game.turn), game.legal_moves())


def test_a_move_that_the_advice_never_foresaw_does_not_outweigh_the_advised_ones():
    game = rules_from(GIVING_UP).new_game(seed=1)
    for _ in range(30):
        game.apply(choice("basic", game))
    assert "concede" in game.legal_moves()
    assert not any("concede" in deal["moves"] for deal in game.record()["deals"])


@pytest.mark.parametrize(("card", "call"), [("AS", "double"), ("KS", "pass"), ("8S", "pass")])
def test_it_doubles_without_advice_unless_it_fears_the_reply(card, call):
    """The king wins six times in seven, but the ace would redouble and win twenty."""
    stock = [rank + "S" for rank in "89TJQKA" if rank + "S" != card]
    deal = {"hands": [[card], ["7S"]], "stock": stock}
    game = rules_from(STAKES).new_game(seed=1, dealer=1, deals=[deal], engine="wasm")
    assert choice("search:2000", game) == call


@pytest.mark.parametrize(
    ("worth", "least", "most"), [("card.rank", 0, 1), ("-card.rank", -3, -0.6)]
)
def test_it_infers_from_the_card_that_another_chose(worth, least, most):
    """One who lays the higher card and lays the king has no ace, and one who lays the lower has.

    Knowing nothing, a bet would win twice and lose three points once, which makes -1/3.
    """
    deal = {"hands": [["JS", "AS"], ["KS", "QS"]]}
    game = rules_from(SIGNALS.replace("WORTH", worth)).new_game(
        seed=1, dealer=1, deals=[deal], engine="wasm"
    )
    game.apply("lay KS")
    rated = SearchBot(Chance(1), 3000).best_moves(game.view(0), game.legal_moves(), 2)
    assert least < next(it.expected_points for it in rated if it.move == "bet") < most
