"""The three problems: their right answers, their boards, and how a solution receives a board."""

import functools
from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import Any, NamedTuple, TypeAlias

from .. import _native
from .._errors import BoardError
from .._explain import explain_rook_captures, explain_sudoku, explain_tic_tac_toe
from .._reports import RookReport, SudokuReport, TicTacToeReport
from .._scenes import rows_of
from .._types import Position
from .boards import rook, sudoku, tic_tac_toe

AnyReport: TypeAlias = SudokuReport | TicTacToeReport | RookReport
Rows: TypeAlias = list[str] | list[list[str]]


class Case(NamedTuple):
    """A flat board, with its right answer and the group that it belongs to."""

    board: str
    expected: int
    group: str


class Problem(NamedTuple):
    # The name of the method on the online judges.
    method: str
    answer: Callable[[str], int]
    explain: Callable[[Any], AnyReport]
    # Turns a flat board into the form that the problem's statement gives it.
    rows: Callable[[str], Rows]
    boards: Callable[[Random], Iterator[str]]
    groups: tuple[str, ...]
    group_of: Callable[[str], str]

    def case(self, board: str) -> Case:
        return Case(board, self.answer(board), self.group_of(board))


def _sudoku_rows(board: str) -> Rows:
    return list(map(list, rows_of(board, 9)))


def _tic_tac_toe_rows(board: str) -> Rows:
    return rows_of(board.replace(".", " "), 3)


def _rook_rows(board: str) -> Rows:
    return list(map(list, rows_of(board, 8)))


PROBLEMS = (
    Problem(
        method="isValidSudoku",
        answer=_native.is_valid_sudoku,
        explain=explain_sudoku,
        rows=_sudoku_rows,
        boards=sudoku.boards,
        groups=sudoku.GROUPS,
        group_of=sudoku.group_of,
    ),
    Problem(
        method="validTicTacToe",
        answer=_native.valid_tic_tac_toe,
        explain=explain_tic_tac_toe,
        rows=_tic_tac_toe_rows,
        boards=tic_tac_toe.boards,
        groups=tic_tac_toe.GROUPS,
        group_of=tic_tac_toe.group_of,
    ),
    Problem(
        method="numRookCaptures",
        answer=_native.num_rook_captures,
        explain=explain_rook_captures,
        rows=_rook_rows,
        boards=rook.boards,
        groups=rook.GROUPS,
        group_of=rook.group_of,
    ),
)


def problem_of(function: object) -> Problem:
    """The problem that one of boardcheck's three functions answers."""
    for problem in PROBLEMS:
        if problem.answer is function:
            return problem
    raise ValueError(
        f"problem is {function!r:.60}; expected boardcheck.is_valid_sudoku, "
        "boardcheck.valid_tic_tac_toe or boardcheck.num_rook_captures"
    )


# People call compare again after each edit, so the cases are kept for the next call.
@functools.lru_cache(maxsize=len(PROBLEMS))
def built_in_cases(problem: Problem, seed: int) -> tuple[Case, ...]:
    """The problem's own boards. The emptiest come first, so that the first failure is small."""
    different_boards = dict.fromkeys(problem.boards(Random(seed)))
    emptiest_first = sorted(different_boards, key=lambda board: -board.count("."))
    return tuple(map(problem.case, emptiest_first))


def given_cases(problem: Problem, boards: Iterable[Position]) -> tuple[Case, ...]:
    """The user's own boards, in the user's order."""
    if isinstance(boards, (str, bytes)):
        raise TypeError("boards is one board, but compare expects several; put it in a list")
    cases = tuple(_given_case(problem, board, index) for index, board in enumerate(boards))
    if not cases:
        raise ValueError("boards is empty, so there is nothing to compare")
    return cases


def _given_case(problem: Problem, board: Position, index: int) -> Case:
    try:
        return problem.case(problem.explain(board)._board)
    except BoardError as error:
        # The rest of the message suggests options, such as box=, which compare does not have.
        complaint = str(error).split(";")[0]
        message = (
            f"boards[{index}] is malformed: {complaint}. Pass a list of boards of the standard "
            "size, even if there is only one"
        )
        raise BoardError(message, error.code, error.position, index) from None
