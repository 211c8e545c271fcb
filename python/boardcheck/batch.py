"""The same checks on many boards at once. The functions return NumPy arrays.

boards: Any of these:
    - a list or other iterable of boards, each written as for a single call
    - a NumPy array of numbers shaped (n, cells) or (n, *shape), or of strings, bytes or objects
    - a pandas, Polars or Arrow column of strings or lists, or a DuckDB relation
    - a table that has one column of boards, or one column for each cell
errors: "raise" raises BoardError for the first malformed board, with its index. "mask" returns
    a numpy.ma.MaskedArray in which those boards are masked. The explain_ functions have no such
    option, since they give every row a verdict and a reason.
threads: The maximum number of threads. None allows one for each CPU that the process may use, up
    to OMP_NUM_THREADS if that is set. A small batch runs on one thread.
"""

from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._batch_explain import explain_rook_captures, explain_sudoku, explain_tic_tac_toe
from ._containers import batch_of
from ._containers.answers import expect_shape_of_answers, givens_for, givens_of
from ._types import Boards, Box, Errors, Player, Regions, Rules, Shape, Symbols, Variant

__all__ = [
    "audit_sudoku",
    "canonical_sudoku",
    "count_sudoku_solutions",
    "explain_rook_captures",
    "explain_sudoku",
    "explain_tic_tac_toe",
    "is_solved_sudoku",
    "is_valid_sudoku",
    "num_rook_captures",
    "score_sudoku",
    "solve_sudoku",
    "valid_tic_tac_toe",
]

# The overloads tell a type checker that errors="mask" gives a masked array.
if TYPE_CHECKING:
    from typing_extensions import Unpack

    _Scalar = TypeVar("_Scalar", bound=np.generic)
    _Masked: TypeAlias = np.ma.MaskedArray[Any, np.dtype[_Scalar]]
    _Mask: TypeAlias = Literal["mask"]

    class _Threads(TypedDict, total=False):
        threads: int | None

    class _Rook(_Threads, total=False):
        rook: str | None

    class _TicTacToe(_Threads, total=False):
        shape: Shape
        k: int | None
        first: Player
        rules: Rules
        gravity: bool
        symbols: Symbols | None

    class _Boxes(_Threads, total=False):
        box: Box
        symbols: str | None

    class _Sudoku(_Boxes, total=False):
        variant: Variant | None
        regions: Regions | None

    class _Search(_Sudoku, total=False):
        timeout: float | None


def __dir__() -> list[str]:
    return __all__


@overload
def is_valid_sudoku(
    boards: Boards, *, errors: "_Mask", **options: "Unpack[_Sudoku]"
) -> "_Masked[np.bool_]": ...
@overload
def is_valid_sudoku(
    boards: Boards, *, errors: Errors = ..., **options: "Unpack[_Sudoku]"
) -> NDArray[np.bool_]: ...
def is_valid_sudoku(
    boards: Boards,
    *,
    box: Box = (3, 3),
    symbols: str | None = None,
    variant: Variant | None = None,
    regions: Regions | None = None,
    errors: Errors = "raise",
    threads: int | None = None,
) -> NDArray[np.bool_]:
    """Return, for each board, whether no symbol repeats in a row, a column or a box.

    See boardcheck.is_valid_sudoku for the rule, and boardcheck.batch for errors and threads.

    >>> is_valid_sudoku(["5" + "." * 80, "55" + "." * 79, "5"], errors="mask").tolist()
    [True, False, None]
    """
    rules = _native.SudokuRules(box, symbols, variant, regions)
    return _native.batch_is_valid_sudoku(batch_of(boards), rules, errors, threads)


@overload
def is_solved_sudoku(
    boards: Boards, *, givens: Boards | None = ..., errors: "_Mask", **options: "Unpack[_Sudoku]"
) -> "_Masked[np.bool_]": ...
@overload
def is_solved_sudoku(
    boards: Boards,
    *,
    givens: Boards | None = ...,
    errors: Errors = ...,
    **options: "Unpack[_Sudoku]",
) -> NDArray[np.bool_]: ...
def is_solved_sudoku(
    boards: Boards,
    *,
    givens: Boards | None = None,
    box: Box = (3, 3),
    symbols: str | None = None,
    variant: Variant | None = None,
    regions: Regions | None = None,
    errors: Errors = "raise",
    threads: int | None = None,
) -> NDArray[np.bool_]:
    """Return, for each board, whether it is full, breaks no rule, and keeps its givens.

    givens is a batch of the same length, or one str that is the puzzle for every answer. A
    malformed puzzle raises BoardError even with errors="mask". The mean of a masked result leaves
    out the malformed answers. To count those as not solved, use score_sudoku.

    >>> answers = ["1234341221434321", "1234341221434321"]
    >>> is_solved_sudoku(answers, givens=["1" + "." * 15, "2" + "." * 15], box=(2, 2)).tolist()
    [True, False]
    """
    rules = _native.SudokuRules(box, symbols, variant, regions)
    puzzles, are_answers = givens_for(boards, givens, rules.side)
    return _native.batch_is_solved_sudoku(
        batch_of(boards), puzzles, are_answers, rules, errors, threads
    )


