"""The numbers in an observation, and how many actions there are."""

from collections.abc import Mapping
from types import MappingProxyType

from . import _native

ACTIONS: int = _native.ACTIONS
OBSERVATION_VERSION: int = _native.OBSERVATION_VERSION
OBSERVATION_PARTS: Mapping[str, slice] = MappingProxyType(
    {name: slice(start, end) for name, start, end, _ in _native.OBSERVATION_PARTS}
)
LARGEST_VALUES = [most for _, start, end, most in _native.OBSERVATION_PARTS for _ in range(start, end)]
OBSERVATION_SIZE: int = len(LARGEST_VALUES)
