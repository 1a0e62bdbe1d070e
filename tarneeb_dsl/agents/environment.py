"""The PettingZoo AEC environment."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from tarneeb_dsl.agents.observations import Observer
from tarneeb_dsl.errors import IllegalMove
from tarneeb_dsl.games.game import Game
from tarneeb_dsl.games.internals import compiled_ruleset, match_of
from tarneeb_dsl.games.narrator import Narrator
from tarneeb_dsl.games.rules import Rules
from tarneeb_dsl.games.sampling.view_sampling import deal_starts
from tarneeb_dsl.games.score_direction import weights
from tarneeb_dsl.games.setup import is_whole_number
from tarneeb_dsl.model.cards import members
from tarneeb_dsl.model.chance import Chance
from tarneeb_dsl.words.translator import Translator

_RENDER_MODES = ["human", "ansi"]


class Environment(AECEnv):  # type: ignore[misc]
    """A game as a PettingZoo environment.

    `moves` has the move of each action, and `features` a name for each number observed.
    """

    def __init__(self, rules: Rules, episode: str, max_deals: int, render_mode: str | None) -> None:
        super().__init__()
        if episode not in ("deal", "match"):
            raise ValueError(f'an episode is a "deal" or a "match", not {episode!r}')
        if not is_whole_number(max_deals) or max_deals < 1:
            raise ValueError(f"max_deals is a whole number from 1, not {max_deals!r}")
        if render_mode not in (None, *_RENDER_MODES):
            raise ValueError(f'the render mode is "human" or "ansi", not {render_mode!r}')
        ruleset = compiled_ruleset(rules)
        self._rules, self._is_one_deal, self._max_deals = rules, episode == "deal", max_deals
        self._observer = Observer(ruleset)
        self._seeds: Chance | None = None  # Until a seed is given, each match has a secret key.
        self._game: Game | None = None
        self._indices = {action: at for at, action in enumerate(sorted(ruleset.moves.spellings))}
        self.moves = [ruleset.moves.spellings[action] for action in self._indices]
        self.features = list(self._observer.names)
        self.render_mode = render_mode
        name = "_".join(ruleset.model.names)
        self.metadata = {"name": name, "render_modes": _RENDER_MODES, "is_parallelizable": False}
        self.possible_agents = [f"player_{seat}" for seat in range(rules.seats)]
        self.action_spaces = {it: spaces.Discrete(len(self.moves)) for it in self.possible_agents}
        self.observation_spaces = {it: self._new_space() for it in self.possible_agents}

    def _new_space(self) -> spaces.Dict:
        low, high = (np.array(it, np.float32) for it in (self._observer.low, self._observer.high))
        mask = spaces.Box(0, 1, (len(self.moves),), np.int8)
        return spaces.Dict(observation=spaces.Box(low, high, dtype=np.float32), action_mask=mask)

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete[np.int64]:
        return self.action_spaces[agent]

    @property
    def game(self) -> Game:
        """The game in progress, with nothing hidden. An agent should get only `game.view`."""
        if self._game is None:
            raise RuntimeError("there is no game until reset() is called")
        return self._game

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """`options` may have `dealer`, `deals` and `scores`, as `new_game` takes them."""
        given = {k: v for k, v in (options or {}).items() if k in ("dealer", "deals", "scores")}
        self._game = self._rules.new_game(
            self._seeds.word() >> 32 if seed is None and self._seeds else seed, **given
        )
        if seed is not None:
            self._seeds = Chance(int(seed))
        self._deal, self._scores, self._is_done = self._game.deal_number, self._game.scores, False
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._move_on()

    def step(self, action: Any) -> None:
        """An illegal action raises `IllegalMove`, and changes nothing."""
        game, agent = self.game, self.agent_selection
        if self._is_done:
            self._was_dead_step(action)
            return
        if not (is_whole_number(action) and 0 <= action < len(self.moves)):
            raise IllegalMove(
                f"an action is a number from 0 to {len(self.moves) - 1}, not {action!r}"
            )
        game.apply(self.moves[int(action)])
        self._cumulative_rewards[agent] = 0.0
        self._move_on()
        if self.render_mode == "human" and self._is_done:
            self.render()

    def _move_on(self) -> None:
        game = self.game
        last_deal = self._deal if self._is_one_deal else self._max_deals
        if game.turn is not None and (game.deal_number <= last_deal or not match_of(game).actions):
            self.agent_selection = self.possible_agents[game.turn]
            return
        self._is_done, table = True, compiled_ruleset(self._rules).table
        base, state = compiled_ruleset(self._rules).machine.layout["score"], match_of(game).finished
        assert state
        scores = [state[base + table.team_of(seat)] for seat in range(table.seats)]
        ends = self.terminations if game.is_over or self._is_one_deal else self.truncations
        for seat, agent in enumerate(self.agents):
            ends[agent] = True
            self.infos[agent] = {"score": scores[seat]}
            self.rewards[agent] = self._reward(seat, scores)
        self._accumulate_rewards()

    def _reward(self, seat: int, scores: list[int]) -> float:
        if self._is_one_deal:
            worth = enumerate(weights(compiled_ruleset(self._rules))[seat])
            return sum(weight * (scores[team] - self._scores[team]) for team, weight in worth)
        winners = self.game.winners
        return 0.0 if not winners else 1.0 if seat in winners else -1.0

    def observe(self, agent: str) -> dict[str, Any]:
        """At the end of an episode it shows the deal as it ended, and not the next one."""
        seat, match = self.possible_agents.index(agent), match_of(self.game)
        view, mask = match.snapshot(seat), np.zeros(len(self.moves), np.int8)
        state, (first, last) = view.state, self._entries()
        if self._is_done and match.finished:
            state = match.ruleset.visibility(seat).masked_state(match.finished)
        elif seat == match.turn:
            mask[[self._indices[action] for action in members(match.legal)]] = 1
        array = self._observer.observe(seat, state, view.log[first:last])
        return {"observation": array, "action_mask": mask}

    def _entries(self) -> tuple[int, int]:
        """Where the deal to show lies in the log."""
        match = match_of(self.game)
        starts = deal_starts(match.ruleset, match.log, len(match.log))
        last = next(starts) if self._is_done and match.legal else len(match.log)
        return next(starts), last

    def render(self) -> str | None:
        """The deal so far in words, with nothing hidden."""
        if self.render_mode is None:
            return None
        match, (first, last) = match_of(self.game), self._entries()
        told = Narrator(Translator(match.ruleset.model), verbose=True).tell(
            match.events(first)[: last - first]
        )
        text = "\n".join(told).strip()
        if self.render_mode == "ansi":
            return text
        print(text)
        return None

    def close(self) -> None:
        pass
