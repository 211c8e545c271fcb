from argparse import Namespace
from collections.abc import Iterator
from typing import Any, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from ._containers import Batch
from ._files import Entry
from ._types import (
    Account,
    Board,
    Box,
    Errors,
    Facts,
    Game,
    Player,
    Position,
    Regions,
    Rules,
    Shape,
    Symbols,
    Variant,
)

__all__ = [
    "SHORT_ENTRY_POINTS",
    "VECTOR_PATH",
    "VERSION",
    "ArrowChunks",
    "FileEntries",
    "History",
    "Job",
    "Outcome",
    "RookRules",
    "SudokuRules",
    "TicTacToeRules",
    "Vetting",
    "arrow_chunks",
    "audit_facts",
    "batch_audit_sudoku",
    "batch_canonical_sudoku",
    "batch_count_sudoku_solutions",
    "batch_explain_rook_captures",
    "batch_explain_sudoku",
    "batch_explain_tic_tac_toe",
    "batch_is_solved_sudoku",
    "batch_is_valid_sudoku",
    "batch_num_rook_captures",
    "batch_score_sudoku",
    "batch_solve_sudoku",
    "batch_valid_tic_tac_toe",
    "canonical_sudoku",
    "count_sudoku_solutions",
    "expect_known_arrow_types",
    "file_entries",
    "find_sudoku",
    "is_solved_sudoku",
    "is_valid_sudoku",
    "num_rook_captures",
    "rook_facts",
    "score_facts",
    "solve_sudoku",
    "sudoku_facts",
    "tic_tac_toe_facts",
    "valid_tic_tac_toe",
]

SHORT_ENTRY_POINTS: list[int]
VERSION: str
VECTOR_PATH: str

@final
class ArrowChunks:
    def preload(self) -> None: ...

def arrow_chunks(column: object, name: str) -> ArrowChunks | None: ...
def expect_known_arrow_types(schema: object, name: str) -> None: ...
def is_valid_sudoku(
    board: Board,
    *,
    box: Box = (3, 3),
    symbols: str | None = None,
    variant: Variant | None = None,
    regions: Regions | None = None,
) -> bool: ...
def valid_tic_tac_toe(
    board: Board,
    *,
    shape: Shape = (3, 3),
    k: int | None = None,
    first: Player = "X",
    rules: Rules = "standard",
    gravity: bool = False,
    symbols: Symbols | None = None,
) -> bool: ...
def num_rook_captures(board: Position, *, rook: str | None = None) -> int: ...
def is_solved_sudoku(
    board: Board,
    *,
    givens: Board | None = None,
    box: Box = (3, 3),
    symbols: str | None = None,
    variant: Variant | None = None,
    regions: Regions | None = None,
) -> bool: ...
def count_sudoku_solutions(
    board: Board,
    *,
    limit: int,
    timeout: float | None = None,
    box: Box = (3, 3),
    symbols: str | None = None,
    variant: Variant | None = None,
    regions: Regions | None = None,
) -> int: ...
def find_sudoku(
    text: str | float | None,
    *,
    box: Box = (3, 3),
    symbols: str | None = None,
    givens: Board | None = None,
) -> str | None: ...
def solve_sudoku(
    board: Board,
    *,
    timeout: float | None = None,
    box: Box = (3, 3),
    symbols: str | None = None,
    variant: Variant | None = None,
    regions: Regions | None = None,
) -> list[str] | None: ...
def canonical_sudoku(board: Board, *, box: Box = (3, 3), symbols: str | None = None) -> str: ...

@final
class SudokuRules:
    def __new__(
        cls,
        box: Box = ...,
        symbols: str | None = ...,
        variant: Variant | None = ...,
        regions: Regions | None = ...,
    ) -> SudokuRules: ...
    @property
    def side(self) -> int: ...
    def regions(self) -> dict[str, list[tuple[tuple[int, ...], ...]]]: ...

@final
class TicTacToeRules:
    def __new__(
        cls,
        shape: Shape,
        k: int | None,
        first: Player,
        rules: Rules,
        gravity: bool,
        symbols: Symbols | None,
    ) -> TicTacToeRules: ...

@final
class RookRules:
    def __new__(cls, rook: str | None) -> RookRules: ...

