"""The observation as a Gymnasium space."""

import numpy as np
from gymnasium import spaces

from ._layout import Layout


def observation_space(layout: Layout) -> spaces.Dict:
    return spaces.Dict(
        {
            "observation": spaces.Box(0, np.array(layout._largest_values, np.uint8), dtype=np.uint8),
            "action_mask": spaces.Box(0, 1, (layout.actions,), np.int8),
        }
    )
