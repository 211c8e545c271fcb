"""The boards on which a solution is tried, as flat strings with "." for an empty cell.

Each problem starts with the examples of its statement. Of `random`, only `random()` is used, since
Python promises that one sequence on every version.
"""

import itertools
from collections.abc import Iterable, Iterator, Mapping
from random import Random
from typing import TypeVar

_Item = TypeVar("_Item")

_PUZZLE = "..4.6....7...2..1..9.....3.3..9....4..8...5..1....5..2.4.....8....1..9......3.2.."
_DIGITS = "123456789"
_SEEDED = 1500


def put(board: str, cells: Mapping[int, str]) -> str:
    symbols = list(board)
    for at, symbol in cells.items():
        symbols[at] = symbol
    return "".join(symbols)


def _shuffled(rng: Random, items: Iterable[_Item]) -> list[_Item]:
    return sorted(items, key=lambda _: rng.random())


def tic_tac_toe(_: Random) -> Iterator[str]:
    yield from ("O........", "XOX.X....", "XOXO.OXOX")
    yield from map("".join, itertools.product(".XO", repeat=9))


def sudoku(rng: Random) -> Iterator[str]:
    empty = "." * 81
    yield from (_PUZZLE, put(_PUZZLE, {8: "4"}), put(_PUZZLE, {18: "4"}), empty)
    yield from (put(empty, {at: digit}) for at in range(81) for digit in _DIGITS)
    for one, other in itertools.combinations(range(81), 2):
        are_peers = _units(one) & _units(other)
        for digit in _DIGITS if are_peers else _DIGITS[(one + other) % 9]:
            yield put(empty, {one: digit, other: digit})
    for number in range(_SEEDED):
        # A board with a slip often has no repeat and no solution, which is valid all the same.
        cells = _shuffled(rng, range(81))
        board = put(_full_grid(rng), dict.fromkeys(cells[: number % 81], "."))
        yield board
        yield put(board, {cells[0]: _shuffled(rng, _DIGITS)[0]})
        # A swap keeps the sum of a row, and within a box it spoils only columns.
        beside = cells[1] + (1 if cells[1] % 9 < 8 else -1)
        yield put(board, {cells[1]: board[beside], beside: board[cells[1]]})
    # Full grids with repeats only in their boxes, their columns or their rows.
    for down, across in ((1, 1), (3, 1), (1, 3)):
        yield "".join(_DIGITS[(down * (at // 9) + across * at) % 9] for at in range(81))


def _units(cell: int) -> set[tuple[str, int]]:
    row, column = divmod(cell, 9)
    return {("row", row), ("column", column), ("box", row // 3 * 3 + column // 3)}


def _full_grid(rng: Random) -> str:
    """One solved grid, with its digits, bands, stacks, rows and columns in a new order."""

    def lines() -> list[int]:
        return [
            3 * band + at for band in _shuffled(rng, range(3)) for at in _shuffled(rng, range(3))
        ]

    digits, rows, columns = _shuffled(rng, _DIGITS), lines(), lines()
    return "".join(digits[(3 * row + row // 3 + column) % 9] for row in rows for column in columns)


def rook(rng: Random) -> Iterator[str]:
    empty = "." * 64
    yield put(empty, {19: "R", 11: "p", 23: "p", 43: "p"})
    for square in range(64):
        alone = put(empty, {square: "R"})
        yield alone
        yield from (put(alone, {at: piece}) for at in range(64) if at != square for piece in "pB")
        for ray in _rays(square):
            for squares in itertools.combinations(ray, 2):
                for pieces in ("pp", "pB", "Bp"):
                    yield put(alone, dict(zip(squares, pieces, strict=True)))
        yield put(alone, {ray[-1]: "p" for ray in _rays(square) if ray})
    for number in range(2 * _SEEDED):
        square, *others = _shuffled(rng, range(64))
        pieces_at = {at: "p" if rng.random() < 0.7 else "B" for at in others[: number % 64]}
        yield put(empty, {square: "R", **pieces_at})


def _rays(square: int) -> list[range]:
    """The squares to the north, the south, the west and the east, from the nearest."""
    start_of_row = square - square % 8
    return [
        range(square - 8, -1, -8),
        range(square + 8, 64, 8),
        range(square - 1, start_of_row - 1, -1),
        range(square + 1, start_of_row + 8),
    ]
