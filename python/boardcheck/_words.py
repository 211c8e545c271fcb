"""Findings as sentences for people who do not program. They count from 1."""

from collections.abc import Sequence

from ._scenes import Cell

_PIECES = {"k": "king", "q": "queen", "r": "rook", "b": "bishop", "n": "knight", "p": "pawn"}
_OTHER = {"X": "O", "O": "X"}
_MOST_NAMED = 12


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def name(cell: Cell) -> str:
    """r1c3, or with a layer L2r1c3."""
    return "".join(f"{axis}{at + 1}" for axis, at in zip("Lrc"[-len(cell) :], cell, strict=True))


def _some(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")


def sudoku(
    rule: str, cells: Sequence[Cell], board: str, givens: str | None, box: tuple[int, int]
) -> str:
    if rule == "no_solution":
        return "the puzzle has no solution, though no symbol repeats yet"
    names = [name(cell) for cell in cells]
    if rule == "several_solutions":
        return f"the puzzle has more than one solution; two of them differ at {_some(names)}"
    row, column = cells[0]
    at = row * box[0] * box[1] + column
    if rule == "given" and givens:
        change = "erased" if board[at] == "." else f"changed to {board[at]}"
        return f"the given {givens[at]} at {names[0]} was {change}"
    unit = {"row": row, "column": column, "box": row // box[0] * box[0] + column // box[1]}[rule]
    times = "twice" if len(cells) == 2 else f"{len(cells)} times"
    return f"{board[at]} appears {times} in {rule} {unit + 1}: {', '.join(names)}"


def turn_order(board: str, first: str) -> str:
    ahead = max("XO", key=board.count)
    behind = _OTHER[ahead]
    reason = "the players take turns" if ahead == first else f"{first} moves first"
    marks = counted(board.count(ahead), "mark")
    return f"{ahead} has {marks} and {behind} has {board.count(behind):,}, but {reason}"


def two_winners(lines: Sequence[Sequence[Cell]]) -> str:
    return f"X and O both have a line, but play stops at the first one: {_spans(lines)}"


def move_after_win(lines: Sequence[Sequence[Cell]], late_player: str | None) -> str:
    """`late_player` is one who must have moved after the other had a line."""
    if late_player:
        return (
            f"{_OTHER[late_player]} has a line ({_spans(lines)}), which ends the game, "
            f"but the number of marks shows that {late_player} moved after it"
        )
    return f"no one move completes every line ({_spans(lines)}), so play went on after the first"


def _spans(lines: Sequence[Sequence[Cell]]) -> str:
    ends = (dict.fromkeys((name(line[0]), name(line[-1]))) for line in lines)
    return _some([" to ".join(pair) for pair in ends])


def piece(symbol: str, square: str) -> str:
    return f"the {'white' if symbol.isupper() else 'black'} {_PIECES[symbol.lower()]} on {square}"


def captures(rooks: Sequence[str], pawns: Sequence[str]) -> str:
    if not rooks:
        return "there is no such rook, so no pawn can be captured"
    who = f"the rook{'s' if len(rooks) > 1 else ''} on {_some(rooks)}"
    return f"{who} can capture " + (
        f"{counted(len(pawns), 'pawn')}: {_some(pawns)}" if pawns else "no pawn"
    )


def sentence(words: str) -> str:
    """Starts with a capital, unless it starts with a one-letter symbol, whose case matters."""
    return (words if words[1] == " " else words[0].upper() + words[1:]) + "."
