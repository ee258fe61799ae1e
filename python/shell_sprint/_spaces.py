"""The observation and the actions as Gymnasium spaces."""

from typing import Any

import numpy as np
from gymnasium import spaces

from ._layout import Layout


def observation_space(layout: Layout) -> spaces.Space[Any]:
    return spaces.Dict(
        {
            "observation": spaces.Box(0, np.array(layout._largest_values, np.uint8), dtype=np.uint8),
            "action_mask": spaces.Box(0, 1, (layout.actions,), np.int8),
        }
    )


class LegalActions(spaces.Discrete[np.int64]):
    """Unless it is given another mask, it samples from `mask`, which its environment keeps up to date."""

    def __init__(self, actions: int) -> None:
        super().__init__(actions)
        self.mask = np.ones(actions, dtype=np.int8)

    def sample(self, mask: Any = None, probability: Any = None) -> np.int64:
        return super().sample(self.mask if mask is None and probability is None else mask, probability)
