"""The reports that the explain_ functions return.

Users may pickle these, so every field, even a private one, is a plain value and must not change.
The drawing code is imported only when a report is drawn, which the command seldom does.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, fields
from types import ModuleType
from typing import Any, NoReturn, TypeVar

from . import _words
from ._scenes import (
    Caption,
    Options,
    RookScene,
    SudokuGrid,
    SudokuScene,
    TicTacToeScene,
    rows_of,
    square_cell,
)
from ._types import Cell, Facts, Player, Rule

_Report = TypeVar("_Report", bound="Report")


@dataclass(frozen=True)
class Violation:
    """One broken rule.

    Attributes:
        rule: The rule's name. In sudoku it is the kind of region that has a repeat ("row",
            "column", "box", "region", "diagonal" or "window"), or "given", "no_solution" or
            "several_solutions". In a score it is "given", "wrong" or "malformed". In tic-tac-toe it
            is "turn_order", "two_winners", "move_after_win", "floating" or "move_order".
        cells: The cells that are involved, sorted, as indices from 0.
        message: A sentence for people. It counts rows and columns from 1.
    """

    __module__ = "boardcheck"

    rule: Rule
    cells: tuple[Cell, ...]
    message: str


class Report(ABC):
    """The methods that all reports share."""

    @classmethod
    def _from_facts(cls: type[_Report], facts: Facts) -> _Report:
        # A frozen dataclass's __init__ would take as long as finding the facts did.
        report = object.__new__(cls)
        object.__setattr__(report, "__dict__", facts)
        return report

    @abstractmethod
    def to_svg(self) -> str:
        """Return a picture of the board and its findings, as a self-contained SVG document."""

    def to_dict(self) -> dict[str, Any]:
        """Return the fields as dictionaries, lists, strings and numbers, ready for JSON."""
        return _public_fields(self)

    def __bool__(self) -> NoReturn:
        names = ", ".join(f".{name}" for name in self.to_dict())
        raise TypeError(
            f"a {type(self).__name__} is neither true nor false; test one of its fields: {names}"
        )

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        # An untrusted notebook drops the picture, and shows this.
        return {"text/plain": str(self)}


class Explanation(Report):
    """The report of an explain_ function."""

    def __str__(self) -> str:
        from . import _text

        return self._drawn(_text, self._caption())

    def to_svg(self) -> str:
        from . import _svg

        return self._drawn(_svg, self._caption())

    @abstractmethod
    def _caption(self) -> Caption: ...

    @abstractmethod
    def _drawn(self, drawings: ModuleType, caption: Caption) -> str:
        """Draw the report with `drawings`, which is the package _text or _svg."""


def public_names(report: Any) -> list[str]:
    """The names of the public fields of a report, or of its class."""
    return [each.name for each in fields(report) if each.repr]


def _public_fields(value: object) -> dict[str, Any]:
    return {name: _plain(getattr(value, name)) for name in public_names(value)}


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return _public_fields(value) if isinstance(value, Violation) else value


def is_only_a_duplicate(violations: tuple[Violation, ...]) -> bool:
    return [violation.rule for violation in violations] == ["duplicate"]


def caption_of(verdict: str, violations: tuple[Violation, ...]) -> Caption:
    findings = [_words.sentence(violation.message) for violation in violations]
    return Caption(verdict, findings, "bad" if violations else "good")


@dataclass(frozen=True)
class SudokuReport(Explanation):
    """What explain_sudoku found. print() it, or let a notebook draw it.

    Attributes:
        valid: Whether there are no violations.
        solved: Whether the board is full, has no repeats, and keeps its givens.
        violations: The repeats in rows, columns, boxes and other regions, and then changed givens.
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
    _options: Options = field(default=(), repr=False)

    def _drawn(self, drawings: ModuleType, caption: Caption) -> str:
        return str(drawings.sudoku(self._scene(), caption))

    def _caption(self) -> Caption:
        unfit = ("no_solution", "several_solutions", "solution", "full")
        if any(violation.rule in unfit for violation in self.violations):
            verdict = "Not fit to publish"
        elif is_only_a_duplicate(self.violations):
            verdict = "Duplicate"
        elif self.violations:
            verdict = f"Not valid: {_words.counted(len(self.violations), 'problem')}"
        elif self.solved:
            verdict = "Solved"
        elif self.solutions and not self._givens:
            verdict = "Valid, with exactly one solution"
        else:
            # An entry can be wrong long before it breaks a rule, so the verdict is neutral.
            still_empty = _words.sentence(_words.still_empty(self._board.count(".")))
            return Caption("No rule is broken so far", [still_empty], "neutral")
        return caption_of(verdict, self.violations)

    def _scene(self) -> SudokuScene:
        grid = SudokuGrid.of(self._box, self._options)

        def cells(*rules: str) -> set[Cell]:
            return {cell for v in self.violations if v.rule in rules for cell in v.cells}

        broken = {
            region
            for violation in self.violations
            for region in grid.having(violation.rule)
            if set(violation.cells).issubset(region)
        }
        return SudokuScene(
            grid=grid,
            rows=rows_of(self._board, grid.side),
            givens=rows_of(self._givens, grid.side) if self._givens else None,
            broken=sorted(broken, key=lambda region: (region[0], region[-1], region)),
            repeats=cells(*grid.regions),
            changed=cells("given"),
            undecided={
                (row, column): "".join(solution[row][column] for solution in self.solutions)
                for row, column in cells("several_solutions")
            },
        )


