"""Cards that a seat cannot see are exchanged, and all that the server sends it stays the same."""

import random
import secrets

import pytest

import tarneeb_dsl
from tarneeb_dsl import IllegalMove
from tarneeb_dsl.app.friends.match_setup import FixedDeal, Shuffle
from tarneeb_dsl.games.bots.registry import bot_named
from tarneeb_dsl.model.chance import Chance
from tests.frontends.server.browsers import Browser, open_table, start_match
from tests.frontends.server.servers import server_in_a_thread
from tests.support import GAMES

pytestmark = pytest.mark.long

SEAT, DEALER, EXCHANGES = 0, 1, 6


@pytest.fixture(scope="module")
def shuffles():
    return []


@pytest.fixture(scope="module")
def server(tmp_path_factory, shuffles):
    with server_in_a_thread(tmp_path_factory.mktemp("tables"), new_shuffle=shuffles.pop) as running:
        yield running


def played_by_bots(rules):
    """The deals and moves of one whole deal and the first moves of the next that is played."""
    game, bot = rules.new_game(1, DEALER), bot_named("basic", Chance(1))
    moves, moves_of_first = [], None
    while moves_of_first is None or len(moves) < moves_of_first + 4 * rules.seats:
        moves.append((game.turn, bot.choose(game.view(game.turn), game.legal_moves())))
        game.apply(moves[-1][1])
        if game.is_over:
            moves.pop()
            break
        if moves_of_first is None and game.deal_number > 1 and len(moves) > 3 * rules.seats:
            moves_of_first = len(moves)
    return [[*deal["hands"], deal["stock"]] for deal in game.record()["deals"]], moves


def view_after(rules, deals, moves):
    """What the seat knows after the moves, or None if these cards do not allow them."""
    fixed = [{"hands": piles[:-1], "stock": piles[-1]} for piles in deals]
    game = rules.new_game(1, DEALER, fixed)
    try:
        for seat, move in moves:
            if game.turn != seat:
                return None
            game.apply(move)
    except IllegalMove:
        return None
    return game.view(SEAT).to_json()


def with_hidden_cards_exchanged(rules, deals, moves):
    """Exchanges pairs of cards in the last deal, between the other seats and the stock."""
    view, chooser, made = view_after(rules, deals, moves), random.Random(1), 0
    piles = deals[-1]
    places = [(at, i) for at, pile in enumerate(piles) if at != SEAT for i in range(len(pile))]
    for _ in range(400):
        (one, i), (other, j) = chooser.sample(places, 2)
        tried = [list(pile) for pile in piles]
        tried[one][i], tried[other][j] = tried[other][j], tried[one][i]
        if one != other and view_after(rules, [*deals[:-1], tried], moves) == view:
            piles, made = tried, made + 1
        if made == EXCHANGES:
            break
    return [*deals[:-1], piles]


def messages_sent(server, shuffles, game, deals, moves):
    """For each seat, a spectator, and both after a reconnection: all that they were sent."""
    fixed = (FixedDeal(tuple(map(tuple, piles[:-1])), tuple(piles[-1])) for piles in deals)
    shuffles.append(Shuffle(secrets.token_hex(32), DEALER, tuple(fixed)))
    table = open_table(server, [game])
    watcher = Browser(server, table, "watcher", "ar").catch_up()
    players = start_match(server, table, len(watcher.rules["teams"]))
    for position, (seat, move) in enumerate(moves):
        players[seat].do("move", match=1, position=position, move=move)
        # Refusals are messages too, and must not tell who holds a card.
        players[SEAT].ask("move", match=1, position=position + 1, move="play 99")
    returning = [Browser(server, table, who).catch_up() for who in ("host", "watcher")]
    fingerprint = watcher.catch_up().status["matches"][0]["fingerprint"]
    return [
        [text.replace(fingerprint, "") for text in browser.catch_up().received]
        for browser in [players[SEAT], watcher, *returning, *players[1:]]
    ]


@pytest.mark.parametrize("game", GAMES)
def test_a_seat_and_a_spectator_are_sent_the_same_whatever_the_hidden_cards(server, shuffles, game):
    rules = tarneeb_dsl.load(game)
    deals, moves = played_by_bots(rules)
    exchanged = with_hidden_cards_exchanged(rules, deals, moves)
    first = messages_sent(server, shuffles, game, deals, moves)
    second = messages_sent(server, shuffles, game, exchanged, moves)
    assert first[:4] == second[:4]
    assert sum('"friends.update"' in text for text in first[1]) == len(moves) + 1
    assert first[4:] != second[4:], "those who hold the exchanged cards must see the change"
