"""An audit: its redundant clues, or else its repairs."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from .._scenes import Caption
from .._types import Cell
from .canvas import (
    AMBER,
    GREEN,
    GREY,
    INK,
    PALE_AMBER,
    PALE_GREEN,
    PAPER,
    RED,
    path,
    rect,
    ring,
    text,
)
from .sudoku_grid import sudoku_sheet

if TYPE_CHECKING:
    from .._audit.scene import AuditScene

# More symbols than this would be illegible in one cell. The audit's `repairs` has all of them.
_MOST_IN_A_CELL = 3


def audit(scene: AuditScene, caption: Caption) -> str:
    key = {
        "Grey, in a dotted ring: redundant. Any one of them can be removed.": scene.redundant,
        "With a plus: adding any one of these clues repairs the puzzle.": scene.additions(),
        "Boxed: changing this clue to a symbol below it repairs the puzzle.": scene.corrections(),
        "Struck out: erasing this clue repairs the puzzle.": any(
            "." in each for each in scene.repairs.values()
        ),
        "Circled: repeats.": scene.repeats - scene.corrections(),
        "Shaded: where two solutions differ.": scene.undecided,
    }
    return sudoku_sheet(scene.grid, lambda cell, step: _cell(scene, cell, step), caption, key)


def _cell(scene: AuditScene, cell: Cell, step: int) -> Iterator[str]:
    """What a cell holds, drawn around its centre."""
    symbol, repairs = scene.rows[cell[0]][cell[1]], scene.repairs.get(cell, "")
    new_symbols, half = repairs.lstrip(".")[:_MOST_IN_A_CELL], step / 2 - 3
    square = (-half, -half, 2 * half, 2 * half)
    if symbol == ".":
        if repairs:
            yield rect(*square, fill=PALE_GREEN)
            size = (0.48 - 0.07 * len(new_symbols)) * step
            yield text(0, 0, "+" + "/".join(new_symbols), size, fill=GREEN)
        elif cell in scene.undecided:
            yield rect(*square, fill=PALE_AMBER)
            yield text(0, 0, "?", 0.36 * step, fill=AMBER)
        return
    # A clue that can be changed is smaller and higher, to leave room below it.
    y, size = (-0.13 * step, 0.42 * step) if repairs else (0.0, 0.5 * step)
    if repairs:
        yield rect(*square, fill=PAPER, stroke=GREEN, stroke_width=1.5)
        yield text(0, 0.27 * step, "/".join(new_symbols), 0.28 * step, fill=GREEN)
    elif cell in scene.repeats:
        yield ring(0, 0, 0.36 * step, stroke=RED, stroke_width=2)
    elif cell in scene.redundant:
        yield ring(0, 0, 0.38 * step, stroke=GREY, stroke_width=1.5, stroke_dasharray="2 3")
    yield text(
        0, y, symbol, size, font_weight="bold", fill=GREY if cell in scene.redundant else INK
    )
    if "." in repairs:
        reach = 0.4 * size
        stroke = f"M{-reach:g} {y + reach:g}L{reach:g} {y - reach:g}"
        yield path(stroke, stroke=RED, stroke_width=1.5)
