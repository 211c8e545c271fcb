"""The three problem statements: their examples, and their own Python where that is at hand."""

import json
import random
import textwrap

import pytest

from boardcheck import is_valid_sudoku, num_rook_captures, valid_tic_tac_toe
from tests.support import seeded
from tests.support.boards import POSITION, PUZZLE, every_board, put


@pytest.mark.parametrize(
    ("flat", "valid"), [(PUZZLE, True), (put(PUZZLE, 8, "4"), False), (put(PUZZLE, 18, "4"), False)]
)
def test_sudoku_examples(flat, valid):
    assert is_valid_sudoku([list(row) for row in seeded.rows(flat, 9)]) is valid


def test_tic_tac_toe_examples_work_as_printed():
    assert valid_tic_tac_toe(board=["O ", " ", " "]) is False
    assert valid_tic_tac_toe(board=["XOX", " X ", " "]) is False
    assert valid_tic_tac_toe(board=["XOX", "O O", "XOX"]) is True


def test_a_statements_line_may_be_pasted_as_it_is_printed():
    assert valid_tic_tac_toe('Input: board = ["XOX"," X ","   "]') is False
    assert valid_tic_tac_toe('Input: board = ["XOX"," X "," "]') is False
    assert valid_tic_tac_toe('Input: board = ["XOX","O O","XOX"]\n') is True
    for flat, valid in ((PUZZLE, True), (put(PUZZLE, 8, "4"), False)):
        lists = json.dumps(seeded.rows(list(flat), 9), separators=",:")
        assert (
            is_valid_sudoku(f"- board = {lists}")
            is is_valid_sudoku(f"Input: board = \n{lists}")
            is valid
        )
        assert is_valid_sudoku("Input: board = \n" + lists.replace("],", "]\n,")) is valid
    assert num_rook_captures(f"Input: board = {json.dumps(seeded.rows(list(POSITION), 8))}") == 3


def solution(source):
    names = {"List": list}
    exec(source, names)
    return names["Solution"]()


def test_the_statements_own_python_agrees(shared):
    text = (shared / "problems/valid-tic-tac-toe.txt").read_text(encoding="utf-8")
    theirs = solution(text[text.index("class Solution") : text.index("Continue Practicing")])
    for flat in every_board(9):
        rows = seeded.rows(flat.replace(".", " "), 3)
        assert valid_tic_tac_toe(rows) == theirs.validTicTacToe(rows)

    text = (shared / "problems/rook-captures.txt").read_text(encoding="utf-8")
    code = text[text.index("class Solution") : text.index("Time Complexity")]
    # The page ran the first five lines together, so the part from the comment on is lost.
    first, body = code.split("\n", 1)
    header, method = first.split(" # ")[0].split(": ", 1)
    start = "    count = rook_row = rook_col = 0"
    theirs = solution(f"{header}:\n" + textwrap.indent(f"{method}\n{start}\n{body}", "    "))
    rng = random.Random(1)
    for _ in range(3000):
        rows = seeded.rows(seeded.rook(rng), 8)
        assert num_rook_captures(rows) == theirs.numRookCaptures(rows)
