"""Is this board legal, and if not, why?

A board that breaks a rule gives False. Something that is not a board raises BoardError.
The functions in boardcheck.batch check many boards at once.
"""

from . import _native, batch
from ._errors import BoardError
from ._native import is_valid_sudoku, num_rook_captures, valid_tic_tac_toe

__version__: str = _native.VERSION

__all__ = [
    "BoardError",
    "batch",
    "is_valid_sudoku",
    "num_rook_captures",
    "valid_tic_tac_toe",
]
