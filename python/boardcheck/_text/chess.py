"""A chess position, with the rays of its rooks."""

from .._scenes import Caption, RookScene
from .._types import Cell
from .page import page


def rook(scene: RookScene, caption: Caption) -> str:
    cells: dict[Cell, str] = {}
    for (row, column), (end_row, end_column) in scene.rays:
        for r in range(min(row, end_row), max(row, end_row) + 1):
            for c in range(min(column, end_column), max(column, end_column) + 1):
                stroke = "---" if row == end_row else " | "
                cells[r, c] = stroke if cells.get((r, c), stroke) == stroke else "-+-"
    forms = dict.fromkeys(scene.blockers, "({})") | dict.fromkeys(scene.captures, "[{}]")
    forms |= dict.fromkeys(scene.rooks, "<{}>")

    def cell(at: Cell, piece: str) -> str:
        return cells.get(at, " . ") if piece == "." else forms.get(at, " {} ").format(piece)

    lines = [
        f"{8 - row} " + "".join(cell((row, column), piece) for column, piece in enumerate(pieces))
        for row, pieces in enumerate(scene.rows)
    ]
    key = {
        "< > rook": scene.rooks,
        "[ ] capture": scene.captures,
        "( ) blocker": scene.blockers,
    }
    return page([*lines, "   " + "  ".join("abcdefgh")], caption, key)
