"""Pickling and copying, for the classes that are written in Python."""

from __future__ import annotations

import copy
from typing import Any, TypeVar

FORMAT = 1
Self = TypeVar("Self", bound="Stored")


class Stored:
    """Gives the attributes in a pickle a version. `tests/formats/` has samples, which must go on opening."""

    def __getstate__(self) -> tuple[int, dict[str, Any]]:
        return FORMAT, dict(vars(self))

    def __setstate__(self, state: tuple[int, dict[str, Any]]) -> None:
        if state[0] != FORMAT:
            raise ValueError(
                f"the pickle has format {state[0]}, and this version reads {FORMAT}. Upgrade shell-sprint."
            )
        vars(self).update(state[1])

    def __copy__(self: Self) -> Self:
        """A copy that shared its games with this one would be of no use."""
        return copy.deepcopy(self)
