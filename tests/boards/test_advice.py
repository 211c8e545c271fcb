"""Messages that say what to do after a common mistake."""

import io

import pandas as pd

from boardcheck import batch, num_rook_captures, read_boards, score_sudoku, valid_tic_tac_toe
from tests.support.boards import PUZZLE
from tests.support.errors import refusal


def test_a_zero_typed_for_an_o():
    message = str(refusal(valid_tic_tac_toe, ["X0 ", " X ", "   "]))
    assert "change the zero to the letter O" in message


def test_a_board_whose_only_rook_is_black():
    assert "a capital R" in str(refusal(num_rook_captures, "r7/8/8/8/8/8/8/8"))


def test_a_whole_table_in_place_of_its_column():
    table = pd.DataFrame({"name": ["Dawn"], "puzzle": [PUZZLE]})
    assert "pass that column" in batch.explain_sudoku(table)["message"][0]


def test_a_column_number_that_counts_from_one():
    entries = read_boards(io.StringIO(f"name,puzzle\nDawn,{PUZZLE}"), "sudoku", column=2)
    assert "it has 2 columns, numbered from 0" in str(refusal(list, entries))


def test_an_answer_that_only_changes_a_given_does_not_look_like_full_marks():
    score = score_sudoku("2234341221434321", givens="12....1..1.34...", box=(2, 2))
    assert "Not solved: 10 of 10 right" in str(score)
