"""Whether Virus is fair, deep and quick. `scripts/measure-virus` runs it, and it fails if a figure is short of its mark."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

PROGRAM = sys.argv[1]
FIGHTS = 10_000
# The values of chi-squared at which p is 0.001, by the number of seats.
CRITICAL = {2: 10.828, 3: 13.816, 4: 16.266}
CIRCLE = ["Mould", "Blight", "Lichen"]
# Of 200 fresh fights. An equal virus would win so many about once in 300 times.
COUNTER_WINS = 120
MAX_CHAMPIONSHIP_SECONDS = 5


def run(*words: object) -> Any:
    command = [PROGRAM, "--json", *map(str, words)]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, check=True).stdout)


def is_fair(seats: int) -> bool:
    bots = ["--bot=pick:virus=Blight"] * seats
    wins = run(
        "arena", "virus", f"--set=players={seats}", "--set=contest=fight", *bots, f"--games={FIGHTS}", "--fixed-seats"
    )["seat_wins"]
    each = sum(wins) / seats
    statistic = sum((won - each) ** 2 / each for won in wins)
    print(f"{seats} equal viruses win {wins}: chi-squared {statistic:.2f}, against {CRITICAL[seats]}", flush=True)
    return statistic < CRITICAL[seats]


def beats(one: str, other: str) -> bool:
    wins = run("virus", "fight", one, other, "--fights=1000")["wins"]
    print(f"{one} against {other}: {wins}", flush=True)
    return int(wins[0]) > 600


def is_countered(seed: int) -> bool:
    best = run("virus", "evolve", f"--seed={seed}")
    counter = run("virus", "evolve", best["word"], f"--seed={seed}", "--name=Counter")
    share = sum(best["wins"]) / len(best["wins"]) / best["fights"]
    print(f"{best['word']} wins {share:.0%} against the ready-made ones, in {best['seconds']:.0f} s")
    print(f"  {counter['word']} wins {counter['wins'][0]} of {counter['fights']} against it", flush=True)
    return int(counter["wins"][0]) >= COUNTER_WINS


def is_quick() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        run("virus", "show", "--out", folder)
        files = sorted(Path(folder).iterdir())
        for number in range(len(files), 32):
            Path(folder, f"{number}.virus").write_bytes(files[number % len(files)].read_bytes())
        began = time.perf_counter()
        played = run("virus", "championship", folder)
        seconds = time.perf_counter() - began
    meetings = [meeting for pool in played["qualifiers"] + played["groups"] for meeting in pool["meetings"]] + played[
        "knockout"
    ]
    lengths = [fight["outcome"]["generations"] for meeting in meetings for fight in meeting["fights"]]
    print(
        f"A championship of {len(played['entrants'])}: {len(lengths)} fights and {sum(lengths)} generations in {seconds:.2f} s"
    )
    return len(played["entrants"]) == 32 and len(played["knockout"]) == 7 and seconds < MAX_CHAMPIONSHIP_SECONDS


checks = [
    is_quick(),
    *map(is_fair, CRITICAL),
    *map(beats, CIRCLE, CIRCLE[1:] + CIRCLE[:1]),
    *map(is_countered, range(1, 6)),
]
sys.exit(None if all(checks) else "A figure is short of its mark.")
