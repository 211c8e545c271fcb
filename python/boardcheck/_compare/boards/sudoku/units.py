"""The digits of a sudoku, and the cells of its rows, columns and boxes."""

DIGITS = "123456789"
EMPTY = "." * 81

_UNITS_OF_CELL = [
    {("row", row), ("column", column), ("box", row // 3 * 3 + column // 3)}
    for row in range(9)
    for column in range(9)
]

UNITS = [
    [cell for cell in range(81) if (kind, number) in _UNITS_OF_CELL[cell]]
    for kind in ("row", "column", "box")
    for number in range(9)
]


def shared_units(cell: int, other: int) -> int:
    """How many units hold both of two different cells: 0, 1 or 2."""
    return len(_UNITS_OF_CELL[cell] & _UNITS_OF_CELL[other])
