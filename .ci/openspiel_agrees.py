"""Random games of the library against OpenSpiel: the same legal moves at every step, and the same result.

Usage: openspiel_agrees.py QUADRILLE [GAMES], where GAMES is how many to play at each size.
"""

import random
import re
import subprocess
import sys
from collections.abc import Callable
from typing import Any

import pyspiel  # type: ignore[import-not-found]  # It is not installed with the linters.

State = Any
# What a player can do next: our moves for it, and OpenSpiel's actions for the same.
Plays = dict[tuple[str, ...], list[int]]
Translation = Callable[[State], Plays]
# The games in which the benchmarks meet it.
RULE_FILES = [
    "fourinarow width=7 height=6",
    "hex size=11 swap=no",
    "reversi",
    "breakthrough width=8 height=8",
    "amazons size=10",
    "havannah size=8 swap=no",
    "pentago early=no",
    "draughts",
    "clobber width=10 height=10",
    "linesofaction",
]


def cell(column: int, row: int) -> str:
    return f"{chr(ord('a') + column)}{row + 1}"


def renamed(name: Callable[[State, int], str]) -> Translation:
    return lambda state: {(name(state, action),): [action] for action in state.legal_actions()}


@renamed
def as_written(state: State, action: int) -> str:
    """Its cells with a dash between them, or else its one word."""
    text: str = state.action_to_string(action)
    return "-".join(re.findall(r"[a-z]\d+", text)) or text


@renamed
def four_in_a_row(state: State, action: int) -> str:
    return cell(action, state.history().count(action))


