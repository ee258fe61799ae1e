"""Tournaments, deck studies and learning environments for Shell Sprint, a turtle race with secret roles.

>>> import shell_sprint
>>> shell_sprint.compare("greedy", "random", seed=1)["verdict"]
'better'

Each experiment of the command line is a function that returns a `Result`. `SelfPlayEnv`, `VectorEnv` and `env` are
environments for learning, `Policy` makes a bot of what was learned, `Game` is the game itself, and `Bot` gives advice.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import _command, _native, _registration
from ._display import Progress
from ._experiments import balance, compare, export, league, merge, review, run, search, series, sweep, tune
from ._extras import need
from ._layout import ACTIONS, OBSERVATION_PARTS, OBSERVATION_SIZE, OBSERVATION_VERSION, Layout
from ._native import Bot, Game, Move, View
from ._policy import Policy
from ._result import Result
from ._self_play import SelfPlayEnv

if TYPE_CHECKING:
    from ._aec import Env
    from ._types import Path, RulesGiven, Settings
    from ._vector import VectorEnv as VectorEnv

__version__ = _native.VERSION
_command.offer_as_host()
_registration.register_on_import()

# `VectorEnv` is left out, so that `import *` needs no extra.
__all__ = [
    "ACTIONS",
    "OBSERVATION_PARTS",
    "OBSERVATION_SIZE",
    "OBSERVATION_VERSION",
    "Bot",
    "Game",
    "Layout",
    "Move",
    "Policy",
    "Progress",
    "Result",
    "SelfPlayEnv",
    "View",
    "balance",
    "compare",
    "env",
    "export",
    "league",
    "merge",
    "review",
    "run",
    "search",
    "series",
    "sweep",
    "tune",
]


def env(
    players: int = 4,
    *,
    rules: RulesGiven | None = None,
    deck: Path | None = None,
    set: Settings | None = None,
    render_mode: str | None = None,
) -> Env:
    """A PettingZoo AEC environment, with an agent for each seat. It needs the extra `pettingzoo`.

    `render_mode` is "ansi", for `render` to return the table as text, or "human", to print it after each step.
    """
    need("pettingzoo", "shell_sprint.env")
    from ._aec import Env

    return Env(Game(players, seed=0, rules=rules, deck=deck, set=set), render_mode)


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name != "VectorEnv":
            raise AttributeError(f"module 'shell_sprint' has no attribute '{name}'")
        need("gymnasium", "shell_sprint.VectorEnv")
        from ._vector import VectorEnv

        return VectorEnv
