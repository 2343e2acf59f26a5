import pickle
from pathlib import Path

import numpy as np
import pytest

from quadrille.life import Pattern, census

GLIDER = Pattern("bo$2bo$3o!")


@pytest.mark.parametrize("seed", range(10))
def test_patterns_change_as_arrays_do(seed):
    chance = np.random.default_rng(seed)
    cells = chance.integers(0, 3, chance.integers(2, 150, 2))
    cells[0, 0] = cells[-1, -1] = 1
    pattern = Pattern.from_array(cells, "B2/S/C3", corner=(-70, 5))
    assert (pattern.bounds, pattern.population) == ((-70, 5, *cells.shape[::-1]), np.count_nonzero(cells))
    assert np.array_equal(pattern.turned(seed).to_array(), np.rot90(cells, -seed))
    assert np.array_equal(pattern.flipped().to_array(), np.fliplr(cells))
    assert np.array_equal(pattern.flipped(vertically=True).to_array(), np.flipud(cells))
    assert np.array_equal(pattern.moved(70, -5).to_array((1, 0, 1, 2)), cells[:2, 1:2])
    assert pattern.turned(seed).bounds[:2] == (-70, 5)


def test_a_torus_runs_as_numpy_says():
    cells = np.random.default_rng(1).random((30, 70)) < 0.4
    later = Pattern.from_array(cells, "B3/S23:T70,30").run(20)
    for _ in range(20):
        around = sum(np.roll(cells, (dy, dx), (0, 1)).astype(int) for dy in (-1, 0, 1) for dx in (-1, 0, 1))
        cells = (around == 3) | cells & (around == 4)
    assert np.array_equal(later.to_array(), cells) and later.generation == 20


def test_huge_numbers_are_exact():
    later = GLIDER.run(2**100)
    assert (later.generation, later.population) == (2**100, 5)
    assert GLIDER.run(np.int64(400)).bounds == (100, 100, 3, 3)


def test_patterns_are_placed_and_counted():
    collision = Pattern().place(GLIDER, 0, 0).place(GLIDER.turned(2), 4, 4)
    assert collision.population == 10 and collision.to_array((4, 4, 3, 3)).tolist() == [[1, 1, 1], [1, 0, 0], [0, 1, 0]]
    assert GLIDER.place(Pattern("2o$2o!"), 20, -20).objects() == {"xq4_153": 1, "xs4_33": 1}


def test_identify_and_census():
    assert [GLIDER.identify()[field] for field in ["kind", "period"]] == ["spaceship", 4]
    counts = census(200).objects
    assert max(counts, key=counts.get) in ["xs4_33", "xp2_7"] and counts == census(200, threads=1).objects


@pytest.mark.parametrize("name", ["a.rle", "a.mc", "a.rle.gz"])
def test_files_and_pickles_keep_a_pattern(name):
    pattern = Pattern.soup(40, 30, seed=1, rule="B36/S23").run(7).moved(-100, 3)
    pattern.write(name)
    for kept in [Pattern.read(Path(name)), pickle.loads(pickle.dumps(pattern))]:
        assert kept == pattern and (kept.bounds, kept.generation, kept.rule) == (pattern.bounds, 7, "B36/S23")
    assert pattern != pattern.moved(1, 0)


def test_a_pickle_keeps_its_rules_table():
    Path("tables").mkdir()
    Path("tables/Fade.rule").write_text(
        "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n100002\n"
    )
    with pytest.raises(ValueError, match="rules="):
        Pattern.from_array([[1]], "Fade")
    pattern = pickle.loads(pickle.dumps(Pattern.from_array([[1]], "Fade", rules=["tables"])))
    assert pattern.run(1).to_array().tolist() == [[2]] and pattern == Pattern("A!", "Fade", ["tables"])


def test_a_crop_and_a_count_leave_nothing_unsaid():
    pattern = Pattern("b2o$2o$bo!").place(Pattern("2o$2o!"), 100, 0)
    assert pattern.objects() == {"xs4_33": 1, "other cells": 5} and pattern.cropped(50, -5, 60, 6).bounds == (
        100,
        0,
        2,
        1,
    )


def test_patterns_are_equal_by_their_cells_and_rule():
    blinker = Pattern("#C A remark\n3o!")
    assert len({blinker, Pattern("3o!"), blinker.run(2), blinker.run(1), blinker.with_rule("B36/S23")}) == 3


def test_trouble_with_a_file_is_an_os_error():
    for call in [lambda: GLIDER.write("missing/a.rle"), lambda: Pattern.read("missing.rle")]:
        with pytest.raises(FileNotFoundError, match="missing"):
            call()


def test_a_pattern_draws_itself():
    assert GLIDER._repr_png_().startswith(b"\x89PNG") and Pattern()._repr_png_().startswith(b"\x89PNG")


BAD = {
    "text": lambda: Pattern("3o$?!"),
    "rule": lambda: Pattern("o!", rule="B9/Z"),
    "fraction": lambda: Pattern.from_array([[0.5]]),
    "state": lambda: Pattern.from_array([[2]]),
    "overflow": lambda: Pattern.from_array([[257]]),
    "row": lambda: Pattern.from_array([1, 1]),
    "backwards": lambda: GLIDER.run(-1),
    "too long": lambda: GLIDER.run(2**3000),
    "far": lambda: GLIDER.moved(2**63 - 1, 0),
    "placed far": lambda: GLIDER.place(GLIDER, -(2**63), 0),
    "large array": lambda: GLIDER.to_array((0, 0, 2**17, 2**17)),
    "density": lambda: Pattern.soup(4, 4, 50),
    "identify": lambda: GLIDER.identify(10**9),
    "extension": lambda: GLIDER.write("a.doc"),
    "format": lambda: GLIDER.text("doc"),
}


@pytest.mark.parametrize("call", BAD.values(), ids=BAD)
def test_bad_input_is_a_value_error(call):
    with pytest.raises(ValueError):
        call()
    assert not list(Path().iterdir())
