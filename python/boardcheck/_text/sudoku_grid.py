"""What every text picture of a sudoku has: its walls, its labels, and its variant's regions."""

from collections.abc import Callable, Iterator

from .._scenes import Caption, Key, Region, SudokuGrid
from .._types import Cell
from .page import page

DrawCell = Callable[[int, int], str]


def sudoku_page(grid: SudokuGrid, draw_cell: DrawCell, caption: Caption, key: Key) -> str:
    """The whole picture. draw_cell(row, column) gives the three characters of a cell."""
    diagonals, windows = grid.having("diagonal"), grid.having("window")
    if grid.box and not (diagonals or windows):
        lines = _with_walls_between_boxes(grid.side, grid.box, draw_cell)
    else:
        lines = _with_room_for_walls_everywhere(grid, draw_cell)
    margin = len(str(grid.side)) + 1
    labelled = (f"{label:>{margin}} {line}" for label, line in lines)
    return page(labelled, caption, {**key, "\\ / diagonals": diagonals, "~ : windows": windows})


def _with_walls_between_boxes(
    side: int, box: tuple[int, int], draw_cell: DrawCell
) -> Iterator[tuple[str, str]]:
    """The label and the text of each line."""
    height, width = box

    def line(cells: list[str], bar: str) -> str:
        boxes = ("".join(cells[start : start + width]) for start in range(0, side, width))
        return f"{bar}{bar.join(boxes)}{bar}"

    rule = line(["---"] * side, "+")
    yield "", line([f"{column + 1:>2} " for column in range(side)], " ")
    yield "", rule
    for row in range(side):
        yield str(row + 1), line([draw_cell(row, column) for column in range(side)], "|")
        if (row + 1) % height == 0:
            yield "", rule


def _with_room_for_walls_everywhere(
    grid: SudokuGrid, draw_cell: DrawCell
) -> Iterator[tuple[str, str]]:
    """The label and the text of each line, with room for a wall between every two cells."""
    side = grid.side
    box_of, window_of = _numbered(grid.boxes()), _numbered(grid.having("window"))

    def wall(one: Cell, other: Cell, strokes: str) -> str:
        """The character between two cells. `strokes` is for no wall, a box, a window and both."""
        ends_box = box_of.get(one) != box_of.get(other)
        ends_window = window_of.get(one) != window_of.get(other)
        return strokes[ends_box + 2 * ends_window]

    def corner(row: int, column: int) -> str:
        """The character at the top left corner of a cell."""
        if grid.having("diagonal") and row in (column, side - column):
            return "X" if 2 * row == side else "\\" if row == column else "/"
        around = [(row - up, column - left) for up in (0, 1) for left in (0, 1)]
        if len({box_of.get(cell) for cell in around}) > 1:
            return "+"
        return "~" if len({window_of.get(cell) for cell in around}) > 1 else " "

    yield "", "".join(f"{column + 1:>3} " for column in range(side))
    for row in range(side + 1):
        tops = (corner(row, c) + 3 * wall((row - 1, c), (row, c), " -~=") for c in range(side))
        yield "", "".join(tops) + corner(row, side)
        if row < side:
            cells = (draw_cell(row, c) + wall((row, c), (row, c + 1), " |:#") for c in range(side))
            yield str(row + 1), "|" + "".join(cells)


def _numbered(regions: list[Region]) -> dict[Cell, int]:
    return {cell: number for number, region in enumerate(regions) for cell in region}
