"""Tic-tac-toe in the user's own symbols, by every road."""

import io
import json

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from boardcheck import batch, explain_tic_tac_toe, read_boards, valid_tic_tac_toe
from tests.reference import tic_tac_toe
from tests.support import seeded
from tests.support.boards import every_board
from tests.support.errors import refusal, where
from tests.support.processes import run

BOARDS = list(every_board(9))[::37]
ANSWERS = [flat in tic_tac_toe.play_every_game() for flat in BOARDS]
NUMBERS = [(1, -1, 0), (1, 2, 0), (0, 1, 2), (-1, 1, 0), (5, -3, -100), (255, 128, 7), (1000, 0, 1)]
CHARACTERS = ["RY.", "xob", "OX.", "120", ".o-", "R Y", "●○·", ("é", "ß", "_")]


def spelled(symbols):
    return [[symbols["XO.".index(cell)] for cell in flat] for flat in BOARDS]


def read(text, symbols):
    return [entry.board for entry in read_boards(io.StringIO(text), "tic-tac-toe", symbols=symbols)]


@pytest.mark.parametrize("symbols", NUMBERS + CHARACTERS, ids=str)
def test_every_road_gives_the_same_answers(symbols):
    boards = spelled(symbols)
    assert [valid_tic_tac_toe(cells, symbols=symbols) for cells in boards] == ANSWERS
    reports = [explain_tic_tac_toe(seeded.rows(cells, 3), symbols=symbols) for cells in boards]
    assert [report._board for report in reports] == BOARDS
    array = np.array(boards)
    for container in (boards, array, pd.DataFrame(array), pl.DataFrame(array), pa.array(boards)):
        assert batch.valid_tic_tac_toe(container, symbols=symbols).tolist() == ANSWERS
    assert read(json.dumps(boards), symbols) == BOARDS
    if " " not in symbols:
        assert read("\n".join(",".join(map(str, cells)) for cells in boards), symbols) == BOARDS


@pytest.mark.parametrize(
    ("symbols", "dtype"),
    [((1, -1, 0), "i1"), ((255, 128, 7), "u1"), ((5, -3, -100), "f4"), ((-128, -127, 0), "i1")],
)
def test_arrays_of_each_type(symbols, dtype):
    array = np.array(spelled(symbols), dtype)
    for boards in (array, np.asfortranarray(array), list(array)):
        assert batch.valid_tic_tac_toe(boards, symbols=symbols).tolist() == ANSWERS


def test_text_in_stated_symbols():
    for board, symbols in [
        (["Ry.", ".r.", "..."], "rY."),
        ("120010000", (1, 2, 0)),
        (["120", "010", "000"], (1, 2, 0)),
        ("1 -1 0\n0 1 0\n0 0 0", (1, -1, 0)),
        (["1 -1 0", "0 1 0", "0 0 0"], (1, -1, 0)),
        ("[[1.0, -1.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 0.0]]", [1, -1, 0]),
        (["x", "o", "", None, "x", float("nan"), "b", " ", "B"], "xob"),
    ]:
        assert explain_tic_tac_toe(board, symbols=symbols)._board == "XO..X....", board


@pytest.mark.parametrize(
    ("symbols", "strangers"),
    [("RY.", ["X", "_", "-", "·", 0, 1]), ((1, -1, 0), ["X", ".", "", None, float("nan"), 2, 0.5])],
)
def test_nothing_else_is_a_cell(symbols, strangers):
    for stranger in strangers:
        board = [symbols[0]] * 8 + [stranger]
        assert where(valid_tic_tac_toe, board, symbols=symbols) == ("cell", (2, 2))
        for boards in ([board] * 40, pd.DataFrame([board] * 40)):
            assert batch.valid_tic_tac_toe(boards, symbols=symbols, errors="mask").mask.all()
    assert where(valid_tic_tac_toe, ["RY ", "...", "..."], symbols="RY.") == ("cell", (0, 2))


def test_a_null_is_empty_even_where_a_dot_is_a_mark():
    column = pa.array([[".", None, "", "o", "-", "-", "-", "-", "-"]] * 40)
    assert batch.valid_tic_tac_toe(column, symbols=".o-").all()


def test_without_symbols_a_number_is_no_cell():
    numbers = [1, -1, 0, 0, 1, 0, 0, 0, 0]
    for board in (numbers, np.array(numbers), str(numbers), "1 -1 0\n0 1 0\n0 0 0", "120010000"):
        error = refusal(valid_tic_tac_toe, board)
        assert (error.code, error.position) == ("cell", (0, 0))
        assert "symbols=(1, -1, 0)" in str(error)
    for boards in ([numbers], np.zeros((40, 9), "u1"), pl.DataFrame([numbers], orient="row")):
        assert "symbols=" in str(refusal(batch.valid_tic_tac_toe, boards, errors="mask"))
    beginners = [1, "X", "X", "O", "O", "X", "X", "O", "O"]
    assert where(explain_tic_tac_toe, beginners) == ("cell", (0, 0))
    assert batch.valid_tic_tac_toe([beginners], errors="mask").tolist() == [None]


@pytest.mark.parametrize(
    "symbols",
    ["XO", "Xx.", "XO.-", "XO\n", (1, 1, 0), (1, "O", 0), (True, False, 2), (1.5, 2, 0), 3],
)
def test_bad_symbols(symbols):
    with pytest.raises((TypeError, ValueError), match=r"^symbols "):
        valid_tic_tac_toe("." * 9, symbols=symbols)


@pytest.mark.parametrize(
    ("symbols", "row"), [("-1,1,0", "1,1,0,0,0,0,0,0,0"), ("x,o,b", "o,o,b,b,b,b,b,b,b")]
)
def test_the_command(symbols, row):
    status, output, _ = run("tic-tac-toe", "--symbols", symbols, text=row)
    assert (status, output[:24]) == (1, "<stdin>:1: O has 2 marks")
