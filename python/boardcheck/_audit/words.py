"""The pieces of an editor's note."""

import math
from collections.abc import Iterator, Sequence

from .._types import Cell
from .._words import abridged, counted, name
from .scene import Repair

# An editor wants a choice, but not a list to study.
_MOST_SUGGESTED = 3

_SYMMETRIES = {
    "rotate_90": "a quarter turn",
    "rotate_180": "a half turn",
    "mirror": "mirroring left to right",
    "flip": "flipping top to bottom",
    "diagonal": "reflection in the falling diagonal",
    "antidiagonal": "reflection in the rising diagonal",
}


def symmetry(names: Sequence[str]) -> Iterator[str]:
    """Yield a sentence about the symmetries, or nothing if there are none."""
    if len(names) == len(_SYMMETRIES):
        yield "the pattern of clues is unchanged by every rotation and reflection"
    elif names:
        moves = [move for each, move in _SYMMETRIES.items() if each in names]
        yield f"the pattern of clues is unchanged by {_listed(moves, 'and')}"


def redundant(cells: Sequence[Cell]) -> str:
    if not cells:
        return "every clue is needed"
    return f"{counted(len(cells), 'redundant clue')}: {abridged([name(cell) for cell in cells])}"


def advice(repairs: Sequence[Repair], board: str) -> str:
    """Describe the few best repairs. `board` is a flat string."""
    if not repairs:
        return "the puzzle cannot be repaired by editing only one cell"
    side = math.isqrt(len(board))
    ranked: dict[tuple[int, bool, Cell], str] = {}
    for cell, symbol in repairs:
        at = cell[0] * side + cell[1]
        if board[at] == ".":
            # Where the opposite cell has a clue, a new one may restore a lost symmetry.
            rank, edit = (0, board[-1 - at] == "."), f"add {symbol} at {name(cell)}"
        elif symbol != ".":
            rank, edit = (1, False), f"change the {board[at]} at {name(cell)} to {symbol}"
        else:
            rank, edit = (2, False), f"erase the {board[at]} at {name(cell)}"
        ranked.setdefault((*rank, cell), edit)
    best = [edit for _, edit in sorted(ranked.items())[:_MOST_SUGGESTED]]
    total = f" ({counted(len(repairs), 'repair')} in all)" if len(repairs) > len(best) else ""
    return f"to repair it, {_listed(best, 'or')}{total}"


def _listed(items: Sequence[str], conjunction: str) -> str:
    *others, last = items
    return f"{', '.join(others)} {conjunction} {last}" if others else last