@overload
def score_sudoku(
    boards: Boards, *, givens: Boards, errors: "_Mask", **options: "Unpack[_Search]"
) -> "dict[str, _Masked[Any]]": ...
@overload
def score_sudoku(
    boards: Boards, *, givens: Boards, errors: Errors = ..., **options: "Unpack[_Search]"
) -> dict[str, NDArray[Any]]: ...
def score_sudoku(
    boards: Boards,
    *,
    givens: Boards,
    timeout: float | None = None,
    box: Box = (3, 3),
    symbols: str | None = None,
    variant: Variant | None = None,
    regions: Regions | None = None,
    errors: Errors = "raise",
    threads: int | None = None,
) -> dict[str, Any]:
    """Return an array for each of solved, malformed, blanks, right, wrong and changed.

    These are the fields of boardcheck.SudokuScore. pandas.DataFrame and polars.DataFrame take the
    dictionary as it is. givens is a batch of the same length, or one str that is the puzzle for
    every answer. An answer that cannot be read is scored as malformed, and does not raise. A puzzle
    that cannot be scored raises BoardError with its index. With errors="mask", its row is masked in
    every array instead.

    >>> answers = ["1234341221434321", "123434122143432.", None]
    >>> scores = score_sudoku(answers, givens="12..34..2143....", box=(2, 2))
    >>> scores["right"].tolist(), scores["malformed"].tolist()
    ([8, 7, 0], [False, False, True])
    """
    rules = _native.SudokuRules(box, symbols, variant, regions)
    answers = batch_of(boards)
    expect_shape_of_answers(boards, rules.side)
    puzzles = givens_of(givens, boards)
    return _native.batch_score_sudoku(answers, puzzles, timeout, rules, errors, threads)


@overload
def audit_sudoku(
    boards: Boards, *, errors: "_Mask", **options: "Unpack[_Search]"
) -> "dict[str, _Masked[Any]]": ...
@overload
def audit_sudoku(
    boards: Boards, *, errors: Errors = ..., **options: "Unpack[_Search]"
) -> dict[str, NDArray[Any]]: ...
def audit_sudoku(
    boards: Boards,
    *,
    timeout: float | None = None,
    box: Box = (3, 3),
    symbols: str | None = None,
    variant: Variant | None = None,
    regions: Regions | None = None,
    errors: Errors = "raise",
    threads: int | None = None,
) -> dict[str, Any]:
    """Return an array for each of unique, clues and difficulty.

    These are fields of boardcheck.SudokuAudit. difficulty is "" for a puzzle that does not have
    exactly one solution. timeout is as in count_sudoku_solutions.

    >>> audit_sudoku(["12....1..1.34...", "." * 16], box=(2, 2))["difficulty"].tolist()
    ['easy', '']
    """
    rules = _native.SudokuRules(box, symbols, variant, regions)
    return _native.batch_audit_sudoku(batch_of(boards), timeout, rules, errors, threads)


@overload
def solve_sudoku(
    boards: Boards, *, errors: "_Mask", **options: "Unpack[_Search]"
) -> "_Masked[np.uint8]": ...
@overload
def solve_sudoku(
    boards: Boards, *, errors: Errors = ..., **options: "Unpack[_Search]"
) -> NDArray[np.uint8]: ...
def solve_sudoku(
    boards: Boards,
    *,
    timeout: float | None = None,
    box: Box = (3, 3),
    symbols: str | None = None,
    variant: Variant | None = None,
    regions: Regions | None = None,
    errors: Errors = "raise",
    threads: int | None = None,
) -> NDArray[np.uint8]:
    """Return one solution of each board, in a uint8 array shaped (n, cells).

    The symbols are numbered from 1. A board that has no solution gets a row of zeros. timeout is as
    in count_sudoku_solutions.

    >>> solve_sudoku(["12....1..1.34...", "11.............."], box=(2, 2)).tolist()
    [[1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1], [0, 0, 0, 0, 0, 0, 0, 0, ...]]
    """
    rules = _native.SudokuRules(box, symbols, variant, regions)
    return _native.batch_solve_sudoku(batch_of(boards), timeout, rules, errors, threads)


