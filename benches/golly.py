"""Our Life engines against Golly's `bgolly`. `scripts/race-golly` runs it.

Both run as whole processes on one thread, loading the same file, and each time is the median of several runs, taken in
turns. It fails if a ratio is below its mark, or if the two end with different populations.
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

PROGRAM, PATTERNS = sys.argv[1], Path(sys.argv[2])
ENGINES = ["dense", "sparse", "hash"]
# A run is repeated until so many seconds are spent on it, or so many times.
PATIENCE, MAX_RUNS = 5, 21
HASH_MARK, HASH_MEMORY, AUTO_MARK, THREADS_MARK = 2.5, 2, 1.5, 1.7


class Race(NamedTuple):
    title: str
    # A file's name, or a soup's side and rule.
    source: str | tuple[int, str]
    generations: int
    algorithm: str
    mark: float


RACES = [
    Race("Life, 1024² torus", (1024, "B3/S23:T1024,1024"), 10_000, "QuickLife", 200),
    Race("HighLife, 1024² torus", (1024, "B36/S23:T1024,1024"), 10_000, "QuickLife", 100),
    Race("Day & Night, 1024² torus", (1024, "B3678/S34678:T1024,1024"), 10_000, "QuickLife", 100),
    Race("Brian's Brain, 1024² torus", (1024, "/2/3:T1024,1024"), 1000, "Generations", 100),
    # These two have no circuit of their own, and never settle.
    Race("B34/S34, 1024² torus", (1024, "B34/S34:T1024,1024"), 1000, "QuickLife", 1),
    Race("B2-a3/S12-k4, 1024² torus", (1024, "B2-a3/S12-k4:T1024,1024"), 1000, "QuickLife", 1),
    Race("Life, 4096² torus", (4096, "B3/S23:T4096,4096"), 1000, "QuickLife", 50),
    Race("Life, 1024² on the plane", (1024, "B3/S23"), 1000, "QuickLife", 8),
    Race("Life, 4096² on the plane", (4096, "B3/S23"), 1000, "QuickLife", 8),
    Race("metapixel-galaxy", "metapixel-galaxy.mc.gz", 2**20, "HashLife", 1.2),
    Race("Turing-Machine-3-state", "Turing-Machine-3-state.rle", 2**20, "HashLife", 1.2),
    Race("metacatacryst", "metacatacryst.mc", 2**30, "HashLife", 1.2),
    Race("gotts-dots", "gotts-dots.mc", 2**30, "HashLife", 1.2),
    Race("hexadecimal", "hexadecimal.mc.gz", 2**20, "HashLife", 1.2),
]


def timed(command: list[str]) -> tuple[float, str]:
    began = time.perf_counter()
    output = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, check=True).stdout
    return time.perf_counter() - began, output


def medians(commands: list[list[str]]) -> list[tuple[float, str]]:
    runs: list[list[tuple[float, str]]] = [[] for _ in commands]
    for _ in range(MAX_RUNS):
        for command, done in zip(commands, runs):
            if sum(seconds for seconds, _ in done) < PATIENCE:
                done.append(timed(command))
    return [(statistics.median(seconds for seconds, _ in done), done[0][1]) for done in runs]


def megabytes(command: list[str]) -> float:
    report = subprocess.run(["/usr/bin/time", "-f", "%M", *command], capture_output=True, text=True, check=True)
    return int(report.stderr.split()[-1]) / 1024


def ours(start: list[str], generations: int, engine: str = "auto", threads: int = 1) -> list[str]:
    return [
        PROGRAM,
        "life",
        "run",
        *start,
        f"--generations={generations}",
        f"--engine={engine}",
        f"--threads={threads}",
        "--json",
    ]


def finishes(command: list[str], seconds: float) -> bool:
    try:
        return subprocess.run(command, check=False, capture_output=True, timeout=seconds).returncode == 0
    except subprocess.TimeoutExpired:
        return False


def theirs(race: Race, file: Path, folder: Path) -> tuple[list[str], Path | None]:
    """On a torus it steps by one, and would count the cells at each step unless silent. So they are read from a file."""
    command = ["bgolly", "-a", race.algorithm, "-M", "4000", "-m", str(race.generations)]
    if isinstance(race.source, tuple) and ":T" in race.source[1]:
        return [*command, "-q", "-q", "-o", str(folder / "end.rle"), str(file)], folder / "end.rle"
    return [*command, "-i", str(race.generations), str(file)], None


def run(race: Race, folder: Path, faults: list[str]) -> float:
    if isinstance(race.source, str):
        file = PATTERNS / race.source
    else:
        file = folder / "soup.rle"
        timed([*ours([f"--soup={race.source[0]}", f"--rule={race.source[1]}"], 0), f"--out={file}"])
    (golly, end), auto = theirs(race, file, folder), ours([str(file)], race.generations)
    # An engine that takes twice as long as auto cannot be the best.
    limit = 2 * timed(auto)[0] + 0.05
    rivals = [command for engine in ENGINES if finishes(command := ours([str(file)], race.generations, engine), limit)]
    (slow, said), (quick, answer), *others = medians([golly, auto, *rivals])
    if end:
        said = timed(["bgolly", "-a", race.algorithm, "-m", "0", str(end)])[1]
    populations = {
        said.split()[-1].replace(",", ""),
        *(json.loads(text)["population"] for _, text in [(0, answer), *others]),
    }
    behind = quick / min([seconds for seconds, _ in others], default=quick)
    memory = [megabytes(command) for command in (golly, auto)] if race.algorithm == "HashLife" else []
    print(
        f"{race.title:28} {race.generations:>10} {slow:8.3f} s {quick:8.4f} s {slow / quick:7.1f}x {behind:5.2f} "
        f"{json.loads(answer)['engine']:6} {'/'.join(populations):>10} {' and '.join(f'{size:.0f} MB' for size in memory)}",
        flush=True,
    )
    checks = [
        (len(populations) == 1, "the populations differ"),
        (slow / quick >= race.mark, f"it is under {race.mark} times as fast"),
        (behind <= AUTO_MARK, "auto is too far behind the best engine"),
        (not memory or memory[1] <= HASH_MEMORY * memory[0], "it takes too much memory"),
    ]
    faults.extend(f"{race.title}: {fault}" for holds, fault in checks if not holds)
    return slow / quick


def main() -> None:
    faults: list[str] = []
    print("Work, generations, bgolly, ours, ratio, auto over our best engine, last engine, population, memory")
    with tempfile.TemporaryDirectory() as folder:
        ratios = [(race, run(race, Path(folder), faults)) for race in RACES]
    mean = statistics.geometric_mean(ratio for race, ratio in ratios if race.algorithm == "HashLife")
    print(f"HashLife's geometric mean: {mean:.2f}x")
    large = ["--soup=16384", "--rule=B3/S23:T16384,16384"]
    (one, alone), (two, together) = medians([ours(large, 1000, threads=threads) for threads in (1, 2)])
    print(f"A 16384² torus for 1000 generations: {one:.2f} s on one thread and {two:.2f} s on two, {one / two:.2f}x")
    checks = [
        (mean >= HASH_MARK, "HashLife's mean is under its mark"),
        (one / two >= THREADS_MARK, "two threads are under their mark"),
        (json.loads(alone)["population"] == json.loads(together)["population"], "threads change the population"),
    ]
    sys.exit("\n".join(faults + [fault for holds, fault in checks if not holds]) or None)


main()
