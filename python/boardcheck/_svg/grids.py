"""Sudoku and tic-tac-toe."""

import itertools
from collections.abc import Iterator

from .._scenes import Caption, Cell, SudokuScene, TicTacToeScene
from .canvas import (
    BLUE,
    GREEN,
    GREY,
    INK,
    PAPER,
    PINK,
    RED,
    labels,
    moved,
    path,
    rect,
    ring,
    sheet,
    text,
)

_AMBER = "#8a5a00"


def _rules(width: int, height: int, across: int, down: int, **style: object) -> str:
    """Lines this far apart over an area, and round it."""
    uprights = (f"M{x} 0V{height}" for x in range(0, width + 1, across))
    levels = (f"M0 {y}H{width}" for y in range(0, height + 1, down))
    return path("".join([*uprights, *levels]), stroke_linecap="square", **style)


def sudoku(scene: SudokuScene, caption: Caption) -> str:
    side = len(scene.rows)
    step = 56 if side < 6 else 40 if side <= 9 else 34
    size, numbers = side * step, range(1, side + 1)
    units = [
        (left * step, top * step, (right - left + 1) * step, (bottom - top + 1) * step)
        for (top, left), (bottom, right) in scene.units
    ]
    parts = [rect(*unit, fill=PINK) for unit in units]
    parts.append(_rules(size, size, step, step, stroke="#aaa"))
    box_height, box_width = (cells * step for cells in scene.box)
    parts.append(_rules(size, size, box_width, box_height, stroke=INK, stroke_width=2))
    for x, y, width, height in units:
        parts.append(rect(x + 3, y + 3, width - 6, height - 6, stroke=RED, stroke_dasharray="4 3"))
    for row, column in itertools.product(range(side), repeat=2):
        if drawn := list(_sudoku_cell(scene, (row, column), step)):
            parts.append(moved((column + 0.5) * step, (row + 0.5) * step, drawn))
    parts.append(labels(numbers, numbers, step))
    key = {
        "Circled: repeats, within the dashed row, column or box.": scene.repeats,
        "Boxed: a changed given, with the original in the corner.": scene.changed,
        "Shaded: the symbols of two different solutions.": scene.undecided,
        "Bold: givens. Slanted: entries.": scene.givens,
    }
    return sheet(parts, size, size, caption, key)


def _sudoku_cell(scene: SudokuScene, cell: Cell, step: int) -> Iterator[str]:
    """What a cell holds, drawn around its centre."""
    row, column = cell
    symbol, half = scene.rows[row][column], step / 2 - 2
    given = scene.givens[row][column] if scene.givens else symbol
    if cell in scene.undecided:
        yield rect(-half, -half, 2 * half, 2 * half, fill="#ffe9b3")
        y, scale = (0.0, 0.36) if symbol == "." else (0.33 * step, 0.24)
        yield text(0, y, "/".join(scene.undecided[cell]), scale * step, fill=_AMBER)
    if cell in scene.changed:
        yield rect(-half, -half, 2 * half, 2 * half, fill=PAPER, stroke=RED, stroke_width=2.5)
    if cell in scene.repeats:
        yield ring(0, 0, 0.36 * step, fill=PAPER, stroke=RED, stroke_width=2)
    if cell in scene.changed:
        yield rect(-half, -half, 0.3 * step, 0.32 * step, fill=RED)
        corner = 0.15 * step - half
        yield text(corner, corner, given, 0.28 * step, fill=PAPER, font_weight="bold")
    if symbol == given != ".":
        yield text(0, 0, symbol, 0.5 * step, font_weight="bold")
    elif symbol != ".":
        yield text(0, 0, symbol, 0.5 * step, font_style="italic", fill=BLUE)


def tic_tac_toe(scene: TicTacToeScene, caption: Caption) -> str:
    layers, rows, columns = len(scene.layers), len(scene.layers[0]), len(scene.layers[0][0])
    step = max(22, min(64, 440 // rows, 440 // (columns * min(layers, 4))))
    width, height = columns * step, rows * step
    gap, title = 36, 20 if scene.is_layered else 0
    abreast = min(layers, max(1, 900 // (width + gap)))
    colour, tint = (GREEN, "#e2f3e7") if caption.is_fine else (RED, PINK)

    def corner(layer: int) -> tuple[int, int]:
        down, across = divmod(layer, abreast)
        return across * (width + gap), down * (height + gap + title) + title

    def centre(cell: Cell) -> tuple[float, float]:
        x, y = corner(cell[0])
        return x + (cell[2] + 0.5) * step, y + (cell[1] + 0.5) * step

    parts = []
    for layer in range(layers):
        grid = [_rules(width, height, step, step, stroke=GREY)]
        grid.append(labels(range(1, columns + 1), range(1, rows + 1), step))
        if scene.is_layered:
            grid.append(text(width / 2, -30, f"layer {layer + 1}", 12))
        parts.append(moved(*corner(layer), grid))
    for x, y in sorted({centre(cell) for line in scene.lines for cell in line}):
        half = step / 2 - 2
        parts.append(rect(x - half, y - half, 2 * half, 2 * half, fill=tint, stroke=colour))
    for cell in itertools.product(range(layers), range(rows), range(columns)):
        if (mark := scene.layers[cell[0]][cell[1]][cell[2]]) != ".":
            parts.append(_mark(mark, *centre(cell), step))
    for line in scene.lines:
        points = "L".join("{:g} {:g}".format(*centre(cell)) for cell in line)
        # A line between layers is dotted, as it passes over cells that are not in it.
        dashes = "none" if line[0][0] == line[-1][0] else "1 6"
        style = {"stroke_width": max(2.5, step / 16), "stroke_linecap": "round"}
        parts.append(path(f"M{points}", stroke=colour, stroke_dasharray=dashes, **style))
    key = {"Struck through: a completed line.": scene.lines}
    return sheet(parts, abreast * (width + gap) - gap, corner(layers - 1)[1] + height, caption, key)


def _mark(mark: str, x: float, y: float, step: int) -> str:
    reach, weight = 0.25 * step, max(2, step / 13)
    if mark == "O":
        return ring(x, y, 1.1 * reach, stroke=BLUE, stroke_width=weight)
    left, right, top, bottom = x - reach, x + reach, y - reach, y + reach
    strokes = f"M{left:g} {top:g}L{right:g} {bottom:g}M{right:g} {top:g}L{left:g} {bottom:g}"
    return path(strokes, stroke=INK, stroke_width=weight, stroke_linecap="round")
