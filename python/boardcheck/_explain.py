"""The explain_ functions: each makes a report of the facts that the native module finds."""

from . import _native
from ._reports import RookReport, SudokuReport, TicTacToeReport
from ._types import Board, Box, Player, Position, Regions, Rules, Shape, Symbols, Variant


def explain_sudoku(
    board: Board,
    *,
    givens: Board | None = None,
    unique: bool = False,
    timeout: float | None = None,
    box: Box = (3, 3),
    symbols: str | None = None,
    variant: Variant | None = None,
    regions: Regions | None = None,
) -> SudokuReport:
    """Return a report of everything that is wrong with a sudoku.

    Args:
        board, box, symbols, variant, regions: As in is_valid_sudoku.
        givens: The puzzle that was set. Each given that was changed or erased is a violation.
        unique: If nothing else is wrong, also require that the puzzle has exactly one solution.
            If you pass givens, they are the puzzle. Otherwise the board is.
        timeout: The time limit of the search, in seconds. After that, TimeoutError is raised.

    >>> explain_sudoku("4.......4" + "." * 72).violations[0].message
    '4 appears twice in row 1: r1c1, r1c9'
    """
    rules = _native.SudokuRules(box, symbols, variant, regions)
    return SudokuReport._from_facts(_native.sudoku_facts(board, givens, unique, timeout, rules))


def explain_tic_tac_toe(
    board: Board,
    *,
    shape: Shape = (3, 3),
    k: int | None = None,
    first: Player = "X",
    rules: Rules = "standard",
    gravity: bool = False,
    symbols: Symbols | None = None,
) -> TicTacToeReport:
    """Return a report of who has won or is to move, or of why the position is impossible.

    The arguments are those of valid_tic_tac_toe.

    >>> explain_tic_tac_toe(["OO.", ".X.", "..."]).violations[0].message
    'O has 2 marks and X has 1, but X moves first'
    """
    game = _native.TicTacToeRules(shape, k, first, rules, gravity, symbols)
    return TicTacToeReport._from_facts(_native.tic_tac_toe_facts(board, game))


def explain_rook_captures(board: Position, *, rook: str | None = None) -> RookReport:
    """Return a report of the pawns that the rook can capture, and the pieces in its way.

    The arguments are those of num_rook_captures.

    >>> explain_rook_captures("8/3p4/8/p2R1Bp1/8/8/8/8")
    RookReport(count=2, rooks=('d5',), captures=('a5', 'd7'), blockers=('f5',))
    """
    return RookReport._from_facts(_native.rook_facts(board, _native.RookRules(rook)))
