"""Many games at once, in which the caller plays every seat."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ._actions import as_actions
from ._games import Games, check_seed
from ._layout import Layout
from ._native import View
from ._stored import Stored

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from ._types import Path, RulesGiven, Settings

    Arrays = dict[str, NDArray[Any]]


class SelfPlayEnv(Stored):
    """`num_envs` games in which the caller plays every seat. A step is one move in each game.

    Forced passes are played for the mover, and a game that has ended is begun again in the same step. So no action mask
    is empty.

    series: The games in a series. With more than 1, the observation has the standings.
    threads: The most threads that share a step. They change the speed and nothing else.
    rules, deck, set: As for any experiment.
    simd: The instruction set, or "off". It changes the speed and nothing else.
    """

    __module__ = "shell_sprint"

    def __init__(
        self,
        num_envs: int,
        players: int = 4,
        *,
        series: int = 1,
        threads: int = 1,
        rules: RulesGiven | None = None,
        deck: Path | None = None,
        set: Settings | None = None,
        simd: str = "auto",
    ) -> None:
        import numpy as np

        sizes = {"games": num_envs, "players": players, "series": series, "threads": threads}
        self._games = Games(None, **sizes, restarts_at_once=True, simd=simd, rules=rules, deck=deck, set=set)
        self._seeds = np.random.default_rng()
        self.num_envs = int(num_envs)
        self.players = int(players)
        self.layout = Layout(self._games.native.rules)

    def reset(self, seed: int | None = None) -> tuple[Arrays, Arrays]:
        """Begins every game anew. Returns what the movers see, and an empty info. A seed decides all that follow."""
        import numpy as np

        check_seed(seed)
        if seed is not None:
            self._seeds = np.random.default_rng(seed)
        return self._with_seats(self._games.native.reset(int(self._seeds.integers(2**63)))), {}

    def step(self, actions: ArrayLike) -> tuple[Arrays, NDArray[Any], NDArray[Any], Arrays]:
        """Plays an action in each game. If one is illegal it raises `ValueError`, and no game changes.

        Returns what the next movers see, the points, which games ended, and an info. The points have a column for each
        seat of the game that ended, and are 0 in the other rows. So has the info's "win", and "stalled" marks the games
        that were ranked as they stood. In series it also has "series_ended", "series_points" and "series_win".
        """
        seen, info = self._games.native.step(as_actions(actions, self.num_envs, "the actions"))
        return self._with_seats(seen), info.pop("points"), info.pop("ended"), info

    def observe(self) -> Arrays:
        """What the movers see, as the last step or reset gave it."""
        return self._with_seats(self._games.native.observe())

    def _with_seats(self, seen: Arrays) -> Arrays:
        seen["seat"] = seen["observation"][:, self.layout.parts["seat"].start].astype("int64")
        return seen

    def state(self) -> Arrays:
        """The secrets, for a critic. Seats, turtles and cards are counted from the mover's, as in its observation.

        "roles" has each seat's turtle, and "hands" each seat's copies of each card, with any custom cards last.
        """
        return self._games.native.secrets()

    def view(self, game: int) -> View:
        """What the mover sees of one game."""
        return self._games.native.view(game)

    def close(self) -> None:
        """There is nothing to release."""
