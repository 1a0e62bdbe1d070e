import re

from tarneeb_dsl import load
from tarneeb_dsl.app.play.protocol import Person
from tarneeb_dsl.app.play.session import PlaySession
from tarneeb_dsl.frontends.terminal.screen import Screen
from tarneeb_dsl.frontends.terminal.text_layout import GLUE
from tarneeb_dsl.games.bots.registry import play_move
from tarneeb_dsl.words.translator import Translator
from tests.support import ROOT


def real_screen():
    """Seat 0 in the third deal of `play tarneeb --seed 12 --bots basic`, following the advice."""
    game = load("tarneeb").new_game(seed=12)
    session, ruleset = PlaySession(game._match, [Person()] * 4), game._match.ruleset
    while (game.deal_number, game.turn, len(game.view(0).hand)) != (3, 0, 8):
        play_move(game, session._bot(game.turn))
    translator = Translator(ruleset.model)
    lines = Screen(ruleset, translator, 0).lines(
        session.scene(0), translator.say("play.commands"), 79, 23
    )
    return "".join(f"{line.replace(GLUE, ' ').rstrip()}\n" for line in (*lines, ">"))


def test_the_docs_show_the_real_screen():
    shown = re.search(r"```text\n(.*?)```", (ROOT / "docs/guides/play.md").read_text(), re.S)[1]
    assert shown == real_screen(), f"Put this in docs/guides/play.md:\n{real_screen()}"
