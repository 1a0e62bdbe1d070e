import copy

import pytest

from tarneeb_dsl import load
from tarneeb_dsl.games.match import Match
from tarneeb_dsl.games.visibility import Visibility


def played(game, moves):
    for _ in range(moves):
        game.apply(game.legal_moves()[0])
    return game


@pytest.mark.parametrize("since", [0, 1, 17, -3, -10_000, 10_000])
def test_events_are_a_slice_of_the_history(since):
    game = played(load("hokm").new_game(1), 20)
    view = game.view(2)
    history = view.history
    assert len(played(game, 5).view(2).history) > len(history)
    assert view.history == history
    assert view.events(since) == history[since:]


def test_since_is_a_number():
    with pytest.raises(ValueError, match="number of events"):
        load("hokm").new_game(1).view(0).events("3")


def test_changing_a_history_changes_no_later_one():
    view = played(load("hokm").new_game(1), 20).view(0)
    expected = copy.deepcopy(view.history)
    for event in view.history:
        for value in [*event.get("values", {}).values(), *event.values(), event]:
            if isinstance(value, list | dict):
                value.clear()
    assert view.history == expected


def test_only_new_events_are_worked_out(monkeypatch):
    game = played(load("hokm").new_game(1), 70)
    known, worked_out, event = len(game.view(0).history), [], Visibility.event
    monkeypatch.setattr(Visibility, "event", lambda *it: worked_out.append(it) or event(*it))
    view = played(game, 1).view(0)
    new = view.events(known)
    assert view.history[known:] == view.history[known:] == new != []
    assert len(worked_out) == 2 * len(new)


def test_a_sample_makes_only_the_moves_of_the_present_deal(monkeypatch):
    game = load("hokm").new_game(1)
    while game.deal_number < 3:
        played(game, 1)
    early = game.view(0)
    early.sample(1)
    view, made, act = played(game, 6).view(0), [], Match.act
    monkeypatch.setattr(Match, "act", lambda *it: made.append(it) or act(*it))
    sampled = view.sample(2)
    assert len(made) == 6 + 1  # The last move of a deal begins the next.
    assert sampled.view(0) == view and early.sample(1).view(0) == early
    assert sampled.record() == game.copy().view(0).sample(2).record()
