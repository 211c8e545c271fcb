"""Testing one's own solution of a problem against boardcheck's."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from random import Random
from types import ModuleType
from typing import Any, NamedTuple, TypeAlias

from .. import _native, _svg, _text
from .._explain import explain_rook_captures, explain_sudoku, explain_tic_tac_toe
from .._reports import RookReport, SudokuReport, TicTacToeReport
from .._scenes import Caption, rows_of
from .._types import Position
from .._words import counted
from . import boards as tried_boards

_Report: TypeAlias = SudokuReport | TicTacToeReport | RookReport
_Literal: TypeAlias = list[str] | list[list[str]]


class _Problem(NamedTuple):
    answer: Callable[[str], int]
    explain: Callable[[Any], _Report]
    boards: Callable[[Random], Iterator[str]]
    # A flat board in the form that the statement gives it.
    literal: Callable[[str], _Literal]


_PROBLEMS = (
    _Problem(
        _native.is_valid_sudoku,
        explain_sudoku,
        tried_boards.sudoku,
        lambda board: list(map(list, rows_of(board, 9))),
    ),
    _Problem(
        _native.valid_tic_tac_toe,
        explain_tic_tac_toe,
        tried_boards.tic_tac_toe,
        lambda board: rows_of(board.replace(".", " "), 3),
    ),
    _Problem(
        _native.num_rook_captures,
        explain_rook_captures,
        tried_boards.rook,
        lambda board: list(map(list, rows_of(board, 8))),
    ),
)


@dataclass(frozen=True, repr=False)
class Comparison:
    """What compare found. It is true if the two agree. print() it, or let a notebook draw it.

    Attributes:
        agrees: Whether every answer equalled boardcheck's.
        tried: How many boards were tried, up to the first on which the answers differ.
        board: That board as the function got it, with every cell emptied that can be; or None.
        expected: boardcheck's answer on it.
        got: The function's answer on it, or the exception that it raised.
        report: What the problem's explain_ function says of it; or None.
    """

    __module__ = "boardcheck"

    agrees: bool
    tried: int
    board: _Literal | None = None
    expected: int | None = None
    got: object = None
    report: _Report | None = field(default=None, compare=False)

    def __bool__(self) -> bool:
        return self.agrees

    def __repr__(self) -> str:
        if self.agrees:
            return f"Comparison(agrees=True, tried={self.tried})"
        # pytest cuts the middle out of a long repr, so the board comes as short rows.
        rows = ["".join(row) for row in self.board or ()]
        return (
            f"Comparison(agrees=False, expected={self.expected!r}, got={self.got!r}, board={rows})"
        )

    def __str__(self) -> str:
        if self.report is None:
            return f"Your function agrees on all {counted(self.tried, 'board')}."
        rows = "".join(f"    {row!r},\n" for row in self.board or ())
        return f"{self._drawn(_text)}\n\nboard = [\n{rows}]"

    def _repr_svg_(self) -> str | None:
        return None if self.agrees else self._drawn(_svg)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return {"text/plain": str(self)}

    def _drawn(self, drawings: ModuleType) -> str:
        """The report's picture, in text or in SVG, with the two answers as its caption."""
        assert self.report is not None
        verb = "raises" if isinstance(self.got, Exception) else "gives"
        answers = f"It {verb} {self.got!r:.200}, but the answer is {self.expected}."
        own = self.report._caption()
        caption = Caption(
            "Your function differs", [answers, *(own.findings or [own.verdict])], "bad"
        )
        return self.report._drawn(drawings, caption)


def compare(
    function: Callable[[Any], object],
    problem: Callable[..., object],
    *,
    boards: Iterable[Position] | None = None,
    seed: int = 0,
) -> Comparison:
    """Try your own solution on thousands of boards, and return a least one on which it is wrong.

    Args:
        function: Gets a fresh board at each call, as the problem's statement gives it: lists of
            one-character strings, or for tic-tac-toe three strings with spaces.
        problem: is_valid_sudoku, valid_tic_tac_toe or num_rook_captures.
        boards: Boards in any spelling, to try in place of those that the statement allows.
        seed: Chooses the random boards, which are the same on every machine.

    >>> def count_turns(board):
    ...     return "".join(board).count("X") - "".join(board).count("O") in (0, 1)
    >>> compare(count_turns, _native.valid_tic_tac_toe)
    Comparison(agrees=False, expected=False, got=True, board=['   ', 'XXX', 'OOO'])
    """
    known = next((each for each in _PROBLEMS if each.answer is problem), None)
    if known is None:
        raise ValueError(
            f"problem is {problem!r:.60}; "
            "expected boardcheck's is_valid_sudoku, valid_tic_tac_toe or num_rook_captures"
        )
    if not callable(function):
        raise TypeError(f"function is of type {type(function).__name__}; expected your solution")
    if isinstance(boards, (str, bytes)):
        raise TypeError("boards is one board; expected many, so put it in a list")
    flat_boards = (
        known.boards(Random(seed)) if boards is None else (known.explain(b)._board for b in boards)
    )
    tried = 0
    for tried, board in enumerate(flat_boards, 1):
        if difference := _difference(function, known, board):
            board, expected, got = _least(function, known, difference)
            return Comparison(
                False, tried, known.literal(board), expected, got, known.explain(board)
            )
    if not tried:
        raise ValueError("boards is empty, so nothing was compared")
    return Comparison(True, tried)


class _Difference(NamedTuple):
    board: str
    expected: int
    got: object


def _difference(
    function: Callable[[Any], object], problem: _Problem, board: str
) -> _Difference | None:
    expected, literal = problem.answer(board), problem.literal(board)
    try:
        got = function(literal)
        return None if got == expected else _Difference(board, expected, got)
    except Exception as error:
        return _Difference(board, expected, error)


def _least(function: Callable[[Any], object], problem: _Problem, found: _Difference) -> _Difference:
    """Empties one cell after another, for as long as the answers still differ. The rook stays."""
    while True:
        cells = (at for at, symbol in enumerate(found.board) if symbol not in ".R")
        smaller = (tried_boards.put(found.board, {at: "."}) for at in cells)
        still = next(filter(None, (_difference(function, problem, each) for each in smaller)), None)
        if still is None:
            return found
        found = still
