"""The observation as a Gymnasium space."""

import numpy as np
from gymnasium import spaces

from ._layout import ACTIONS, LARGEST_VALUES


def observation_space() -> spaces.Dict:
    return spaces.Dict(
        {
            "observation": spaces.Box(0, np.array(LARGEST_VALUES, np.uint8), dtype=np.uint8),
            "action_mask": spaces.Box(0, 1, (ACTIONS,), np.int8),
        }
    )
