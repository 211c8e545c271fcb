"""Every way to write a board gives the reference's answer."""

import collections
import contextlib
import decimal
import io
import json
import random

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boardcheck
from boardcheck import batch, is_valid_sudoku, valid_tic_tac_toe
from tests.reference import rook, sudoku, tic_tac_toe
from tests.support import seeded
from tests.support.boards import POSITION, PUZZLE, ROWS, every_board
from tests.support.errors import refusal, where
from tests.support.grids import GRIDS

GAMES = {
    "is_valid_sudoku": (seeded.sudoku, 9, sudoku.is_valid),
    "valid_tic_tac_toe": (seeded.played, 3, tic_tac_toe.is_valid),
    "num_rook_captures": (seeded.rook, 8, rook.captures),
}


def cells(rows, blank="."):
    return [[blank if cell == "." else cell for cell in row] for row in rows]


def framed(rows):
    rule = "  +" + "---+" * len(rows)
    return "\n".join(["", rule, *(f"  | {' | '.join(row)} |\n{rule}" for row in rows), ""])


class Text(str):
    pass


TEXT = {
    "rows": list,
    "tuple": tuple,
    "deque": collections.deque,
    "subclass": lambda rows: [Text(row) for row in rows],
    "byte rows": lambda rows: [row.encode() for row in rows],
    "readlines": lambda rows: [row + "\r\n" for row in rows],
    "spaces in rows": lambda rows: [row.replace(".", " ") for row in rows],
    "cells": cells,
    "blank cells": lambda rows: cells(rows, ""),
    "space cells": lambda rows: cells(rows, " "),
    "None cells": lambda rows: cells(rows, None),
    "NaN cells": lambda rows: cells(rows, float("nan")),
    "mixed rows": lambda rows: [rows[0], *cells(rows[1:])],
    "flat": "".join,
    "flat line": lambda rows: "".join(rows) + "\n",
    "bytes": lambda rows: "".join(rows).encode(),
    "bytearray": lambda rows: bytearray("".join(rows).encode()),
    "flat cells": lambda rows: list("".join(rows)),
    "array of rows": np.array,
    "array of cells": lambda rows: np.array(cells(rows)),
    "lines": "\n".join,
    "old Mac lines": "\r".join,
    "spaced": lambda rows: "\n\n".join("\t" + " ".join(row) for row in rows),
    "framed": framed,
    "box drawing": lambda rows: framed(rows).translate(str.maketrans("+-|", "┼─│")),
}
NUMBERS = {
    "ints": lambda grid: grid.tolist(),
    "flat ints": lambda grid: grid.ravel().tolist(),
    "floats": lambda grid: grid.astype(float).tolist(),
    "array": lambda grid: grid,
    "big-endian": lambda grid: np.asfortranarray(grid.astype(">i4")),
    "long double": lambda grid: grid.astype(np.longdouble),
    "NaN array": lambda grid: np.where(grid == 0, np.nan, grid),
    "NumPy scalars": lambda grid: [list(row) for row in grid],
    "decimals": lambda grid: [decimal.Decimal(cell) for cell in grid.ravel().tolist()],
}


def assert_answer(name, board, expected):
    assert getattr(boardcheck, name)(board) == expected
    assert getattr(batch, name)([board]).tolist() == [expected]


@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=60)
@given(rng=st.randoms(use_true_random=True))
def test_text_spellings(name, rng):
    generate, width, reference = GAMES[name]
    rows = seeded.rows(generate(rng), width)
    for spell in TEXT.values():
        assert_answer(name, spell(rows), reference(rows))


@settings(max_examples=60)
@given(rng=st.randoms(use_true_random=True))
def test_number_spellings(rng):
    name = "is_valid_sudoku"
    generate, width, reference = GAMES[name]
    flat = generate(rng)
    grid = seeded.numbers([flat]).reshape(width, width)
    for spell in NUMBERS.values():
        assert_answer(name, spell(grid), reference(seeded.rows(flat, width)))


def test_every_mark_for_empty():
    assert all(is_valid_sudoku(PUZZLE.replace(".", empty)) for empty in ".0_")
    assert all(valid_tic_tac_toe("xoX" + empty * 6) for empty in " ._-")


