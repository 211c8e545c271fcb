"""Labelling a whole data set: audits in a batch, masked scores, and boards read as numbers."""

import io
import random
from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from boardcheck import BoardError, audit_sudoku, batch, score_sudoku
from tests.support import seeded
from tests.support.errors import refusal

SMALL, ANSWER = "12....1..1.34...", "1234341221434321"


def test_a_batch_of_audits_agrees_with_single_ones():
    rng = random.Random(1)
    puzzles = seeded.several(60, seeded.minimal_puzzle)
    puzzles += [seeded.erased(rng, puzzle, 0.1) for puzzle in puzzles[:10]] + ["55" + "." * 79]
    audits = [audit_sudoku(puzzle) for puzzle in puzzles]
    assert len({audit.difficulty for audit in audits}) > 3
    assert {name: array.tolist() for name, array in batch.audit_sudoku(puzzles).items()} == {
        "unique": [audit.unique for audit in audits],
        "clues": [audit.clues for audit in audits],
        "difficulty": [audit.difficulty or "" for audit in audits],
    }
    assert [len(array) for array in batch.audit_sudoku([]).values()] == [0, 0, 0]


def test_a_malformed_board_is_masked_in_every_array_of_audits():
    with pytest.raises(BoardError) as raised:
        batch.audit_sudoku([SMALL, "12"], box=(2, 2))
    assert raised.value.index == 1
    arrays = batch.audit_sudoku([SMALL, "12"], box=(2, 2), errors="mask").values()
    assert [array.tolist() for array in arrays] == [[True, None], [6, None], ["easy", None]]
    assert [array.data[1] for array in arrays] == [False, -1, ""]


def test_an_audit_that_times_out_is_masked():
    found = batch.audit_sudoku(["." * 625], box=(5, 5), timeout=1e-9, errors="mask")
    assert found["unique"].tolist() == [None]


@pytest.mark.parametrize("bad", ["11" + "." * 14, "12", None])
def test_only_a_puzzle_that_cannot_be_scored_is_masked(bad):
    answers, puzzles = [ANSWER, ANSWER, "No idea", 42], [bad, SMALL, SMALL, SMALL]
    scores = batch.score_sudoku(answers, givens=puzzles, box=(2, 2), errors="mask")
    assert scores["right"].tolist() == [None, 10, 0, 0]
    assert scores["malformed"].tolist() == [None, False, True, True]
    assert [array.data[0] for array in scores.values()] == [False, True, -1, 0, 0, 0]


@pytest.mark.parametrize(
    "function",
    [
        batch.is_valid_sudoku,
        batch.audit_sudoku,
        batch.canonical_sudoku,
        partial(batch.is_solved_sudoku, givens=SMALL),
        partial(batch.score_sudoku, givens=SMALL),
        lambda numbers, **options: batch.score_sudoku([ANSWER] * 3, givens=numbers, **options),
    ],
)
@pytest.mark.parametrize(
    "container",
    [list, np.array, pd.Series, pl.Series, pa.array, partial(pd.Series, dtype=object)],
)
@pytest.mark.parametrize("kind", [int, float])
def test_boards_that_were_read_as_numbers_raise(function, container, kind):
    with pytest.raises(BoardError, match="as text"):
        function(container([kind(ANSWER)] * 3), box=(2, 2), errors="mask")


@pytest.mark.parametrize("side", [3, 5])
def test_answers_that_are_huge_integers_raise(side):
    answers = [int("1" * side**4)] * 2
    with pytest.raises(BoardError, match="as text"):
        batch.is_valid_sudoku(answers, box=(side, side), errors="mask")


def test_perfect_answers_that_pandas_read_as_numbers_raise():
    (puzzle,) = seeded.several(1, seeded.minimal_puzzle)
    solution = "".join(map(str, batch.solve_sudoku([puzzle])[0]))
    frame = pd.read_csv(io.StringIO(f"answer\n{solution}\n{solution}\n")).map(int)
    with pytest.raises(BoardError, match="as text"):
        batch.score_sudoku(frame["answer"], givens=puzzle)


ANSWERS, PUZZLES = (
    ["1234341221434321", "2143341212344321"],
    ["123434122143....", "214334121234...."],
)


@pytest.mark.parametrize("grade", [batch.score_sudoku, batch.is_solved_sudoku])
def test_pandas_answers_must_have_the_index_of_their_puzzles(grade):
    answers, puzzles = pd.Series(ANSWERS)[::-1], pd.Series(PUZZLES)
    for boards in (answers, answers.to_frame()):
        with pytest.raises(ValueError, match=r"reindex.*to_numpy"):
            grade(boards, givens=puzzles, box=(2, 2))
    found = grade(answers, givens=puzzles.reindex(answers.index), box=(2, 2))
    assert (found["solved"] if isinstance(found, dict) else found).all()


def test_swapped_arguments_are_not_scored():
    for error in (
        refusal(batch.score_sudoku, PUZZLES, givens=ANSWERS, box=(2, 2)),
        refusal(score_sudoku, PUZZLES[0], givens="1" * 16, box=(2, 2)),
    ):
        assert (error.code, "swapped" in str(error)) == ("puzzle", True)


@pytest.mark.parametrize("grade", [batch.score_sudoku, batch.is_solved_sudoku])
def test_a_whole_table_is_not_taken_for_the_answers(grade):
    columns = {"puzzle": PUZZLES, "answer": ANSWERS}
    frame, table = pd.DataFrame(columns), pa.table(columns)
    for boards in (frame, frame.to_numpy(), pl.DataFrame(columns), table, table.to_reader()):
        error = refusal(grade, boards, givens=PUZZLES, box=(2, 2), errors="mask")
        assert str(error).startswith("boards has 2 columns")
