"""The rook on every square with pieces at every distance, and then random positions."""

import functools
import itertools
from collections.abc import Iterator
from random import Random

from .tools import put, shuffled

GROUPS = (
    "no_pieces_in_line",
    "north",
    "south",
    "west",
    "east",
    "blocked",
    "piece_behind_pawn",
    "several_directions",
)

_EMPTY = "." * 64
_STATEMENT_EXAMPLE = put(_EMPTY, {19: "R", 11: "p", 23: "p", 43: "p"})
_RANDOM_BOARDS = 3000
_SHARE_OF_PAWNS = 0.7


def group_of(board: str) -> str:
    """Group a board by the pieces in the rook's row and column."""
    in_line: dict[str, str] = {}
    for direction, ray in _rays(board.index("R")).items():
        if pieces := "".join(board[square] for square in ray).replace(".", ""):
            in_line[direction] = pieces
    if not in_line:
        return "no_pieces_in_line"
    if len(in_line) > 1:
        return "several_directions"
    [(direction, pieces)] = in_line.items()
    if pieces == "p":
        return direction
    return "piece_behind_pawn" if pieces.startswith("p") else "blocked"


def boards(rng: Random) -> Iterator[str]:
    yield _STATEMENT_EXAMPLE
    for square in range(64):
        yield from _sparse_boards(square)
    for number in range(_RANDOM_BOARDS):
        yield _random_board(rng, other_pieces=number % 64)


def _sparse_boards(square: int) -> Iterator[str]:
    """The rook on this square: alone, with one piece, with two in a line, and with edge pawns."""
    alone = put(_EMPTY, {square: "R"})
    yield alone
    for other, piece in itertools.product(range(64), "pB"):
        if other != square:
            yield put(alone, {other: piece})
    rays = _rays(square).values()
    for ray in rays:
        for near, far in itertools.combinations(ray, 2):
            for near_piece, far_piece in ("pp", "pB", "Bp"):
                yield put(alone, {near: near_piece, far: far_piece})
    yield put(alone, {ray[-1]: "p" for ray in rays if ray})


def _random_board(rng: Random, other_pieces: int) -> str:
    square, *others = shuffled(rng, range(64))
    pieces = {at: "p" if rng.random() < _SHARE_OF_PAWNS else "B" for at in others[:other_pieces]}
    return put(_EMPTY, {square: "R", **pieces})


@functools.cache
def _rays(square: int) -> dict[str, range]:
    """The squares in each direction, starting with the nearest."""
    start_of_row = square - square % 8
    return {
        "north": range(square - 8, -1, -8),
        "south": range(square + 8, 64, 8),
        "west": range(square - 1, start_of_row - 1, -1),
        "east": range(square + 1, start_of_row + 8),
    }