def test_in_flat_and_pasted_sudokus_a_space_is_only_padding():
    assert is_valid_sudoku(" ".join(ROWS))
    assert where(is_valid_sudoku, PUZZLE[:80] + " ") == ("shape", ())
    assert where(batch.is_valid_sudoku, [PUZZLE[:80] + " "]) == ("shape", ())
    assert where(is_valid_sudoku, "\n".join(ROWS).replace(".", " ", 1)) == ("shape", (0,))


def test_a_forum_grid():
    lines = [f"| {row[:3]} | {row[3:6]} | {row[6:]} |" for row in ROWS]
    rules = [".-----.-----.-----.", ":-----+-----+-----:", "*=================*", "'-----'-----'"]
    grid = [rules[0], *lines[:3], rules[1], *lines[3:6], rules[2], *lines[6:], rules[3]]
    assert is_valid_sudoku("\n".join(grid))
    assert where(is_valid_sudoku, "\n".join(grid[:2] + grid[3:])) == ("shape", ())


@pytest.mark.parametrize(
    "paste",
    [
        "\n".join,
        lambda rows: "\n".join(rows).replace(" ", "-"),
        lambda rows: "\n".join(" ".join(row.replace(" ", "-")) for row in rows),
        lambda rows: "\n-+-+-\n".join("|".join(row) for row in rows),
        lambda rows: "\n-----\n".join("|".join(row.replace(" ", "-")) for row in rows),
        lambda rows: "\n---+---+---\n".join(f" {' | '.join(row)}".rstrip() for row in rows),
        lambda rows: "+---+\n" + "".join(f"|{row}|\n" for row in rows) + "+---+",
        framed,
    ],
)
def test_every_pasted_tic_tac_toe(paste):
    for flat in every_board(9):
        board = paste(seeded.rows(flat.replace(".", " "), 3))
        assert valid_tic_tac_toe(board) == (flat in tic_tac_toe.play_every_game()), board


def test_an_indented_tic_tac_toe_keeps_its_spaces():
    assert valid_tic_tac_toe("\n    XOX\n    O O\n    XOX\n    ")
    assert not valid_tic_tac_toe("\n     O \n       \n       \n")


@pytest.mark.parametrize(
    "pasted",
    ["X O X\nO O\nX O X", "    XO\n    OX\n    XO", "X|O|X\nO|O\nX|O|X", "XO.\n---\n---\n..."],
)
def test_a_pasted_tic_tac_toe_is_not_guessed_at(pasted):
    assert refusal(valid_tic_tac_toe, pasted).code == "shape"


def test_a_collapsed_row_is_completed_only_when_that_is_certain():
    assert valid_tic_tac_toe(["X ", " ", "O "])
    for row in (" X", "X", "XO", ""):
        error = refusal(valid_tic_tac_toe, ["...", row, "..."])
        assert (error.code, error.position) == ("shape", (1,))
        assert "write '.'" in str(error)
    assert where(valid_tic_tac_toe, [" X ", " "], shape=(2, 4), k=3) == ("shape", (0,))


def test_a_blank_between_bars_is_a_cell_even_if_it_is_one_too_many():
    assert where(valid_tic_tac_toe, "X | O | O\nX | O | X\nO | X |   | X") == ("shape", (2,))


def test_spaced_numbers_are_not_split_even_in_a_row_of_the_right_width():
    rest = ["_" * 12] * 11
    assert where(is_valid_sudoku, ["1 2 3 4 5 10", *rest], box=(3, 4)) == ("shape", (0,))
    assert is_valid_sudoku([" ".join(map(str, range(1, 13))), *rest], box=(3, 4))


def test_a_lost_row_is_not_taken_for_another_size():
    for board in (ROWS[:8], "\n".join(ROWS[:8]), np.zeros((8, 9))):
        assert str(refusal(is_valid_sudoku, board)) == "board has 8 rows; expected 9"


def cells_of(board, explain=boardcheck.explain_sudoku, **options):
    return explain(board, **options)._board