def sudoku_facts(
    board: Board, givens: Board | None, unique: bool, timeout: float | None, rules: SudokuRules
) -> Facts: ...
def audit_facts(board: Board, timeout: float | None, rules: SudokuRules) -> Facts: ...
def tic_tac_toe_facts(board: Board, rules: TicTacToeRules) -> Facts: ...
def rook_facts(board: Position, rules: RookRules) -> Facts: ...
def batch_is_valid_sudoku(
    boards: Batch, rules: SudokuRules, errors: Errors, threads: int | None
) -> NDArray[np.bool_]: ...
def batch_is_solved_sudoku(
    boards: Batch,
    givens: Batch | str | None,
    are_answers: bool,
    rules: SudokuRules,
    errors: Errors,
    threads: int | None,
) -> NDArray[np.bool_]: ...
def batch_count_sudoku_solutions(
    boards: Batch,
    limit: int,
    timeout: float | None,
    rules: SudokuRules,
    errors: Errors,
    threads: int | None,
) -> NDArray[np.int64]: ...
def batch_solve_sudoku(
    boards: Batch, timeout: float | None, rules: SudokuRules, errors: Errors, threads: int | None
) -> NDArray[np.uint8]: ...
def score_facts(
    board: object, givens: Board, timeout: float | None, rules: SudokuRules
) -> Facts: ...
def batch_score_sudoku(
    boards: Batch,
    givens: Batch | str,
    timeout: float | None,
    rules: SudokuRules,
    errors: Errors,
    threads: int | None,
) -> dict[str, NDArray[Any]]: ...
def batch_explain_sudoku(
    boards: Batch,
    givens: Batch | str | None,
    are_answers: bool,
    unique: bool,
    timeout: float | None,
    rules: SudokuRules,
    threads: int | None,
) -> dict[str, NDArray[Any]]: ...
def batch_explain_tic_tac_toe(
    boards: Batch, rules: TicTacToeRules, threads: int | None
) -> dict[str, NDArray[Any]]: ...
def batch_explain_rook_captures(
    boards: Batch, rules: RookRules, threads: int | None
) -> dict[str, NDArray[Any]]: ...
def batch_audit_sudoku(
    boards: Batch, timeout: float | None, rules: SudokuRules, errors: Errors, threads: int | None
) -> dict[str, NDArray[Any]]: ...
def batch_canonical_sudoku(
    boards: Batch, rules: SudokuRules, errors: Errors, threads: int | None
) -> NDArray[np.str_]: ...
def batch_valid_tic_tac_toe(
    boards: Batch, rules: TicTacToeRules, errors: Errors, threads: int | None
) -> NDArray[np.bool_]: ...
def batch_num_rook_captures(
    boards: Batch, rules: RookRules, errors: Errors, threads: int | None
) -> NDArray[np.int64]: ...

_Column: TypeAlias = str | int | None

@final
class FileEntries:
    def __iter__(self) -> FileEntries: ...
    def __next__(self) -> Entry: ...
    def kinds_of_errors(self) -> list[str]: ...
    def fates(self) -> list[tuple[str | None, int, int, str]]: ...

def file_entries(
    chunks: Iterator[bytes],
    game: Game,
    columns: tuple[_Column, _Column],
    sudoku: tuple[Box, Variant | None, Regions | None],
    shape: Shape,
    symbols: Symbols | None,
) -> FileEntries: ...

@final
class Job:
    @staticmethod
    def explain_sudoku(rules: SudokuRules, unique: bool, timeout: float | None) -> Job: ...
    @staticmethod
    def score_sudoku(rules: SudokuRules, timeout: float | None) -> Job: ...
    @staticmethod
    def audit_sudoku(rules: SudokuRules, timeout: float | None) -> Job: ...
    @staticmethod
    def explain_tic_tac_toe(rules: TicTacToeRules) -> Job: ...
    @staticmethod
    def explain_rook(rules: RookRules) -> Job: ...
    def only_board(self, chunks: Iterator[bytes]) -> str: ...
    def side_of_maps(self, start: bytes, options: Namespace) -> int | None: ...

@final
class History:
    def __new__(cls, rules: SudokuRules) -> History: ...
    def begin(self, name: str) -> None: ...
    def remember(
        self, job: Job, chunks: Iterator[bytes], options: Namespace
    ) -> tuple[int, int, list[int]]: ...

@final
class Outcome:
    @property
    def line(self) -> int: ...
    @property
    def title(self) -> str | None: ...
    @property
    def verdict(self) -> str: ...
    @property
    def facts(self) -> Facts | None: ...
    @property
    def error(self) -> tuple[str, str] | None: ...
    @property
    def hints(self) -> list[str]: ...
    @property
    def board(self) -> str | None: ...
    @property
    def board_with_slashes(self) -> str | None: ...
    @property
    def solutions(self) -> list[list[str]]: ...
    def facts_of_a_faulty_solution(self) -> Facts | None: ...

@final
class Vetting:
    def __new__(
        cls,
        job: Job,
        chunks: Iterator[bytes],
        options: Namespace,
        puzzle: str | None,
        reports_all: bool,
    ) -> Vetting: ...
    def next(self, history: History | None) -> tuple[int, list[Outcome]]: ...
    def account(self) -> Account: ...
