"""What every picture of a sudoku has: its lines, its labels, and the regions of its variant."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence

from .._scenes import Caption, Key, Region, SudokuGrid
from .._types import Cell
from .canvas import GREY, INK, PINK, RED, labels, moved, path, rect, ruling, sheet

_WINDOW = "#dde7f4"
# The step, in rows and columns, across each edge of a cell, clockwise from its top.
_OUTWARDS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def sudoku_sheet(
    grid: SudokuGrid,
    draw_cell: Callable[[Cell, int], Iterable[str]],
    caption: Caption,
    key: Key,
    broken: Sequence[Region] = (),
) -> str:
    """The whole picture, with the `broken` regions tinted and outlined.

    draw_cell(cell, step) gives what a cell holds, drawn around its centre in a square of side step.
    """
    step = 56 if grid.side < 6 else 40 if grid.side <= 9 else 34
    size, numbers = grid.side * step, range(1, grid.side + 1)
    windows, diagonals = grid.having("window"), grid.having("diagonal")

    parts = [_area(window, step, fill=_WINDOW) for window in windows]
    parts += [_area(region, step, fill=PINK) for region in broken]
    parts.append(ruling(size, size, step, step, stroke="#aaa"))
    parts += [_area(window, step, inset=2, stroke=GREY) for window in windows]
    if diagonals:
        parts.append(
            path(f"M0 0L{size} {size}M{size} 0L0 {size}", stroke="#9db4d3", stroke_width=2)
        )
    if grid.box:
        height, width = grid.box
        parts.append(ruling(size, size, width * step, height * step, stroke=INK, stroke_width=2))
    else:
        border = {"stroke": INK, "stroke_width": 2.5, "stroke_linecap": "square"}
        parts += [_area(region, step, inset=0, **border) for region in grid.boxes()]
    parts += [_area(region, step, inset=3, stroke=RED, stroke_dasharray="4 3") for region in broken]
    for row, column in itertools.product(range(grid.side), repeat=2):
        if drawn := list(draw_cell((row, column), step)):
            parts.append(moved((column + 0.5) * step, (row + 0.5) * step, drawn))
    parts.append(labels(numbers, numbers, step))
    variant_key = {
        "Lines from corner to corner: the diagonals.": diagonals,
        "Tinted squares: the windows.": windows,
    }
    return sheet(parts, size, size, caption, {**key, **variant_key})


def _area(region: Region, step: int, inset: int = 0, **style: object) -> str:
    """A region's shape, shrunk by `inset` on every side."""
    rows, columns = zip(*region, strict=True)
    top, left = min(rows), min(columns)
    height, width = max(rows) - top + 1, max(columns) - left + 1
    if height * width == len(region):
        x, y = left * step + inset, top * step + inset
        return rect(x, y, width * step - 2 * inset, height * step - 2 * inset, **style)
    if "fill" in style:
        squares = (
            f"M{column * step} {row * step}h{step}v{step}h-{step}z" for row, column in region
        )
        return path("".join(squares), **style)
    return path("".join(_edges(region, step, inset)), **style)


def _edges(region: Region, step: int, inset: int) -> Iterator[str]:
    """The steps of a path along each side of a cell that faces out of the region."""
    inside = set(region)
    for (row, column), (down, right) in itertools.product(region, _OUTWARDS):
        if (row + down, column + right) in inside:
            continue
        ends = []
        for along_down, along_right in ((right, down), (-right, -down)):
            # The edge stops short at an outer corner, and runs on to meet an inner one.
            beside = (row + along_down, column + along_right)
            if beside not in inside:
                reach = step / 2 - inset
            else:
                reach = step / 2 + inset * ((beside[0] + down, beside[1] + right) in inside)
            x = (column + 0.5) * step + right * (step / 2 - inset) + along_right * reach
            y = (row + 0.5) * step + down * (step / 2 - inset) + along_down * reach
            ends.append(f"{x:g} {y:g}")
        yield f"M{ends[0]}L{ends[1]}"
