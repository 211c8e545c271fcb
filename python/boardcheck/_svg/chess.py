"""The rook's board. Pieces are outlines, since few fonts have them."""

import itertools

from .._scenes import Caption, RookScene
from .._types import Cell
from .canvas import BLUE, INK, PAPER, PINK, RED, labels, moved, path, rect, ring, sheet

_STEP = 44
_SIZE = 8 * _STEP

# Each is drawn around the centre of its square, and stands on the same base.
_BASE = "M-11 15v-4h22v4z"
_PIECES = {
    "p": "M-8 11Q-3 6-3-1h-3v-2.5h3.5a5.2 5.2 0 1 1 5 0h3.5v2.5h-3Q3 6 8 11z",
    "r": "M-8 11l2-16l-3.5-3v-6h4.5v3.5h2.7v-3.5h4.6v3.5h2.7v-3.5h4.5v6l-3.5 3l2 16z",
    "n": "M-7 11Q-7 4 0-2Q-4-1-8 2l-4-3l7-10l1-4.5l3.5 3Q11-10 9 11z",
    "b": "M-7 11l3-6Q-11-3-1.2-11a2.6 2.6 0 1 1 2.4 0l2 2l-3.7 5l1.5 1.2l3.7-4.5Q9-1 4 5l3 6z",
    "q": "M-8 11l-6-20l7 9l0.5-13l4.2 11l2.3-14l2.3 14l4.2-11l0.5 13l7-9l-6 20z",
    "k": "M-7 11Q-18-6-7-6Q-3-6-1.5-3v-7h-3.5v-3h3.5v-3.5h3v3.5h3.5v3h-3.5v7Q3-6 7-6Q18-6 7 11z",
}


def rook(scene: RookScene, caption: Caption) -> str:
    squares = list(itertools.product(range(8), repeat=2))
    dark = (
        f"M{c * _STEP} {r * _STEP}h{_STEP}v{_STEP}h-{_STEP}z" for r, c in squares if (r + c) % 2
    )
    parts = [rect(0, 0, _SIZE, _SIZE, fill="#f4efe4"), path("".join(dark), fill="#c9bba0")]
    for start, end in scene.rays:
        line = "M{} {}L{} {}".format(*_centre(start), *_centre(end))
        parts.append(path(line, stroke=BLUE, stroke_width=4, stroke_linecap="round"))
    for x, y in map(_centre, scene.blockers):
        style = {"fill": "#e6e6e6", "stroke_width": 2, "stroke_dasharray": "4 3"}
        parts.append(rect(x - 19, y - 19, 38, 38, stroke=INK, **style))
    for x, y in map(_centre, scene.rooks):
        parts.append(rect(x - 19, y - 19, 38, 38, fill="#dce8f8", stroke=BLUE, stroke_width=2))
    for x, y in map(_centre, scene.captures):
        parts.append(ring(x, y, 20, fill=PINK, stroke=RED, stroke_width=3))
    for row, column in squares:
        if (piece := scene.rows[row][column]) != ".":
            parts.append(moved(*_centre((row, column)), [_piece(piece)]))
    parts.append(rect(0, 0, _SIZE, _SIZE, stroke=INK, stroke_width=1.5))
    parts.append(labels("abcdefgh", "87654321", _STEP, y=_SIZE + 11))
    key = {"Circled: a capture.": scene.captures, "Dashed: a blocker.": scene.blockers}
    return sheet(parts, _SIZE, _SIZE + 14, caption, key)


def _centre(cell: Cell) -> tuple[int, int]:
    return cell[1] * _STEP + _STEP // 2, cell[0] * _STEP + _STEP // 2


def _piece(piece: str) -> str:
    fill = PAPER if piece.isupper() else INK
    outline = _PIECES[piece.lower()] + _BASE
    return path(outline, fill=fill, stroke=INK, stroke_width=1.4, stroke_linejoin="round")
