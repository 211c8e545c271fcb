"""What a picture of a board shows, whether it is drawn in text or in SVG."""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

Cell: TypeAlias = tuple[int, ...]

# The meaning of each marking, and what it marks, which may be nothing.
Key: TypeAlias = Mapping[str, object]


class Caption(NamedTuple):
    verdict: str
    findings: list[str]
    is_fine: bool


class SudokuScene(NamedTuple):
    rows: list[str]
    box: tuple[int, int]
    # The puzzle, if the board is an answer to one.
    givens: list[str] | None
    # The first and last cell of each row, column or box that has a repeat.
    units: list[tuple[Cell, Cell]]
    repeats: set[Cell]
    changed: set[Cell]
    # The two symbols of each cell in which two solutions differ.
    undecided: dict[Cell, str]


class TicTacToeScene(NamedTuple):
    layers: list[list[str]]
    is_layered: bool
    # Cells are (layer, row, column) here, even on a flat board.
    lines: list[list[Cell]]


class RookScene(NamedTuple):
    rows: list[str]
    rooks: list[Cell]
    captures: list[Cell]
    blockers: list[Cell]
    rays: list[tuple[Cell, Cell]]


def in_use(key: Key) -> list[str]:
    return [meaning for meaning, marked in key.items() if marked]


def rows_of(flat: str, width: int) -> list[str]:
    return [flat[start : start + width] for start in range(0, len(flat), width)]


def square_cell(square: str) -> Cell:
    """The row and column of a square such as "d4"."""
    return 8 - int(square[1]), ord(square[0]) - ord("a")
