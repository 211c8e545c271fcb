"""Tic-tac-toe, flat or in layers."""

from collections.abc import Iterable

from .._scenes import Caption, TicTacToeScene
from .._types import Cell
from .page import page


def tic_tac_toe(scene: TicTacToeScene, caption: Caption) -> str:
    lined = {cell for line in scene.lines for cell in line}
    height, width = len(scene.layers[0]), len(scene.layers[0][0])
    margin, step = len(str(height)), max(3, len(str(width)) + 1)

    def line(label: object, cells: Iterable[str]) -> str:
        return f"{label:>{margin}} " + "".join(cell.rjust(step) for cell in cells)

    def cell(at: Cell, mark: str) -> str:
        if at in scene.floating:
            return f"<{mark}>"
        return f"[{mark}]" if at in lined else f"{mark} "

    def block(layer: int) -> list[str]:
        lines = [line("", (f"{column + 1} " for column in range(width)))]
        for row, marks in enumerate(scene.layers[layer]):
            cells = (cell((layer, row, column), mark) for column, mark in enumerate(marks))
            lines.append(line(row + 1, cells))
        lines = [f"layer {layer + 1}", *lines] if scene.is_layered else lines
        longest = max(map(len, lines))
        return [text.ljust(longest) for text in lines]

    blocks = [block(layer) for layer in range(len(scene.layers))]
    abreast = max(1, 100 // (len(blocks[-1][0]) + 3))
    lines: list[str] = []
    for start in range(0, len(blocks), abreast):
        lines += [""] if start else []
        lines += map("   ".join, zip(*blocks[start : start + abreast], strict=True))
    return page(
        lines, caption, {"[ ] part of a completed line": lined, "< > floating": scene.floating}
    )
