"""What a picture of a board shows, whether it is drawn in text or in SVG."""

from collections.abc import Mapping, Set
from typing import Any, Literal, NamedTuple, TypeAlias

from . import _native
from ._types import Cell

Region: TypeAlias = tuple[Cell, ...]
# The keywords other than box that define a sudoku's regions, each with its value.
Options: TypeAlias = tuple[tuple[str, Any], ...]

# The key under a picture. It maps each line of the key to the things that are marked in that way.
# A line is left out if its value is empty or false.
Key: TypeAlias = Mapping[str, object]


class Listing(NamedTuple):
    """Lines of code or output, which are shown in a fixed-width font."""

    heading: str
    lines: list[str]


class Caption(NamedTuple):
    verdict: str
    findings: list[str]
    # The tone decides the colour of the verdict.
    tone: Literal["good", "bad", "neutral"]
    listings: tuple[Listing, ...] = ()


class SudokuGrid(NamedTuple):
    """The layout of a sudoku's regions, without its symbols."""

    side: int
    # The rows and columns of a box, or None in a jigsaw.
    box: tuple[int, int] | None
    # The cells of each region, under the name of its rule.
    regions: dict[str, list[Region]]

    @classmethod
    def of(cls, box: tuple[int, int], options: Options) -> "SudokuGrid":
        """The grid of a report's _box and _options."""
        rules = _native.SudokuRules(box, **dict(options))
        regions = rules.regions()
        return cls(rules.side, box if "box" in regions else None, regions)

    def having(self, rule: str) -> list[Region]:
        return self.regions.get(rule, [])

    def boxes(self) -> list[Region]:
        """The boxes, or the regions that take their place in a jigsaw."""
        return self.having("box") or self.having("region")


class SudokuScene(NamedTuple):
    grid: SudokuGrid
    rows: list[str]
    # The puzzle, if the board is an answer to one.
    givens: list[str] | None
    # The regions that have a repeat.
    broken: list[Region]
    repeats: set[Cell]
    changed: set[Cell]
    # The two symbols of each cell in which two solutions differ.
    undecided: dict[Cell, str]
    # The empty cells of a grid that should be full.
    missing: Set[Cell] = frozenset()


class ScoreScene(NamedTuple):
    grid: SudokuGrid
    # The answer, or the puzzle if the answer is malformed.
    rows: list[str]
    givens: list[str]
    # Whether any entry is right. Every entry that is not in `wrong` is drawn as right.
    has_right: bool
    wrong: set[Cell]
    changed: set[Cell]


class TicTacToeScene(NamedTuple):
    layers: list[list[str]]
    is_layered: bool
    # Cells are (layer, row, column) here, even on a flat board.
    lines: list[list[Cell]]
    # The marks that have a gap below them, in a game with gravity.
    floating: set[Cell]
    # Whether a real game can reach the position. This decides the colour of the lines.
    is_legal: bool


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
