"""Bad boards and bad options get quick errors that say what is wrong."""

import fractions
import itertools
import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardcheck import BoardError, batch, is_valid_sudoku, num_rook_captures, valid_tic_tac_toe
from tests.support import seeded
from tests.support.boards import POSITION, PUZZLE, ROWS, put
from tests.support.errors import refusal, where

GAMES = [
    (is_valid_sudoku, PUZZLE, 9),
    (valid_tic_tac_toe, "XO.......", 3),
    (num_rook_captures, POSITION, 8),
]
each_game = pytest.mark.parametrize(("check", "flat", "width"), GAMES)


def test_the_message_stands_alone():
    error = refusal(is_valid_sudoku, seeded.rows(put(PUZZLE, 22, "x"), 9))
    assert str(error) == "board[2][4] is 'x'; expected 1-9, or '.' for an empty cell"
    assert (error.code, error.position, error.index) == ("cell", (2, 4), None)
    assert isinstance(error, ValueError)


def test_the_error_survives_pickling():
    error = refusal(batch.is_valid_sudoku, [PUZZLE, put(PUZZLE, 22, "x")])
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy)) == (BoardError, str(error))
    assert (copy.code, copy.position, copy.index) == ("cell", (2, 4), 1)


def test_malformed_outranks_invalid():
    assert where(is_valid_sudoku, "55" + "." * 78 + "?") == ("cell", (8, 8))


@each_game
@pytest.mark.parametrize(
    "board", [None, 5, 1.5, True, {}, {"a"}, object(), itertools.repeat("..."), np.array(5), list]
)
def test_what_cannot_be_a_board_is_a_type_error(check, flat, width, board):
    with pytest.raises(TypeError, match=r"^board is "):
        check(board)


@each_game
def test_wrong_sizes(check, flat, width):
    rows = seeded.rows(flat, width)
    for board in ("", [], flat[1:], flat + ".", rows[1:], rows * 2, list(flat[1:]), "." * 10**7):
        assert where(check, board) == ("shape", ())
    for row in (rows[1] + ".", rows[1][1:], list(rows[1][1:]), None, 7, iter(rows[1])):
        assert where(check, [rows[0], row, *rows[2:]]) == ("shape", (1,))


@each_game
@pytest.mark.parametrize(
    ("stray", "shown"),
    [
        ("?", "'?'"),
        ("\0", r"'\x00'"),
        ("\x1b", r"'\x1b'"),
        ("é", "'é'"),
        ("\u202e", r"'\u202e'"),
        ("\u0131", "'\u0131'"),
        ("\ud800", r"'\ud800'"),
        ("😀", "'😀'"),
        ("\U000e0001", r"'\U000e0001'"),
    ],
)
def test_stray_characters_are_placed_and_escaped(check, flat, width, stray, shown):
    flat = put(flat, width + 2, stray)
    rows = seeded.rows(flat, width)
    for board in (flat, rows, list(flat), [list(row) for row in rows], "\n".join(rows)):
        error = refusal(check, board)
        assert (error.code, error.position) == ("cell", (1, 2))
        assert str(error).startswith(f"board[1][2] is {shown};")


def test_a_letter_that_looks_like_a_mark_is_told_apart():
    assert str(refusal(valid_tic_tac_toe, "\N{CYRILLIC CAPITAL LETTER HA}........")).endswith(
        "U+0425"
    )


@each_game
@pytest.mark.parametrize(
    "cell",
    [
        *(10, 255, 257, -2, 2**64 + 1, 10**400, 1.5, float("inf"), True, False, 1j),
        *(np.True_, np.float32(1.5), np.timedelta64(1, "s"), np.ma.masked, np.clongdouble(1 + 1j)),
        *(fractions.Fraction(10**30 + 1, 10**30), "11", "x" * 10**6, [1], {}, b"\xff"),
    ],
    ids=lambda cell: repr(cell)[:20],
)
def test_bad_cells(check, flat, width, cell):
    error = refusal(check, [cell] + ["."] * (len(flat) - 1))
    assert (error.code, error.position) == ("cell", (0, 0))
    assert len(str(error)) < 150
    assert where(check, [cell] + [0] * (len(flat) - 1)) == ("cell", (0, 0))


