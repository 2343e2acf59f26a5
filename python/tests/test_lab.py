import hashlib
import json
import signal
import subprocess
import sys
import sysconfig
import threading
from pathlib import Path

import pytest

import quadrille
from quadrille.life import Pattern, census

COMMAND = Path(sysconfig.get_path("scripts"), "quadrille")
TICTACTOE = quadrille.load("tictactoe")


def command(line):
    return json.loads(subprocess.check_output([COMMAND, "--json", *line.split()]))


def test_solve_takes_a_game_or_a_state():
    assert [quadrille.solve(TICTACTOE)[field] for field in ["proved", "winner"]] == [True, None]
    state = TICTACTOE.start()
    state.play("b2 a2")
    state.play(" ".join(quadrille.solve(state).line))
    assert state.winners == [0]


def test_an_arena_gives_what_the_command_does():
    ours = quadrille.arena(quadrille.load("sparklies", size=4), ["mcts:sims=30", "random"], 20, seed=3)
    theirs = command("arena sparklies --set size=4 --bot mcts:sims=30 --bot random --games 20 --seed 3")
    assert {**ours, "seconds": 0} == {**theirs, "seconds": 0}


def test_a_study_is_of_our_build_and_the_command_resumes_it():
    result = quadrille.study(TICTACTOE, {"width": [3, 4]}, bots=["random"], games=200, out="study")
    assert result.finished and "favours X" in str(result)
    code = hashlib.sha256(Path(quadrille._native.__file__).read_bytes()).hexdigest()[:16]
    assert json.loads(Path("study/manifest.json").read_text())["build"] == f"{quadrille.__version__} {code}"
    assert command("sweep tictactoe --vary width=3,4 --bot random --games 200 --out study")["finished"]


def test_a_study_plays_the_rules_that_were_loaded():
    rules = quadrille.load("hex").rules
    Path("mine.game").write_text(rules)
    loaded = quadrille.load("mine.game", size=2)
    Path("mine.game").write_text("no longer a game")
    Path("mine.txt").write_text(rules)
    for out, game in [
        ("loaded", loaded),
        ("text", quadrille.load("mine.txt", size=2)),
        ("parsed", quadrille.parse(rules.replace("Black", "Ebony"), size=2)),
    ]:
        assert quadrille.study(game, bots=["random"], games=10, out=out).finished
        record = json.loads(Path(out, "games.jsonl").read_text().splitlines()[0])["record"]
        assert quadrille.replay(record).game.options["size"] == "2"
    assert "Ebony" in Path("parsed/report.html").read_text(encoding="utf-8")


def test_tune_finds_the_fairest():
    game = quadrille.load("tictactoe", width=4, height=4)
    assert quadrille.tune(game, {"line": [2, 4]}, bots=["random"], out="tuned").best["options"]["line"] == "4"


def test_errors_name_pythons_keywords():
    with pytest.raises(ValueError, match="max_moves") as raised:
        quadrille.arena(TICTACTOE, ["random", "random"], max_moves=-1)
    assert "--" not in str(raised.value)
    with pytest.raises(TypeError, match="list"):
        quadrille.study(TICTACTOE, {"width": "3,4"})
    with pytest.raises(ValueError, match="no values"):
        quadrille.study(TICTACTOE, {"width": []})
    with pytest.raises(AttributeError, match="winner"):
        quadrille.solve(TICTACTOE).winers  # noqa: B018


def test_the_command_exits_as_the_program_does():
    done = subprocess.run([COMMAND, "show", "nonesuch"], capture_output=True, text=True, check=False)
    assert done.returncode == 2 and done.stderr.startswith("error: ")
    assert subprocess.check_output([sys.executable, "-m", "quadrille", "--version"]).startswith(b"quadrille ")


# None of these would end within the tests' time limit.
ENDLESS = {
    "arena": lambda: quadrille.arena(TICTACTOE, ["random", "random"], 10**9),
    "arena of functions": lambda: quadrille.arena(TICTACTOE, [lambda _, moves: moves[0], "random"], 10**9),
    "arena of slow bots": lambda: quadrille.arena(quadrille.load("go"), ["mcts:ms=3600000"] * 2, 2),
    "bot": lambda: quadrille.load("go").bot("mcts:ms=3600000")(quadrille.load("go").start()),
    "learning": lambda: quadrille.load("go", size=19).bot("strong:learn=600"),
    "solve": lambda: quadrille.solve(quadrille.load("chess"), 3600, memory=20),
    "study": lambda: quadrille.study(TICTACTOE, bots=["mcts"], games=10**8),
    "run": lambda: Pattern.soup(500, 500, seed=1, rule="B2/S:T500,500").run(10**15),
    "identify": lambda: Pattern.soup(999, 999, seed=1, rule="B2/S:T999,999").identify(10**7),
    "census": lambda: census(10**12),
}


@pytest.mark.parametrize("work", ENDLESS.values(), ids=ENDLESS)
def test_ctrl_c_stops_long_work(work):
    timer = threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        try:
            work()
        finally:
            timer.cancel()
    assert quadrille.solve(TICTACTOE).proved


@pytest.mark.posix
def test_ctrl_c_stops_the_command():
    words = [COMMAND, "sweep", "tictactoe", "--bot=mcts", "--games=100000000", "--out=study"]
    with subprocess.Popen(words, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None and not any(path.stat().st_size for path in Path().glob("study/games.jsonl")):
            threading.Event().wait(0.01)
        process.send_signal(signal.SIGINT)
    assert process.returncode == 130
