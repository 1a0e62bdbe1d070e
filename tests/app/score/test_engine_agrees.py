"""Given the outcomes of a played match, `score` reaches the engine's totals."""

import csv
import json
from pathlib import Path

import pytest

from tarneeb_dsl import load
from tarneeb_dsl.app.score.choices import forced
from tarneeb_dsl.app.score.wording import Wording
from tarneeb_dsl.games.bots.registry import play_deal, seat_bots
from tarneeb_dsl.games.outcome_search import as_played
from tarneeb_dsl.games.outcomes import Outcome
from tests.marks import quick_for
from tests.support import GAMES, HOUSE_RULES, command


class Played:
    """A match of bots, written down as a keeper of the score would: in rows, and as typed."""

    def __init__(self, names, seed, bots="basic", most_deals=200):
        rules = load(*names)
        self.game = game = rules.new_game(seed=seed)
        self.arguments = [names[0], *(it for name in names[1:] for it in ("--with", name))]
        self.rows, self.typed, self.totals = [], [str(game.dealer)], []
        wording, players = Wording(rules._ruleset), seat_bots(bots, rules.seats, seed)
        outcome = Outcome.first(rules._ruleset, game.dealer)
        while not game.is_over and len(self.rows) < most_deals:
            row = {"deal": game.deal_number, "dealer": game.dealer}
            play_deal(game, players)
            whole, typed = as_played(outcome, game._match.finished), []
            assert whole, f"the questions refuse deal {row['deal']}, which was played"
            for prompt, answer in whole.answered:
                text = wording.table.spell(answer, prompt.question.value.type)
                row[wording.column(prompt)] = text
                typed += [text] * (forced(outcome, prompt) is None)
                outcome = outcome.answer(prompt, answer)
            self.rows.append(row)
            self.typed += typed or [""]
            self.totals.append(game.scores)
            outcome = None if game.is_over else whole.scored().next_deal()

    def as_csv(self):
        header = command("score", *self.arguments, "--template").stdout.strip().split(",")
        with Path("match.csv").open("w", newline="") as file:
            writer = csv.DictWriter(file, header)
            writer.writeheader()
            writer.writerows(self.rows)
        return "match.csv"

    def check(self, *arguments, input=None):
        told = command("score", *self.arguments, "--json", *arguments, input=input)
        assert told.exit_code == 0, told.stderr
        sheet, game = json.loads(told.stdout), self.game
        assert [row["scores"] for row in sheet["sheet"]] == self.totals
        assert (sheet["scores"], sheet["winners"]) == (game.scores, game.winners)
        assert sheet["next_dealer"] == (None if game.is_over else game.dealer)


@pytest.mark.parametrize("name", quick_for("tarneeb", "hokm"))
def test_a_match_from_a_file_from_the_keyboard_and_resumed(name):
    played = Played([name], seed=2)
    assert played.game.winners
    played.check("--from", played.as_csv())
    played.check("--save", "sheet.json", input="\n".join(played.typed) + "\n")
    played.check("--resume", "sheet.json")


@pytest.mark.long
@pytest.mark.parametrize("name", GAMES)
def test_many_matches_of_good_and_wild_players(name):
    for seed, bots in enumerate(["basic", "random", "random", "random"], 10):
        played = Played([name], seed, bots, most_deals=25)
        played.check("--from", played.as_csv())


@pytest.mark.long
@pytest.mark.parametrize("name", HOUSE_RULES)
def test_a_match_with_a_house_rule(name):
    for bots in ("basic", "random"):
        played = Played([name], 1, bots, most_deals=15)
        played.check("--from", played.as_csv())


def test_two_variants_at_once():
    played = Played(["trix", "trix_complex", "trix_partners"], seed=5, bots="random")
    played.check("--from", played.as_csv())
