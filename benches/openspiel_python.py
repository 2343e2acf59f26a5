"""Random play of Four in a Row from Python, in our package and in OpenSpiel's. `scripts/race-openspiel python` runs it.

The loops take turns on one thread. It fails if a ratio is below its mark, if a loop's games are not as long as
OpenSpiel's on average, or if a batch's observations, masks or rewards differ from OpenSpiel's.
"""

import random
import statistics
import sys
import time
from collections.abc import Callable

import numpy as np
import pyspiel  # type: ignore[import-not-found]  # It is not installed with the linters.

import quadrille

RUNS, GAMES, BATCH, STEPS = 9, 20_000, 1024, 4000
OURS, THEIRS = quadrille.load("fourinarow"), pyspiel.load_game("connect_four")


def theirs(seed: int) -> tuple[int, int]:
    choice, moves = random.Random(seed).choice, 0
    for _ in range(GAMES):
        state = THEIRS.new_initial_state()
        while not state.is_terminal():
            state.apply_action(choice(state.legal_actions()))
            moves += 1
    return moves, GAMES


def theirs_observed(seed: int) -> tuple[int, int]:
    choice, moves = random.Random(seed).choice, 0
    for _ in range(GAMES):
        state = THEIRS.new_initial_state()
        while not state.is_terminal():
            state.observation_tensor()
            state.apply_action(choice(state.legal_actions()))
            moves += 1
    return moves, GAMES


def ours(seed: int) -> tuple[int, int]:
    choice, moves = random.Random(seed).choice, 0
    for _ in range(GAMES):
        state = OURS.start()
        while not state.is_over:
            state.play(choice(state.legal_moves()))
            moves += 1
    return moves, GAMES


def ours_batched(seed: int) -> tuple[int, int]:
    batch, games = OURS.batch(BATCH, seed), 0
    for _ in range(STEPS):
        games += int(np.count_nonzero(batch.step(batch.random_actions()).terminated))
    return BATCH * STEPS, games


def check_a_batch() -> None:
    """Our actions are cells and our top row comes first, where OpenSpiel has columns and the bottom row."""
    batch, states = OURS.batch(BATCH, 0), [THEIRS.new_initial_state() for _ in range(BATCH)]
    for _ in range(50):
        step = batch.step(actions := batch.random_actions())
        for game, action in enumerate(actions):
            states[game].apply_action(action % 7)
            assert (step.terminated[game], list(step.rewards[game])) == (
                states[game].is_terminal(),
                states[game].returns(),
            )
            if step.terminated[game]:
                states[game] = THEIRS.new_initial_state()
            board = np.array([list(row) for row in str(states[game]).split()])
            marks = "ox" if states[game].current_player() else "xo"
            assert np.array_equal(step.observations[game, :2], [board == mark for mark in marks])
            assert sorted(np.flatnonzero(step.masks[game]) % 7) == states[game].legal_actions()


check_a_batch()
runs: dict[Callable[[int], tuple[int, int]], list[tuple[float, float]]] = {
    loop: [] for loop in [theirs, ours, theirs_observed, ours_batched]
}
for seed in range(RUNS):
    for loop, results in runs.items():
        began = time.perf_counter()
        moves, games = loop(seed)
        results.append((moves / (time.perf_counter() - began), moves / games))
rates = {loop: statistics.median(rate for rate, _ in results) for loop, results in runs.items()}
lengths = {loop: statistics.fmean(length for _, length in results) for loop, results in runs.items()}
assert all(abs(length - lengths[theirs]) < 0.15 for length in lengths.values()), lengths

are_met = []
for what, loop, peer, mark in [
    ("One move at a time", ours, theirs, 1),
    ("Batches with observations, against OpenSpiel without them", ours_batched, theirs, 20),
    ("The same, against OpenSpiel with them", ours_batched, theirs_observed, 20),
]:
    print(
        f"{what}: {rates[loop]:,.0f} moves a second against {rates[peer]:,.0f}, {rates[loop] / rates[peer]:.1f} times"
    )
    are_met.append(rates[loop] >= mark * rates[peer])
sys.exit(0 if all(are_met) else "A ratio is below its mark.")
