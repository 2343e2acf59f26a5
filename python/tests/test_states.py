import copy
import multiprocessing
import pickle
import random
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import quadrille

RULES = """Quadrille rules 1
game "Pairs"
option size = 3 in 2..5
board square(size)
players Red, Blue
piece stone
move place
    choose cell in empty
    put stone on cell
win if lines(mine, 2)
draw if stuck
"""


def test_a_game_is_played_to_its_end():
    state = quadrille.load("tictactoe", width=4).start(seed=0)
    assert len(state.legal_moves()) == 12
    state.play("b2")
    before = state.copy()
    state.play("a1 b1 a2 b3")
    assert (state.is_over, state.winners, state.rewards, state.to_move) == (True, [0], [1, -1], None)
    assert (state.moves, state.legal_moves()) == (["b2", "a1", "b1", "a2", "b3"], [])
    assert (before.is_over, before.winners, before.to_move, before.moves) == (False, [], 1, ["b2"])


def test_a_draw_rewards_nobody():
    state = quadrille.load("tictactoe").start()
    state.play("b2 a1 c1 a3 a2 c2 b1 b3 c3")
    assert (state.winners, state.rewards) == ([0, 1], [0, 0])


@pytest.mark.parametrize("name", quadrille.games())
def test_every_way_to_name_a_move_plays_the_same_game(name):
    game, chance = quadrille.load(name), random.Random(name)
    by_object, by_text, by_number = (game.start(seed=1) for _ in range(3))
    for _ in range(120):
        moves, actions = by_object.legal_moves(), by_number.legal_actions()
        if not moves:
            break
        index = chance.randrange(len(moves))
        assert (by_number.move_of(actions[index]), by_text.action_of(moves[index])) == (moves[index], actions[index])
        by_object.play(moves[index])
        by_text.play(f" {moves[index]} ")
        by_number.play(actions[index])
    replayed = quadrille.replay(by_object.record())
    assert by_object.record() == by_text.record() == by_number.record() == replayed.record()
    assert replayed.legal_moves() == by_object.legal_moves()
    assert ElementTree.fromstring(replayed._repr_svg_()).tag.endswith("svg")


@pytest.mark.parametrize(
    "move, error",
    [("b2", ValueError), ("z9", ValueError), ("a1 a1", ValueError), (4, ValueError), (-1, ValueError)]
    + [(2**80, ValueError), (1.0, TypeError), (None, TypeError), ("", ValueError)],
)
def test_a_bad_move_changes_nothing(move, error):
    state = quadrille.load("tictactoe").start()
    state.play("b2")
    with pytest.raises(error):
        state.play(move)
    assert (state.moves, len(state.legal_moves())) == (["b2"], 8)


def test_a_move_from_an_earlier_list_is_checked():
    state = quadrille.load("tictactoe").start()
    move = state.legal_moves()[0]
    state.play(move)
    with pytest.raises(ValueError):
        state.play(move)


def test_bad_names_say_what_was_meant():
    with pytest.raises(ValueError, match="sparklies"):
        quadrille.load("sparkles")
    with pytest.raises(ValueError, match="width"):
        quadrille.load("tictactoe", widht=4)
    with pytest.raises(ValueError, match="19"):
        quadrille.load("tictactoe", width=400)
    with pytest.raises(FileNotFoundError):
        quadrille.load("missing.game")
    with pytest.raises(FileNotFoundError):
        quadrille.read("missing.txt")
    with pytest.raises(ValueError, match="empty"):
        quadrille.parse(RULES.replace("empty", "emty"))


def test_options_are_python_values():
    game = quadrille.load("sparklies", size=5, swap=np.True_, ticks=[9, 15], players=None)
    assert [game.options[name] for name in ["size", "swap", "ticks", "players"]] == ["5", "yes", "9,15", "2"]


def test_a_rule_file_is_read_as_people_save_it():
    Path("pairs.game").write_text(RULES, encoding="utf-8-sig", newline="\r\n")
    for game in [quadrille.load("pairs.game", size=2), quadrille.load(Path("pairs.game"), size=2)]:
        assert (game.title, game.seats, len(game.start().legal_moves())) == ("Pairs", ["Red", "Blue"], 4)
    state = quadrille.parse(RULES).start()
    state.play("a1 c3")
    Path("saved.txt").write_text(state.record(), encoding="utf-16")
    assert quadrille.read("saved.txt").moves == ["a1", "c3"]


def test_the_seed_decides_chance():
    game = quadrille.load("sparklies")
    assert game.start(7).record() == game.start(7).record() != game.start(8).record()
    assert game.start().record() != game.start().record()


def played_on(state):
    for _ in range(8):
        state.play(state.legal_moves()[0])
    return state.record()


def test_each_copy_rolls_dice_of_its_own_and_a_seeded_run_repeats():
    def futures():
        state = quadrille.load("einstein").start(1)
        return [played_on(each) for each in [state.copy(), state.copy(), state.copy().copy(), state]]

    assert futures() == futures() and len(set(futures())) == 4
    assert futures()[-1] == played_on(quadrille.load("einstein").start(1))


def test_pythons_own_copies_roll_the_same_dice():
    state = quadrille.load("einstein").start(1)
    copies = [copy.copy(state), copy.deepcopy(state), pickle.loads(pickle.dumps(state)), state]
    assert len({played_on(each) for each in copies}) == 1


@pytest.mark.posix
def test_forked_processes_differ_and_can_still_work():
    def deal(results):
        results.put(
            (quadrille.load("sparklies").start().record(), quadrille.solve(quadrille.load("hex", size=3)).winner)
        )

    context = multiprocessing.get_context("fork")
    deal(results := context.SimpleQueue())
    for _ in range(2):
        context.Process(target=deal, args=[results], daemon=True).start()
    records, winners = zip(*(results.get() for _ in range(3)))
    assert len(set(records)) == 3 and winners == (0, 0, 0)


@pytest.mark.parametrize("name", ["tictactoe", "hex"])
def test_positions_are_compared_and_keyed_whatever_led_to_them(name):
    game = quadrille.load(name)
    states = [each.start() for each in [game, quadrille.load(name, **game.options), game]]
    for state, moves in zip(states, ["a1 b1 c1", "c1 b1 a1", "b1 a1 c1"]):
        state.play(moves)
    one, transposed, other = states
    assert one.key() == transposed.key() != other.key() and one == one.copy() != other
    assert {game: 1}[transposed.game] and game.bot("random")(transposed) in transposed.legal_moves()
    with pytest.raises(TypeError):
        hash(one)


def test_games_and_states_can_be_pickled():
    state = quadrille.parse(RULES, size=4).start()
    state.play("a1")
    game, loaded = pickle.loads(pickle.dumps((state.game, state)))
    assert (game.rules, game.options, loaded.record()) == (state.game.rules, {"size": "4"}, state.record())
