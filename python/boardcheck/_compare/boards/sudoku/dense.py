"""Boards with digits all over them, from a few up to a full grid."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from ...._native import is_valid_sudoku
from ..tools import one_of, put, shuffled
from . import checksums
from .units import DIGITS, EMPTY


class _Template(NamedTuple):
    """A solved grid, with swaps of cells that break one rule and leave the other two intact.

    For example, the first swap of _SPOILS_ROWS exchanges the 1 in row 1 with the 2 below it. Their
    column and their box keep the same digits, but both rows now have a repeat. The second swap
    exchanges 3 and 4 between the same units, and the third 5 and 6.
    """

    grid: str
    swaps: tuple[list[tuple[int, int]], ...]


_SPOILS_ROWS = _Template(
    "196382574273459681548671392417526839385194267962837415831945726624718953759263148",
    ([(0, 9)], [(3, 12)], [(6, 15)]),
)
_SPOILS_BOXES = _Template(
    "168293754937541286425876931293168547541739862786425193619357428374982615852614379",
    ([(0, 3), (27, 30)], [(10, 13), (37, 40)], [(20, 23), (47, 50)]),
)
_SHIFTED_ROWS = "".join(
    DIGITS[(3 * row + row // 3 + column) % 9] for row in range(9) for column in range(9)
)
_SOLVED_GRIDS = (_SPOILS_ROWS.grid, _SPOILS_BOXES.grid, _SHIFTED_ROWS)

# How many random boards are made for each number of filled cells.
_PUZZLES_OF_EACH_SIZE = 8
_FULL_GRIDS = 40
_GRIDS_FOR_EACH_EXCHANGE = 4


def boards(rng: Random) -> Iterator[str]:
    for filled in range(3, 82):
        for _ in range(_FULL_GRIDS if filled == 81 else _PUZZLES_OF_EACH_SIZE):
            yield from _puzzle_and_its_slips(rng, filled)
        yield _random_digits(rng, filled)
        yield _random_digits_without_repeats(rng, filled)
    yield from _full_grids_with_right_checksums(rng)
    for digit in DIGITS:
        yield 81 * digit


def _puzzle_and_its_slips(rng: Random, filled: int) -> Iterator[str]:
    """A valid board, and copies with one slip each. Some of those are valid but unsolvable."""
    solved = _rearranged(rng, _relabelled(one_of(rng, _SOLVED_GRIDS), shuffled(rng, DIGITS)))
    cells = shuffled(rng, range(81))
    board = put(solved, dict.fromkeys(cells[filled:], "."))
    yield board
    yield put(board, {cells[0]: one_of(rng, DIGITS)})
    # A swap within a box can spoil only the rows, or only the columns.
    row, column = divmod(cells[1], 9)
    yield _swapped(board, [(cells[1], 9 * _next_in_box(row) + column)])
    yield _swapped(board, [(cells[1], 9 * row + _next_in_box(column))])
    # Swapping two whole rows can spoil only the boxes.
    other_row = (row + 3) % 9
    yield _swapped(board, [(9 * row + at, 9 * other_row + at) for at in range(9)])


def _next_in_box(line: int) -> int:
    """Another row or column of the same boxes."""
    return line - line % 3 + (line + 1) % 3


def _random_digits(rng: Random, filled: int) -> str:
    return put(EMPTY, {cell: one_of(rng, DIGITS) for cell in shuffled(rng, range(81))[:filled]})


def _random_digits_without_repeats(rng: Random, most_filled: int) -> str:
    """A valid board that seldom has a solution. Some empty cells may have no digit that fits."""
    board = EMPTY
    for cell in shuffled(rng, range(81))[:most_filled]:
        for digit in shuffled(rng, DIGITS):
            with_digit = board[:cell] + digit + board[cell + 1 :]
            if is_valid_sudoku(with_digit):
                board = with_digit
                break
    return board


def _full_grids_with_right_checksums(rng: Random) -> Iterator[str]:
    """Full grids that break one rule, although every one of their 27 units passes a checksum."""
    for alike in checksums.exchanges():
        for _ in range(_GRIDS_FOR_EACH_EXCHANGE):
            exchange = one_of(rng, alike)
            with_bad_rows = _rearranged(rng, _exchanged(_SPOILS_ROWS, exchange))
            yield with_bad_rows
            yield _transposed(with_bad_rows)
            yield _rearranged(rng, _exchanged(_SPOILS_BOXES, exchange))


def _exchanged(template: _Template, exchange: checksums.Exchange) -> str:
    """A full grid in which some units have given away the exchange's digits and taken the others.

    To exchange 1 and 4 for 2 and 3, it makes two swaps, and renames the digits 1234 to 1243.
    """
    grid = template.grid
    new_digits: list[str] = []
    for swaps, given, taken in zip(template.swaps, exchange.given, exchange.taken, strict=False):
        grid = _swapped(grid, swaps)
        new_digits += [given, taken]
    new_digits += [digit for digit in DIGITS if digit not in new_digits]
    return _relabelled(grid, new_digits)


def _swapped(board: str, pairs_of_cells: list[tuple[int, int]]) -> str:
    symbols = list(board)
    for cell, other in pairs_of_cells:
        symbols[cell], symbols[other] = symbols[other], symbols[cell]
    return "".join(symbols)


def _relabelled(board: str, new_digits: list[str]) -> str:
    return board.translate(str.maketrans(DIGITS, "".join(new_digits)))


def _transposed(board: str) -> str:
    return "".join(board[column::9] for column in range(9))


def _rearranged(rng: Random, board: str) -> str:
    """Reorder the rows and the columns in a way that keeps the cells of each box together."""
    rows, columns = _order_of_lines(rng), _order_of_lines(rng)
    return "".join([board[9 * row + column] for row in rows for column in columns])


def _order_of_lines(rng: Random) -> list[int]:
    return [3 * band + line for band in shuffled(rng, range(3)) for line in shuffled(rng, range(3))]
