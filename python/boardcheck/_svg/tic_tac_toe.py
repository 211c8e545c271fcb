"""Tic-tac-toe, flat or in layers."""

import itertools

from .._scenes import Caption, TicTacToeScene
from .._types import Cell
from .canvas import (
    BLUE,
    GREEN,
    GREY,
    INK,
    PALE_GREEN,
    PINK,
    RED,
    labels,
    moved,
    path,
    rect,
    ring,
    ruling,
    sheet,
    text,
)


def tic_tac_toe(scene: TicTacToeScene, caption: Caption) -> str:
    layers, rows, columns = len(scene.layers), len(scene.layers[0]), len(scene.layers[0][0])
    step = max(22, min(64, 440 // rows, 440 // (columns * min(layers, 4))))
    width, height = columns * step, rows * step
    gap, title = 36, 20 if scene.is_layered else 0
    abreast = min(layers, max(1, 900 // (width + gap)))
    colour, tint = (GREEN, PALE_GREEN) if scene.is_legal else (RED, PINK)

    def corner(layer: int) -> tuple[int, int]:
        down, across = divmod(layer, abreast)
        return across * (width + gap), down * (height + gap + title) + title

    def centre(cell: Cell) -> tuple[float, float]:
        x, y = corner(cell[0])
        return x + (cell[2] + 0.5) * step, y + (cell[1] + 0.5) * step

    parts = []
    for layer in range(layers):
        grid = [ruling(width, height, step, step, stroke=GREY)]
        grid.append(labels(range(1, columns + 1), range(1, rows + 1), step))
        if scene.is_layered:
            grid.append(text(width / 2, -30, f"layer {layer + 1}", 12))
        parts.append(moved(*corner(layer), grid))
    for x, y in sorted({centre(cell) for line in scene.lines for cell in line}):
        half = step / 2 - 2
        parts.append(rect(x - half, y - half, 2 * half, 2 * half, fill=tint, stroke=colour))
    for x, y in sorted(map(centre, scene.floating)):
        half = step / 2 - 3
        style: dict[str, object] = {"stroke": RED, "stroke_width": 2, "stroke_dasharray": "4 3"}
        parts.append(rect(x - half, y - half, 2 * half, 2 * half, fill=PINK, **style))
    for cell in itertools.product(range(layers), range(rows), range(columns)):
        if (mark := scene.layers[cell[0]][cell[1]][cell[2]]) != ".":
            parts.append(_mark(mark, *centre(cell), step))
    for line in scene.lines:
        points = "L".join("{:g} {:g}".format(*centre(cell)) for cell in line)
        # A line between layers is dotted, as it passes over cells that are not in it.
        dashes = "none" if line[0][0] == line[-1][0] else "1 6"
        style = {"stroke_width": max(2.5, step / 16), "stroke_linecap": "round"}
        parts.append(path(f"M{points}", stroke=colour, stroke_dasharray=dashes, **style))
    key = {
        "Struck through: a completed line.": scene.lines,
        "Dashed: a mark with a gap below it.": scene.floating,
    }
    return sheet(parts, abreast * (width + gap) - gap, corner(layers - 1)[1] + height, caption, key)


def _mark(mark: str, x: float, y: float, step: int) -> str:
    reach, weight = 0.25 * step, max(2, step / 13)
    if mark == "O":
        return ring(x, y, 1.1 * reach, stroke=BLUE, stroke_width=weight)
    left, right, top, bottom = x - reach, x + reach, y - reach, y + reach
    strokes = f"M{left:g} {top:g}L{right:g} {bottom:g}M{right:g} {top:g}L{left:g} {bottom:g}"
    return path(strokes, stroke=INK, stroke_width=weight, stroke_linecap="round")
