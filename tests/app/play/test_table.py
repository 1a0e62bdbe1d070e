"""What the play session's updates say of the table, on deals that are fixed by hand."""

import json

import pytest

from tarneeb_dsl.app.api import Application
from tarneeb_dsl.app.json_messages import to_json
from tarneeb_dsl.app.play import protocol
from tarneeb_dsl.app.play.names import filled_seats, named_seats
from tarneeb_dsl.app.play.session import PlaySession
from tarneeb_dsl.app.rules_choice import RulesChoice
from tarneeb_dsl.errors import UsageError
from tarneeb_dsl.games.match import Match
from tarneeb_dsl.games.setup import set_up
from tarneeb_dsl.loading import load_ruleset
from tarneeb_dsl.store import MemoryStore

NAMES = ["Ann", "Bo", "Cy", "Di"]
ONE_SUIT_EACH = [[rank + suit for rank in "23456789TJQKA"] for suit in "SHDC"]
HIGH_CARD = """ruleset high_card
table 2 seats, each alone
deck K..A in {H, S}
hands of 2
place shown[seat]: card
place gone: cards
move lay(card in hand[player]): put card on shown[player]
each deal: playing
phase playing
  deal 2 each
  repeat 2 times
    turns once from next(dealer): ask player to lay
    put shown on gone
score all to each t in teams
  case one: 1
define winners = {t in teams where score[t] > 0}
"""


def session_of(rules, hands=None, moves=(), **deal):
    """The last seat deals, so Ann speaks first."""
    ruleset = load_ruleset(rules) if isinstance(rules, str) else rules
    seats, deals = ruleset.table.seats, [{"hands": hands, **deal}] if hands else []
    match = Match(ruleset, set_up(ruleset, 1, seats - 1, deals))
    session = PlaySession(match, [protocol.Person(name) for name in NAMES[:seats]], spectator="en")
    session.updates()
    for move in moves:
        session.updates()
        assert session.move(session.match.turn, move) is None
    return session


def play_out_the_deal(session):
    """Makes the first legal move until the deal ends, and gives Ann's last update."""
    while True:
        turn = session.match.turn
        session.updates()
        session.move(turn, session.update(turn, 0).legal_moves[0].move)
        if (update := session.updates()[0]).finished_deal:
            return update


def styled(update, style):
    return [it for it in update.table.displays if it.style == style]


def cards_of(display):
    return {it.member.items[0]: it.value.items for it in display.cells if it.value.items}


AUCTION = ["bid 7", "pass", "pass", "pass", "trump S"]


def test_calls_stay_at_their_seats_until_the_first_card():
    session = session_of("tarneeb", ONE_SUIT_EACH, AUCTION)
    says = [seat.says for seat in session.update(1, 0).table.seats]
    assert says == [("Trump ♠",), ("Pass",), ("Pass",), ("Pass",)]
    session.move(0, "play 2S")
    assert not any(seat.says for seat in session.update(1, 0).table.seats)


def test_a_finished_trick_comes_with_its_cards_and_its_taker():
    session = session_of("tarneeb", ONE_SUIT_EACH, [*AUCTION, "2S", "AH", "AD", "AC"])
    update = session.updates()[2]
    [last] = styled(update, "last_played")
    assert update.cards_were_gathered and last.taker == 0
    assert cards_of(last) == {0: ("2S",), 1: ("AH",), 2: ("AD",), 3: ("AC",)}
    assert [it.words for it in update.events if it.words] == ["Di: A♣", "Trick 1 goes to Ann."]
    session.move(0, "3S")
    assert not session.updates()[2].cards_were_gathered


@pytest.fixture(scope="module")
def slam():
    """Ann holds every trump, bids 7 and takes all 13 tricks, which scores 16."""
    session = session_of("tarneeb", ONE_SUIT_EACH, AUCTION)
    return session, play_out_the_deal(session)


def test_a_score_comes_with_the_rule_behind_each_entry(slam):
    session, update = slam
    [score] = update.scores
    [entry] = score.entries
    assert (score.deal, score.gained, entry.team, entry.points) == (1, (16, 0), 0, 16)
    assert "16" in entry.rule and "13 tricks" in " ".join(score.outcome)
    afresh = session.update(0, 0)
    assert afresh.scores == update.scores and afresh.finished_deal is None


def test_a_finished_deal_is_replayed_face_up_and_the_next_is_not(slam):
    session, update = slam
    replay = session.review(1, 1)
    assert len(replay.steps) == 1 + len(AUCTION) + 52 and replay.score == update.scores[0]
    assert [sorted(it.cards) for it in replay.steps[0].table.seats] == [*map(sorted, ONE_SUIT_EACH)]
    assert sum(step.cards_were_gathered for step in replay.steps) == 13
    assert not any(seat.cards for seat in replay.steps[-1].table.seats)
    assert "Deal 2" not in json.dumps(to_json(replay))
    with pytest.raises(UsageError, match="deal 2 is not over"):
        session.review(1, 2)


