"""The app, with bots of your own in it."""

from __future__ import annotations

import contextlib
import tempfile
import threading
import webbrowser
from urllib.parse import urlencode

from . import _native
from ._lab import Bots, name_bots
from ._native import Game, load
from ._report import StrPath


def serve(
    game: Game | StrPath,
    bots: Bots = (),
    *,
    port: int | None = None,
    data: StrPath | None = None,
    open_browser: bool = True,
) -> None:
    """Serves the app to this machine alone, at a new game against the first bot, until you press Ctrl-C.

    A bot's exception is printed, and the page says so. The games last only as long as the call, unless `data` names a
    folder to keep them in.
    """
    game = game if isinstance(game, Game) else load(game)
    names, functions = name_bots(game, bots)
    name, query = game.name, urlencode(game._given())
    players = urlencode([("player", name) for name in ["", *names[:1] * (len(game.seats) - 1)] if names])

    def ready(address: str, token: str) -> None:
        link = f"{address}/new/{name}?{query}#{players}"
        print(f"Play at {link}\nThe lab is at {address}/lab#host={token}\nPress Ctrl-C to stop.", flush=True)
        if open_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()

    with contextlib.suppress(KeyboardInterrupt), tempfile.TemporaryDirectory(prefix="quadrille-") as scratch:
        _native.serve(game, list(functions.items()), port, scratch if data is None else data, ready)
