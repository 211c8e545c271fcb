"""Phrases for captions and notes, written for non-programmers. Cells are counted from 1."""

from collections.abc import Sequence

from ._types import Cell

_PIECES = {"k": "king", "q": "queen", "r": "rook", "b": "bishop", "n": "knight", "p": "pawn"}
_MOST_NAMED = 12


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def name(cell: Cell) -> str:
    """The name of a cell, such as r1c3, or L2r1c3 on a board with layers."""
    return "".join(f"{axis}{at + 1}" for axis, at in zip("Lrc"[-len(cell) :], cell, strict=True))


def abridged(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")


def still_empty(cells: int) -> str:
    return f"{counted(cells, 'cell')} {'is' if cells == 1 else 'are'} still empty"


def piece(symbol: str, square: str) -> str:
    return f"the {'white' if symbol.isupper() else 'black'} {_PIECES[symbol.lower()]} on {square}"


def captures(rooks: Sequence[str], pawns: Sequence[str]) -> str:
    if not rooks:
        return "there is no rook of that colour, so no pawns can be captured"
    who = f"the rook{'s' if len(rooks) > 1 else ''} on {abridged(rooks)}"
    if not pawns:
        return f"{who} cannot capture any pawns"
    return f"{who} can capture {counted(len(pawns), 'pawn')}: {abridged(pawns)}"


def sentence(words: str) -> str:
    """Add a full stop and a capital. If the first word is a one-letter symbol, its case is kept."""
    return (words if words[1] == " " else words[0].upper() + words[1:]) + "."
