"""One learner in many games at once, as a Gymnasium vector environment."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._actions import as_actions
from ._extras import need
from ._games import Games, check_seed
from ._layout import Layout
from ._native import View
from ._spaces import observation_space
from ._stored import Stored

if TYPE_CHECKING:
    from ._sb3 import VecEnv
    from ._types import Bots, Path, RulesGiven, Settings

# The extra asks for this too, but Gymnasium may have been installed by itself.
if tuple(map(int, gymnasium.__version__.split(".")[:2])) < (1, 4):
    raise ImportError(
        f"VectorEnv needs Gymnasium 1.4 or later, and this is {gymnasium.__version__}, whose wrappers miscount the "
        "episodes of games that restart at once. Upgrade it with `pip install --upgrade gymnasium`."
    )

Observations = dict[str, NDArray[Any]]


class VectorEnv(Stored, gymnasium.vector.VectorEnv[Observations, ArrayLike, NDArray[Any]]):
    """One learner in `num_envs` games against bots. Its seat and its turtle change from game to game.

    A step is one move of the learner, and all that follows until it has a choice again. The reward is its points, at
    the end of a game. A game that has ended is begun again in the same step, so no action mask is empty.

    opponents: The built-in bots, models and policies in the other seats. Several share them as evenly as they can.
    series: The games in a series. With more than 1, the observation has the standings. Each game is still an episode.
    threads: The most threads that share a step. They change the speed and nothing else.
    rules, deck, set: As for any experiment.
    autoreset_mode: "NextStep" takes one more step to begin a game again, as Gymnasium's observation wrappers need.
        "Disabled" leaves that to `reset` with the option "reset_mask", as TorchRL needs.
    render_mode: With "ansi", `render` gives each game as the learner sees it.
    simd: The instruction set, or "off". It changes the speed and nothing else.
    """

    __module__ = "shell_sprint"
    metadata = {"autoreset_mode": AutoresetMode.SAME_STEP, "render_modes": ["ansi"]}

    def __init__(
        self,
        num_envs: int,
        players: int = 4,
        opponents: Bots = "greedy",
        *,
        series: int = 1,
        threads: int = 1,
        rules: RulesGiven | None = None,
        deck: Path | None = None,
        set: Settings | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.SAME_STEP,
        render_mode: str | None = None,
        simd: str = "auto",
    ) -> None:
        if render_mode not in (None, "ansi"):
            raise ValueError(f'render_mode cannot be {render_mode!r}. Give "ansi" or None.')
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        sizes = {"games": num_envs, "players": players, "series": series, "threads": threads}
        manner = {"restarts_at_once": self.autoreset_mode is AutoresetMode.SAME_STEP, "simd": simd}
        self._games = Games([] if opponents is None else opponents, **sizes, **manner, rules=rules, deck=deck, set=set)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self.render_mode = render_mode
        self.num_envs = int(num_envs)
        self.layout = Layout(self._games.native.rules)
        self.single_observation_space = observation_space(self.layout)
        self.single_action_space = gymnasium.spaces.Discrete(self.layout.actions)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        """Begins every game anew, or those that the option "reset_mask" marks. A seed decides all that follow."""
        check_seed(seed)
        marks = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs, dtype=np.bool_)))
        if marks.shape != (self.num_envs,) or marks.dtype != np.bool_ or (seed is not None and not marks.all()):
            raise ValueError(f"`reset_mask` takes a bool for each of the {self.num_envs} games, and no seed.")
        if options and "reset_mask" in options and seed is None and self._np_random is not None:
            return self._games.native.restart(marks.tolist()), {}
        super().reset(seed=None if seed is None else int(seed))
        return self._games.native.reset(int(self.np_random.integers(2**63))), {}

    def step(self, actions: ArrayLike) -> tuple[Observations, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        """Plays an action in each game. If one is illegal it raises `ValueError`, and no game changes.

        A game that stalls is ranked as it stands, so none is ever truncated. For each game that ended, "final_obs" in
        the info has its last observation, and "final_info" its "win" and whether it "stalled". In series that also has
        "series_ended", "series_points" and "series_win".
        """
        try:
            observations, results = self._games.native.step(as_actions(actions, self.num_envs, "the actions"))
        except ValueError as error:
            if "torchrl" in sys.modules and self.autoreset_mode is AutoresetMode.SAME_STEP:
                error.args = (f'{error} TorchRL tries an action at random, unless autoreset_mode is "Disabled".',)
            raise
        points, ended, last, last_of = (results.pop(key, None) for key in ["points", "ended", "last", "last_of"])
        info: dict[str, Any] = results | {f"_{key}": ended.copy() for key in results} if ended.any() else {}
        if last is not None:
            # Every game that has ended shares this mask.
            mask = last["action_mask"][0]
            rows = ({"observation": row, "action_mask": mask} for row in last["observation"])
            final = np.empty(self.num_envs, dtype=object)
            final[last_of] = np.fromiter(rows, dtype=object, count=len(last_of))
            info = {"final_obs": final, "_final_obs": ended.copy(), "final_info": info, "_final_info": ended.copy()}
        return observations, points, ended, np.zeros(self.num_envs, dtype=np.bool_), info

    def observe(self) -> Observations:
        """What the learner sees, as the last step or reset gave it."""
        return self._games.native.observe()

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions of each game."""
        return self.observe()["action_mask"].astype(np.bool_)

    def to_sb3(self) -> VecEnv:
        """The same games as a `VecEnv`, which is what Stable-Baselines3 takes."""
        need("stable_baselines3", "VectorEnv.to_sb3", is_extra=False)
        from ._sb3 import VecEnv

        return VecEnv(self)

    def view(self, game: int) -> View:
        """What the learner sees of one game."""
        return self._games.native.view(game)

    def render(self) -> tuple[Any, ...]:
        """Each game as text, as the learner sees it."""
        return tuple(str(self.view(game)) for game in range(self.num_envs))
