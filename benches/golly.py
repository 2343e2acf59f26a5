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
HASH_MEMORY, AUTO_MARK, THREADS_MARK = 2, 1.5, 1.7
# For the geometric mean of an algorithm's races.
MEAN_MARKS = {"HashLife": 5, "RuleLoader": 3, "Larger than Life": 10}
# A counting rule with no circuit of its own may take this many times as long as Life.
COUNTING_MARK = 1.5
CATAGOLUES_OBJECTS, SOUPS_MARK = 21.85, 5000
RULES = PATTERNS / "more/rules"


class Race(NamedTuple):
    title: str
    # A file's name, or a soup's side and rule.
    source: str | tuple[int, str]
    generations: int
    algorithm: str
    mark: float
    # The file's rule in MCell's notation, which is the only one that Golly 3.3 reads.
    rule: str = ""


BUGS = "R5,C0,M1,S34..58,B34..45,NM"
RACES = [
    Race("Life, 1024² torus", (1024, "B3/S23:T1024,1024"), 10_000, "QuickLife", 200),
    Race("HighLife, 1024² torus", (1024, "B36/S23:T1024,1024"), 10_000, "QuickLife", 100),
    Race("Day & Night, 1024² torus", (1024, "B3678/S34678:T1024,1024"), 10_000, "QuickLife", 100),
    Race("Brian's Brain, 1024² torus", (1024, "/2/3:T1024,1024"), 1000, "Generations", 100),
    # These two have no circuit of their own, and never settle.
    Race("B34/S34, 1024² torus", (1024, "B34/S34:T1024,1024"), 1000, "QuickLife", 1),
    Race("B2-a3/S12-k4, 1024² torus", (1024, "B2-a3/S12-k4:T1024,1024"), 1000, "QuickLife", 25),
    Race("Life, 4096² torus", (4096, "B3/S23:T4096,4096"), 1000, "QuickLife", 50),
    Race("Life, 1024² on the plane", (1024, "B3/S23"), 1000, "QuickLife", 8),
    Race("Life, 4096² on the plane", (4096, "B3/S23"), 1000, "QuickLife", 8),
    Race("metapixel-galaxy", "metapixel-galaxy.mc.gz", 2**20, "HashLife", 1.2),
    Race("Turing-Machine-3-state", "Turing-Machine-3-state.rle", 2**20, "HashLife", 1.2),
    Race("metacatacryst", "metacatacryst.mc", 2**30, "HashLife", 1.2),
    Race("gotts-dots", "gotts-dots.mc", 2**30, "HashLife", 1.2),
    Race("hexadecimal", "hexadecimal.mc.gz", 2**20, "HashLife", 1.2),
    Race("golly-ants", "more/golly-ants.rle", 2**17, "RuleLoader", 1),
    Race("Evoloop", "more/Evoloop.rle", 2**13, "RuleLoader", 1),
    Race("HPP", "more/HPP.rle", 2**15, "RuleLoader", 1),
    Race("Ed-rep", "more/Ed-rep.rle", 2**8, "RuleLoader", 1),
    Race("worm-1042015", "more/worm-1042015.rle", 2**19, "RuleLoader", 1),
    Race("bug-gun", "more/bug-gun.rle", 1500, "Larger than Life", 1, BUGS),
    Race("bosco", "more/bosco.rle", 50_000, "Larger than Life", 1, BUGS),
    Race("waffle", "more/waffle.rle", 400, "Larger than Life", 1, "R7,C0,M1,S100..200,B75..170,NM"),
    Race(
        "r100-alien-bug",
        "more/r100-alien-bug.rle",
        500,
        "Larger than Life",
        1,
        "R100,C0,M0,S10349..15739,B9350..12360,NM",
    ),
    Race("Bugs, 512² torus", (512, f"{BUGS}:T512,512"), 300, "Larger than Life", 1),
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
        f"--rules={RULES}",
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
    command = ["bgolly", "-s", f"{RULES}/", "-a", race.algorithm, "-M", "4000", "-m", str(race.generations)]
    if isinstance(race.source, tuple) and ":T" in race.source[1]:
        return [*command, "-q", "-q", "-o", str(folder / "end.rle"), str(file)], folder / "end.rle"
    return [*command, "-i", str(race.generations), str(file)], None


def run(race: Race, folder: Path, faults: list[str]) -> float:
    if race.rule:
        file = folder / "start.rle"
        timed([*ours([f"{PATTERNS}/{race.source}", f"--rule={race.rule}"], 0), f"--out={file}"])
    elif isinstance(race.source, str):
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


def counting_faults() -> list[str]:
    """On the dense engine, a rule's time does not depend on whether its soup settles."""
    rules = ["B3/S23", "B34/S34", "B368/S245", "B3/S12345", "B35678/S5678"]
    commands = [ours(["--soup=1024", f"--rule={rule}:T1024,1024"], 10_000, "dense") for rule in rules]
    life, *others = (seconds for seconds, _ in medians(commands))
    print("Times as long as Life:", ", ".join(f"{rule} {other / life:.2f}" for rule, other in zip(rules[1:], others)))
    return [f"{rule} is too far behind Life" for rule, other in zip(rules[1:], others) if other > COUNTING_MARK * life]


def census_faults() -> list[str]:
    command = [PROGRAM, "life", "census", "--soups=100000", "--json"]
    one, two = (json.loads(timed([*command, f"--threads={threads}"])[1]) for threads in (1, 2))
    objects, rate = sum(one["objects"].values()) / one["soups"], one["soups"] / one["seconds"]
    print(f"A census of 100,000 soups: {objects:.2f} objects in each, at {rate:.0f} soups a second on one thread")
    checks = [
        (abs(objects / CATAGOLUES_OBJECTS - 1) <= 0.01, "the census is not within 1% of Catagolue's"),
        (rate >= SOUPS_MARK, "the census is under its mark"),
        (one["objects"] == two["objects"], "threads change the census"),
    ]
    return [fault for holds, fault in checks if not holds]


def main() -> None:
    faults: list[str] = []
    print("Work, generations, bgolly, ours, ratio, auto over our best engine, last engine, population, memory")
    with tempfile.TemporaryDirectory() as folder:
        ratios = [(race, run(race, Path(folder), faults)) for race in RACES]
    for algorithm, mark in MEAN_MARKS.items():
        mean = statistics.geometric_mean(ratio for race, ratio in ratios if race.algorithm == algorithm)
        print(f"{algorithm}'s geometric mean: {mean:.2f}x")
        faults.extend([f"{algorithm}'s mean is under {mark}"] * (mean < mark))
    faults.extend(counting_faults() + census_faults())
    large = ["--soup=16384", "--rule=B3/S23:T16384,16384"]
    (one, alone), (two, together) = medians([ours(large, 1000, threads=threads) for threads in (1, 2)])
    print(f"A 16384² torus for 1000 generations: {one:.2f} s on one thread and {two:.2f} s on two, {one / two:.2f}x")
    checks = [
        (one / two >= THREADS_MARK, "two threads are under their mark"),
        (json.loads(alone)["population"] == json.loads(together)["population"], "threads change the population"),
    ]
    sys.exit("\n".join(faults + [fault for holds, fault in checks if not holds]) or None)


main()
