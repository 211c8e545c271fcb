"""What compare accepts as a solution, and what it says about everything else."""

import functools

import pytest

import boardcheck
from boardcheck import BoardError, compare, is_valid_sudoku, num_rook_captures, valid_tic_tac_toe
from tests.compare.right_solutions import rook_with_steps, sudoku_with_sets, tic_tac_toe_with_lines

SUDOKUS = ["1" + "." * 80, "1" + "." * 79 + "1", "11" + "." * 79]
POSITIONS = ["X........", "O........"]


class Solution:
    """It is right only if each board gets a new instance."""

    def __init__(self):
        self.seen = set()

    def isValidSudoku(self, board):
        return all(self.add(r, c, board[r][c]) for r in range(9) for c in range(9))

    def add(self, r, c, digit):
        keys = {("row", r, digit), ("column", c, digit), (r // 3, c // 3, digit)}
        is_new = digit == "." or self.seen.isdisjoint(keys)
        self.seen |= keys
        return is_new


class Both:
    def validTicTacToe(self, board):
        return tic_tac_toe_with_lines(board)

    @staticmethod
    def numRookCaptures(board):
        return rook_with_steps(board)


class Checker:
    def check(self, board):
        return self._check(board)

    def _check(self, board):
        return tic_tac_toe_with_lines(board)


class TwoMethods(Checker):
    def another(self):
        pass


class Callable(TwoMethods):
    __call__ = Checker.check


def validTicTacToe(board):
    return tic_tac_toe_with_lines(board)


def takes_self(self, board):
    pass


def test_a_class_gets_a_new_instance_for_each_board():
    assert compare(Solution, boards=SUDOKUS)
    assert compare(Solution, is_valid_sudoku, boards=SUDOKUS)


@pytest.mark.parametrize("solution", [Solution(), Solution().isValidSudoku])
def test_an_instance_is_reused_and_told_to_pass_the_class(solution):
    found = compare(solution, boards=SUDOKUS)
    assert (found.expected, found.got) == (True, False)
    assert "between calls" in str(found)
    assert "pass the class itself" in str(found)


@pytest.mark.parametrize(
    "arguments",
    [
        (Both, valid_tic_tac_toe),
        (Both().validTicTacToe,),
        (validTicTacToe,),
        (Checker, valid_tic_tac_toe),
        (Checker(), valid_tic_tac_toe),
        (Callable(), valid_tic_tac_toe),
        (functools.partial(Checker.check, Checker()), valid_tic_tac_toe),
        (functools.wraps(valid_tic_tac_toe)(lambda b: validTicTacToe(b)), valid_tic_tac_toe),
        (lambda board, depth=0: validTicTacToe(board), valid_tic_tac_toe),
    ],
)
def test_ways_to_pass_a_solution(arguments):
    assert compare(*arguments, boards=POSITIONS).groups == {"valid": True, "turn_order": True}


def test_a_static_method_is_a_function():
    assert compare(Both.numRookCaptures, boards=["8/8/8/p2R4/8/8/8/8"])


class Borrowed:
    isValidSudoku = staticmethod(is_valid_sudoku)


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ((Solution.isValidSudoku,), TypeError, r"pass Solution itself"),
        ((Solution.isValidSudoku, is_valid_sudoku), TypeError, r"pass Solution itself"),
        ((takes_self, is_valid_sudoku), TypeError, "takes self, but is not in a class"),
        ((is_valid_sudoku, is_valid_sudoku), ValueError, "import .* has probably replaced"),
        ((num_rook_captures,), ValueError, "boardcheck's own num_rook_captures"),
        ((boardcheck.explain_sudoku, is_valid_sudoku), ValueError, "boardcheck's own"),
        ((Borrowed,), ValueError, "boardcheck's own"),
        ((Borrowed(),), ValueError, "boardcheck's own"),
        ((sudoku_with_sets,), TypeError, "^problem is missing"),
        ((Checker,), TypeError, "^problem is missing"),
        ((Both,), TypeError, "^problem is missing, and Both has validTicTacToe and numRook"),
        ((Solution, valid_tic_tac_toe), ValueError, "no method validTicTacToe"),
        ((TwoMethods, is_valid_sudoku), TypeError, r"\(another, check\).* isValidSudoku$"),
        ((object, is_valid_sudoku), TypeError, "no public method"),
        ((is_valid_sudoku, sudoku_with_sets), ValueError, "^problem"),
        ((True, is_valid_sudoku), TypeError, "^function is of type bool"),
    ],
)
def test_what_is_refused(arguments, error, words):
    with pytest.raises(error, match=words):
        compare(*arguments)


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"boards": "." * 81}, TypeError, "^boards is one board"),
        ({"boards": []}, ValueError, "^boards is empty"),
        (
            {"boards": ["123"]},
            BoardError,
            r"^boards\[0\] is malformed: board has 3 cells. Pass a list",
        ),
        ({"timeout": 0}, ValueError, "^timeout"),
        ({"timeout": float("nan")}, ValueError, "^timeout"),
        ({"timeout": "2"}, TypeError, "^timeout"),
    ],
)
def test_bad_options(options, error, words):
    with pytest.raises(error, match=words):
        compare(Solution, **options)
