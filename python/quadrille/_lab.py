"""Tournaments, proofs and studies."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Literal, SupportsIndex

from ._native import Bot, Game, State, load
from ._report import Report, StrPath, call, flags

BotFunction = Callable[[State, list[str]], str | SupportsIndex]
"""A bot of your own. It is handed a state and its legal moves, and returns a move or an action."""


Bots = Sequence[str | BotFunction] | Mapping[str, str | BotFunction]


def name_bots(game: Game, bots: Bots) -> tuple[list[str], dict[str, BotFunction]]:
    """Each bot's name, and the functions by their names."""
    if isinstance(bots, str) or callable(bots):
        raise TypeError("bots is a list, as in [my_bot, 'random']")
    names: list[str] = []
    functions: dict[str, BotFunction] = {}
    for label, bot in bots.items() if isinstance(bots, Mapping) else (("", bot) for bot in bots):
        if isinstance(bot, str | Bot):
            names.append(bot if isinstance(bot, str) else bot.name)
            continue
        if not callable(bot):
            raise TypeError(f"a bot is a name or a function, not {bot!r}")
        # A colon would start its options.
        name = (label or getattr(bot, "__name__", type(bot).__name__)).strip("<> ").replace(":", " ")
        while name.lower() in [*game.bots, "ugi"] or functions.get(name, bot) is not bot:
            name += "_"
        names.append(name)
        functions[name] = bot
    return names, functions


def _game_and_record(start: Game | State | StrPath) -> tuple[Game, str]:
    if isinstance(start, State):
        return start.game, start.record()
    game = start if isinstance(start, Game) else load(start)
    return game, game._record()


def arena(
    start: Game | State | StrPath,
    bots: Bots,
    games: int | None = None,
    *,
    seed: int = 0,
    threads: int | None = None,
    format: Literal["round-robin", "gauntlet", "groups", "knockout"] = "round-robin",
    sprt: tuple[float, float] | None = None,
    fixed_seats: bool = False,
    random_moves: int = 0,
    max_moves: int | None = None,
    out: StrPath | None = None,
) -> Report:
    """Plays bots against each other, as `quadrille arena` does, from a game's start or from a state.

    A bot is a name such as "mcts:sims=100", or a function. To name the functions, give a dictionary of the bots. If none
    of them ever varies its play, give `random_moves`, or the games will all be alike.

    Functions are called on your own thread, and an exception in one ends the tournament. With any among the bots, the
    games are by default played one at a time, so that the seed decides them.
    """
    game, record = _game_and_record(start)
    names, functions = name_bots(game, bots)
    if functions and out is not None and any(Path(out).glob("game-*.txt")):
        raise FileExistsError(f"{out} has games already, and a function may have changed since; choose another folder")
    options = {
        "from": record,
        "bot": names,
        "games": games,
        "seed": seed,
        "threads": 1 if functions and threads is None else threads,
        "format": format,
        "sprt": sprt and ",".join(map(str, sprt)),
        "fixed_seats": bool(fixed_seats),
        "random_moves": random_moves,
        "max_moves": max_moves,
        "out": out,
    }
    report = call(["arena", *flags(options)], game, functions)
    report._text = report._text.replace("--random-moves ", "random_moves=")
    return report


def solve(
    start: Game | State | StrPath, seconds: float = 300, *, memory: int = 1000, threads: int | None = None
) -> Report:
    """Proves who wins with perfect play, as `quadrille solve` does, using up to `memory` megabytes.

    If `proved` is true, `winner` is a seat or None for a draw, and `line` has moves to the end.
    """
    _, record = _game_and_record(start)
    return call(["solve", *flags({"from": record, "seconds": seconds, "memory": memory, "threads": threads})])


def _sweep(
    command: str,
    game: Game | StrPath,
    vary: Mapping[str, Iterable[object]] | None,
    bots: Sequence[str],
    options: Mapping[str, object],
) -> Report:
    if isinstance(bots, str) or not all(isinstance(bot, str) for bot in bots):
        raise TypeError("a study's bots are a list of names, as in ['mcts:sims=100']; functions play in an arena")
    values: dict[str, list[str]] = {name: [value] for name, value in game._given()} if isinstance(game, Game) else {}
    for name, choices in (vary or {}).items():
        if isinstance(choices, str):
            raise TypeError(f"the values of {name} are a list, not {choices!r}")
        values[name] = ["" if value is None else Game._option_text(value) for value in choices]
        if not values[name]:
            raise ValueError(f"{name} has no values to compare")
    assigned = {
        "set": [f"{name}={texts[0]}" for name, texts in values.items() if len(texts) == 1],
        "vary": [f"{name}={';'.join(texts)}" for name, texts in values.items() if len(texts) != 1],
    }
    words = [command, *flags({**assigned, "bot": list(bots), **options}), "--"]
    return call([*words, str(game._word())], game) if isinstance(game, Game) else call([*words, os.fspath(game)])


def study(
    game: Game | StrPath,
    vary: Mapping[str, Iterable[object]] | None = None,
    *,
    games: int | None = None,
    precision: float | None = None,
    bots: Sequence[str] = (),
    effort: float | None = None,
    random_moves: int | None = None,
    max_moves: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    out: StrPath | None = None,
) -> Report:
    """Says whether a game is fair, as `quadrille sweep` does, for each combination of the values in `vary`.

    `game` may also be the path of a study's file. The games and the report are kept in `out`, by default a folder under
    `results`, and the same call resumes a study that was stopped.
    """
    options = {
        "games": games,
        "precision": precision,
        "effort": effort,
        "random_moves": random_moves,
        "max_moves": max_moves,
        "seed": seed,
        "threads": threads,
        "out": out,
    }
    return _sweep("sweep", game, vary, bots, options)


def tune(
    game: Game | StrPath,
    vary: Mapping[str, Iterable[object]] | None = None,
    *,
    games: int | None = None,
    bots: Sequence[str] = (),
    effort: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
    out: StrPath | None = None,
) -> Report:
    """Like `study`, but finds the fairest combination and spends few games on the rest. It is `best["options"]`."""
    options = {"games": games, "effort": effort, "seed": seed, "threads": threads, "out": out}
    return _sweep("tune", game, vary, bots, options)
