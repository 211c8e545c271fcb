"""Is this board legal, and if not, why?

A board that breaks a rule gives False. Something that is not a board raises BoardError.
The explain_ functions say what is wrong, and those in boardcheck.batch check many boards at once.
"""

from . import _native, batch
from ._errors import BoardError
from ._explain import explain_rook_captures, explain_sudoku, explain_tic_tac_toe
from ._files import Entry, read_boards
from ._native import (
    count_sudoku_solutions,
    is_solved_sudoku,
    is_valid_sudoku,
    num_rook_captures,
    solve_sudoku,
    valid_tic_tac_toe,
)
from ._reports import RookReport, SudokuReport, TicTacToeReport, Violation

__version__: str = _native.VERSION

__all__ = [
    "BoardError",
    "Entry",
    "RookReport",
    "SudokuReport",
    "TicTacToeReport",
    "Violation",
    "batch",
    "count_sudoku_solutions",
    "explain_rook_captures",
    "explain_sudoku",
    "explain_tic_tac_toe",
    "is_solved_sudoku",
    "is_valid_sudoku",
    "num_rook_captures",
    "read_boards",
    "solve_sudoku",
    "valid_tic_tac_toe",
]
