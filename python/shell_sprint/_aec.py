"""The game as a PettingZoo environment."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from ._layout import OBSERVATION_VERSION, Layout
from ._native import Game
from ._spaces import observation_space
from ._stored import Stored

Observation = dict[str, NDArray[Any]]


class Env(Stored, AECEnv[str, Observation, int | np.integer[Any] | None]):
    """One game, with the agents `player_0` and so on in the order of play. `shell_sprint.env` makes one.

    Each agent's reward is its points, at the end. Forced passes are played for it, so the mover's mask is never empty.
    `game` is the `Game` itself, secrets and all, and `layout` gives the parts of an observation.
    """

    metadata = {
        "name": f"shell_sprint_v{OBSERVATION_VERSION}",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, game: Game, render_mode: str | None) -> None:
        if render_mode not in [None, *self.metadata["render_modes"]]:
            raise ValueError(f'render_mode cannot be {render_mode!r}. Give "ansi", "human" or None.')
        self.game = game
        self.layout = Layout(game.rules)
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        self.agents = []
        self._observation_spaces = {agent: observation_space(self.layout) for agent in self.possible_agents}
        self._action_spaces = {agent: spaces.Discrete(self.layout.actions) for agent in self.possible_agents}
        self._seeds = np.random.default_rng()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self._observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self._action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deals a new game. A seed decides it, and those of the resets without one that follow."""
        if seed is not None:
            self._seeds = np.random.default_rng(seed)
        self.game.deal(int(self._seeds.integers(2**63)))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        # PettingZoo notes an agent here while those of an ended game are stepped, and a reset may interrupt that.
        vars(self).pop("_skip_agent_selection", None)
        self._go_on()

    def observe(self, agent: str) -> Observation:
        return self.game.observation(self.possible_agents.index(agent))

    def step(self, action: int | np.integer[Any] | None) -> None:
        """Takes the selected agent's turn. An illegal action raises `ValueError`, and changes nothing."""
        if not self.agents:
            raise RuntimeError("no game is under way. Call `reset` first.")
        if self.game.is_over:
            self._was_dead_step(action)
            return
        self.game.play(action)
        self._go_on()

    def _go_on(self) -> None:
        game = self.game
        while not game.is_over and not game.legal_moves():
            game.play(None)
        self.agent_selection = self.possible_agents[game.mover]
        if game.is_over:
            self.rewards = dict(zip(self.agents, game.points, strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self.infos = {
                agent: {"win": win, "stalled": game.stalled} for agent, win in zip(self.agents, game.wins, strict=True)
            }
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The table as text, with every hand and role shown. In the mode "human" it is printed."""
        if self.render_mode != "human":
            return str(self.game)
        print(self.game, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""
