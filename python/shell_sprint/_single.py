"""One learner in one game at a time, as a Gymnasium environment."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ._actions import as_actions
from ._games import Games
from ._layout import Layout
from ._native import View
from ._spaces import LegalActions, observation_space
from ._stored import Stored

if TYPE_CHECKING:
    from ._types import Bots, Path, RulesGiven, Settings

Observation = dict[str, NDArray[Any]]


class SingleEnv(Stored, gymnasium.Env[Observation, Any]):
    """What `gymnasium.make("shell_sprint/ShellSprint-v0")` makes: one game of a `VectorEnv`, with the same keywords.

    `reset` without a seed begins the next game, of the same series if that goes on. `action_space.sample()` gives a
    legal action.

    on_fault: With "stop" an illegal action raises `ValueError`, and changes nothing. With "forfeit" it ends the game,
        for no points, which suits a trainer that knows nothing of masks.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}
    action_space: LegalActions

    def __init__(
        self,
        players: int = 4,
        opponents: Bots = "greedy",
        *,
        series: int = 1,
        rules: RulesGiven | None = None,
        deck: Path | None = None,
        set: Settings | None = None,
        on_fault: str = "stop",
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, "ansi"):
            raise ValueError(f'render_mode cannot be {render_mode!r}. Give "ansi" or None.')
        if on_fault not in ("stop", "forfeit"):
            raise ValueError(f'on_fault cannot be {on_fault!r}. Give "stop" or "forfeit".')
        # Vectors gain nothing for one game.
        manner = {"games": 1, "threads": 1, "restarts_at_once": False, "simd": "off"}
        source = {"rules": rules, "deck": deck, "set": set}
        self._games = Games([] if opponents is None else opponents, players=players, series=series, **manner, **source)
        self._has_begun = self._goes_on = False
        self.on_fault = on_fault
        self.render_mode = render_mode
        self.layout = Layout(self._games.native.rules)
        self.observation_space = observation_space(self.layout)
        self.action_space = LegalActions(self.layout.actions)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Begins a game. A seed decides it, and those of the resets without one that follow."""
        super().reset(seed=seed)
        games, goes_on_from_last = self._games.native, seed is None and self._has_begun
        self._has_begun = False
        seen = games.restart([True]) if goes_on_from_last else games.reset(int(self.np_random.integers(2**63)))
        self._has_begun = self._goes_on = True
        return self._own_row(seen), {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Plays an action. At the end of a game the reward is the points, and the info has its "win"."""
        if not self._goes_on:
            raise RuntimeError("no game is under way. Call `reset` first.")
        actions = as_actions([action], 1, "the actions")
        if self.on_fault == "forfeit" and actions[0] not in np.flatnonzero(self.action_space.mask):
            self._goes_on = False
            return self._own_row(self._games.native.observe()), 0.0, True, False, {"win": 0.0, "forfeited": True}
        try:
            seen, results = self._games.native.step(actions)
        except BaseException:
            # An opponent's failure loses the game, but an illegal action changes nothing.
            self._has_begun = self._goes_on = self._games.native.has_begun
            raise
        info = {key: values[0].item() for key, values in results.items()}
        points, ended = info.pop("points"), info.pop("ended")
        self._goes_on = not ended
        return self._own_row(seen), points, ended, False, info if ended else {}

    def _own_row(self, seen: Observation) -> Observation:
        self.action_space.mask = seen["action_mask"][0].copy()
        return {key: rows[0] for key, rows in seen.items()}

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions."""
        return self.action_space.mask.astype(np.bool_)

    def view(self) -> View:
        """What the learner sees."""
        return self._games.native.view(0)

    def render(self) -> Any:
        """The game as text, as the learner sees it."""
        return str(self.view()) if self.render_mode else None
