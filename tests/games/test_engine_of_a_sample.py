import pytest

from tarneeb_dsl import load
from tests.marks import needs_compiler


@pytest.mark.parametrize(
    "engine", ["wasm", pytest.param("native", marks=[needs_compiler, pytest.mark.long])]
)
def test_a_sample_stays_on_its_engine_and_plays_as_on_the_interpreter(engine):
    games = [load("hokm").new_game(seed=1, engine=it) for it in (engine, "reference")]
    for game in games:
        for _ in range(10):
            game.apply(game.legal_moves()[0])
    fast, plain = (game.view(1).sample(5) for game in games)
    assert type(fast) is type(games[0]) is not type(plain)
    while plain.deal_number < 3 and not plain.is_over:
        assert (fast.turn, fast.legal_moves()) == (plain.turn, plain.legal_moves())
        for game in (fast, plain):
            game.apply(game.legal_moves()[-1])
    assert fast.record() == plain.record()
