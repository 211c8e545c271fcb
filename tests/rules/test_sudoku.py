import itertools
import math
import random

import pytest

from boardcheck import batch, is_valid_sudoku
from tests.reference import sudoku
from tests.support import seeded
from tests.support.boards import put
from tests.support.errors import refusal, where

HEX = "0123456789ABCDEF"
BOXES = [(r, c) for r in range(1, 26) for c in range(1, 26) if 4 <= r * c <= 25]


def test_every_pair_of_cells_with_every_digit():
    boards = [
        seeded.rows(put(put("." * 81, a, digit), b, digit), 9)
        for a, b in itertools.combinations(range(81), 2)
        for digit in "123456789"
    ]
    expected = [sudoku.is_valid(board) for board in boards]
    assert expected.count(False) == 81 * 20 // 2 * 9
    assert [is_valid_sudoku(board) for board in boards] == expected
    assert batch.is_valid_sudoku(boards).tolist() == expected
    # Naming the symbols takes the general checker in place of the tuned one.
    assert batch.is_valid_sudoku(boards, symbols="123456789").tolist() == expected


@pytest.mark.parametrize("box", BOXES, ids=str)
def test_every_box_agrees_with_the_reference(box):
    rng = random.Random(1)
    flat = [seeded.sudoku(rng, box) for _ in range(40)]
    boards = [seeded.rows(board, math.prod(box)) for board in flat]
    expected = [sudoku.is_valid(board, box) for board in boards]
    assert set(expected) == {True, False}
    assert [is_valid_sudoku(board, box=box) for board in boards] == expected
    assert [is_valid_sudoku(board.lower(), box=box) for board in flat] == expected
    assert batch.is_valid_sudoku(seeded.numbers(flat), box=box).tolist() == expected


def test_two_by_three_is_not_three_by_two():
    board = ["1.....", "..1..."] + ["......"] * 4
    assert not is_valid_sudoku(board, box=(2, 3))
    assert is_valid_sudoku(board, box=(3, 2))


@pytest.mark.parametrize(
    ("board", "option"),
    [
        (["...."] * 4, "box=(2, 2)"),
        ("." * 36, "box=(2, 3)"),
        ([0] * 256, "box=(4, 4)"),
        ("\n".join(["." * 12] * 12), "box=(3, 4)"),
    ],
)
def test_sizes_are_never_inferred(board, option):
    assert option in str(refusal(is_valid_sudoku, board))


def test_numbers_past_nine_may_be_cells_or_spaced_text():
    for first, valid in [([12, 1, 2], True), ([12, 1, 12], False)]:
        rows = [first + [0] * 13] + [[0] * 16] * 15
        words = [[str(cell) for cell in row] for row in rows]
        pasted = "\n".join(" ".join(row) for row in words)
        for board in (rows, words, pasted, pasted.replace("\n", " ")):
            assert is_valid_sudoku(board, box=(4, 4)) is valid
    assert not is_valid_sudoku(["12", "c"] + ["."] * 254, box=(4, 4))
    assert where(is_valid_sudoku, ["17"] + ["."] * 255, box=(4, 4)) == ("cell", (0, 0))


def test_spaced_numbers_are_never_split_to_fill_a_row():
    for row in ("12 " + ". " * 14, "123 " + ". " * 13, "11 12 13 14 15 16 12 13"):
        pasted = "\n".join([row] + [". " * 16] * 15)
        assert where(is_valid_sudoku, pasted, box=(4, 4)) == ("shape", (0,))
    assert is_valid_sudoku("\n".join(["1234 5678 9ABC DEFG"] + [".... " * 4] * 15), box=(4, 4))


def test_zero_beside_dots_asks_for_symbols_above_nine():
    board = "00" + "." * 254
    for spelling in (board, list(board), seeded.rows(board, 16)):
        assert "symbols=" in str(refusal(is_valid_sudoku, spelling, box=(4, 4)))
        assert "symbols=" in str(refusal(batch.is_valid_sudoku, [spelling], box=(4, 4)))
    assert not is_valid_sudoku(board, box=(4, 4), symbols=HEX)
    assert is_valid_sudoku(board[:81])


def test_symbols_replace_the_digits_and_the_numbers():
    assert is_valid_sudoku("wORd" + "0._" * 4, box=(2, 2), symbols="Word")
    assert not is_valid_sudoku("wW" + "." * 14, box=(2, 2), symbols="Word")
    for cell in ("1", 1, 0):
        board = [cell] + ["."] * 15
        assert where(is_valid_sudoku, board, box=(2, 2), symbols="Word") == ("cell", (0, 0))


def test_real_puzzles_pass_and_fail_once_a_clue_is_repeated(shared):
    names = ["norvig-top95.txt", "seventeen-clues.txt"]
    puzzles = [p for n in names for p in (shared / "samples/sudoku" / n).read_text("utf-8").split()]
    assert len(puzzles) == 5095
    assert all(map(is_valid_sudoku, puzzles))
    assert batch.is_valid_sudoku(puzzles).all()
    for unit in (lambda at: at // 9, lambda at: at % 9, lambda at: (at // 27, at % 9 // 3)):
        spoiled = []
        for puzzle in puzzles:
            clue, blank = next(
                (a, b)
                for a in range(81)
                for b in range(81 if puzzle[a] != "." else 0)
                if puzzle[b] == "." and unit(a) == unit(b)
            )
            spoiled.append(put(puzzle, blank, puzzle[clue]))
        assert not any(map(is_valid_sudoku, spoiled))
        assert not batch.is_valid_sudoku(spoiled).any()