@pytest.mark.parametrize("drawing", GRIDS)
@pytest.mark.parametrize(
    ("explain", "options", "generate", "width"),
    [
        (boardcheck.explain_sudoku, {}, seeded.sudoku, 9),
        (boardcheck.explain_sudoku, {"box": (2, 2)}, lambda rng: seeded.sudoku(rng, (2, 2)), 4),
        (boardcheck.explain_sudoku, {"box": (4, 4)}, lambda rng: seeded.sudoku(rng, (4, 4)), 16),
        (boardcheck.explain_tic_tac_toe, {}, seeded.played, 3),
        (boardcheck.explain_rook_captures, {}, seeded.rook, 8),
    ],
    ids=["9x9", "4x4", "16x16", "3x3", "chess"],
)
def test_further_ways_to_draw_a_grid(drawing, explain, options, generate, width):
    rng = random.Random(1)
    for flat in (generate(rng) for _ in range(50)):
        if drawing != "framed spaces" or flat.count(".") != 1:
            text = "\n".join(GRIDS[drawing](seeded.rows(flat, width)))
            assert cells_of(text, explain, **options) == flat, text


def test_a_board_as_programs_print_it():
    grid = seeded.numbers([PUZZLE]).reshape(9, 9)
    for text in (str(grid), repr(grid), str(grid.tolist()), str(grid * 1.0), f"rows = {ROWS}"):
        assert cells_of(text) == PUZZLE, text
    assert cells_of(json.dumps(grid.tolist(), indent=2)) == PUZZLE
    assert cells_of(f"```\n{PUZZLE}\n```") == cells_of("/".join(ROWS)) == PUZZLE
    assert cells_of("['XO ', ' X ', '   ']", boardcheck.explain_tic_tac_toe) == "XO..X...."


def test_rows_of_uneven_length_do_not_make_up_for_each_other():
    rows = [ROWS[0][:8], ROWS[0][8] + ROWS[1], *ROWS[2:]]
    for text in (str(rows), "/".join(rows), str([list(row) for row in rows])):
        assert where(is_valid_sudoku, text) == ("shape", ())


def test_a_top_line_that_counts_is_a_row_unless_the_rows_are_labelled():
    assert cells_of("\n".join(["123456789", *ROWS[1:]])) == "123456789" + PUZZLE[9:]
    assert where(is_valid_sudoku, "\n".join(["1 2 3 4 5 6 7 8 9", *ROWS])) == ("shape", ())
    lettered = [f"{label} {row}" for label, row in zip("ABCDEFGHJ", ROWS, strict=True)]
    assert cells_of("\n".join(["  123456789", *lettered])) == PUZZLE
    assert where(is_valid_sudoku, "\n".join(["  123456789", *lettered[:8]])) == ("shape", ())


def test_a_mark_too_many_does_not_make_up_for_a_blank_between_bars():
    text = "1 | 2 | 3 | 4\n3 | 4 | 1 | 2\n2 | 1 | 4 | 3\n4 |   | 3 | 2 | 1"
    assert where(is_valid_sudoku, text, box=(2, 2)) == ("shape", (3,))


def test_labels_must_be_in_order():
    lines = GRIDS["R1:"](ROWS)
    assert where(is_valid_sudoku, "\n".join([*lines[:4], lines[3], *lines[5:]])) == ("layout", (4,))


def test_a_blank_among_marked_empty_cells_is_a_lost_cell():
    framed = "\n".join(GRIDS["framed spaces"](ROWS))
    assert refusal(is_valid_sudoku, framed.replace("|   ", "| . ", 1)).code == "shape"
    sheet = "\n".join(map(",".join, ROWS))
    assert where(is_valid_sudoku, sheet.replace("4", "", 1)) == ("cell", (0, 2))


@pytest.mark.parametrize(
    "pasted",
    ["X 0 .\n. O .\n. . X", "   | O O | X\n X | O | O\n X | X | O", "XX |   |  \nX|O|X\nO|X|O"],
)
def test_a_slip_in_tic_tac_toe_is_not_read_as_another_board(pasted):
    assert refusal(valid_tic_tac_toe, pasted).code == "cell"


def test_further_ways_to_write_a_fen():
    fen = "8/3p4/8/p2R1Bp1/8/3p4/8/8"
    for text in (f"{fen}_w_-_-_0_1", fen.replace("R", "R~"), f"{fen}[Qpp] w - -", f"{fen}[]"):
        assert cells_of(text, boardcheck.explain_rook_captures) == POSITION
        assert batch.num_rook_captures([text]).tolist() == [3]
    for text in (fen.replace("p2", "p2~"), fen.replace("R", "R~~"), f"{fen}[Q"):
        assert refusal(boardcheck.num_rook_captures, text).code == "shape"


