"""A match with a person in one seat: the bots' moves, taking moves back, and saving."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from typing import Any

from attrs import evolve

from tarneeb_dsl.app.play.scene import Scene
from tarneeb_dsl.compiler.machine.program import Ask
from tarneeb_dsl.disk.user_bots import UserBot
from tarneeb_dsl.games.bots.registry import Bot, bot_named, is_built_in, play_move
from tarneeb_dsl.games.events import Ended
from tarneeb_dsl.games.game import Game
from tarneeb_dsl.games.match import Match
from tarneeb_dsl.model import chance


class PlaySession:
    """`bots` has a name for each seat. The person's own gives the hints."""

    def __init__(self, match: Match, seat: int, bots: Sequence[str], language: str) -> None:
        self.match, self.seat, self.bots, self.language = match, seat, bots, language
        made = {at: self._new_bot(at) for at in range(len(bots))}
        self._kept = {at: bot for at, bot in made.items() if not is_built_in(bots[at])}

    def _new_bot(self, seat: int, *moment: int) -> Bot:
        draws = chance.Chance(self.match.setup.seed, chance.BOT, seat, *moment)
        return bot_named(self.bots[seat], draws, UserBot)

    def _bot(self, seat: int) -> Bot:
        """Built-in bots are seeded move by move, so a resumed match goes as it would have."""
        return self._kept.get(seat) or self._new_bot(seat, len(self.match.actions))

    def let_a_bot_move(self) -> None:
        assert self.match.turn is not None
        play_move(Game(self.match), self._bot(self.match.turn))

    def hint(self) -> int:
        moves = self.match.ruleset.moves
        view, legal = self.match.view(self.seat), moves.listed(self.match.legal)
        return moves.actions[self._bot(self.seat).choose(view, legal)]

    def undo(self) -> int | None:
        """Goes back to before the person's last move, and gives that move, if there is one."""
        match, code = self.match, self.match.ruleset.machine.code
        movers = [entry[1] for entry in match.log if isinstance(code[entry[0]], Ask)]
        if self.seat not in movers:
            return None
        kept = len(movers) - 1 - movers[::-1].index(self.seat)
        begun = sum(start <= kept for _, start in match.deals)
        earlier = Match(match.ruleset, evolve(match.setup, deals=match.setup.deals[:begun]))
        for action in match.actions[:kept]:
            earlier.act(action)
        self.match = earlier
        return match.actions[kept]

    def scene(self) -> Scene:
        match = self.match
        state = match.ruleset.visibility(self.seat).masked_state(match.state)
        return Scene(
            state, match.events(0, self.seat), match.legal if match.turn == self.seat else 0
        )

    def last_deal(self) -> Scene:
        """The table as the last finished deal left it."""
        match, events = self.match, self.match.events(0, self.seat)
        assert match.finished
        end = max(at for at, event in enumerate(events, 1) if isinstance(event, Ended))
        return Scene(match.ruleset.visibility(self.seat).masked_state(match.finished), events[:end])

    def saved(self) -> str:
        """A record that can be resumed from any folder."""
        record: dict[str, Any] = Game(self.match).record()
        if paths := record["rules"].get("paths"):
            record["rules"]["paths"] = {name: os.path.abspath(it) for name, it in paths.items()}
        record["play"] = {"seat": self.seat, "bots": list(self.bots), "language": self.language}
        return json.dumps(record) + "\n"
