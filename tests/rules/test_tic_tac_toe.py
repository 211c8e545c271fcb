import math
import random

import numpy as np
import pytest

from boardcheck import batch, valid_tic_tac_toe
from tests.reference import tic_tac_toe
from tests.support import seeded
from tests.support.boards import every_board, put

REACHABLE = {
    ((3, 3), 3): 5_478,
    ((3, 4), 3): 111_973,
    ((1, 9), 3): 5_585,
    ((2, 2, 2), 2): 233,
    ((2, 2, 3), 3): 133_627,
}


def test_all_19683_boards():
    boards = every_board(9)
    rows = [seeded.rows(board.replace(".", " "), 3) for board in boards]
    found = [valid_tic_tac_toe(board) for board in rows]
    assert found == [tic_tac_toe.is_valid(board) for board in rows]
    assert found == [board in tic_tac_toe.play_every_game() for board in boards]
    assert (
        found == batch.valid_tic_tac_toe(seeded.numbers(boards, "XO"), symbols=(1, 2, 0)).tolist()
    )
    assert (len(found), sum(found)) == (19_683, 5_478)


@pytest.mark.parametrize("rules", ["standard", "misere", "wild"])
@pytest.mark.parametrize(
    ("shape", "k"), [*REACHABLE, ((2, 2), 1), ((7, 1), 2), ((3, 3), 2)], ids=str
)
def test_small_shapes_match_playing_every_game(shape, k, rules):
    boards = every_board(math.prod(shape))
    for first in "XO":
        # In the wild game both players place both marks, so either start reaches the same boards.
        if first == "X" or rules != "wild":
            reached = tic_tac_toe.play_every_game.__wrapped__(shape, k, first, rules)
        options = {"shape": shape, "k": k, "first": first, "rules": rules}
        found = batch.valid_tic_tac_toe(boards, **options)
        assert {boards[i] for i in np.flatnonzero(found)} == reached.keys()
        assert [valid_tic_tac_toe(b, **options) for b in boards[::97]] == found[::97].tolist()
        if rules != "wild" and (shape, k) in REACHABLE:
            assert len(reached) == REACHABLE[shape, k]


def test_lines_that_no_one_move_completes_are_unreachable():
    assert not valid_tic_tac_toe(["OXXX", "XXXO", "O.OO"], shape=(3, 4), k=3)


@pytest.mark.parametrize(
    ("shape", "k"), [((15, 15), 5), ((4, 4, 4), 4), ((6, 7), 4), ((5, 2, 4), 3)], ids=str
)
def test_larger_games_agree_with_the_reference(shape, k):
    rng = random.Random(1)
    boards = [seeded.played(rng, shape, k) for _ in range(200)]
    expected = [tic_tac_toe.is_reachable(board, shape, k) for board in boards]
    assert set(expected) == {True, False}
    assert [valid_tic_tac_toe(board, shape=shape, k=k) for board in boards] == expected
    options = {"shape": shape, "k": k, "symbols": (1, 2, 0)}
    cells = seeded.numbers(boards, "XO").reshape(-1, *shape)
    assert [valid_tic_tac_toe(board.tolist(), **options) for board in cells] == expected
    assert batch.valid_tic_tac_toe(cells, **options).tolist() == expected


def test_each_of_qubics_76_lines_ends_the_game():
    lines = tic_tac_toe.lines((4, 4, 4), 4)
    assert len(lines) == 76
    rng = random.Random(1)
    for line in lines:
        board = "".join("X" if cell in line else "." for cell in range(64))
        for cell in rng.sample([cell for cell in range(64) if cell not in line], 4):
            before, board = board, put(board, cell, "O")
        assert valid_tic_tac_toe(before, shape=(4, 4, 4), k=4)
        assert not valid_tic_tac_toe(board, shape=(4, 4, 4), k=4)


def test_layers_take_any_spelling():
    layers = [["X.", ".."], "O...", "X .\n. ."]
    assert valid_tic_tac_toe(layers, shape=(3, 2, 2), k=3)
    assert not valid_tic_tac_toe(layers, shape=(3, 2, 2), k=3, first="O")


@pytest.mark.parametrize("shape", [(1, 4096), (4096, 1), (4096, 1, 1)])
def test_the_longest_run_that_one_move_can_join(shape):
    for run, valid in [(4095, True), (4096, False)]:
        board = ("X" * run).ljust(4096, ".")
        assert valid_tic_tac_toe(board, shape=shape, k=2048, rules="wild") is valid
