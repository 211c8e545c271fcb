"""What a picture of an audit shows, whether it is drawn in text or in SVG."""

from typing import NamedTuple, TypeAlias

from .._scenes import SudokuGrid
from .._types import Cell

# A cell and the symbol to put in it, which is "." to erase it.
Repair: TypeAlias = tuple[Cell, str]


class AuditScene(NamedTuple):
    grid: SudokuGrid
    rows: list[str]
    redundant: set[Cell]
    # For each cell that has a repair, the symbols to put there. They are sorted, so "." is first.
    repairs: dict[Cell, str]
    repeats: set[Cell]
    # The cells in which two solutions differ, if there is no repair to show instead.
    undecided: set[Cell]

    def additions(self) -> set[Cell]:
        """The empty cells in which a new clue repairs the puzzle."""
        return {(row, column) for row, column in self.repairs if self.rows[row][column] == "."}

    def corrections(self) -> set[Cell]:
        """The clues that can be changed or erased to repair the puzzle."""
        return self.repairs.keys() - self.additions()
