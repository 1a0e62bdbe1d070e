import json
import os
import re
import select
import signal
import subprocess
import sys
import textwrap
import time

import pytest

from tarneeb_dsl import load
from tarneeb_dsl.app.play.protocol import BotPlayer, Person
from tarneeb_dsl.app.play.session import PlaySession
from tarneeb_dsl.frontends.terminal.screen import Screen
from tarneeb_dsl.games.bots.registry import play_move, seat_bots
from tarneeb_dsl.text_columns import width_of
from tarneeb_dsl.words.language import language_named
from tarneeb_dsl.words.translator import Translator
from tests.games.positions import SEALED, positions
from tests.marks import needs_compiler, quick_for
from tests.support import ROOT, command

HANDS = [
    "AS KS QS TS 2H 3H 4H 2D 3D 4D 2C 3C 4C",
    "5H 6H 7H 8H 9H 5D 6D 7D 8D 5C 6C 7C 8C",
    "2S 3S 4S 5S 6S TH JH QH 9D TD JD 9C TC",
    "7S 8S 9S JS KH AH QD KD AD JC QC KC AC",
]
AUCTION = ["bid 7", "pass", "pass", "pass", "trump S"]
FOLLOWING = ["pass", "pass", "pass", "bid 7", "trump C", "play 7S"]


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    """Hints then come from the advice, so that nothing here waits for a compiler."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tarneeb_dsl.frontends.terminal.start._OPPONENT", "basic")


def save(moves):
    deal = {"hands": [hand.split() for hand in HANDS], "moves": moves}
    record = {"format": 1, "rules": {"names": ["tarneeb"]}, "dealer": 3, "seed": 1, "deals": [deal]}
    with open("m.json", "w") as file:
        json.dump(record, file)


def saved(path="m.json"):
    with open(path) as file:
        return json.load(file)


def typed(moves, *lines, flags=()):
    """The last screen, and the moves made since, after typing lines in a saved position."""
    save(moves)
    result = command("play", "--resume", "m.json", *flags, input="".join(f"{it}\n" for it in lines))
    assert result.exit_code == 0
    screen = re.sub("[\u2066-\u2069]", "", result.stdout).split("\n> ")[-2]
    return " ".join(screen.split()), saved()["deals"][0]["moves"][len(moves) :]


@pytest.mark.parametrize(
    ("moves", "line", "meant"),
    [
        *(([], line, "bid 8") for line in ("bid 8", " BID  8 ", "8", "b8", "٨", "bid ۸")),
        *(([], line, "pass") for line in ("pass", "p", "Pas")),
        *((AUCTION[:4], line, "trump H") for line in ("h", "♥", "hearts", "trump heart")),
        *((AUCTION[:4], line, "trump NT") for line in ("nt", "no trump")),
        *(
            (AUCTION, line, "play TS")
            for line in ("ts", "10s", "♠10", "10♠", "play T♠", "p 10 s", "10")
        ),
    ],
)
def test_moves_are_taken_as_people_type_them(moves, line, meant):
    assert typed(moves, line)[1][0] == meant


@pytest.mark.parametrize("language", ["ar", "fa"])
def test_what_the_screen_offers_can_be_typed_in_its_language(language):
    translator, flags = Translator(load("tarneeb")._ruleset.model, language), ("--lang", language)
    assert typed([], translator.move("pass", []), flags=flags)[1][0] == "pass"
    assert typed([], translator.move("bid", [9]), flags=flags)[1][0] == "bid 9"
    assert typed(AUCTION[:4], translator.say("suit.H"), flags=flags)[1][0] == "trump H"
    assert typed([], "9", translator.say("play.command.undo"), flags=flags)[1] == []
    rule = next(it for it in translator.model.rules if it.name == "follow_suit")
    assert translator.words(rule) in typed(FOLLOWING, "2h", flags=flags)[0]


def test_the_screen_shows_the_table_the_hand_the_auction_and_the_last_trick():
    screen, _ = typed([*AUCTION, "play 2H", "play 5H", "play TH", "play AH", "play AD"])
    for shown in (
        "Table Last trick Tricks",
        "Seat 0 (you) 12 2♥ 0",
        "Seat 3 11 A♦ A♥ 1",
        "Auction: seat 0: bid 7 · seat 1: pass",
        "A♠ K♠ Q♠ 10♠ 4♥ 3♥ 4♣ 3♣ 2♣ [4♦] [3♦] [2♦]",
        "Total 0 0",
    ):
        assert shown in screen


@pytest.mark.parametrize(
    ("moves", "line", "said"),
    [
        (FOLLOWING, "2h", "You cannot play 2♥. A player who holds a card of the suit led"),
        (FOLLOWING, "2s", "2♠ is not in the player's hand"),
        (FOLLOWING, "pass", "cannot be made at this point"),
        (FOLLOWING, "", "You have a choice"),
        (AUCTION, "2", "Which do you mean: play 2♣, play 2♦ or play 2♥?"),
        ([], "14", "takes a number from 7 to 13"),
        ([], "\x1b[2Jwhat", "is not a move of this game"),
        ([], "undo", "no move to take back"),
        ([], "rules zebra", "do not mention"),
        (FOLLOWING, "hint", "Hint: play "),
    ],
)
def test_a_line_that_makes_no_move_says_why(moves, line, said):
    screen, made = typed(moves, line)
    assert said in screen and made == [] and "\x1b" not in screen


@pytest.mark.parametrize(
    ("moves", "line", "language", "meant"),
    [
        (AUCTION, "king of spades", "en", ["play KS"]),
        (AUCTION, "K spades", "en", ["play KS"]),
        (AUCTION, "play the ten of spades", "en", ["play TS"]),
        (AUCTION, "شايب بستوني", "ar", ["play KS"]),
        (AUCTION, "king of hearts", "en", []),
        (AUCTION[:-1], "no trumps", "en", ["trump NT"]),
        ([], "8s", "en", []),
    ],
)
def test_moves_spelt_out_in_words(moves, line, language, meant):
    assert typed(moves, line, flags=("--lang", language))[1][:1] == meant


def test_enter_makes_a_forced_move():
    cards = ["AC", "2C", "5C", "9C", "KC", "3C", "6C", "TC", "QC"]
    assert typed([*FOLLOWING[:-1], *(f"play {it}" for it in cards)], "")[1][0] == "play 4C"


def test_undo_goes_back_over_the_end_of_a_deal_and_the_same_move_brings_the_same_deal():
    waiting = ["pass", "pass", "pass"]
    flags = ("--seat", 3)
    assert "Deal 2" in typed(waiting, "pass", flags=flags)[0]
    after = saved()
    screen, made = typed(waiting, "pass", "undo", flags=flags)
    assert "Deal 1" in screen and made == [] and len(saved()["deals"]) == 1
    typed(waiting, "pass", "undo", "pass", flags=flags)
    assert saved() == after


def test_rules_log_moves_score_and_help_are_shown():
    save(FOLLOWING)
    lines = "rules\nlog\nmoves\nscore\nhelp\nquit\n2s\n"
    shown = " ".join(command("play", "--resume", "m.json", input=lines).stdout.split())
    for said in (
        "A bid must be higher",
        "Seat 0 is dealt",
        "play 10♠ · play Q♠",
        "undo takes back",
    ):
        assert said in shown
    assert "Seat 1 is dealt" not in shown and "not in the player's hand" not in shown


def test_save_keeps_a_copy_and_writes_over_no_other_file(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert "already a file" in typed([], "save notes.txt")[0]
    assert "Not saved" in typed([], "save no/such/folder.json")[0]
    typed([], "save my copy.json", "8")
    assert saved("my copy.json")["deals"][0]["moves"] == []
    assert command("play", "hokm", "--save", "notes.txt").exit_code == 2
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_a_match_resumed_goes_as_it_would_have_with_its_seat_options_and_language(tmp_path):
    flags = ("--seed", 3, "--seat", 1, "--set", "target=41", "--lang", "fa", "--bots", "random")
    command("play", "lebanese", *flags, input="p\n2\n3\n4\n5\n6\n7\n8\n9\n")
    command("play", "lebanese", *flags, input="p\n2\n3\n")
    command("play", "lebanese", "--resume", "lebanese-3-2.json", input="4\n5\n6\n7\n8\n9\n")
    assert saved("lebanese-3.json") == saved("lebanese-3-2.json")
    assert saved("lebanese-3.json")["rules"]["options"]["target"] == 41


@pytest.mark.parametrize(
    ("flags", "status", "said"),
    [
        ((), 2, "Name the RULES"),
        (("hokm", "--seat", 4), 2, "there is no seat 4"),
        (("--resume", "absent.json"), 2, "cannot read"),
        (("hokm", "--resume", "m.json"), 2, "a match of other rules: tarneeb"),
        (("--resume", "m.json", "--set", "target=9"), 2, "target=31"),
        (("--resume", "m.json", "--seed", 2), 2, "with the seed 1"),
        (("--resume", "bad.json"), 1, "deal 1, move 2, by seat 1"),
    ],
)
def test_a_wrong_start_is_refused_and_leaves_every_file_alone(tmp_path, flags, status, said):
    save(["bid 8", "bid 7"])
    os.rename("m.json", "bad.json")
    save([])
    before = {path: path.read_text() for path in tmp_path.iterdir()}
    result = command("play", *flags)
    assert result.exit_code == status and said in result.stderr
    assert {path: path.read_text() for path in tmp_path.iterdir()} == before


def test_a_whole_match_is_played_from_a_pipe():
    game, lines = load("hokm_2p", options={"target": 2}).new_game(seed=4), []
    session, own = PlaySession(game._match, [Person(), BotPlayer()]), seat_bots("basic", 2, 0)[0]
    while not game.is_over:
        if game.turn == 0:
            play_move(game, own)
            lines.append(game._match.ruleset.moves.spellings[game._match.actions[-1]])
        else:
            session.let_a_bot_move()
    result = command("play", "hokm_2p", "--seed", 4, "--set", "target=2", input="\n".join(lines))
    assert f"Seat {game.winners[0]} won after" in result.stdout and "On offer: " in result.stdout
    assert saved("hokm_2p-4.json")["deals"] == game.record()["deals"]


def test_a_game_with_no_display_shows_what_it_declares_and_keeps_its_secrets(tmp_path):
    (tmp_path / "sealed.rules").write_text(textwrap.dedent(SEALED).lstrip())
    shown = command("play", "sealed.rules", "--seed", 1, input="pass\nstake 3\n").stdout
    assert re.search(r"Wager\nSeat 0 \(you\) +5 +3\nSeat 1 +\d\n", shown)
    assert "Pot: " in shown and "seat 1: stake ?" in shown.replace("Seat", "seat")


def test_a_display_that_fails_is_a_fault_of_the_rules_and_the_match_is_kept(tmp_path):
    (tmp_path / "ours.rules").write_text("ruleset ours extends tarneeb\ndisplay on: the trump\n")
    result = command("play", "ours.rules", "--seed", 7)
    assert result.exit_code == 1 and "ours.rules:2" in result.stderr
    assert saved("ours-7.json")["rules"]["paths"] == {"ours": str(tmp_path / "ours.rules")}


@pytest.mark.parametrize("name", quick_for("trix", "hokm_2p"))
def test_every_screen_fits_80_by_24_and_names_no_card_of_another_hand(name):
    rules = load(name)
    ruleset = rules._ruleset
    screens = {
        language: [
            Screen(ruleset, Translator(ruleset.model, language), it) for it in range(rules.seats)
        ]
        for language in ("en", "ar", "fa")
    }
    for number, game in enumerate(positions(rules, 1, deals=3, every=5)):
        language, seat = ("en", "ar", "fa")[number % 3], game.turn
        scene = PlaySession(game._match, [Person(language=language)] * rules.seats).scene(seat)
        lines = screens[language][seat].lines(scene, "x " * 70, 79, 23)
        assert len(lines) <= 23 and max(map(width_of, lines)) <= 79
        history = game.view(seat).history
        began = max(at for at, it in enumerate(history) if it["event"] == "began")
        known = json.dumps([history[began:], game.view(seat).state])
        hidden = [it for s in range(rules.seats) for it in game.view(s).hand if it not in known]
        translator = Translator(ruleset.model)
        assert not [card for card in hidden if translator.cards([card]) in "".join(lines)]


@pytest.mark.parametrize("area", ["play", "replay"])
@pytest.mark.parametrize("language", ["ar", "fa"])
def test_every_phrase_is_translated_with_the_same_placeholders(area, language):
    def phrases(code):
        data = language_named(code).data.items()
        found = ((key, text) for key, text in data if key.startswith(f"phrases.{area}."))
        return {key: sorted(re.findall(r"\{(\w+)", text)) for key, text in found}

    assert phrases(language) == phrases("en")


class Terminal:
    """The real command on a pseudo-terminal."""

    def __init__(self, *arguments, **variables):
        self.fd, theirs = pytest.importorskip("pty").openpty()
        environment = {k: v for k, v in os.environ.items() if k != "NO_COLOR"}
        environment |= {"TERM": "xterm", "PYTHONPATH": str(ROOT), "PYTHONUTF8": "1", **variables}
        self.process = subprocess.Popen(
            [sys.executable, "-m", "tarneeb_dsl", "play", *arguments],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env=environment,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        os.close(theirs)

    def until(self, ending):
        shown, deadline = b"", time.monotonic() + 120
        while ending.encode() not in shown:
            assert select.select([self.fd], [], [], deadline - time.monotonic())[0], shown
            shown += os.read(self.fd, 10_000)
        return shown.decode(errors="replace")


@pytest.mark.parametrize(("stop", "no_colour"), [("SIGINT", ""), ("SIGKILL", "1")])
def test_stopping_a_real_terminal_loses_nothing(stop, no_colour):
    save(FOLLOWING)
    terminal = Terminal("--resume", "m.json", "--bots", "basic", NO_COLOR=no_colour)
    try:
        assert ("\x1b[31m" in terminal.until("> ")) == (not no_colour)
        os.write(terminal.fd, b"as\n")
        terminal.until("> ")
        terminal.process.send_signal(getattr(signal, stop))
        if stop == "SIGINT":
            os.write(terminal.fd, b"\n")  # Readline holds a signal that comes just as it starts.
            terminal.until("--resume m.json")
        assert terminal.process.wait() == (0 if stop == "SIGINT" else -9)
    finally:
        terminal.process.kill()
        os.close(terminal.fd)
    assert saved()["deals"][0]["moves"][len(FOLLOWING)] == "play AS"


def test_a_console_that_is_not_unicode_gets_letters_for_suits():
    save(FOLLOWING)
    screen, console = os.openpty()
    subprocess.run(
        [sys.executable, "-m", "tarneeb_dsl", "play", "--resume", "m.json", "--bots", "basic"],
        input=b"",
        stdout=console,
        env=os.environ | {"PYTHONIOENCODING": "ascii", "PYTHONPATH": str(ROOT), "NO_COLOR": "1"},
        check=True,
    )
    assert b"[AS] [KS] [QS] [10S]" in os.read(screen, 10_000)
    os.close(screen)
    os.close(console)


@needs_compiler
def test_the_hint_is_the_search_bots(monkeypatch):
    monkeypatch.setattr("tarneeb_dsl.frontends.terminal.start._OPPONENT", "search")
    monkeypatch.setitem(
        globals(), "HANDS", [" ".join(r + s for r in "23456789TJQKA") for s in "SHDC"]
    )
    assert "Hint: bid 13" in typed([], "hint")[0]
