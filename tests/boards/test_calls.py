"""However a single function is called, it is one function with one answer."""

import ctypes
import inspect
import pickle
import random

import numpy as np
import pytest

import boardcheck
from boardcheck import BoardError, is_solved_sudoku, is_valid_sudoku, valid_tic_tac_toe
from tests.reference import sudoku
from tests.support import seeded
from tests.support.boards import ANSWER, POSITION, PUZZLE, ROWS, put
from tests.support.errors import refusal
from tests.support.processes import run_python

GAMES = {
    "is_valid_sudoku": (seeded.sudoku, 9),
    "is_solved_sudoku": (lambda rng: seeded.graded(rng)[0], 9),
    "valid_tic_tac_toe": (seeded.played, 3),
    "num_rook_captures": (seeded.rook, 8),
}


def outcome(function, *arguments, **options):
    try:
        answer = function(*arguments, **options)
    except BoardError as error:
        return str(error), vars(error)
    return type(answer), answer


@pytest.mark.parametrize("name", GAMES)
def test_a_lone_board_a_named_one_and_defaults_written_out(name):
    function, (generate, width) = getattr(boardcheck, name), GAMES[name]
    _, *options = inspect.signature(function).parameters.values()
    defaults = {option.name: option.default for option in options}
    rng = random.Random(1)
    for number in range(300):
        flat = generate(rng)
        if number % 3 == 0:
            flat = put(flat, rng.randrange(len(flat)), rng.choice(["?", "\0", "é", ""]))
        rows = seeded.rows(flat, width)
        for board in (flat, rows, tuple(rows), [list(row) for row in rows]):
            alone = outcome(function, board)
            assert alone == outcome(function, board=board) == outcome(function, board, **defaults)


@pytest.mark.parametrize("name", GAMES)
def test_the_functions_are_ordinary_builtins(name):
    function = getattr(boardcheck, name)
    assert (function.__name__, inspect.isbuiltin(function)) == (name, True)
    assert function.__doc__.startswith("Return ")
    assert pickle.loads(pickle.dumps(function)) is function
    for arguments, options in [((), {}), ((POSITION, PUZZLE), {}), ((PUZZLE,), {"size": 9})]:
        with pytest.raises(TypeError, match=name):
            function(*arguments, **options)


@pytest.mark.parametrize("box", [(3.0, 3), (3, "3"), b"\3\3", {3: 3}, None])
def test_what_only_looks_like_the_default_box_is_refused(box):
    with pytest.raises(TypeError, match=r"^box"):
        is_valid_sudoku(ROWS, box=box)


def test_options_near_the_defaults_still_count():
    assert not is_valid_sudoku("1" + "." * 7 + "." * 72 + "1", box=(3, 3), variant="diagonal")
    assert valid_tic_tac_toe("O........", shape=(3, 3), k=3, first="O")
    assert valid_tic_tac_toe("O........", rules="wild")
    assert not valid_tic_tac_toe("X........", gravity=True)
    assert not valid_tic_tac_toe("XX.O.O...", k=2)


def test_row_strings_on_every_vector_path():
    code = """
        import random, boardcheck
        from tests.support import seeded
        from tests.reference import rook, sudoku
        rng = random.Random(1)
        sudokus = [seeded.rows(seeded.sudoku(rng), 9) for _ in range(300)]
        positions = [seeded.rows(seeded.rook(rng), 8) for _ in range(300)]
        print(all(boardcheck.is_valid_sudoku(rows) == sudoku.is_valid(rows) for rows in sudokus))
        print(all(boardcheck.num_rook_captures(rows) == rook.captures(rows) for rows in positions))
    """
    for cap in ("scalar", "avx2", ""):
        assert run_python(code, BOARDCHECK_SIMD=cap).split() == ["True", "True"]


class Row(list):
    """The tuned paths decline any list but an exact one."""


@pytest.mark.parametrize("name", ["is_valid_sudoku", "num_rook_captures"])
def test_lists_of_strings_with_any_object_in_any_cell(name):
    function, (make, width), rng = getattr(boardcheck, name), GAMES[name], random.Random(1)
    # CPython keeps most of these close to its strings of one ASCII character.
    objects = [*map(chr, range(300)), *map(bytes, zip(range(256))), *range(-5, 257), "", "__len__"]

    def outcome(board):
        try:
            return function(board)
        except BoardError as error:
            return error.code, error.position

    for at, cell in enumerate(objects * 3):
        rows = [list(row) for row in seeded.rows(make(rng), width)]
        rows[at // width % width][at % width] = cell
        assert outcome(rows) == outcome([Row(row) for row in rows])


def test_givens_in_every_pairing_of_spellings():
    def spellings(flat):
        return flat, seeded.rows(flat, 9), seeded.numbers([flat]).reshape(9, 9)

    rng = random.Random(1)
    for _ in range(200):
        answer, puzzle = seeded.graded(rng)
        expected = sudoku.is_solved(seeded.rows(answer, 9), seeded.rows(puzzle, 9))
        for board in spellings(answer):
            for givens in spellings(puzzle):
                assert is_solved_sudoku(board, givens=givens) == expected


def test_bad_givens_are_blamed_first_and_whatever_the_verdict():
    for board in (ANSWER, PUZZLE, put(ANSWER, 0, "?")):
        for givens in (put(PUZZLE, 80, "?"), np.full((9, 9), 10)):
            assert str(refusal(is_solved_sudoku, board, givens=givens)).startswith("givens[")


def test_the_functions_enter_by_the_short_way():
    entry_point = ctypes.PYFUNCTYPE(ctypes.c_size_t, ctypes.py_object)(
        ("PyCFunction_GetFunction", ctypes.pythonapi)
    )
    entry_points = [entry_point(getattr(boardcheck, name)) for name in GAMES]
    assert entry_points == boardcheck._native.SHORT_ENTRY_POINTS


def test_a_call_late_in_shutdown():
    # The interpreter drops its codecs only after its modules.
    code = """
        import codecs, os
        from boardcheck import is_valid_sudoku

        class Late:
            def __call__(self, name):
                return None

            def __del__(self, check=is_valid_sudoku, write=os.write):
                write(1, b"%d" % check([[None] * 9] * 9))

        codecs.register(Late())
    """
    assert run_python(code) == "1"
