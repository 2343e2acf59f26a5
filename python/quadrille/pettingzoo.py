"""Each game as a PettingZoo environment. It needs `pip install "quadrille[pettingzoo]"`."""

from __future__ import annotations

import random
from typing import Any, Literal

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from ._native import Game, load
from ._report import StrPath

__all__ = ["env", "raw_env"]

Observation = dict[str, NDArray[Any]]
RenderMode = Literal["ansi", "human"] | None


def env(game: Game | StrPath, /, render_mode: RenderMode = None, **options: object) -> AECEnv[str, Observation, int]:
    """An environment for a game, given as `load` takes it or already loaded."""
    return OrderEnforcingWrapper(raw_env(game, render_mode, **options))


class raw_env(AECEnv[str, Observation, int]):
    """The agents are `player_0` and so on, in the order of the seats. `position` is the `State`.

    An observation has `observation`, with its planes last as PettingZoo's own games have them, and `action_mask`. An
    illegal action raises ValueError. A game that reaches its move cap is truncated.
    """

    def __init__(self, game: Game | StrPath, /, render_mode: RenderMode = None, **options: object) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        if isinstance(game, Game) and options:
            raise TypeError("give the options to load, or give the game by its name")
        if render_mode not in (None, "ansi", "human"):
            raise ValueError(f'render_mode is "ansi", "human" or None, not {render_mode!r}')
        self.game = game if isinstance(game, Game) else load(game, **options)
        self.metadata = {"name": f"{self.game.name}_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(len(self.game.seats))]
        self.action_spaces = {agent: self._new_action_space() for agent in self.possible_agents}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self.possible_agents}
        self._seeds = random.Random()

    def _new_action_space(self) -> spaces.Space[Any]:
        return spaces.Discrete(self.game.action_count)

    def _new_observation_space(self) -> spaces.Space[Any]:
        planes, *sides = self.game.observation_shape
        _, lows, highs = zip(*self.game.planes)
        low, high = (np.broadcast_to(np.array(bounds, np.float32), (*sides, planes)) for bounds in (lows, highs))
        mask = spaces.Box(0, 1, (self.game.action_count,), np.int8)
        return spaces.Dict({"observation": spaces.Box(low, high, dtype=np.float32), "action_mask": mask})

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._seeds.seed(int(seed))
        self.position = self.game.start(self._seeds.getrandbits(64))
        self._moves_left = self.game.move_cap
        self.agents = self.possible_agents[:]
        self.infos = {agent: {} for agent in self.agents}
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._take_stock()

    def _take_stock(self) -> None:
        is_over = self.position.is_over
        self.rewards = dict(zip(self.agents, self.position.rewards))
        self.terminations = dict.fromkeys(self.agents, is_over)
        self.truncations = dict.fromkeys(self.agents, not is_over and self._moves_left == 0)
        self.agent_selection = self.agents[self.position.to_move or 0]
        self._accumulate_rewards()

    def observe(self, agent: str) -> Observation:
        seat = self.possible_agents.index(agent)
        mask = self.position.action_mask() if seat == self.position.to_move else np.zeros(self.game.action_count, bool)
        planes = np.ascontiguousarray(np.moveaxis(self.position.observation(seat), 0, -1))
        return {"observation": planes, "action_mask": mask.view(np.int8)}

    def step(self, action: int) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self.position.play(action)
        self._moves_left -= 1
        self._cumulative_rewards[agent] = 0.0
        self._take_stock()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.position)
        return str(self.position) if self.render_mode == "ansi" else None

    def close(self) -> None:
        pass