@pytest.mark.parametrize(("claimed", "real"), [(9, 10**18), (9, 3), (10**18, 9), (81, 9)])
def test_a_lying_length(claimed, real):
    class Liar:
        def __len__(self):
            return claimed

        def __getitem__(self, index):
            return ROWS[range(real)[index] % 9]

    assert where(is_valid_sudoku, Liar()) == ("shape", ())


def test_a_list_that_holds_itself():
    board = []
    board.extend([board] * 9)
    assert where(is_valid_sudoku, board) == ("cell", (0, 0))


def test_an_error_in_the_boards_own_code_passes_through():
    class Broken(list):
        def __iter__(self):
            raise KeyError("mine")

    with pytest.raises(KeyError, match="mine"):
        batch.is_valid_sudoku([Broken(ROWS)], errors="mask")


@pytest.mark.parametrize(
    ("check", "name", "values", "error"),
    [
        (
            is_valid_sudoku,
            "box",
            [(0, 3), (-3, -3), (1, 3), (2, 13), (3,), (10**30, 2)],
            ValueError,
        ),
        (is_valid_sudoku, "box", [3, "3x3", None, (3.0, 3), (True, 4)], TypeError),
        (
            is_valid_sudoku,
            "symbols",
            ["", "123456788", "aA3456789", "12345678.", "\ud800"],
            ValueError,
        ),
        (is_valid_sudoku, "symbols", [123456789, list("123456789")], TypeError),
        (
            valid_tic_tac_toe,
            "shape",
            [(0, 3), (65, 64), (2**32, 2**32), (9,), (2,) * 4],
            ValueError,
        ),
        (valid_tic_tac_toe, "k", [0, -1, 4, 10**30], ValueError),
        (valid_tic_tac_toe, "k", ["3", 3.0, True], TypeError),
        (valid_tic_tac_toe, "first", ["Z", ""], ValueError),
        (valid_tic_tac_toe, "rules", ["gomoku"], ValueError),
        (num_rook_captures, "rook", ["z9", "a0", "", "d44"], ValueError),
        (num_rook_captures, "rook", [27, True], TypeError),
        (batch.is_valid_sudoku, "errors", ["ignore"], ValueError),
        (batch.is_valid_sudoku, "threads", [0, -1], ValueError),
        (batch.is_valid_sudoku, "threads", [1.0, "2"], TypeError),
    ],
)
def test_bad_options_are_refused_by_name_before_the_board(check, name, values, error):
    for value in values:
        with pytest.raises(error, match=rf"^{name}\b") as caught:
            check(["?"], **{name: value})
        assert type(caught.value) is error


def test_k_must_be_given_with_another_shape():
    with pytest.raises(ValueError, match=r"^k must be given"):
        valid_tic_tac_toe("." * 16, shape=(4, 4))


JUNK = st.sampled_from([*" .-|+/\n\r\t0129XORp\0é", "", "10", None, 0, 1, -1, 2, 1.5])


@each_game
@settings(max_examples=300)
@given(data=st.data())
def test_a_damaged_board_fares_the_same_alone_and_in_a_batch(check, flat, width, data):
    board = list(flat)
    for at in data.draw(st.lists(st.integers(0, len(flat) - 1), max_size=3)):
        board[at] = data.draw(JUNK)
    if data.draw(st.booleans()):
        board = seeded.rows(board, width)
    if data.draw(st.booleans()):
        joined = ["".join(map(str, part)) if isinstance(part, list) else part for part in board]
        board = joined if len(board) == width else "".join(map(str, board))
    many = getattr(batch, check.__name__)
    try:
        expected = check(board)
    except BoardError:
        alone, together = refusal(check, board), refusal(many, [board])
        assert (together.code, together.position) == (alone.code, alone.position)
        assert str(together) == str(alone).replace("board", "boards[0]", 1)
    else:
        assert many([board]).tolist() == [expected]
