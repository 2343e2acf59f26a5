"""What a batch of games returns."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

# NumPy takes longer to import than most commands take to run.
if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(slots=True, eq=False)
class Step:
    """Each array has a row for each game. Where a game has just ended, the first three are of the one that follows it."""

    observations: NDArray[np.float32]
    """What the seat to move sees."""
    masks: NDArray[np.bool_]
    """Which actions are legal."""
    to_move: NDArray[np.int64]
    """The seat to move."""
    rewards: NDArray[np.float32]
    """For each seat: 1 for a win, -1 for a loss, and otherwise 0."""
    terminated: NDArray[np.bool_]
    """Whether the step ended the game."""
    truncated: NDArray[np.bool_]
    """Whether the game was stopped at its move cap instead."""
