"""Checking the actions that a user's code gives."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def as_actions(given: object, games: int, whose: str) -> NDArray[np.int64]:
    """`whose` begins the message if they are not a whole number for each game."""
    import numpy as np

    actions = np.asarray(given)
    if actions.shape != (games,) or actions.dtype.kind not in "iu":
        raise ValueError(
            f"{whose} must be a whole number for each of the {games} games, as an array of shape ({games},). "
            f"They have the shape {actions.shape} and the type {actions.dtype}."
        )
    return actions.astype(np.int64, copy=False)
