"""The reports that the explain_ functions return.

Users may store these by pickle, so their fields, private ones too, are plain values that stay.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, fields
from typing import Any, NoReturn

from . import _svg, _text, _words
from ._scenes import (
    Caption,
    Cell,
    RookScene,
    SudokuScene,
    TicTacToeScene,
    rows_of,
    square_cell,
)


@dataclass(frozen=True)
class Violation:
    """One broken rule.

    Attributes:
        rule: "row", "column", "box", "given", "no_solution" or "several_solutions" in sudoku;
            "turn_order", "two_winners" or "move_after_win" in tic-tac-toe.
        cells: The cells that show it, sorted, as indices from 0.
        message: A sentence for people, which counts from 1.
    """

    __module__ = "boardcheck"

    rule: str
    cells: tuple[Cell, ...]
    message: str


class Report(ABC):
    """What all reports do."""

    @abstractmethod
    def to_svg(self) -> str:
        """Return a picture of the board and its findings, as a self-contained SVG document."""

    def to_dict(self) -> dict[str, Any]:
        """Return the fields as dictionaries, lists, strings and numbers, ready for JSON."""
        return _public_fields(self)

    def __bool__(self) -> NoReturn:
        names = ", ".join(f".{name}" for name in self.to_dict())
        raise TypeError(f"a {type(self).__name__} is neither true nor false; read one of {names}")

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        # An untrusted notebook drops the picture, and shows this.
        return {"text/plain": str(self)}


def _public_fields(value: Any) -> dict[str, Any]:
    return {each.name: _plain(getattr(value, each.name)) for each in fields(value) if each.repr}


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return _public_fields(value) if isinstance(value, Violation) else value


def _caption(verdict: str, violations: tuple[Violation, ...]) -> Caption:
    return Caption(verdict, [_words.sentence(v.message) for v in violations], not violations)


@dataclass(frozen=True)
class SudokuReport(Report):
    """What explain_sudoku found. print() it, or let a notebook draw it.

    Attributes:
        valid: Whether there are no violations.
        solved: Whether the board is full, has no repeats, and keeps its givens.
        violations: Repeats by row, by column and by box; then changed givens.
        solutions: With unique=True, up to two solutions, each a tuple of row strings.
    """

    __module__ = "boardcheck"

    valid: bool
    solved: bool
    violations: tuple[Violation, ...]
    solutions: tuple[tuple[str, ...], ...]
    _board: str = field(repr=False)
    _givens: str | None = field(repr=False)
    _box: tuple[int, int] = field(repr=False)

    def __str__(self) -> str:
        return _text.sudoku(self._scene(), self._caption())

    def to_svg(self) -> str:
        return _svg.sudoku(self._scene(), self._caption())

    def _caption(self) -> Caption:
        if len(self.solutions) == 2 or any(v.rule == "no_solution" for v in self.violations):
            verdict = "Not fit to publish"
        elif self.violations:
            verdict = f"Not valid: {_words.counted(len(self.violations), 'problem')}"
        elif self.solved:
            verdict = "Solved"
        elif self.solutions and not self._givens:
            verdict = "Valid, with exactly one solution"
        else:
            verdict = f"Valid, with {_words.counted(self._board.count('.'), 'cell')} to fill"
        return _caption(verdict, self.violations)

    def _scene(self) -> SudokuScene:
        side = self._box[0] * self._box[1]
        extents = {"row": (1, side), "column": (side, 1), "box": self._box}

        def cells(*rules: str) -> set[Cell]:
            return {cell for v in self.violations if v.rule in rules for cell in v.cells}

        def unit(violation: Violation) -> tuple[Cell, Cell]:
            (row, column), (height, width) = violation.cells[0], extents[violation.rule]
            top, left = row - row % height, column - column % width
            return (top, left), (top + height - 1, left + width - 1)

        return SudokuScene(
            rows=rows_of(self._board, side),
            box=self._box,
            givens=rows_of(self._givens, side) if self._givens else None,
            units=sorted({unit(v) for v in self.violations if v.rule in extents}),
            repeats=cells(*extents),
            changed=cells("given"),
            undecided={
                (row, column): "".join(solution[row][column] for solution in self.solutions)
                for row, column in cells("several_solutions")
            },
        )


@dataclass(frozen=True)
class TicTacToeReport(Report):
    """What explain_tic_tac_toe found. print() it, or let a notebook draw it.

    Attributes:
        valid: Whether there are no violations, so that real play reaches the position.
        violations: Why no game gets here.
        winner: "X" or "O" if the game is won; otherwise None.
        to_move: "X" or "O" if the game goes on; otherwise None.
    """

    __module__ = "boardcheck"

    valid: bool
    violations: tuple[Violation, ...]
    winner: str | None
    to_move: str | None
    _board: str = field(repr=False)
    _shape: tuple[int, ...] = field(repr=False)
    _lines: tuple[tuple[Cell, ...], ...] = field(repr=False)

    def __str__(self) -> str:
        return _text.tic_tac_toe(self._scene(), self._caption())

    def to_svg(self) -> str:
        return _svg.tic_tac_toe(self._scene(), self._caption())

    def _caption(self) -> Caption:
        if not self.valid:
            verdict = "No game gets here"
        elif self.winner:
            verdict = f"Valid: {self.winner} has won"
        else:
            verdict = f"Valid: {self.to_move} to move" if self.to_move else "Valid: a draw"
        return _caption(verdict, self.violations)

    def _scene(self) -> TicTacToeScene:
        height, width = self._shape[-2:]
        return TicTacToeScene(
            layers=[rows_of(layer, width) for layer in rows_of(self._board, height * width)],
            is_layered=len(self._shape) == 3,
            lines=[[(0, *cell)[-3:] for cell in line] for line in self._lines],
        )


@dataclass(frozen=True)
class RookReport(Report):
    """What explain_rook_captures found. print() it, or let a notebook draw it.

    Attributes:
        count: How many pawns can be captured.
        rooks: The squares of the rooks that were counted for, such as "d4". Sorted, like the rest.
        captures: The squares of those pawns.
        blockers: The squares of the other pieces that end a ray.
    """

    __module__ = "boardcheck"

    count: int
    rooks: tuple[str, ...]
    captures: tuple[str, ...]
    blockers: tuple[str, ...]
    _board: str = field(repr=False)
    _rays: tuple[tuple[str, str], ...] = field(repr=False)

    def __str__(self) -> str:
        return _text.rook(self._scene(), self._caption())

    def to_svg(self) -> str:
        return _svg.rook(self._scene(), self._caption())

    def _caption(self) -> Caption:
        findings = [_words.captures(self.rooks, self.captures)]
        for square in self.blockers:
            row, column = square_cell(square)
            findings.append(f"{_words.piece(self._board[8 * row + column], square)} blocks")
        verdict = _words.counted(self.count, "capture")
        return Caption(verdict, [_words.sentence(words) for words in findings], is_fine=True)

    def _scene(self) -> RookScene:
        return RookScene(
            rows=rows_of(self._board, 8),
            rooks=[square_cell(square) for square in self.rooks],
            captures=[square_cell(square) for square in self.captures],
            blockers=[square_cell(square) for square in self.blockers],
            rays=[(square_cell(rook), square_cell(end)) for rook, end in self._rays],
        )
