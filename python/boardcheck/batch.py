"""The same checks on many boards at once. Each function returns a 1-D NumPy array.

boards: A list or other iterable of boards in any spelling, or a NumPy array: numbers shaped
    (n, cells) or (n, *shape), strings, bytes or objects.
errors: "raise" raises BoardError for the first malformed board, with its index. "mask" returns
    a numpy.ma.MaskedArray in which those boards are masked.
threads: The most threads to use. None allows every CPU that the process may use, capped by
    OMP_NUM_THREADS. Small batches run on one.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _native
from ._containers import batch_of

if TYPE_CHECKING:
    from ._types import Boards, Bools, Box, Counts, Errors, Player, Rules, Shape

__all__ = ["is_valid_sudoku", "num_rook_captures", "valid_tic_tac_toe"]


def __dir__() -> list[str]:
    return __all__


def is_valid_sudoku(
    boards: Boards,
    *,
    box: Box = (3, 3),
    symbols: str | None = None,
    errors: Errors = "raise",
    threads: int | None = None,
) -> Bools:
    """Return, for each board, whether no symbol repeats in a row, a column or a box.

    See boardcheck.is_valid_sudoku for the rule, and boardcheck.batch for errors and threads.

    >>> is_valid_sudoku(["5" + "." * 80, "55" + "." * 79, "5"], errors="mask").tolist()
    [True, False, None]
    """
    return _native.batch_is_valid_sudoku(batch_of(boards), box, symbols, errors, threads)


def valid_tic_tac_toe(
    boards: Boards,
    *,
    shape: Shape = (3, 3),
    k: int | None = None,
    first: Player = "X",
    rules: Rules = "standard",
    errors: Errors = "raise",
    threads: int | None = None,
) -> Bools:
    """Return, for each board, whether real play can reach it.

    See boardcheck.valid_tic_tac_toe for the rule, and boardcheck.batch for errors and threads.

    >>> valid_tic_tac_toe(["XOXO.OXOX", "O........"]).tolist()
    [True, False]
    """
    return _native.batch_valid_tic_tac_toe(
        batch_of(boards), shape, k, first, rules, errors, threads
    )


def num_rook_captures(
    boards: Boards,
    *,
    rook: str | None = None,
    errors: Errors = "raise",
    threads: int | None = None,
) -> Counts:
    """Return, for each position, how many pawns the rook can capture in one move.

    See boardcheck.num_rook_captures for the rule, and boardcheck.batch for errors and threads.

    >>> num_rook_captures(["8/3p4/8/p2R1Bp1/8/8/8/8", "R7/8/8/8/8/8/8/8"]).tolist()
    [2, 0]
    """
    return _native.batch_num_rook_captures(batch_of(boards), rook, errors, threads)
