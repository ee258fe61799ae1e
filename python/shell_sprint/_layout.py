"""The numbers in an observation, and how many actions there are."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from . import _native


class Layout:
    """The observation and the actions under some rules, such as `game.rules`. Each card that they define adds to both.

    actions: The number of actions.
    size: The numbers in an observation.
    parts: Each part of an observation, by name.
    """

    __module__ = "shell_sprint"

    def __init__(self, rules: Mapping[str, Any]) -> None:
        self._cards = list(rules.get("card", ()))
        self.actions, parts = _native.layout(len(self._cards))
        self.parts: Mapping[str, slice] = MappingProxyType({name: slice(start, end) for name, start, end, _ in parts})
        self._largest_values = [most for _, start, end, most in parts for _ in range(start, end)]
        self.size = len(self._largest_values)

    def __reduce__(self) -> tuple[type, tuple[dict[str, list[str]]]]:
        return Layout, ({"card": self._cards},)


_STANDARD = Layout({})
ACTIONS: int = _STANDARD.actions
OBSERVATION_VERSION: int = _native.OBSERVATION_VERSION
OBSERVATION_PARTS: Mapping[str, slice] = _STANDARD.parts
OBSERVATION_SIZE: int = _STANDARD.size