def havannah(size: int) -> Translation:
    """Its hexagon leans the other way, and it swaps by playing on the first stone."""
    side = 2 * size - 1
    return renamed(
        lambda state, action: "swap" if state.history() == [action] else cell(side - 1 - action % side, action // side)
    )


def amazons(size: int) -> Translation:
    def name(action: int) -> str:
        return cell(action % size, size - 1 - action // size)

    def plays(state: State) -> Plays:
        if len(state.history()) % 3 == 2:
            return {(name(action),): [action] for action in state.legal_actions()}
        walks = [(start, end) for start in state.legal_actions() for end in state.child(start).legal_actions()]
        return {(f"{name(start)}-{name(end)}",): [start, end] for start, end in walks}

    return plays


def pentago(state: State) -> Plays:
    def moves(action: int) -> tuple[str, str]:
        hub, way = ["b2", "e2", "e5", "b5"][action % 8 // 2], ["anticlockwise", "clockwise"][action % 2]
        return state.action_to_string(action)[:2], f"{hub}-{way}"

    return {moves(action): [action] for action in state.legal_actions()}


def go(size: int) -> Translation:
    """It lets a stone bring back an earlier position, and then ends the game. We forbid that stone."""
    seen: set[str] = set()

    def plays(state: State) -> Plays:
        def stones(position: State) -> str:
            return str(position).split("\n", 1)[1]

        if not state.history():
            seen.clear()
        seen.add(stones(state))
        *points, passing = state.legal_actions()
        new = [action for action in points if stones(state.child(action)) not in seen]
        return {(cell(action % size, action // size),): [action] for action in new} | {("pass",): [passing]}

    return plays


@renamed
def chess(state: State, action: int) -> str:
    text: str = pyspiel.chess.action_to_move(action, state.board()).to_lan()
    promotion = {"": "", "q": "-queen", "r": "-rook", "b": "-bishop", "n": "-knight"}[text[4:]]
    return f"{text[:2]}-{text[2:4]}{promotion}"


def cubes(state: State) -> dict[str, tuple[int, int]]:
    return {cube: (place % 5, place // 5) for place, cube in enumerate(re.findall(r"\|(\w\w)\|", str(state)))}


@renamed
def einstein(state: State, action: int) -> str:
    cube, way = state.action_to_string(action).lower().rstrip("*").split("-")
    (column, row), sign = cubes(state)[cube], 1 if cube[0] == "b" else -1
    target = cell(column + sign * (way in ("left", "right", "diag")), row + sign * (way in ("up", "down", "diag")))
    return f"{cell(column, row)}-{target}"


def einstein_chance(state: State, action: int) -> list[str]:
    """Our draws for one of its outcomes. It sets each side up at once, and our sixth cubes need no draw."""
    if len(state.history()) > 1:
        return [f"@{action + 1}"]
    places = cubes(state.child(action))
    if not state.history():
        return []
    return ["@" + ",".join(cell(*places[f"{side}{number}"]) for side in "wb" for number in range(1, 6))]


def pairs() -> list[tuple[str, str, Translation]]:
    """Our game and options, theirs, and how to read their actions."""
    rectangles = {
        "fourinarow": ("connect_four", four_in_a_row, [(7, 6), (4, 4), (9, 8), (13, 12)]),
        "breakthrough": ("breakthrough", as_written, [(8, 8), (3, 5), (6, 6), (11, 9)]),
        "clobber": ("clobber", as_written, [(10, 10), (4, 3), (5, 6), (7, 7)]),
    }
    swaps = [("no", False), ("yes", True)]
    return [
        *(
            (f"{ours} width={width} height={height}", f"{theirs}(columns={width},rows={height})", translation)
            for ours, (theirs, translation, sizes) in rectangles.items()
            for width, height in sizes
        ),
        ("fourinarow width=8 height=7 line=5", "connect_four(columns=8,rows=7,x_in_row=5)", four_in_a_row),
        ("reversi", "othello", as_written),
        *(
            (f"hex size={size} swap={word}", f"hex(board_size={size},swap={swap})", as_written)
            for size in (2, 3, 11, 19)
            for word, swap in swaps
        ),
        *((f"y size={size}", f"y(board_size={size})", as_written) for size in (3, 8, 11, 19)),
        *(
            (f"havannah size={size} swap={word}", f"havannah(board_size={size},swap={swap})", havannah(size))
            for size in (2, 4, 8, 10)
            for word, swap in swaps
        ),
        *((f"amazons size={size}", f"amazons(board_size={size})", amazons(size)) for size in (6, 8, 10)),
        ("draughts", "checkers", as_written),
        ("linesofaction", "lines_of_action", as_written),
        ("pentago early=no", "pentago", pentago),
        *(
            (f"go size={size} komi={komi}", f"go(board_size={size},komi={komi})", go(size))
            for size, komi in [(2, 0.0), (3, 1.0), (5, 0.5), (9, 7.5), (13, 7.5)]
        ),
        ("chess", "chess", chess),
        ("einstein", "einstein_wurfelt_nicht", einstein),
    ]


class Engine:
    """Quadrille, through UGI."""

    def __init__(self, program: str, game: str) -> None:
        name, *options = game.split()
        command = [program, "ugi", name, "--bot=strong", *(f"--set={option}" for option in options)]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def ask(self, moves: list[str], query: str) -> list[str]:
        assert self.process.stdin and self.process.stdout
        print("position startpos moves", *moves, "\nquery", query, file=self.process.stdin, flush=True)
        word, *answer = self.process.stdout.readline().split()
        if word != "response":
            sys.exit(f"after {' '.join(moves)}: {' '.join(answer)}")
        return answer


def compare(engine: Engine, state: State, translation: Translation, chance: random.Random) -> int:
    """Plays one game in both, and gives its length."""
    made: list[str] = []

    def expect(query: str, theirs: set[str]) -> None:
        ours = engine.ask(made, query)
        if sorted(ours) != sorted(theirs):
            differences = f"only we have {set(ours) - theirs}, and only OpenSpiel has {theirs - set(ours)}"
            sys.exit(f"{state.get_game()}, {query} after {' '.join(made)}:\n{differences}\n{state}")

    while not state.is_terminal():
        if state.is_chance_node():
            actions = [chance.choice(state.legal_actions())]
            made += einstein_chance(state, actions[0])
        else:
            plays = translation(state)
            # Few random games would swap otherwise.
            moves = ("swap",) if ("swap",) in plays and chance.random() < 0.5 else chance.choice(list(plays))
            for index, move in enumerate(moves):
                expect("legal", {play[index] for play in plays if play[:index] == moves[:index]})
                made.append(move)
            actions = plays[moves]
        for action in actions:
            state.apply_action(action)
    # In these two, White moves first and is its player 1.
    first = state.returns()[translation in (chess, einstein)]
    expect("result", {"p1win" if first > 0 else "p2win" if first < 0 else "draw"})
    return len(made)


def main() -> None:
    program, games = sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 10
    for ours, theirs, translation in pairs():
        engine, game, chance = Engine(program, ours), pyspiel.load_game(theirs), random.Random(1)
        with engine.process:
            moves = sum(compare(engine, game.new_initial_state(), translation, chance) for _ in range(games))
        print(f"{ours}: {games} games and {moves} moves agree", flush=True)


if __name__ == "__main__":
    main()
