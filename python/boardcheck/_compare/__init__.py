"""Testing a user's own solution against boardcheck's answers.

`solution` works out what to call, and `problems` and `boards` supply the boards. `search` tries
them through `runner`, which uses `capture` and `watchdog`. `result` shows what was found.
"""

import contextlib
import numbers
from collections.abc import Callable, Iterable
from typing import Any, Literal, Protocol, overload

from .._reports import RookReport, SudokuReport, TicTacToeReport
from .._types import Position
from .problems import built_in_cases, given_cases, problem_of
from .progress import Progress
from .result import Comparison
from .runner import Runner
from .search import Search
from .solution import Solution, solution_of

__all__ = ["Comparison", "compare"]


# Type checkers tell the three functions apart by a keyword that only one of them has.
class _IsValidSudoku(Protocol):
    def __call__(self, board: Any, *, box: Any = ...) -> bool: ...


class _ValidTicTacToe(Protocol):
    def __call__(self, board: Any, *, gravity: Any = ...) -> bool: ...


class _NumRookCaptures(Protocol):
    def __call__(self, board: Any, *, rook: Any = ...) -> int: ...


@overload
def compare(
    function: object,
    problem: _IsValidSudoku,
    *,
    boards: Iterable[Position] | None = None,
    seed: int = 0,
    timeout: float | None = 2.0,
) -> Comparison[SudokuReport]: ...
@overload
def compare(
    function: object,
    problem: _ValidTicTacToe,
    *,
    boards: Iterable[Position] | None = None,
    seed: int = 0,
    timeout: float | None = 2.0,
) -> Comparison[TicTacToeReport]: ...
@overload
def compare(
    function: object,
    problem: _NumRookCaptures,
    *,
    boards: Iterable[Position] | None = None,
    seed: int = 0,
    timeout: float | None = 2.0,
) -> Comparison[RookReport]: ...
@overload
def compare(
    function: object,
    problem: Callable[..., object] | None = None,
    *,
    boards: Iterable[Position] | None = None,
    seed: int = 0,
    timeout: float | None = 2.0,
) -> Comparison[Any]: ...
def compare(
    function: object,
    problem: Callable[..., object] | None = None,
    *,
    boards: Iterable[Position] | None = None,
    seed: int = 0,
    timeout: float | None = 2.0,
) -> Comparison[Any]:
    """Try your own solution on about 20,000 boards, and return a minimal board on which it fails.

    Your solution gets each board as the problem's statement gives it: a list of lists of
    one-character strings, or for tic-tac-toe a list of three strings with spaces for empty cells.

    Args:
        function: Your solution: a function, a class such as Solution, or an instance. A class
            gets a new instance for each board. Its method must be isValidSudoku, validTicTacToe
            or numRookCaptures, or else its only public one.
        problem: boardcheck.is_valid_sudoku, boardcheck.valid_tic_tac_toe or
            boardcheck.num_rook_captures. You can leave it out if your method has one of the three
            names above.
        boards: Your own boards to try instead, written in any way that boardcheck reads.
        seed: Chooses the random boards, which are the same on every machine.
        timeout: How many seconds one call may take. Pass None to use a debugger: there is then no
            limit, and your solution's output is not captured.

    >>> class Solution:
    ...     def validTicTacToe(self, board):
    ...         return "".join(board).count("X") - "".join(board).count("O") in (0, 1)
    >>> compare(Solution)
    Comparison(agrees=False, expected=False, got=True, board=['XXX', 'OOO', '   '])
    """
    solution = solution_of(function, None if problem is None else problem_of(problem))
    runner = Runner(solution, _checked_timeout(timeout))
    if boards is None:
        cases = built_in_cases(solution.problem, seed)
    else:
        cases = given_cases(solution.problem, boards)
    search = Search(solution.problem, runner, cases)
    with contextlib.closing(Progress(len(cases))) as progress, runner.running():
        search.run(progress)
    return _result(solution, search)


def _checked_timeout(timeout: object) -> float | None:
    if timeout is None:
        return None
    expected = "expected a positive number of seconds, or None for no limit"
    if isinstance(timeout, bool) or not isinstance(timeout, numbers.Real):
        raise TypeError(f"timeout is of type {type(timeout).__name__}; {expected}")
    if not float(timeout) > 0:
        raise ValueError(f"timeout is {timeout}; {expected}")
    return float(timeout)


def _result(solution: Solution, search: Search) -> Comparison[Any]:
    failure = search.failure
    if failure is None:
        return Comparison(agrees=True, tried=search.tried, groups=search.groups())
    state: Literal["instance", "elsewhere"] | None = None
    if search.keeps_state:
        state = "instance" if solution.reuses_an_instance else "elsewhere"
    return Comparison(
        agrees=False,
        tried=search.tried,
        board=solution.problem.rows(failure.case.board),
        expected=failure.case.expected,
        got=failure.got,
        report=solution.problem.explain(failure.case.board),
        output=failure.output,
        groups=search.groups(),
        _traceback=failure.traceback,
        _timed_out=failure.timed_out,
        _unfinished_groups=search.unfinished_groups(),
        _state=state,
    )
