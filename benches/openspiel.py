"""Simulations a second of `mcts` and of OpenSpiel's C++ MCTSBot. `scripts/race-openspiel` runs it.

Both are plain UCT on one thread: exploration √2 on rewards from -1 to 1, one random playout a leaf,
no solver, and 10,000 simulations from the start. Each times its search alone, and they take turns.
It fails if a ratio is below its mark, or if either program misses a move that wins at once.
"""

import json
import math
import random
import statistics
import subprocess
import sys
import time
from typing import Any

import pyspiel  # type: ignore[import-not-found]  # It is not installed with the linters.
from openspiel_agrees import RULE_FILES, Plays, State, Translation, cell, pairs, renamed

SIMULATIONS = 10_000
RUNS = 9
# Our own engines, each with OpenSpiel's name, its side and its mark.
ENGINES = [("tictactoe", "tic_tac_toe", 3, 5), ("tictactoe width=15 height=15 line=5", "gomoku", 15, 30)]
# For the rule files: the least ratio, and their geometric mean.
LEAST, MEAN = 4, 15


def ours(game: str, moves: list[str], seed: int) -> tuple[list[str], float]:
    """Its moves and its rate. Where a turn is two moves, it searches for each."""
    name, *options = game.split()
    command = [sys.argv[1], "think", name, *(f"--set={option}" for option in options), f"--moves={' '.join(moves)}"]
    answer = json.loads(
        subprocess.check_output([*command, f"--seed={seed}", f"--bot=mcts:sims={SIMULATIONS}", "--json"])
    )
    assert answer["simulations"] == SIMULATIONS * len(answer["moves"])
    return answer["moves"], answer["simulations"] / answer["seconds"]


def theirs(state: State, seed: int) -> tuple[int, float]:
    """Its action and its rate."""
    playouts = pyspiel.RandomRolloutEvaluator(1, seed)
    bot = pyspiel.MCTSBot(state.get_game(), playouts, math.sqrt(2), SIMULATIONS, 1000, False, seed, False)
    began = time.perf_counter()
    root = bot.mcts_search(state)
    seconds = time.perf_counter() - began
    assert root.explore_count == SIMULATIONS
    return root.best_child().action, SIMULATIONS / seconds


def after(state: State, actions: list[int]) -> State:
    for action in actions:
        state = state.child(action)
    return state


def mean_reward(start: State, player: int, chance: random.Random) -> float:
    ends = [start.clone() for _ in range(40)]
    for state in ends:
        while not state.is_terminal():
            state.apply_action(chance.choice(state.legal_actions()))
    return statistics.fmean(state.returns()[player] for state in ends)


def puzzle(game: Any, translation: Translation) -> tuple[list[str], State, Plays]:
    """The first random game whose last turn has a few ways to win at once, and none else that nearly always wins."""
    chance = random.Random(1)
    while True:
        state, made = game.new_initial_state(), list[str]()
        while True:
            plays = translation(state)
            moves = chance.choice(list(plays))
            if after(state, plays[moves]).is_terminal():
                break
            state, made = after(state, plays[moves]), [*made, *moves]
        mover, nexts = state.current_player(), {moves: after(state, actions) for moves, actions in plays.items()}
        wins = {moves: plays[moves] for moves, end in nexts.items() if end.is_terminal() and end.returns()[mover] > 0}
        others = (mean_reward(end, mover, chance) for moves, end in nexts.items() if moves not in wins)
        if 0 < 2 * len(wins) <= len(plays) and all(value < 0.7 for value in others):
            return made, state, wins


def race(our_game: str, their_game: str, translation: Translation) -> float:
    game = pyspiel.load_game(their_game)
    made, state, wins = puzzle(game, translation)
    assert tuple(ours(our_game, made, 0)[0]) in wins, f"we missed a win in {our_game}"
    assert theirs(state, 0)[0] in [actions[0] for actions in wins.values()], f"OpenSpiel missed a win in {their_game}"
    rates = [(ours(our_game, [], seed)[1], theirs(game.new_initial_state(), seed)[1]) for seed in range(RUNS)]
    our_rate, their_rate = map(statistics.median, zip(*rates))
    ratio: float = our_rate / their_rate
    print(f"{our_game}: {our_rate:,.0f} simulations a second against {their_rate:,.0f}, {ratio:.1f} times", flush=True)
    return ratio


def square(side: int) -> Translation:
    return renamed(lambda _, action: cell(action % side, action // side))


are_met = [race(our_game, their_game, square(side)) >= mark for our_game, their_game, side, mark in ENGINES]
ratios = [race(*pair) for game in RULE_FILES for pair in pairs() if pair[0] == game]
assert len(ratios) == len(RULE_FILES)
mean = statistics.geometric_mean(ratios)
print(f"The rule files: {mean:.1f} times in geometric mean, and at least {min(ratios):.1f}")
sys.exit(0 if all(are_met) and mean >= MEAN and min(ratios) >= LEAST else "A ratio is below its mark.")
