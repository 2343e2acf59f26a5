"""Simulations a second of `mcts` and of OpenSpiel's C++ MCTSBot. `scripts/race-openspiel` runs it.

Both are plain UCT on one thread: exploration √2 on rewards from -1 to 1, one random playout a leaf,
no solver, and 10,000 simulations from the start. Each times its search alone, and they take turns.
It fails if a ratio is below its mark, or if either program misses a move that wins at once.
"""

import json
import math
import statistics
import subprocess
import sys
import time
from typing import NamedTuple

import pyspiel  # type: ignore[import-not-found]  # It is not installed with the linters.

SIMULATIONS = 10_000
RUNS = 21


class Race(NamedTuple):
    title: str
    theirs: str
    side: int
    line: int
    mark: int
    # Moves after which only the last of them wins at once.
    puzzle: str


RACES = [
    Race("Tic Tac Toe", "tic_tac_toe", 3, 3, 5, "a1 a2 b1 b2 c1"),
    Race("Gomoku, 15×15", "gomoku", 15, 5, 30, "d8 c8 e8 a1 f8 o1 g8 a15 h8"),
]


def ours(race: Race, moves: list[str], seed: int) -> tuple[str, float]:
    options = [
        f"--set={name}={value}" for name, value in [("width", race.side), ("height", race.side), ("line", race.line)]
    ]
    command = [sys.argv[1], "think", "tictactoe", *options, f"--moves={' '.join(moves)}", f"--seed={seed}", "--json"]
    answer = json.loads(subprocess.check_output([*command, f"--bot=mcts:sims={SIMULATIONS}"]))
    assert answer["simulations"] == SIMULATIONS
    return answer["moves"][0], answer["seconds"]


def theirs(race: Race, moves: list[str], seed: int) -> tuple[str, float]:
    game = pyspiel.load_game(race.theirs)
    state = game.new_initial_state()
    assert len(state.legal_actions()) == race.side**2
    for move in moves:
        state.apply_action((int(move[1:]) - 1) * race.side + ord(move[0]) - ord("a"))
    playouts = pyspiel.RandomRolloutEvaluator(1, seed)
    bot = pyspiel.MCTSBot(game, playouts, math.sqrt(2), SIMULATIONS, 1000, False, seed, False)
    began = time.perf_counter()
    root = bot.mcts_search(state)
    seconds = time.perf_counter() - began
    assert root.explore_count == SIMULATIONS
    row, column = divmod(root.best_child().action, race.side)
    return f"{chr(ord('a') + column)}{row + 1}", seconds


def run(race: Race) -> bool:
    *begun, win = race.puzzle.split()
    for program in (ours, theirs):
        assert program(race, begun, 0)[0] == win, f"{race.title}: {program.__name__} missed {win}"
    seconds = [[program(race, [], seed)[1] for program in (ours, theirs)] for seed in range(RUNS)]
    our_rate, their_rate = (SIMULATIONS / statistics.median(times) for times in zip(*seconds))
    ratio: float = our_rate / their_rate
    print(f"{race.title}: {our_rate:,.0f} simulations a second against {their_rate:,.0f}, which is {ratio:.1f} times")
    return ratio >= race.mark


are_met = [run(race) for race in RACES]
sys.exit(0 if all(are_met) else "A ratio is below its mark.")
