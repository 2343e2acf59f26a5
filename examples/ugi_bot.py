#!/usr/bin/env python3
"""A UGI engine for Tic Tac Toe of any size: it wins if it can, blocks if it must, and otherwise plays at random.

quadrille arena tictactoe --bot ugi:cmd=examples/ugi_bot.py --bot random
"""

import random
import sys

Cell = tuple[int, int]
options = {"width": 3, "height": 3, "line": 3}
moves: list[Cell] = []


def completes_line(cell: Cell, owned: list[Cell]) -> bool:
    def reach(dx: int, dy: int, steps: int = 1) -> int:
        return reach(dx, dy, steps + 1) if (cell[0] + steps * dx, cell[1] + steps * dy) in owned else steps - 1

    return any(reach(dx, dy) + 1 + reach(-dx, -dy) >= options["line"] for dx, dy in [(1, 0), (0, 1), (1, 1), (1, -1)])


def free_cells() -> list[Cell]:
    return [(x, y) for x in range(options["width"]) for y in range(options["height"]) if (x, y) not in moves]


def best_move() -> str:
    mover = len(moves) % 2
    urgent = [cell for seat in (mover, 1 - mover) for cell in free_cells() if completes_line(cell, moves[seat::2])]
    x, y = urgent[0] if urgent else random.choice(free_cells())
    return f"{chr(ord('a') + x)}{y + 1}"


def result() -> str:
    last = (len(moves) - 1) % 2
    if moves and completes_line(moves[-1], moves[last::2]):
        return f"p{last + 1}win"
    return "none" if free_cells() else "draw"


for command in sys.stdin:
    match command.split():
        case ["ugi"]:
            print("id name Example\nid author The Quadrille authors")
            for name in options:
                print(f"option name {name} type spin default 3 min 1 max 19")
            print("ugiok")
        case ["isready"]:
            print("readyok")
        case ["setoption", "name", name, "value", value] if name in options:
            options[name] = int(value)
        case ["position", "startpos", *rest]:
            moves = [(ord(move[0]) - ord("a"), int(move[1:]) - 1) for move in rest[1:]]
        case ["go", *_]:
            print("bestmove", best_move())
        # Quadrille keeps the rules itself, but other runners ask the engines.
        case ["query", "p1turn"]:
            print("response", str(len(moves) % 2 == 0).lower())
        case ["query", "gameover"]:
            print("response", str(result() != "none").lower())
        case ["query", "result"]:
            print("response", result())
        case ["quit"]:
            break
    sys.stdout.flush()
