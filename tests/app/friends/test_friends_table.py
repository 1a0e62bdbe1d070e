"""Who may do what at a table of friends."""

import pytest

from tarneeb_dsl.app.friends.match_setup import Shuffle
from tarneeb_dsl.app.friends.people import checked_name, person_of
from tarneeb_dsl.app.friends.protocol import Ending, Refusal
from tarneeb_dsl.app.friends.table import MATCHES_KEPT, FriendsTable
from tarneeb_dsl.app.json_messages import from_json_text
from tarneeb_dsl.app.play.names import isolated_name
from tarneeb_dsl.frontends.server.encoding import to_json_text

KEY = "00" * 32
LOBBY = FriendsTable("", "host", (None,) * 4).take_seat("ann", 0, "Ann").take_seat("bob", 2, "Bob")
IN_PLAY = LOBBY.start("host", "basic", Shuffle(KEY))
OVER = IN_PLAY.end(Ending("finished"))


@pytest.mark.parametrize(
    ("reason", "change"),
    [
        ("seat_taken", lambda: LOBBY.take_seat("eve", 0, "Eve")),
        ("name_taken", lambda: LOBBY.take_seat("eve", 1, " aNN ")),
        ("bad_name", lambda: LOBBY.take_seat("eve", 1, "\u202e \u200c")),
        ("bad_name", lambda: LOBBY.take_seat("eve", 1, "e" * 21)),
        ("bad_message", lambda: LOBBY.take_seat("eve", -1, "Eve")),
        ("bad_message", lambda: LOBBY.take_seat("eve", 4, "Eve")),
        ("bad_message", lambda: person_of("short")),
        ("not_allowed", lambda: LOBBY.free_seat("bob", 0)),
        ("not_allowed", lambda: LOBBY.start("ann", "basic", Shuffle())),
        ("not_allowed", lambda: FriendsTable("", "a", (None,) * 2).start("a", "basic", Shuffle())),
        ("not_allowed", lambda: LOBBY.ask_rematch("ann")),
        ("late", lambda: IN_PLAY.take_seat("eve", 1, "Eve")),
        ("late", lambda: IN_PLAY.take_seat("ann", 1, "Ann")),
        ("late", lambda: IN_PLAY.free_seat("host", 0)),
        ("late", lambda: IN_PLAY.start("host", "basic", Shuffle())),
        ("late", lambda: IN_PLAY.add_stand_in("ann", 2, {"ann", "bob"})),
        ("late", lambda: IN_PLAY.end_early("host", 2)),
        ("not_allowed", lambda: IN_PLAY.add_stand_in("eve", 2, {"eve"})),
        ("not_allowed", lambda: IN_PLAY.end_early("ann", 1)),
        ("not_allowed", lambda: IN_PLAY.ended_match(1)),
        ("not_allowed", lambda: OVER.ask_rematch("eve")),
    ],
)
def test_what_is_refused(reason, change):
    with pytest.raises(Refusal) as refusal:
        change()
    assert refusal.value.reply.reason == reason


def test_a_name_keeps_its_markup_and_joiners_and_loses_its_controls():
    assert checked_name(" <b>Ann</b>\n\u202e\x1b ") == "<b>Ann</b>"
    assert checked_name("علی\u200cرضا") == "علی\u200cرضا"


def test_a_name_is_isolated_only_in_a_language_of_the_other_direction():
    assert [isolated_name("سمير", it) for it in ("en", "ar")] == ["\u200e\u2068سمير\u2069", "سمير"]
    assert [isolated_name("Ann", it) for it in ("en", "fa")] == ["Ann", "\u200f\u2068Ann\u2069"]


def test_moving_to_another_seat_frees_the_first():
    moved = LOBBY.take_seat("ann", 1, "Ann")
    assert [it and it.name for it in moved.seats] == [None, "Ann", "Bob", None]


def test_the_status_says_who_is_away_and_who_watches():
    status = IN_PLAY.status("bob", {"bob", "eve", "host"})
    assert (status.seat, status.is_host, status.spectators) == (2, False, 2)
    assert [it and it.is_away for it in status.seats] == [True, None, False, None]


def test_the_key_is_told_only_after_the_match():
    assert KEY not in to_json_text(IN_PLAY.status("host", {"host"}))
    [match] = OVER.status("eve", set()).matches
    assert (match.key, match.fingerprint[:8]) == (KEY, "66687aad")


def test_a_bot_stands_in_until_the_player_returns_and_only_while_a_player_is_there():
    table = IN_PLAY.add_stand_in("ann", 2, {"ann"})
    assert [table.is_bots_turn(seat, {"ann"}) for seat in range(4)] == [False, True, True, True]
    assert not table.is_bots_turn(2, {"eve"})
    assert not table.welcome_back("bob").is_bots_turn(2, {"ann", "bob"})


def test_a_rematch_waits_for_the_players_who_are_present():
    table = OVER.ask_rematch("ann")
    assert not table.is_rematch_agreed({"ann", "bob"})
    assert not table.is_rematch_agreed({"eve"})
    assert table.is_rematch_agreed({"ann", "eve"})
    rematch = table.start_rematch(Shuffle())
    assert (rematch.match.number, rematch.match.names) == (2, ("Ann", "", "Bob", ""))
    assert rematch.match.shuffle.key != KEY
    assert not rematch.is_rematch_agreed({"ann"})


def test_only_the_latest_matches_are_kept_and_a_table_survives_json():
    table = OVER
    for _ in range(MATCHES_KEPT + 1):
        table = table.start_rematch(Shuffle()).end(Ending("finished"))
    assert [it.number for it in table.matches] == list(range(3, MATCHES_KEPT + 3))
    assert from_json_text(to_json_text(table), FriendsTable) == table
