"""Is this board legal, and if not, why?

is_valid_sudoku, valid_tic_tac_toe and num_rook_captures each take a board as a list of strings.
A board that breaks a rule gives False, and malformed input raises BoardError.

compare tests your own solution of one of these problems. The explain_ functions say what is wrong
with a board, and the functions in boardcheck.batch check many boards at once.
"""

from . import _native
from ._native import (
    canonical_sudoku,
    count_sudoku_solutions,
    find_sudoku,
    is_solved_sudoku,
    is_valid_sudoku,
    num_rook_captures,
    solve_sudoku,
    valid_tic_tac_toe,
)

__version__: str = _native.VERSION

__all__ = [
    "BoardError",
    "Comparison",
    "Entry",
    "RookReport",
    "SudokuAudit",
    "SudokuReport",
    "SudokuScore",
    "TicTacToeReport",
    "Violation",
    "audit_sudoku",
    "batch",
    "canonical_sudoku",
    "compare",
    "count_sudoku_solutions",
    "explain_rook_captures",
    "explain_sudoku",
    "explain_tic_tac_toe",
    "find_sudoku",
    "is_solved_sudoku",
    "is_valid_sudoku",
    "num_rook_captures",
    "read_boards",
    "score_sudoku",
    "solve_sudoku",
    "valid_tic_tac_toe",
]

# The other names are imported on first use, so that `import boardcheck` is quick. Importing typing
# would take longer than this whole module does, so TYPE_CHECKING is defined here. Type checkers
# recognise it by its name.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from . import batch
    from ._audit import SudokuAudit, audit_sudoku
    from ._compare import Comparison, compare
    from ._errors import BoardError
    from ._explain import explain_rook_captures, explain_sudoku, explain_tic_tac_toe
    from ._files import Entry, read_boards
    from ._reports import RookReport, SudokuReport, TicTacToeReport, Violation
    from ._score import SudokuScore, score_sudoku
else:
    _LATE_NAMES = {
        "._audit": ["SudokuAudit", "audit_sudoku"],
        "._compare": ["Comparison", "compare"],
        "._errors": ["BoardError"],
        "._explain": ["explain_rook_captures", "explain_sudoku", "explain_tic_tac_toe"],
        "._files": ["Entry", "read_boards"],
        "._reports": ["RookReport", "SudokuReport", "TicTacToeReport", "Violation"],
        "._score": ["SudokuScore", "score_sudoku"],
    }

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name == "batch":
            return import_module(".batch", __name__)
        for module, names in _LATE_NAMES.items():
            if name in names:
                return globals().setdefault(name, getattr(import_module(module, __name__), name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*__all__, *(name for name in globals() if name.startswith("__"))})
