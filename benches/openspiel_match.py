"""`strong` against OpenSpiel's C++ MCTSBot at equal time, on ten games. `scripts/race-openspiel match` runs it.

Each side has 20 ms for each of our moves, shared among its actions where a turn is split otherwise. Theirs is plain
UCT, as in `openspiel.py`. Ours has learned each game beforehand. It fails if we score under 95% on average.
"""

import math
import multiprocessing
import statistics
import subprocess
import sys
import time

import pyspiel  # type: ignore[import-not-found]  # It is not installed with the linters.
from openspiel_agrees import RULE_FILES, Engine, pairs

MS = 20
GAMES = 20
MARK = 0.95
# Its actions in a turn, for each of our moves.
ACTIONS_PER_MOVE = {"amazons": 1.5, "pentago": 0.5}


def our_move(engine: Engine, made: list[str]) -> str:
    assert engine.process.stdin and engine.process.stdout
    print("position startpos moves", *made, f"\ngo movetime {MS}", file=engine.process.stdin, flush=True)
    return next(line.split()[1] for line in engine.process.stdout if line.startswith("bestmove"))


def match(ours: str) -> float:
    [(theirs, translation)] = [pair[1:] for pair in pairs() if pair[0] == ours]
    name, *options = ours.split()
    learn = [sys.argv[1], "think", name, *(f"--set={option}" for option in options), f"--bot=strong:ms={MS}"]
    subprocess.run(learn, check=True, capture_output=True)
    game, engine = pyspiel.load_game(theirs), Engine(sys.argv[1], ours)
    limit, score, seconds = MS / 1000 / ACTIONS_PER_MOVE.get(name, 1), 0.0, [0.0, 0.0]
    with engine.process:
        for number in range(GAMES):
            print("uginewgame", file=engine.process.stdin)
            playouts, policy = pyspiel.RandomRolloutEvaluator(1, number), pyspiel.ChildSelectionPolicy.UCT
            bot = pyspiel.MCTSBot(game, playouts, math.sqrt(2), 10**9, 1000, False, number, False, policy, limit)
            state, made = game.new_initial_state(), list[str]()
            while not state.is_terminal():
                plays, is_theirs = translation(state), state.current_player() != number % 2
                moves, actions, began = tuple[str, ...](), list[int](), time.perf_counter()
                while not is_theirs and moves not in plays:
                    moves += (our_move(engine, [*made, *moves]),)
                    actions = plays.get(moves, [])
                after = state.clone()
                while is_theirs and actions not in plays.values():
                    actions = [*actions, bot.step(after)]
                    after.apply_action(actions[-1])
                seconds[is_theirs] += time.perf_counter() - began
                made += next(moves for moves, known in plays.items() if known == actions)
                for action in actions:
                    state.apply_action(action)
            score += (state.returns()[number % 2] + 1) / 2 / GAMES
    print(f"{ours}: {score:.0%} of {GAMES} games, thinking for {seconds[0]:.1f} s against {seconds[1]:.1f}", flush=True)
    return score


if __name__ == "__main__":
    with multiprocessing.Pool() as pool:
        mean = statistics.fmean(pool.map(match, RULE_FILES, chunksize=1))
    print(f"On average {mean:.1%}, in {GAMES * len(RULE_FILES)} games")
    sys.exit(0 if mean >= MARK else "That is below the mark.")