def test_the_bowers_are_held_above_the_ace_of_trumps():
    hands = ["JD AH JH 9H AD", "9S TS JS QS KS", "9C TC JC QC KC", "9D TD QD KD AC"]
    hands = [hand.split() for hand in hands]
    session = session_of("euchre", hands, stock=["TH", "QH", "KH", "AS"])
    assert session.update(0, 0).table.seats[0].cards == ("AH", "JH", "9H", "AD", "JD")
    session.move(0, "trump H")
    assert session.update(0, 0).table.seats[0].cards == ("JH", "JD", "AH", "9H", "AD")


def test_the_cards_to_pass_are_one_choice():
    session = session_of("hearts", ONE_SUIT_EACH)
    prompt = session.update(0, 0).prompt
    assert (prompt.words, prompt.card_move, prompt.picks) == ("Give 3 cards", "give", 3)
    session.move(0, "give 2S")
    assert session.update(0, 0).prompt.picks == 2
    assert session.update(1, 0).prompt is None
    assert session.update(1, 0).events[-2].words == "Ann: give"


def test_a_hint_lists_a_few_different_legal_moves():
    session = session_of("hearts", ONE_SUIT_EACH)
    moves = [it.move.move for it in session.hint(0).moves]
    assert sorted(moves) == ["give AS", "give KS", "give QS"]


def test_rules_with_no_display_still_show_their_trick_and_their_other_cards():
    choice = RulesChoice(("high_card",), texts={"high_card.rules": HIGH_CARD})
    session = session_of(choice.load(MemoryStore()), [["AS", "KS"], ["AH", "KH"]], ["AS"])
    assert cards_of(styled(session.updates()[1], "played")[0]) == {0: ("AS",)}
    session.move(1, "KH")
    update = session.updates()[1]
    assert update.cards_were_gathered and styled(update, "fan")[0].cells[0].value.items == (
        "AS",
        "KH",
    )


def replay_of(extra_rules, moves):
    texts = {"high_card.rules": HIGH_CARD + extra_rules}
    deal = {"hands": [["AS", "KS"], ["AH", "KH"]], "moves": moves}
    record = json.dumps({"format": 1, "dealer": 1, "deals": [deal]})
    rules = RulesChoice(("high_card",), texts=texts)
    return Application().handle(protocol.ReplayRecord(record, rules, names=("Ann", "Bo")))


@pytest.mark.parametrize(
    ("rule", "moves", "steps", "fault"),
    [
        ("rule r on lay must card.suit == S\n", ["lay AS"], 2, "Bo has no legal move"),
        ("rule r on lay must card.suit == H\n", [], 1, "Ann has no legal move"),
        ("", ["lay AS", "lay KS"], 2, "K♠ is not in the player's hand."),
        ("", ["lay AS"], 2, None),
    ],
)
def test_a_record_is_replayed_up_to_its_fault(rule, moves, steps, fault):
    replay = replay_of(rule, moves)
    assert len(replay.steps) == steps
    assert replay.fault.endswith(fault) if fault else replay.fault is None
    assert replay.steps[-1].table.seats[1].cards == ("AH", "KH")


def test_bots_fill_the_other_seats_and_are_named_in_the_language_of_the_person():
    players = (protocol.Person("سامي", "ar"),)
    start = protocol.Start(
        "a", RulesChoice(("hokm_3p",)), players, seed=1, others=protocol.BotPlayer()
    )
    [update] = Application().handle(start).updates
    assert update.info.names == ("سامي", "نور", "كريم")


@pytest.mark.parametrize("given", ["Sami", "sami", "سامي", "سامی"])
def test_bots_have_the_same_names_in_every_language_and_never_that_of_a_person(given):
    bots = [named_seats([given], 3, language)[1:] for language in ("en", "ar", "fa")]
    assert bots == [["Nour", "Karim"], ["نور", "كريم"], ["نور", "کریم"]]


def test_a_latin_name_is_isolated_in_arabic():
    [person] = filled_seats([protocol.Person("Ann", "ar")], protocol.BotPlayer(), 1)
    assert person.name == "\u200f\u2068Ann\u2069"


@pytest.mark.parametrize("game", ["baloot", "euchre", "oh_hell"])
def test_a_turned_card_is_told_once(game):
    events = session_of(game).update(0, 0).events
    [turned] = [it.cards[0] for it in events if it.cards and it.seat is None]
    sign = turned[0].replace("T", "10") + "♠♥♦♣"["SHDC".index(turned[1])]
    assert sum(sign in it.words for it in events) == 1


def test_a_replay_can_be_seen_from_whoever_is_to_move():
    record = json.dumps(session_of("tarneeb", ONE_SUIT_EACH, ["bid 7", "pass"]).record())
    assert Application().handle(protocol.ReplayRecord(record, seat=None)).seat == 2


def test_jokers_have_the_names_that_the_rules_give_them():
    jokers = session_of("kout_4p").update(0, 0).info.jokers
    assert jokers == {"XH": "red joker", "XS": "black joker"}


def test_each_player_sees_who_gets_the_cards_that_they_pass():
    session = session_of("hearts")
    for seat in range(4):
        [mark] = [it for it in session.scene(seat).table.displays if it.name == "cards_go_to"]
        assert mark.cells[0].value.items == ((seat + 1) % 4,)
