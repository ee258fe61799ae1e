"""What the environments of many games have in common."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import _native
from ._call import Words, flattened
from ._display import Display
from ._policy import Policy
from ._stored import Stored

if TYPE_CHECKING:
    from ._types import Bots


class Games(Stored):
    """The native games, with all that it takes to make them again. Without `opponents` it is self-play."""

    def __init__(self, opponents: Bots | None, **settings: Any) -> None:
        self.opponents = None if opponents is None else flattened([opponents])
        if not all(isinstance(bot, str | Policy) for bot in self.opponents or ()):
            raise ValueError('`opponents` takes names and policies, as in ["greedy", Policy("old", choose)].')
        self.settings = settings
        self.native = self._make()
        # A rules file may have changed by the time that a pickle is opened, and the CPU may be another.
        self.settings |= {"rules": self.native.rules, "deck": None, "set": None}
        self.settings["simd"] = "off" if settings["simd"] == "off" else "auto"

    def _make(self) -> _native.Games:
        words = Words()
        names = None if self.opponents is None else [words.text(bot) for bot in self.opponents]
        with Display(None) as display:
            return _native.Games(self.settings, names, list(words.policies.values()), display)

    def __getstate__(self) -> tuple[int, dict[str, Any]]:
        version, attributes = super().__getstate__()
        return version, attributes | {"native": self.native.save()}

    def __setstate__(self, state: tuple[int, dict[str, Any]]) -> None:
        super().__setstate__(state)
        self.native = self._make()
        self.native.load(state[1]["native"])


def check_seed(seed: object) -> None:
    import numpy as np

    if seed is not None and not (isinstance(seed, int | np.integer) and seed >= 0):
        raise ValueError(f"seed cannot be {seed!r}. Give one whole number from 0, for all the games.")
