"""batch.explain_* agree with the single functions and with the command, row by row."""

import csv
import io
import itertools
import random

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import boardcheck
from boardcheck import BoardError, batch
from tests.support import seeded
from tests.support.boards import ANSWER, POSITION, PUZZLE, ROWS, put
from tests.support.errors import refusal
from tests.support.processes import run

BAD = ["?", "", PUZZLE[1:], "z" * 81, "1 2 3 4 5 6 7 8 9"]
CONTAINERS = [list, iter, np.array, pa.array, pl.Series, pd.Series]


def rows_of(found):
    return list(zip(*(array.tolist() for array in found.values()), strict=True))


def reason(explain, board, details, without_a_board, **options):
    """The row that the single function gives. `details` takes its report."""
    try:
        report = explain(board, **options)
    except BoardError as error:
        return ("malformed", error.code, str(error), *without_a_board)
    if violations := getattr(report, "violations", ()):
        return ("invalid", violations[0].rule, violations[0].message, *details(report))
    is_unfinished = options.get("givens") is not None and not report.solved
    return ("unfinished" if is_unfinished else "fine", "", "", *details(report))


def sudoku_reason(board, **options):
    return reason(boardcheck.explain_sudoku, board, lambda it: [it.solved], [False], **options)


@pytest.mark.parametrize("container", CONTAINERS)
@pytest.mark.parametrize(
    "options", [{}, {"box": (2, 2)}, {"box": (4, 4)}, {"variant": "diagonal"}], ids=str
)
def test_sudokus(options, container):
    rng, box = random.Random(1), options.get("box", (3, 3))
    boards = [rng.choice([seeded.sudoku, seeded.solved_sudoku])(rng, box) for _ in range(200)]
    boards[50:50] = BAD
    expected = [sudoku_reason(board, **options) for board in boards]
    assert rows_of(batch.explain_sudoku(container(boards), **options)) == expected
    assert {verdict for verdict, *_ in expected} == {"fine", "invalid", "malformed"}


@pytest.mark.parametrize("box", [(3, 3), (2, 3)], ids=str)
def test_answers(box):
    rng = random.Random(2)
    pairs = [seeded.graded(rng, box) for _ in range(300)]
    answer, puzzle = pairs[0]
    pairs += [(puzzle, puzzle), (answer, "?"), ("No idea", puzzle)]
    answers, puzzles = zip(*pairs, strict=True)
    expected = [sudoku_reason(board, givens=givens, box=box) for board, givens in pairs]
    assert rows_of(batch.explain_sudoku(answers, givens=puzzles, box=box)) == expected
    assert {verdict for verdict, *_ in expected} == {"fine", "invalid", "unfinished", "malformed"}
    expected = [sudoku_reason(board, givens=puzzle, box=box) for board in answers]
    assert rows_of(batch.explain_sudoku(answers, givens=puzzle, box=box)) == expected


def test_puzzles_get_the_verdicts_of_the_command(tmp_path):
    unique = seeded.minimal_puzzle(random.Random(3))
    boards = [unique, "55" + "." * 79, seeded.IMPOSSIBLE, "1" + "." * 80, ANSWER, unique[1:]]
    found = batch.explain_sudoku(boards, unique=True)
    assert found["rule"].tolist() == [
        "",
        "row",
        "no_solution",
        "several_solutions",
        "full",
        "shape",
    ]
    (tmp_path / "boards.txt").write_text("\n".join(boards), "utf-8")
    _, output, _ = run("sudoku", tmp_path / "boards.txt", "--unique", "--format", "csv")
    verdicts = [record["verdict"] for record in csv.DictReader(io.StringIO(output))]
    assert found["verdict"].tolist() == verdicts


def test_a_search_that_runs_out_of_time_is_undecided():
    found = batch.explain_sudoku(["." * 625], box=(5, 5), unique=True, timeout=1e-9)
    assert (found["verdict"][0], found["rule"][0]) == ("undecided", "timeout")


@pytest.mark.parametrize(
    "options",
    [{}, {"rules": "misere"}, {"rules": "wild"}, {"first": "O"}, {"gravity": True}],
    ids=str,
)
def test_every_position_of_tic_tac_toe(options):
    def details(report):
        return [report.winner or "", report.to_move or ""]

    boards = [*map("".join, itertools.product("XO.", repeat=9)), *BAD]
    explain = boardcheck.explain_tic_tac_toe
    expected = [reason(explain, board, details, ["", ""], **options) for board in boards]
    assert rows_of(batch.explain_tic_tac_toe(boards, **options)) == expected
    numbers = seeded.numbers(boards[: -len(BAD)], "XO")
    found = batch.explain_tic_tac_toe(numbers, symbols=(1, 2, 0), **options)
    assert rows_of(found) == expected[: -len(BAD)]


@pytest.mark.parametrize("rook", [None, "white", "d5"])
def test_rooks(rook):
    boards = [*seeded.several(200, seeded.rook), POSITION, "8/8/8/8/8/8/8/8", *BAD]
    explain = boardcheck.explain_rook_captures
    expected = [reason(explain, board, lambda it: [it.count], [-1], rook=rook) for board in boards]
    assert rows_of(batch.explain_rook_captures(boards, rook=rook)) == expected


def test_a_missing_board_or_puzzle_has_the_rule_null():
    found = batch.explain_sudoku([None, ANSWER, ANSWER], givens=[PUZZLE, None, PUZZLE])
    assert found["rule"].tolist() == ["null", "null", ""]
    assert [message.split()[0] for message in found["message"][:2]] == ["board", "givens"]


def test_rows_keep_their_places_in_a_long_batch():
    boards = [PUZZLE] * 20_000
    boards[4095], boards[4096], boards[-1] = put(PUZZLE, 0, "4"), None, "?"
    found = batch.explain_sudoku(iter(boards))
    assert np.flatnonzero(found["verdict"] != "fine").tolist() == [4095, 4096, 19_999]
    assert np.flatnonzero(found["message"] != "").tolist() == [4095, 4096, 19_999]


@pytest.mark.parametrize("boards", [[], [None], [PUZZLE, "XO.......", POSITION]], ids=len)
@pytest.mark.parametrize(
    "explain", [batch.explain_sudoku, batch.explain_tic_tac_toe, batch.explain_rook_captures]
)
def test_dataframes_take_the_result_as_it_is(explain, boards):
    found = explain(boards)
    assert {type(array) for array in found.values()} == {np.ndarray}
    assert pl.DataFrame(found).dtypes[:3] == [pl.String] * 3
    assert pl.DataFrame(found).rows() == rows_of(found)
    assert list(pd.DataFrame(found).itertuples(index=False)) == rows_of(found)


def test_mistakes_in_the_whole_call_still_raise():
    assert "as text" in str(refusal(batch.explain_sudoku, [float(ANSWER)]))
    assert "as text" in str(refusal(batch.explain_sudoku, [ANSWER], givens=[float(ANSWER)]))
    assert "boards is one board" in str(refusal(batch.explain_sudoku, ROWS))
    assert "givens is one board" in str(refusal(batch.explain_sudoku, [ANSWER] * 9, givens=ROWS))
    assert "givens has 1 cell" in str(refusal(batch.explain_sudoku, [ANSWER], givens="?"))
