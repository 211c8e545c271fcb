"""A marked answer. It shows which entries are wrong, but not what they should be."""

from collections.abc import Iterator

from .._scenes import Caption, ScoreScene
from .._types import Cell
from .canvas import GREEN, PINK, RED, path, rect
from .sudoku import CHANGED_KEY, cell_symbol, changed_frame, original_given
from .sudoku_grid import sudoku_sheet


def score(scene: ScoreScene, caption: Caption) -> str:
    key = {
        "Bold: givens.": True,
        "Ticked: right.": scene.has_right,
        "Crossed and shaded: wrong.": scene.wrong,
        CHANGED_KEY: scene.changed,
    }
    return sudoku_sheet(scene.grid, lambda cell, step: _cell(scene, cell, step), caption, key)


def _cell(scene: ScoreScene, cell: Cell, step: int) -> Iterator[str]:
    row, column = cell
    symbol, given = scene.rows[row][column], scene.givens[row][column]
    # A tick or a cross stands in the bottom right corner, and is this wide.
    size = 0.18 * step
    start = f"M{0.22 * step:g} {0.22 * step:g}"
    if cell in scene.changed:
        yield changed_frame(step) + original_given(given, step)
    elif cell in scene.wrong:
        half = step / 2 - 2
        yield rect(-half, -half, 2 * half, 2 * half, fill=PINK)
        cross = f"{start}l{size:g} {size:g}m0 {-size:g}l{-size:g} {size:g}"
        yield path(cross, stroke=RED, stroke_width=2)
    elif given == "." != symbol:
        tick = f"{start}m0 {0.6 * size:g}l{0.35 * size:g} {0.4 * size:g}l{0.65 * size:g} {-size:g}"
        yield path(tick, stroke=GREEN, stroke_width=1.3)
    if symbol != ".":
        colour = RED if cell in scene.wrong or cell in scene.changed else GREEN
        yield cell_symbol(symbol, step, is_given=symbol == given, colour=colour)
