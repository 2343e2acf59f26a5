"""Play, study and balance games on grids.

>>> state = load("tictactoe").start()
>>> state.play("a1 a2 b1 b2 c1")
>>> state.is_over, state.winners
(True, [0])
"""

import sys as _sys

from . import _native, life
from ._app import serve
from ._lab import BotFunction, arena, solve, study, tune
from ._native import Batch, Bot, Game, State, games, load, parse, read, replay
from ._report import Report
from ._step import Step

__all__ = [
    "Batch",
    "Bot",
    "BotFunction",
    "Game",
    "Report",
    "State",
    "Step",
    "arena",
    "games",
    "life",
    "load",
    "parse",
    "read",
    "replay",
    "serve",
    "solve",
    "study",
    "tune",
]
__version__ = _native.VERSION

_native.set_up(_native.__file__, [_sys.executable, "-m", __name__])
