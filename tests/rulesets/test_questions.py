"""A few answers score a deal just as playing it does, and impossible answers are refused."""

import random

import pytest

from tarneeb_dsl.games.events import Ended
from tarneeb_dsl.games.outcome_search import OutcomeSearch, as_played
from tarneeb_dsl.games.outcomes import Outcome
from tarneeb_dsl.loading import load_ruleset
from tarneeb_dsl.model.cards import NONE, members
from tests.rulesets.advised_play import NAMES, new_match, play_deal

SETTINGS = [
    *((name, {}) for name in NAMES),
    ("oh_hell", {"players": 6, "miss_penalty": True}),
    ("euchre", {"stick_the_dealer": False, "lone_defender": True}),
]


def play_deal_at_random(match, chance):
    deal = match["deal_number"]
    while match.legal and match["deal_number"] == deal:
        match.act(chance.choice(members(match.legal)))


def check_a_match(name, options, seed):
    match, chance = new_match(name, seed, **options), random.Random(seed)
    outcome = Outcome.first(match.ruleset, match["dealer"])
    for number in range(40):
        begun = len(match.log)
        (play_deal_at_random if number % 4 == 3 else play_deal)(match, chance)
        answered = as_played(outcome, match.finished)
        assert answered, f"the questions refuse deal {number + 1}"
        result = answered.scored()
        assert [result.events[-1]] == [it for it in match.events(begun) if isinstance(it, Ended)]
        if result.is_over:
            break
        outcome = result.next_deal()
        assert outcome.state[match.ruleset.machine.layout["dealer"]] == match["dealer"]


@pytest.mark.parametrize(("name", "options"), SETTINGS)
def test_answers_score_a_match_as_it_was_played(name, options):
    check_a_match(name, options, 0)


@pytest.mark.long
@pytest.mark.parametrize(("name", "options"), SETTINGS)
def test_answers_score_many_matches_as_they_were_played(name, options):
    for seed in range(1, 9):
        check_a_match(name, options, seed)


def answered(name, answers, scores=(), **options):
    """The outcome after these answers, or None if the last of them is refused."""
    outcome = Outcome.first(load_ruleset(name, options=options), 3, scores)
    for answer in answers:
        assert outcome, "an earlier answer is refused"
        prompt = outcome.prompt()
        outcome = outcome.answer(prompt, answer) if answer in prompt.answers else None
    return outcome


def points(name, answers, scores=(), **options):
    outcome = answered(name, answers, scores, **options)
    assert outcome.prompt() is None
    return list(outcome.scored().events[-1].gained)


@pytest.mark.parametrize(
    ("name", "answers"),
    [
        ("spades", [7, 2, 7]),
        ("spades", [3, 3, 3, 3, 7, 7]),
        ("spades", [3, 3, 3, 3, 3, 3, 3, 3]),
        ("hearts", [10, 4]),
        ("hearts", [3, 3, 3, 3]),
        ("oh_hell", [11]),
        ("oh_hell", [1, 2, 3, 4]),
        ("euchre", [NONE]),
        ("euchre", [0, False, 6]),
        ("syrian_41", [1]),
        ("syrian_41", [3, 3, 3, 3, 3, 3, 3, 3]),
        ("leekha", [13, 1]),
    ],
)
def test_an_impossible_answer_is_refused(name, answers):
    assert answered(name, answers) is None


@pytest.mark.parametrize(("score", "least"), [(-9, 2), (29, 2), (30, 3), (40, 4), (50, 5), (75, 5)])
def test_the_minimums_of_four_hundred(score, least):
    scores = [score, 0, 0, 0]
    assert answered("four_hundred", [least - 1], scores) is None
    assert answered("four_hundred", [least, 3, 3, 2], scores).ending == "void"
    assert answered("four_hundred", [least, 3, 3, 3], scores).ending == "done"


@pytest.mark.parametrize(
    ("name", "score", "values"),
    [
        ("syrian_41", 0, [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13]),
        ("four_hundred", 29, [2, 3, 4, 10, 12, 14, 16, 27, 40, 40, 40, 40]),
        ("four_hundred", 30, [None, 3, 4, 5, 6, 14, 16, 27, 40, 40, 40, 40]),
    ],
)
def test_the_value_of_every_bid(name, score, values):
    for bid, value in enumerate(values, 2):
        for tricks in range(14) if value else ():
            answers = [bid, 3, 3, 3, tricks, 13 - tricks, 0, 0]
            gained = points(name, answers, [score, 0, 0, 0])
            assert gained[0] == (value if tricks >= bid else -value)


@pytest.mark.parametrize("total", [55, -45, 5, -5])
def test_bags_are_counted_at_any_total(total):
    assert points("spades", [2, 2, 2, 2, 8, 5, 0, 0], [total, 0])[0] == 44
    assert points("spades", [2, 2, 2, 2, 9, 4, 0, 0], [total, 0])[0] == 45 - 100


def test_thirteen_bags_on_top_of_seven_cost_twice():
    assert points("spades", [0, 1, 0, 1, 13, 0, 0, 0], [7, 0])[0] == 13 - 200 - 100 + 100


@pytest.mark.parametrize(("name", "total"), [("hearts", {26, 78}), ("leekha", {36})])
def test_every_way_to_share_the_hearts_adds_up(name, total):
    first = answered(name, [0, 0])
    assert {
        sum(it.scored().events[-1].gained) for it in OutcomeSearch(first).completions()
    } == total
