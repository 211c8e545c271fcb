"""The explain_ functions of boardcheck.batch, which give each row a verdict and a reason."""

from typing import Any

from numpy.typing import NDArray

from . import _native
from ._containers import batch_of
from ._containers.answers import givens_for
from ._types import Boards, Box, Player, Regions, Rules, Shape, Symbols, Variant


def explain_sudoku(
    boards: Boards,
    *,
    givens: Boards | None = None,
    unique: bool = False,
    timeout: float | None = None,
    box: Box = (3, 3),
    symbols: str | None = None,
    variant: Variant | None = None,
    regions: Regions | None = None,
    threads: int | None = None,
) -> dict[str, NDArray[Any]]:
    """Return an array for each of verdict, rule, message and solved.

    pandas.DataFrame and polars.DataFrame take the dictionary as it is. The options are those of
    boardcheck.explain_sudoku. givens is a batch of the same length, or one str that is the puzzle
    for every answer. A bad board or a bad entry in givens gets a verdict, and does not raise.

    verdict: "fine" if the board passed. "invalid" if it breaks a rule, or with unique=True if it is
        a full grid or does not have exactly one solution. "unfinished" if it is an answer to givens
        that still has empty cells. "malformed" if it is not a board. "undecided" after a timeout.
    rule, message: Those of the first violation, or the code and the message of the error, or "".
    solved: Whether the board is full, breaks no rule, and keeps its givens.

    >>> found = explain_sudoku(["5" + "." * 80, "55" + "." * 79, "5"])
    >>> found["verdict"].tolist(), found["rule"].tolist()
    (['fine', 'invalid', 'malformed'], ['', 'row', 'shape'])
    """
    rules = _native.SudokuRules(box, symbols, variant, regions)
    puzzles, are_answers = givens_for(boards, givens, rules.side)
    return _native.batch_explain_sudoku(
        batch_of(boards), puzzles, are_answers, unique, timeout, rules, threads
    )


def explain_tic_tac_toe(
    boards: Boards,
    *,
    shape: Shape = (3, 3),
    k: int | None = None,
    first: Player = "X",
    rules: Rules = "standard",
    gravity: bool = False,
    symbols: Symbols | None = None,
    threads: int | None = None,
) -> dict[str, NDArray[Any]]:
    """Return an array for each of verdict, rule, message, winner and to_move.

    The first three are as in batch.explain_sudoku. winner and to_move are "X", "O" or "". The
    options are those of boardcheck.valid_tic_tac_toe.

    >>> found = explain_tic_tac_toe(["XXXOO....", "X........", "O........"])
    >>> found["rule"].tolist(), found["winner"].tolist(), found["to_move"].tolist()
    (['', '', 'turn_order'], ['X', '', ''], ['', 'O', ''])
    """
    game = _native.TicTacToeRules(shape, k, first, rules, gravity, symbols)
    return _native.batch_explain_tic_tac_toe(batch_of(boards), game, threads)


def explain_rook_captures(
    boards: Boards, *, rook: str | None = None, threads: int | None = None
) -> dict[str, NDArray[Any]]:
    """Return an array for each of verdict, rule, message and count.

    The first three are as in batch.explain_sudoku. count is the number of pawns that the rook can
    capture, or -1 where the verdict is not "fine". rook is as in boardcheck.num_rook_captures.

    >>> found = explain_rook_captures(["8/3p4/8/p2R1Bp1/8/8/8/8", "8/8/8/8/8/8/8/8"])
    >>> found["count"].tolist(), found["rule"].tolist()
    ([2, -1], ['', 'rook'])
    """
    return _native.batch_explain_rook_captures(batch_of(boards), _native.RookRules(rook), threads)