def test_no_hint_names_a_box_of_one_row():
    for side in (5, 7, 11):
        assert "box" not in str(refusal(is_valid_sudoku, "." * side * side))
    assert "box=(2, 3)" in str(refusal(is_valid_sudoku, "." * 36))


FRAMES = {
    "a bar for each cell": lambda row, _: f"| {' | '.join(row)} |",
    "no spaces": lambda row, _: f"|{'|'.join(row)}|",
    "a double border": lambda row, _: f"|| {' | '.join(row)} ||",
    "no border": lambda row, _: " | ".join(row),
    "a bar for each box": lambda row, width: (
        f"| {' | '.join(map(' '.join, seeded.rows(row, width)))} |"
    ),
    "box drawing": lambda row, _: f"  │ {' │ '.join(row)} │",
    "a right border alone": lambda row, _: f"{' | '.join(row)} |",
    "a comma after each cell": lambda row, _: f"{','.join(row)},",
    "spaces": lambda row, _: " ".join(row),
    "commas": lambda row, _: ",".join(row),
    "tabs": lambda row, _: "\t".join(row),
}


@pytest.mark.parametrize("frame", FRAMES)
@pytest.mark.parametrize("box", [(2, 2), (2, 3), (3, 3)])
@pytest.mark.parametrize("first", [0, 1])
def test_a_first_column_that_counts_up_is_not_taken_for_labels(first, box, frame):
    rng, side = random.Random(1), box[0] * box[1]
    for share in (0, 0, 0.3, 0.6, 0.9):
        rows = seeded.rows(seeded.erased(rng, seeded.solved_sudoku(rng, box), share), side)
        rows = [f"{first + at}{row[1:]}" for at, row in enumerate(rows)]
        expected = boardcheck.explain_sudoku(rows, box=box)
        text = "\n".join(FRAMES[frame](row, box[1]) for row in rows)
        assert boardcheck.explain_sudoku(text, box=box) == expected, text
        (entry,) = boardcheck.read_boards(io.StringIO(text), "sudoku", box=box)
        assert entry.board == "".join(rows).replace("0", "."), text


@pytest.mark.parametrize("sign", ["#", "//"])
def test_a_comment_in_a_broken_list_ends_with_its_line(sign):
    assert valid_tic_tac_toe(f"[1, 0, 0, 0, {sign} X starts\n2, 0, 0, 0, 0]", symbols=(1, 2, 0))
    with pytest.raises(boardcheck.BoardError):
        valid_tic_tac_toe(
            f"[1, 0, 0, 0, 2, 0, 0, 0, 0 {sign} one board\n, 1, 1]", symbols=(1, 2, 0)
        )


def test_the_break_in_a_list_is_no_empty_cell():
    assert valid_tic_tac_toe("[X|O|X|O|X\n|O|X|O|X]")
    with pytest.raises(boardcheck.BoardError):
        valid_tic_tac_toe("[X|O|X|\n|O|X|O|X|O]")


def test_a_sudoku_may_not_mix_zeros_with_missing_cells():
    cells = [0, None, *[1] * 14]
    for board in (cells, np.array(cells, float), str(cells)):
        assert where(is_valid_sudoku, board, box=(2, 2)) == ("cell", (0, 1))
        assert where(batch.is_valid_sudoku, [board], box=(2, 2)) == ("cell", (0, 1))


def test_rows_that_may_have_a_space_between_their_cells_are_never_misread():
    for flat in every_board(9):
        text = "\n".join(map(" ".join, seeded.rows(flat.replace(".", " "), 3)))
        with contextlib.suppress(boardcheck.BoardError):
            assert cells_of(text, boardcheck.explain_tic_tac_toe) == flat, text
    assert refusal(valid_tic_tac_toe, "     \n  X  \n     ").code == "shape"


@pytest.mark.parametrize("between", [" ", " w - - 0 1 ", " w - - 0 1,", "_"])
def test_two_fens_are_no_position(between):
    text = f"8/3p4/8/p2R1Bp1/8/3p4/8/8{between}R7/8/8/8/8/8/8/8"
    assert "second FEN" in str(refusal(boardcheck.num_rook_captures, text))
    assert "second FEN" in str(refusal(batch.num_rook_captures, pa.array([text])))