@overload
def count_sudoku_solutions(
    boards: Boards, *, limit: int, errors: "_Mask", **options: "Unpack[_Search]"
) -> "_Masked[np.int64]": ...
@overload
def count_sudoku_solutions(
    boards: Boards, *, limit: int, errors: Errors = ..., **options: "Unpack[_Search]"
) -> NDArray[np.int64]: ...
def count_sudoku_solutions(
    boards: Boards,
    *,
    limit: int,
    timeout: float | None = None,
    box: Box = (3, 3),
    symbols: str | None = None,
    variant: Variant | None = None,
    regions: Regions | None = None,
    errors: Errors = "raise",
    threads: int | None = None,
) -> NDArray[np.int64]:
    """Return, for each board, how many solutions it has, counting no further than limit.

    timeout is the time limit for each board, in seconds. If a board runs out of time, TimeoutError
    is raised. With errors="mask", that board is masked instead.

    >>> count_sudoku_solutions(["." * 81, "55" + "." * 79], limit=2).tolist()
    [2, 0]
    """
    rules = _native.SudokuRules(box, symbols, variant, regions)
    return _native.batch_count_sudoku_solutions(
        batch_of(boards), limit, timeout, rules, errors, threads
    )


@overload
def canonical_sudoku(
    boards: Boards, *, errors: "_Mask", **options: "Unpack[_Boxes]"
) -> "_Masked[np.str_]": ...
@overload
def canonical_sudoku(
    boards: Boards, *, errors: Errors = ..., **options: "Unpack[_Boxes]"
) -> NDArray[np.str_]: ...
def canonical_sudoku(
    boards: Boards,
    *,
    box: Box = (3, 3),
    symbols: str | None = None,
    errors: Errors = "raise",
    threads: int | None = None,
) -> NDArray[np.str_]:
    """Return each board's canonical form, which its rearranged and relabelled copies share.

    See boardcheck.canonical_sudoku for the form, and boardcheck.batch for errors and threads.

    >>> canonical_sudoku(["12" + "." * 14, "." * 11 + "4...3"], box=(2, 2)).tolist()
    ['..............12', '..............12']
    """
    rules = _native.SudokuRules(box, symbols)
    return _native.batch_canonical_sudoku(batch_of(boards), rules, errors, threads)


@overload
def valid_tic_tac_toe(
    boards: Boards, *, errors: "_Mask", **options: "Unpack[_TicTacToe]"
) -> "_Masked[np.bool_]": ...
@overload
def valid_tic_tac_toe(
    boards: Boards, *, errors: Errors = ..., **options: "Unpack[_TicTacToe]"
) -> NDArray[np.bool_]: ...
def valid_tic_tac_toe(
    boards: Boards,
    *,
    shape: Shape = (3, 3),
    k: int | None = None,
    first: Player = "X",
    rules: Rules = "standard",
    gravity: bool = False,
    symbols: Symbols | None = None,
    errors: Errors = "raise",
    threads: int | None = None,
) -> NDArray[np.bool_]:
    """Return, for each board, whether the position can occur in a real game.

    See boardcheck.valid_tic_tac_toe for the rule, and boardcheck.batch for errors and threads.

    >>> valid_tic_tac_toe(["XOXO.OXOX", "O........"]).tolist()
    [True, False]
    """
    game = _native.TicTacToeRules(shape, k, first, rules, gravity, symbols)
    return _native.batch_valid_tic_tac_toe(batch_of(boards), game, errors, threads)


@overload
def num_rook_captures(
    boards: Boards, *, errors: "_Mask", **options: "Unpack[_Rook]"
) -> "_Masked[np.int64]": ...
@overload
def num_rook_captures(
    boards: Boards, *, errors: Errors = ..., **options: "Unpack[_Rook]"
) -> NDArray[np.int64]: ...
def num_rook_captures(
    boards: Boards,
    *,
    rook: str | None = None,
    errors: Errors = "raise",
    threads: int | None = None,
) -> NDArray[np.int64]:
    """Return, for each position, how many pawns the rook can capture in one move.

    See boardcheck.num_rook_captures for the rule, and boardcheck.batch for errors and threads.

    >>> num_rook_captures(["8/3p4/8/p2R1Bp1/8/8/8/8", "R7/8/8/8/8/8/8/8"]).tolist()
    [2, 0]
    """
    return _native.batch_num_rook_captures(
        batch_of(boards), _native.RookRules(rook), errors, threads
    )
