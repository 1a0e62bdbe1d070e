"""The PettingZoo AEC environment."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from tarneeb_dsl.agents.encoding import Encoding, encoding_of
from tarneeb_dsl.agents.episode_kernel import episode_kernel
from tarneeb_dsl.agents.episodes import ONE_DEAL, Episode
from tarneeb_dsl.agents.fast_episodes import FastEpisode
from tarneeb_dsl.agents.features import Features
from tarneeb_dsl.engines.errors import NoFastEngine
from tarneeb_dsl.errors import IllegalMove
from tarneeb_dsl.games.bots.registry import Bot, bot_named, chosen_move
from tarneeb_dsl.games.game import Game
from tarneeb_dsl.games.internals import match_of
from tarneeb_dsl.games.narrator import Narrator
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.setup import is_whole_number, random_seed, set_up
from tarneeb_dsl.model.chance import BOT, Chance
from tarneeb_dsl.words.translator import Translator

_RENDER_MODES = ["human", "ansi"]


class Environment(AECEnv):  # type: ignore[misc]
    """A game as a PettingZoo environment.

    `moves` has the move of each action. `features` has a name for each number observed, and
    `state_features` for each number of `state()`. `engine` is the one that runs it.
    """

    def __init__(
        self,
        ruleset: CompiledRuleset,
        last_deal: int,
        render_mode: str | None,
        bots: Mapping[int, str],
        engine: str,
    ) -> None:
        super().__init__()
        if render_mode not in (None, *_RENDER_MODES):
            raise ValueError(f'the render mode is "human" or "ansi", not {render_mode!r}')
        self._bot_names = _checked_bots(bots, ruleset.table.seats)
        encoding = self._encoding = encoding_of(ruleset)
        self._last_deal, self.engine = last_deal, _engine_at_hand(encoding, engine)
        self._seeds: Chance | None = None  # Until a seed is given, each match has a secret key.
        self._running: Episode | None = None
        self.moves = list(encoding.moves)
        self.features = list(encoding.observed.names)
        self.state_features = list(encoding.whole.names)
        self.render_mode = render_mode
        name = "_".join(ruleset.model.names)
        self.metadata = {"name": name, "render_modes": _RENDER_MODES, "is_parallelizable": False}
        seats = (seat for seat in range(ruleset.table.seats) if seat not in self._bot_names)
        self._agent_in = {seat: f"player_{seat}" for seat in seats}
        self._seat_of = {agent: seat for seat, agent in self._agent_in.items()}
        self.possible_agents = list(self._seat_of)
        self.action_spaces = {it: spaces.Discrete(len(self.moves)) for it in self.possible_agents}
        self.observation_spaces = {it: self._new_space() for it in self.possible_agents}
        self.state_space = _box(encoding.whole)

    def _new_space(self) -> spaces.Dict:
        mask = spaces.Box(0, 1, (len(self.moves),), np.int8)
        return spaces.Dict(observation=_box(self._encoding.observed), action_mask=mask)

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete[np.int64]:
        return self.action_spaces[agent]

    @property
    def _episode(self) -> Episode:
        if self._running is None:
            raise RuntimeError("there is no game until reset() is called")
        return self._running

    @property
    def game(self) -> Game:
        """The game in progress, with nothing hidden. An agent should get only `game.view`."""
        return self._episode.game

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """`options` may have `dealer`, `deals` and `scores`, as `new_game` takes them."""
        given = {k: v for k, v in (options or {}).items() if k in ("dealer", "deals", "scores")}
        own_seed = self._seeds.word() >> 32 if seed is None and self._seeds else seed
        setup = set_up(self._encoding.ruleset, own_seed, **given)
        if self.engine == "reference":
            self._running = Episode(self._encoding, setup, self._last_deal)
        else:
            self._running = FastEpisode(self._encoding, setup, self._last_deal, self.engine)
        if seed is not None:
            self._seeds = Chance(setup.seed) if isinstance(setup.seed, int) else None
        # A secret key never seeds a bot.
        bots_seed = setup.seed if isinstance(setup.seed, int) else random_seed()
        self._bots: dict[int, Bot] = {
            seat: bot_named(name, Chance(bots_seed, BOT, seat))
            for seat, name in self._bot_names.items()
        }
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._move_on(self._running)

    def step(self, action: Any) -> None:
        """An illegal action raises `IllegalMove`, and changes nothing."""
        episode = self._episode
        if episode.turn is None:
            self._was_dead_step(action)
            return
        if not (is_whole_number(action) and 0 <= (index := int(action)) < len(self.moves)):
            raise IllegalMove(
                f"an action is a number from 0 to {len(self.moves) - 1}, not {action!r}"
            )
        episode.act(index)
        if episode.turn in self._agent_in:
            self.agent_selection = self._agent_in[episode.turn]
            return
        self._move_on(episode)
        if self.render_mode == "human" and episode.turn is None:
            self.render()

    def _move_on(self, episode: Episode) -> None:
        """Lets the bots move, until an agent is to move or the episode has ended."""
        while episode.turn is not None and episode.turn in self._bots:
            move = chosen_move(episode.game, self._bots[episode.turn])
            episode.act(self._encoding.index_of[self._encoding.ruleset.moves.actions[move]])
        if episode.turn is not None:
            self.agent_selection = self._agent_in[episode.turn]
            return
        outcome, is_one_deal = episode.outcome(), self._last_deal == ONE_DEAL
        [rewards] = self._encoding.rewards(outcome.row[np.newaxis], is_one_deal).tolist()
        ends = self.terminations if outcome.match_is_over or is_one_deal else self.truncations
        for seat, agent in self._agent_in.items():
            ends[agent] = True
            self.infos[agent] = {
                "score": outcome.scores[self._encoding.ruleset.table.team_of(seat)]
            }
            self.rewards[agent] = rewards[seat]
        self._accumulate_rewards()

    def observe(self, agent: str) -> dict[str, Any]:
        """At the end of an episode it shows the deal as it ended, and not the next one."""
        if agent not in self._seat_of:
            raise ValueError(f"the agents are {', '.join(self._seat_of)}, and not {agent!r}")
        observation, mask = self._episode.observe(self._seat_of[agent])
        return {"observation": observation, "action_mask": mask}

    def state(self) -> NDArray[np.float32]:
        """Everything, hidden cards too, counted from seat 0: for a critic, not for a policy."""
        return self._episode.whole_state()

    def render(self) -> str | None:
        """The deal so far in words, with nothing hidden."""
        if self.render_mode is None:
            return None
        match, entries = match_of(self.game), self._episode.entries()
        told = Narrator(Translator(match.ruleset.model), verbose=True).tell(
            match.events(entries.start)[: entries.stop - entries.start]
        )
        text = "\n".join(told).strip()
        if self.render_mode == "ansi":
            return text
        print(text)
        return None

    def close(self) -> None:
        pass


def _box(features: Features) -> spaces.Box:
    low, high = np.array(features.low, np.float32), np.array(features.high, np.float32)
    return spaces.Box(low, high, dtype=np.float32)


def _engine_at_hand(encoding: Encoding, engine: str) -> str:
    """What "auto" comes to. Any other engine that cannot run raises `NoFastEngine`."""
    try:
        return engine if engine == "reference" else episode_kernel(encoding, engine).engine
    except NoFastEngine:
        if engine != "auto":
            raise
        return "reference"


def _checked_bots(bots: Mapping[int, str], seats: int) -> dict[int, str]:
    if not isinstance(bots, Mapping):
        raise ValueError(f'bots are given by seat, as in {{1: "basic"}}, not as {bots!r}')
    for seat, name in bots.items():
        if not (is_whole_number(seat) and 0 <= seat < seats):
            raise ValueError(f"the seats go from 0 to {seats - 1}, so there is no seat {seat!r}")
        bot_named(str(name), Chance(0))
    if len(bots) == seats:
        raise ValueError("bots fill every seat, which leaves none for an agent")
    return {int(seat): name for seat, name in bots.items()}
