"""The types in the signatures. Annotations use them at run time, so this must not import NumPy."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, Protocol, TypeAlias, TypedDict


class HasArray(Protocol):
    def __array__(self) -> Any: ...


class HasArrowStream(Protocol):
    def __arrow_c_stream__(self) -> object: ...


class HasFen(Protocol):
    def board_fen(self) -> str: ...


Board: TypeAlias = str | bytes | Sequence[object] | HasArray
Position: TypeAlias = Board | HasFen
Boards: TypeAlias = Iterable[object] | HasArray | HasArrowStream

Cell: TypeAlias = tuple[int, ...]
Box: TypeAlias = tuple[int, int]
Variant: TypeAlias = Literal["diagonal", "windoku"]
Regions: TypeAlias = str | Sequence[str]
Shape: TypeAlias = tuple[int, int] | tuple[int, int, int]
Game: TypeAlias = Literal["sudoku", "tic-tac-toe", "rook"]
Player: TypeAlias = Literal["X", "O"]
Rules: TypeAlias = Literal["standard", "misere", "wild"]
# What stands for X, for O and for an empty cell.
Symbols: TypeAlias = str | Sequence[str] | Sequence[int]
Errors: TypeAlias = Literal["raise", "mask"]

# The fixed sets of values that the fields of a result can have.
Rule: TypeAlias = Literal[
    "row",
    "column",
    "box",
    "region",
    "diagonal",
    "window",
    "given",
    "wrong",
    "malformed",
    "no_solution",
    "several_solutions",
    "duplicate",
    "solution",
    "full",
    "turn_order",
    "two_winners",
    "move_after_win",
    "floating",
    "move_order",
]
Difficulty: TypeAlias = Literal["easy", "medium", "hard", "fiendish"]
Symmetry: TypeAlias = Literal[
    "antidiagonal", "diagonal", "flip", "mirror", "rotate_180", "rotate_90"
]
ErrorCode: TypeAlias = Literal["shape", "cell", "rook", "null", "layout", "puzzle"]

# What the native module finds: the fields of a report by name, including the private ones.
Facts: TypeAlias = dict[str, Any]


class Account(TypedDict):
    """What was passed over in one file, and anything else that the user should know about it."""

    # The sheet, the first and the last line of each run, and under --verbose the text of each line.
    runs: list[tuple[str | None, int, int, list[str]]]
    more_lines: int
    sheets: list[str]
    columns: list[str]
    boards_in_comments: int
    # Such as "column 'solution'", if boardcheck chose it although it holds only full grids.
    chosen_full_grids: list[str]
    solutions_out_of_order: bool
