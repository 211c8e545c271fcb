"""Names for type checkers. Nothing imports this at run time, since it needs NumPy."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray


class HasArray(Protocol):
    def __array__(self) -> Any: ...


class HasArrowStream(Protocol):
    def __arrow_c_stream__(self) -> object: ...


class HasFen(Protocol):
    def board_fen(self) -> str: ...


Board: TypeAlias = str | bytes | Sequence[object] | HasArray
Position: TypeAlias = Board | HasFen
Boards: TypeAlias = Iterable[object] | HasArray | HasArrowStream

Box: TypeAlias = tuple[int, int]
Shape: TypeAlias = tuple[int, int] | tuple[int, int, int]
Game: TypeAlias = Literal["sudoku", "tic-tac-toe", "rook"]
Player: TypeAlias = Literal["X", "O"]
Rules: TypeAlias = Literal["standard", "misere", "wild"]
Errors: TypeAlias = Literal["raise", "mask"]

Bools: TypeAlias = NDArray[np.bool_]
Counts: TypeAlias = NDArray[np.int64]

# What the native module finds. The functions in _explain name the members.
Cells: TypeAlias = tuple[tuple[int, ...], ...]
Broken: TypeAlias = tuple[tuple[str, Cells], ...]
Squares: TypeAlias = tuple[str, ...]
SudokuFacts: TypeAlias = tuple[str, str | None, Box, Broken, bool, list[list[str]]]
TicTacToeFacts: TypeAlias = tuple[
    str, Shape, str, Broken, str | None, str | None, str | None, list[Cells]
]
RookFacts: TypeAlias = tuple[str, Squares, Squares, Squares, tuple[tuple[str, str], ...]]
