"""One learner in many games at once, as a Gymnasium vector environment."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._actions import as_actions
from ._display import Display
from ._layout import Layout
from ._native import Games, View
from ._spaces import observation_space

if TYPE_CHECKING:
    from ._types import Path, RulesGiven, Settings

# The extra asks for this too, but Gymnasium may have been installed by itself.
if tuple(map(int, gymnasium.__version__.split(".")[:2])) < (1, 4):
    raise ImportError(
        f"VectorEnv needs Gymnasium 1.4 or later, and this is {gymnasium.__version__}, whose wrappers miscount the "
        "episodes of games that restart at once. Upgrade it with `pip install --upgrade gymnasium`."
    )

Observations = dict[str, NDArray[Any]]


class VectorEnv(gymnasium.vector.VectorEnv[Observations, ArrayLike, NDArray[Any]]):
    """One learner in `num_envs` games against built-in bots. Its seat and its turtle change from game to game.

    A step is one move of the learner, and all that follows until it has a choice again. The reward is its points, at
    the end of a game. A game that has ended is begun again in the same step, so no action mask is empty.

    opponents: The bots that fill the other seats. Several share them as evenly as they can.
    rules, deck, set: As for any experiment.
    autoreset_mode: "NextStep" takes one more step to begin a game again, as Gymnasium's observation wrappers need.
    render_mode: With "ansi", `render` gives each game as the learner sees it.
    simd: The instruction set, or "off". It changes the speed and nothing else.
    """

    metadata = {"autoreset_mode": AutoresetMode.SAME_STEP, "render_modes": ["ansi"]}

    def __init__(
        self,
        num_envs: int,
        players: int = 4,
        opponents: Sequence[str] | str = "greedy",
        *,
        rules: RulesGiven | None = None,
        deck: Path | None = None,
        set: Settings | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.SAME_STEP,
        render_mode: str | None = None,
        simd: str = "auto",
    ) -> None:
        mode = AutoresetMode(autoreset_mode)
        if mode is AutoresetMode.DISABLED:
            raise ValueError('finished games always begin again. Give autoreset_mode "SameStep" or "NextStep".')
        if render_mode not in (None, "ansi"):
            raise ValueError(f'render_mode cannot be {render_mode!r}. Give "ansi" or None.')
        names = list(opponents) if isinstance(opponents, Sequence) and not isinstance(opponents, str) else [opponents]
        if not all(isinstance(name, str) for name in names):
            raise ValueError(
                '`opponents` names built-in bots, as in ["greedy"]. For self-play, use `shell_sprint.env`.'
            )
        self._restarts_at_once = mode is AutoresetMode.SAME_STEP
        with Display(None) as display:
            self._games = Games(num_envs, players, names, (rules, deck, set), self._restarts_at_once, simd, display)
        self.metadata = {**self.metadata, "autoreset_mode": mode}
        self.render_mode = render_mode
        self.num_envs = int(num_envs)
        self.layout = Layout(self._games.rules)
        # Every game that has ended shares this mask.
        self._no_action = np.zeros(self.layout.actions, dtype=np.int8)
        self._no_action.flags.writeable = False
        self.single_observation_space = observation_space(self.layout)
        self.single_action_space = gymnasium.spaces.Discrete(self.layout.actions)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        """Begins every game anew. A seed decides all that follow."""
        if options and "reset_mask" in options:
            raise ValueError("games begin again by themselves, and `reset` takes them all. Leave out `reset_mask`.")
        if seed is not None and not (isinstance(seed, int | np.integer) and seed >= 0):
            raise ValueError(f"seed cannot be {seed!r}. Give one whole number from 0, for all the games.")
        super().reset(seed=None if seed is None else int(seed))
        return self._games.reset(int(self.np_random.integers(2**63))), {}

    def step(self, actions: ArrayLike) -> tuple[Observations, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        """Plays an action in each game. If one is illegal it raises `ValueError`, and no game changes.

        A game that stalls is ranked as it stands, so none is ever truncated. For each game that ended, "final_obs" in
        the info has its last observation, and "final_info" its "win" and whether it "stalled".
        """
        observations, last, points, wins, ended, stalled = self._games.step(
            as_actions(actions, self.num_envs, "the actions")
        )
        info: dict[str, Any] = {}
        if ended.any():
            info = {"win": wins, "_win": ended.copy(), "stalled": stalled, "_stalled": ended.copy()}
        if info and self._restarts_at_once:
            final = np.empty(self.num_envs, dtype=object)
            mask = self._no_action
            rows = ({"observation": row, "action_mask": mask} for row in last["observation"])
            final[ended] = np.fromiter(rows, dtype=object, count=len(last["observation"]))
            info = {"final_obs": final, "_final_obs": ended.copy(), "final_info": info, "_final_info": ended.copy()}
        return observations, points, ended, np.zeros(self.num_envs, dtype=np.bool_), info

    def view(self, game: int) -> View:
        """What the learner sees of one game."""
        return self._games.view(game)

    def render(self) -> tuple[Any, ...]:
        """Each game as text, as the learner sees it."""
        return tuple(str(self.view(game)) for game in range(self.num_envs))
