import threading

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import quadrille
from quadrille.pettingzoo import env


def test_an_observation_is_from_the_seats_own_side():
    state = quadrille.load("tictactoe", width=4).start()
    state.play("b1")
    assert state.game.planes == [("mine", 0, 1), ("theirs", 0, 1), ("I am seat 1", 0, 1)]
    mark, empty = np.eye(1, 12, 1).reshape(3, 4), np.zeros((3, 4))
    assert np.array_equal(state.observation(), [empty, mark, empty + 1])
    assert np.array_equal(state.observation(0), [mark, empty, empty])
    assert state.action_mask().tolist() == [action != 1 for action in range(12)]
    with pytest.raises(ValueError, match="no seat 2"):
        state.observation(2)


def test_hidden_mines_are_in_no_observation():
    seen = {}
    for seed in range(50):
        state = quadrille.load("proximity", level="expert", start="safe").start(seed)
        state.play("e5")
        seen.setdefault(state.diagram(), []).append((state.observation().tobytes(), state.record()))
    alike = max(seen.values(), key=len)
    observations, records = map(set, zip(*alike))
    assert len(observations) == 1 and len(records) == len(alike) > 5


@pytest.mark.parametrize("name", ["tictactoe", "fourinarow", "reversi", "chess", "amazons"])
def test_a_batch_plays_as_single_games_do(name):
    game, ended = quadrille.load(name), 0
    batch, states = game.batch(5, seed=1), [game.start() for _ in range(5)]
    step = batch.observe()
    while ended < 10:
        assert np.array_equal(step.observations, [state.observation() for state in states])
        assert np.array_equal(step.masks, [state.action_mask() for state in states])
        assert step.to_move.tolist() == [state.to_move for state in states]
        actions = batch.random_actions()
        step = batch.step(actions)
        for number, state in enumerate(states):
            state.play(actions[number])
            assert (step.terminated[number], step.rewards[number].tolist()) == (state.is_over, state.rewards)
            if state.is_over:
                states[number], ended = game.start(), ended + 1


def test_a_batch_deals_each_game_afresh_and_repeats_with_its_seed():
    first, again, other = (quadrille.load("sparklies").batch(4, seed).observe().observations for seed in [1, 1, 2])
    assert np.array_equal(first, again) and len({row.tobytes() for row in [*first, *other]}) == 8


def test_an_endless_game_is_truncated():
    rules = 'Quadrille rules 1\ngame "Wait"\nboard square(2)\nplayers A, B\npiece stone\n'
    game = quadrille.parse(rules + "move wait\n    remove a1\nwin if lines(mine, 2)\n")
    batch, environment = game.batch(1), env(game)
    environment.reset()
    for number in range(1, game.move_cap + 1):
        step = batch.step([0])
        environment.step(0)
        assert step.truncated[0] == all(environment.truncations.values()) == (number == game.move_cap)
    assert not step.terminated[0] and not step.rewards.any()


@pytest.mark.parametrize(
    "actions, error",
    [([0, 9], ValueError), ([0, -1], ValueError), ([0], ValueError), ([0, 1.5], TypeError), ([[0, 1]], TypeError)],
)
def test_one_bad_action_moves_no_game(actions, error):
    batch = quadrille.load("tictactoe").batch(2)
    with pytest.raises(error):
        batch.step(actions)
    assert batch.observe().masks.all()
    assert batch.step(np.array([[0, 7], [1, 7]], np.int32)[:, 0]).masks.sum() == 16


@pytest.mark.parametrize("name, count", [("tictactoe", 0), ("tictactoe", 2**20 + 1), ("chess", 2**20)])
def test_a_batch_has_limits(name, count):
    with pytest.raises(ValueError, match="from 1 to"):
        quadrille.load(name).batch(count)


def test_moves_that_need_too_many_numbers_can_still_be_played():
    choices = "".join(f"    choose {name} in a1\n" for name in "wxyz")
    rules = 'Quadrille rules 1\ngame "Wide"\nboard square(26)\nplayers A, B\npiece stone\n'
    game = quadrille.parse(f"{rules}move place\n{choices}    put stone on w\nwin if mine\n")
    with pytest.raises(ValueError, match="limit of 4194304"):
        game.batch(1)
    state = game.start()
    state.play(state.legal_moves()[0])
    assert state.winners == [0]


def test_python_runs_while_a_batch_steps():
    batch, seen = quadrille.load("go").batch(2000), []

    def look():
        # Only a call that has let go of the GIL can be caught still holding the batch.
        try:
            while True:
                len(batch)
        except RuntimeError as error:
            seen.append(error)

    thread = threading.Thread(target=look, daemon=True)
    thread.start()
    for _ in range(200):
        if not seen:
            batch.step(batch.random_actions())
    assert seen


# These are PettingZoo's advice, and it warns of its own board games too unless it knows them by name.
@pytest.mark.filterwarnings("ignore:Observation", "ignore:Agent's (minimum|maximum)")
@pytest.mark.parametrize("name", quadrille.games())
def test_pettingzoo_accepts_every_game(name):
    api_test(env(name), num_cycles=300)
    seed_test(lambda: env(name), num_cycles=30)


def test_an_environment_rewards_the_winner():
    environment, actions, totals = env("tictactoe", render_mode="ansi"), iter([0, 3, 1, 4, 2]), {}
    environment.reset(seed=0)
    for agent in environment.agent_iter():
        _, totals[agent], terminated, _, _ = environment.last()
        environment.step(None if terminated else next(actions))
    assert totals == {"player_0": 1, "player_1": -1} and "[X][X][X]" in environment.render()
    assert env("sparklies", size=5).observation_space("player_0")["observation"].shape[:2] == (5, 5)
