"""The findings of explain_sudoku."""

from collections.abc import Iterator

from .._scenes import Caption, SudokuScene
from .._types import Cell
from .canvas import AMBER, BLUE, PALE_AMBER, PAPER, PINK, RED, rect, ring, text
from .sudoku_grid import sudoku_sheet

CHANGED_KEY = "Boxed: a changed given, with the original in the corner."


def sudoku(scene: SudokuScene, caption: Caption) -> str:
    is_ordinary = scene.grid.regions.keys() == {"row", "column", "box"}
    region = "row, column or box" if is_ordinary else "row, column or region"
    key = {
        f"Circled: repeats, within the dashed {region}.": scene.repeats,
        CHANGED_KEY: scene.changed,
        "Dashed square: a digit is missing.": scene.missing,
        "Shaded: the symbols of two different solutions.": scene.undecided,
        "Bold: givens. Slanted: entries.": scene.givens,
    }
    return sudoku_sheet(
        scene.grid, lambda cell, step: _cell(scene, cell, step), caption, key, scene.broken
    )


def _cell(scene: SudokuScene, cell: Cell, step: int) -> Iterator[str]:
    """What a cell holds, drawn around its centre."""
    row, column = cell
    symbol, half = scene.rows[row][column], step / 2 - 2
    given = scene.givens[row][column] if scene.givens else symbol
    if cell in scene.undecided:
        yield rect(-half, -half, 2 * half, 2 * half, fill=PALE_AMBER)
        y, scale = (0.0, 0.36) if symbol == "." else (0.33 * step, 0.24)
        yield text(0, y, "/".join(scene.undecided[cell]), scale * step, fill=AMBER)
    if cell in scene.changed:
        yield changed_frame(step)
    if cell in scene.missing and cell not in scene.changed:
        yield rect(-half, -half, 2 * half, 2 * half, fill=PINK, stroke=RED, stroke_dasharray="4 3")
    if cell in scene.repeats:
        yield ring(0, 0, 0.36 * step, fill=PAPER, stroke=RED, stroke_width=2)
    if cell in scene.changed:
        yield original_given(given, step)
    if symbol != ".":
        yield cell_symbol(symbol, step, is_given=symbol == given)


def changed_frame(step: int) -> str:
    half = step / 2 - 2
    return rect(-half, -half, 2 * half, 2 * half, fill=PAPER, stroke=RED, stroke_width=2.5)


def original_given(given: str, step: int) -> str:
    """A tab in the corner of a changed given."""
    half = step / 2 - 2
    corner = 0.15 * step - half
    tab = rect(-half, -half, 0.3 * step, 0.32 * step, fill=RED)
    return tab + text(corner, corner, given, 0.28 * step, fill=PAPER, font_weight="bold")


def cell_symbol(symbol: str, step: int, *, is_given: bool, colour: str = BLUE) -> str:
    """A given in bold, or an entry slanted and in colour."""
    if is_given:
        return text(0, 0, symbol, 0.5 * step, font_weight="bold")
    return text(0, 0, symbol, 0.5 * step, font_style="italic", fill=colour)