@dataclass(frozen=True)
class TicTacToeReport(Explanation):
    """What explain_tic_tac_toe found. print() it, or let a notebook draw it.

    Attributes:
        valid: Whether the position can occur in a real game.
        violations: The reasons why the position cannot occur in a real game.
        winner: "X" or "O" if the game is won; otherwise None.
        to_move: "X" or "O" if the game goes on; otherwise None.
    """

    __module__ = "boardcheck"

    valid: bool
    violations: tuple[Violation, ...]
    winner: Player | None
    to_move: Player | None
    _board: str = field(repr=False)
    _shape: tuple[int, ...] = field(repr=False)
    _lines: tuple[tuple[Cell, ...], ...] = field(repr=False)

    def _drawn(self, drawings: ModuleType, caption: Caption) -> str:
        return str(drawings.tic_tac_toe(self._scene(), caption))

    def _caption(self) -> Caption:
        if is_only_a_duplicate(self.violations):
            verdict = "Duplicate"
        elif not self.valid:
            verdict = "This position cannot occur in a real game"
        elif self.winner:
            verdict = f"Valid: {self.winner} has won"
        else:
            verdict = f"Valid: {self.to_move} to move" if self.to_move else "Valid: a draw"
        return caption_of(verdict, self.violations)

    def _scene(self) -> TicTacToeScene:
        height, width = self._shape[-2:]
        return TicTacToeScene(
            layers=[rows_of(layer, width) for layer in rows_of(self._board, height * width)],
            is_layered=len(self._shape) == 3,
            lines=[[(0, *cell)[-3:] for cell in line] for line in self._lines],
            floating={(0, *at) for v in self.violations if v.rule == "floating" for at in v.cells},
            is_legal=self.valid or is_only_a_duplicate(self.violations),
        )


@dataclass(frozen=True)
class RookReport(Explanation):
    """What explain_rook_captures found. print() it, or let a notebook draw it.

    Attributes:
        count: How many pawns can be captured.
        rooks: The squares of the rooks whose captures were counted, such as "d4", sorted.
        captures: The squares of the pawns that can be captured, sorted.
        blockers: The squares of the other pieces that stop a rook, sorted.
    """

    __module__ = "boardcheck"

    count: int
    rooks: tuple[str, ...]
    captures: tuple[str, ...]
    blockers: tuple[str, ...]
    _board: str = field(repr=False)
    _rays: tuple[tuple[str, str], ...] = field(repr=False)

    def _drawn(self, drawings: ModuleType, caption: Caption) -> str:
        return str(drawings.rook(self._scene(), caption))

    def _caption(self) -> Caption:
        findings = [_words.captures(self.rooks, self.captures)]
        for square in self.blockers:
            row, column = square_cell(square)
            findings.append(f"{_words.piece(self._board[8 * row + column], square)} is in the way")
        verdict = _words.counted(self.count, "capture")
        return Caption(verdict, [_words.sentence(words) for words in findings], "good")

    def _scene(self) -> RookScene:
        return RookScene(
            rows=rows_of(self._board, 8),
            rooks=[square_cell(square) for square in self.rooks],
            captures=[square_cell(square) for square in self.captures],
            blockers=[square_cell(square) for square in self.blockers],
            rays=[(square_cell(rook), square_cell(end)) for rook, end in self._rays],
        )
