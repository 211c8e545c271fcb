from ._containers import Batch
from ._types import Board, Bools, Box, Counts, Errors, Player, Position, Rules, Shape

__all__ = [
    "VECTOR_PATH",
    "VERSION",
    "batch_is_valid_sudoku",
    "batch_num_rook_captures",
    "batch_valid_tic_tac_toe",
    "is_valid_sudoku",
    "num_rook_captures",
    "valid_tic_tac_toe",
]

VERSION: str
VECTOR_PATH: str

def is_valid_sudoku(board: Board, *, box: Box = (3, 3), symbols: str | None = None) -> bool: ...
def valid_tic_tac_toe(
    board: Board,
    *,
    shape: Shape = (3, 3),
    k: int | None = None,
    first: Player = "X",
    rules: Rules = "standard",
) -> bool: ...
def num_rook_captures(board: Position, *, rook: str | None = None) -> int: ...
def batch_is_valid_sudoku(
    boards: Batch, box: Box, symbols: str | None, errors: Errors, threads: int | None
) -> Bools: ...
def batch_valid_tic_tac_toe(
    boards: Batch,
    shape: Shape,
    k: int | None,
    first: Player,
    rules: Rules,
    errors: Errors,
    threads: int | None,
) -> Bools: ...
def batch_num_rook_captures(
    boards: Batch, rook: str | None, errors: Errors, threads: int | None
) -> Counts: ...
