"""What a library must say at each step of a match, from the interpreter.

A script has the `settings` of a new game, and `steps`: each a `move`, and the moves that are
`asked` about before it. A transcript has an entry for the start and for each move made, and then
the record. The views of the seats and of a spectator take turns.
"""

import random

from tarneeb_dsl import RulesError, load
from tarneeb_dsl.games.bots.simple import advised
from tarneeb_dsl.games.refusals import refusal
from tarneeb_dsl.games.visibility import SPECTATOR
from tests.engines.side_by_side import outcome

_VIEW = ("seat", "turn", "dealer", "deal_number", "scores", "winners", "hand", "state")


def script_of_case(case):
    steps = [
        {"move": step["move"], "asked": sorted({step["move"]}.union(*step["refused"].values()))}
        for step in case["steps"]
    ]
    settings = {key: case[key] for key in ("seed", "dealer", "scores", "deals")}
    return {"settings": settings, "steps": steps}


def random_script(rules, seed, moves):
    """Half of its moves follow the advice. Its last may meet a fault."""
    game, chooser, steps = rules.new_game(seed), random.Random(seed), []
    every_move = list(rules._ruleset.moves.actions)
    while len(steps) < moves and (legal := game.legal_moves()):
        if chooser.random() < 0.5:
            legal = outcome(advised, game.view(game.turn), legal)[0] or legal
        steps.append({"move": chooser.choice(legal), "asked": chooser.choices(every_move, k=3)})
        if outcome(game.apply, steps[-1]["move"])[1]:
            break
    return {"settings": {"seed": seed}, "steps": steps}


def follows(library, path, seed, moves):
    """Checks a library through a random match. Gives the fault that ends it, if one does."""
    rules = load(path)
    script = random_script(rules, seed, moves)
    [transcript] = library.transcripts([script])
    check_transcript(transcript, expected_transcript(rules, script))
    return transcript[-2].get("fault")


def check_transcript(transcript, expected):
    for number, (entry, right) in enumerate(zip(transcript, expected, strict=True)):
        if "fault" in right:
            assert entry["fault"].endswith(right["fault"]) or "no legal move" in entry["fault"]
        else:
            assert entry == right, f"after {number} moves"


def expected_transcript(rules, script):
    game = rules.new_game(**script["settings"])
    entries = [_entry(game, rules.seats, 0, 0, {})]
    for step in script["steps"]:
        refused = {move: _refusing(game, move) for move in step["asked"]}
        logged = len(game._match.log)
        try:
            game.apply(step["move"])
        except RulesError as error:
            entries.append({"fault": error.diagnostics[0].message[-20:]})
            break
        entries.append(_entry(game, rules.seats, len(entries), logged, refused))
    return [*entries, game.record()]


def _refusing(game, move):
    return [rule.name for rule in refusal(game._match.ruleset, game._match.state, move).rules]


def _entry(game, seats, number, logged, refused):
    viewers = [*range(seats), SPECTATOR]
    events = (game._match.events(logged, seat) for seat in viewers)
    return {
        "refused": refused,
        "turn": game.turn,
        "legal": game.legal_moves(),
        "scores": game.scores,
        "winners": game.winners,
        "seating": game.seating,
        "view": _view(game, viewers[number % len(viewers)]),
        "events": [[event.to_json() for event in seen] for seen in events],
    }


def _view(game, seat):
    view = game.view(max(seat, 0))
    shown = {key: getattr(view, key) for key in _VIEW}
    if seat == SPECTATOR:
        state = game._match.ruleset.visibility(SPECTATOR).values(game._match.state)
        shown |= {"seat": None, "hand": [], "state": state}
    return shown
