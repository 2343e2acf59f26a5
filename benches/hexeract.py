"""How long a Hexeract log takes to replay. `scripts/measure-hexeract` runs it, and it fails if a figure is short of its mark."""

import json
import random
import subprocess
import sys
import tempfile
import time
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

PROGRAM = sys.argv[1]
LENGTHS = [250_000, 500_000, 1_000_000]
MAX_SECONDS = 5
# Of the time a line, in the longest log against the shortest.
MAX_GROWTH = 1.5


def location(place: list[int]) -> str:
    return f"[{','.join(map(str, place))}]"


def walkers(length: int, players: int) -> tuple[list[str], dict[str, list[int]], int]:
    """A log in which everybody wanders and climbs, where each ends up, and how many of its actions must fail."""
    dice, day = random.Random(1), datetime(2022, 3, 28)
    places = {f"p{number}": [1] * 6 for number in range(players)}
    lines, failures = [f"{day:%Y-%m-%d} {name}: register" for name in places], 0
    while len(lines) < length:
        date = f"{day:%Y-%m-%d}T09:00Z"
        for name, place in places.items():
            if len(lines) >= length:
                break
            axis = dice.randrange(6)
            place[axis] = dice.choice([0, 2]) if place[axis] == 1 else 1
            lines += [
                f"{date} {name}: move {location(place)}",
                f"{date} {name}: climb",
                f"{date} {name}: intend {location(place)}",
            ]
            failures += 1 in place
        day += timedelta(weeks=1)
    return lines, places, failures


def brawl(length: int, players: int) -> list[str]:
    """A log of every action at random, among players who can afford them."""
    dice, start = random.Random(2), datetime(2022, 3, 28)
    lines = [
        f"2022-03-28 state player p{number} 111111 fences 99999 fencehops 99999 movies 99999"
        for number in range(players)
    ]
    moves = (
        "move {0},hop {0},jump {0},ride {0},enter {0},intend {0},object {2},withdraw {2},fence,huge fence,swap {0} {1}"
    )
    forms = (moves + ',grant movie {2},transfer 2 fences {2},climb "Peak",see the truth {2}').split(",")
    while len(lines) < length:
        one, other = (location(dice.choices(range(3), k=6)) for _ in range(2))
        action = dice.choice(forms).format(one, other, f"p{dice.randrange(players)}")
        lines.append(f"{start + timedelta(minutes=len(lines)):%Y-%m-%dT%H:%MZ} p{dice.randrange(players)}: {action}")
    return lines


def crowd(length: int, players: int) -> list[str]:
    """Everybody has a gate on one space, and one player tries again and again to get in."""
    lines = ["2022-03-28 set gates=yes", "2022-03-28 state player guest 111111"]
    lines += [f"2022-03-28 state fence 011111 p{number} toll {1 + number % 3}" for number in range(players)]
    lines += ["2022-03-28 guest: intend 011111", "2022-04-04 guest: move 211111", "2022-04-11 guest: move 111111"]
    return lines + [f"2022-04-11 guest: {('hop', 'enter')[number % 2]} 011111" for number in range(length - len(lines))]


def replay(lines: list[str]) -> tuple[float, dict[str, Any]]:
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "game.log")
        log.write_text("\n".join(lines))
        start = time.perf_counter()
        report = subprocess.run(
            [PROGRAM, "--json", "hexeract", "report", log], stdout=subprocess.PIPE, check=True
        ).stdout
        return time.perf_counter() - start, json.loads(report)


def time_walkers(length: int, players: int) -> float:
    lines, places, failures = walkers(length, players)
    seconds, report = replay(lines)
    assert {name: player["space"] for name, player in report["players"].items()} == places
    assert len(report["failed"]) == failures
    return seconds


def time_brawl(length: int, players: int) -> float:
    seconds, report = replay(brawl(length, players))
    assert len(report["players"]) == players and 0 < len(report["failed"]) < length * 0.7
    return seconds


def time_crowd(length: int, players: int) -> float:
    seconds, report = replay(crowd(length, players))
    assert len(report["failed"]) == length - players - 5
    return seconds


is_met = True
for name, measure, players in [
    ("walkers", time_walkers, 20),
    ("walkers", time_walkers, 20_000),
    ("brawlers", time_brawl, 20),
    ("brawlers", time_brawl, 2_000),
    ("gates on one space", time_crowd, 20_000),
]:
    times = [measure(length, players) for length in LENGTHS]
    growth = times[-1] / LENGTHS[-1] / (times[0] / LENGTHS[0])
    print(
        f"{players} {name}: {', '.join(f'{seconds:.2f}' for seconds in times)} s; the time a line grows {growth:.2f}-fold",
        flush=True,
    )
    is_met &= times[-1] < MAX_SECONDS and growth < MAX_GROWTH
sys.exit(0 if is_met else "A figure is short of its mark.")
