import json
import signal
import subprocess
import sys
import threading
import urllib.request
from pathlib import Path
from urllib.error import HTTPError

import pytest

import quadrille


def first(state, moves):
    return moves[0]


def test_our_bots_are_functions():
    game = quadrille.load("tictactoe")
    state, bot = game.start(), game.bot("mcts:sims=2000", seed=1)
    state.play("a1 b1 a2 b2")
    assert bot(state) == "a3" and bot.chances[0] > 0.9 and len(state.moves) == 4
    with pytest.raises(ValueError, match="another game"):
        bot(quadrille.load("tictactoe", width=4).start())
    with pytest.raises(ValueError, match="mcts"):
        game.bot("mtcs")
    state.play("a3")
    with pytest.raises(ValueError, match="over"):
        bot(state)


@pytest.mark.parametrize("name", ["sparklies", "riskit", "proximity", "einstein"])
def test_a_seeded_bot_plays_a_whole_game_again(name):
    def record():
        game = quadrille.load(name)
        state, bot = game.start(1), game.bot("mcts:sims=20", seed=2)
        while not state.is_over:
            state.play(bot(state))
        return state.record()

    assert record() == record()


def test_a_function_plays_in_the_arena_on_the_callers_thread():
    threads = set()

    def meddler(state, moves):
        threads.add(threading.current_thread())
        assert moves == state.legal_moves()
        action = state.legal_actions()[0]
        state.play(moves[-1])
        return action

    result = quadrille.arena(quadrille.load("tictactoe"), [meddler, first], 6, threads=2)
    assert (result.names, result.seat_wins, result.forfeits) == (["meddler", "first"], [6, 0], [0, 0])
    assert threads == {threading.current_thread()} and "meddler" in str(result)


def test_functions_may_share_a_name_with_any_bot():
    def random(state, moves):
        return moves[0]

    bots = [random, "random", lambda _, moves: moves[0], lambda _, moves: moves[-1]]
    assert len(set(quadrille.arena(quadrille.load("tictactoe"), bots, 2).names)) == 4


def test_bots_that_never_vary_are_not_rated():
    bots = {"left: 1": first, "right": lambda _, moves: moves[-1]}
    same, varied = (quadrille.arena("reversi", bots, 20, random_moves=count) for count in [0, 4])
    assert (same.names, same.only_repeats, varied.only_repeats) == (["left  1", "right"], True, False)
    assert "random_moves=4" in str(same) and "Elo" not in str(same) and "Elo" in str(varied)


def test_a_functions_exception_comes_out_as_it_is():
    error = ValueError("no --such flag")

    def broken(state, moves):
        raise error

    with pytest.raises(ValueError) as raised:
        quadrille.arena(quadrille.load("tictactoe"), [broken, "random"], 10**6)
    assert raised.value is error


@pytest.mark.parametrize("move, error", [("z9", ValueError), (99, ValueError), (None, TypeError), ("", ValueError)])
def test_a_functions_bad_move_is_an_error(move, error):
    with pytest.raises(error):
        quadrille.arena(quadrille.load("tictactoe"), [lambda state, moves: move, "random"], 2)


def test_a_function_cannot_find_the_mines():
    def cheat(state, moves):
        with pytest.raises(ValueError, match="position alone"):
            state.record()
        for move in moves:
            trial = state.copy()
            trial.play(move)
            if not trial.is_over or trial.winners:
                return move
        return moves[0]

    assert quadrille.arena(quadrille.load("proximity", level="expert"), [cheat], 10).wins == [0]


def test_an_arena_keeps_its_games_and_never_mixes_two_functions():
    game = quadrille.load("hex", size=3)
    with pytest.raises(ZeroDivisionError):
        quadrille.arena(game, [lambda state, moves: 1 / 0, "random"], 4, out="match")
    quadrille.arena(game, [lambda state, moves: moves[0], "random"], 4, out="match")
    assert Path("match/report.html").exists()
    with pytest.raises(FileExistsError):
        quadrille.arena(game, [first, "random"], 4, out="match")


@pytest.mark.posix
def test_a_function_is_an_opponent_in_the_app():
    script = """if True:
        import quadrille
        def last(state, moves):
            return moves[-1] if len(moves) > 6 else 1 / 0
        quadrille.serve(quadrille.load("tictactoe"), [last], port=0, open_browser=False)"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=-1, stderr=-1, text=True) as server:
        try:
            address, _, rest = server.stdout.readline().split()[-1].partition("/new/")
            assert address.startswith("http://127.0.0.1:") and "player=last" in rest

            def post(path, **message):
                request = urllib.request.Request(f"{address}/api/{path}", json.dumps(message).encode())
                request.add_header("content-type", "application/json")
                return json.load(urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request))

            table = post("tables", game="tictactoe", options={}, players=[None, "last"])
            actions = f"tables/{table['id']}/actions"
            post(actions, version=1, action="play", moves="a1")
            assert post(actions, version=2, action="bot")["log"][-1]["text"] == "c3"
            post(actions, version=3, action="play", moves="a2")
            with pytest.raises(HTTPError) as refusal:
                post(actions, version=4, action="bot")
            assert "ZeroDivisionError" in json.load(refusal.value)["error"]
        finally:
            server.send_signal(signal.SIGINT)
        assert "in last" in server.stderr.read() and server.wait() == 0
