"""Auditing a puzzle as an editor does: how hard it is, or how to repair it."""

from dataclasses import dataclass, field

from .. import _native, _words
from .._reports import Report, Violation, is_only_a_duplicate
from .._scenes import Caption, Options, SudokuGrid, rows_of
from .._types import Board, Box, Cell, Difficulty, Regions, Symmetry, Variant
from . import words
from .scene import AuditScene, Repair


@dataclass(frozen=True)
class SudokuAudit(Report):
    """What audit_sudoku found. print() it, or let a notebook draw it.

    Attributes:
        unique: Whether the puzzle has exactly one solution.
        violations: The reasons if it does not, as in explain_sudoku(unique=True).
        clues: How many cells are filled.
        symmetry: The symmetries of the pattern of clues, sorted. They can be "antidiagonal",
            "diagonal", "flip" (top to bottom), "mirror" (left to right), "rotate_180" and
            "rotate_90".
        redundant: The clues of a unique puzzle that are not needed. Any one of them can be
            removed, and the puzzle still has exactly one solution.
        difficulty: "easy", "medium", "hard" or "fiendish", or None if the puzzle is not unique.
        repairs: For a puzzle that is not unique, every edit (cell, symbol) that would give it
            exactly one solution. The symbol "." erases the cell.
    """

    __module__ = "boardcheck"

    unique: bool
    violations: tuple[Violation, ...]
    clues: int
    symmetry: tuple[Symmetry, ...]
    redundant: tuple[Cell, ...]
    difficulty: Difficulty | None
    repairs: tuple[Repair, ...]
    _board: str = field(repr=False)
    _box: tuple[int, int] = field(repr=False)
    _options: Options = field(default=(), repr=False)

    def __str__(self) -> str:
        from .._text.audit import audit

        return audit(self._scene(), self._caption())

    def to_svg(self) -> str:
        from .._svg.audit import audit

        return audit(self._scene(), self._caption())

    def _conclusion(self) -> list[str]:
        """The line that sums up the puzzle, or says how to repair it. A full grid has none."""
        if any(violation.rule == "full" for violation in self.violations):
            return []
        if not self.unique:
            return [words.advice(self.repairs, self._board)]
        if not self.redundant:
            return [self._summary()]
        return [f"{self._summary()}; {_words.counted(len(self.redundant), 'redundant clue')}"]

    def _summary(self) -> str:
        symmetry = "symmetric" if self.symmetry else "no symmetry"
        return f"{_words.counted(self.clues, 'clue')}, {symmetry}, {self.difficulty}"

    def _caption(self) -> Caption:
        # Even a unique puzzle has a violation if the command finds that it is a duplicate.
        if self.violations:
            verdict = "Duplicate" if is_only_a_duplicate(self.violations) else "Not fit to publish"
            note = [*(violation.message for violation in self.violations), *self._conclusion()]
            return Caption(verdict, list(map(_words.sentence, note)), "bad")
        findings = [*words.symmetry(self.symmetry), words.redundant(self.redundant)]
        return Caption(self._summary(), list(map(_words.sentence, findings)), "good")

    def _scene(self) -> AuditScene:
        grid = SudokuGrid.of(self._box, self._options)
        repairs: dict[Cell, str] = {}
        for cell, symbol in self.repairs:
            repairs[cell] = repairs.get(cell, "") + symbol

        def cells(*rules: str) -> set[Cell]:
            return {cell for v in self.violations if v.rule in rules for cell in v.cells}

        return AuditScene(
            grid=grid,
            rows=rows_of(self._board, grid.side),
            redundant=set(self.redundant),
            repairs=repairs,
            repeats=cells(*grid.regions),
            undecided=set() if repairs else cells("several_solutions"),
        )


def audit_sudoku(
    board: Board,
    *,
    timeout: float | None = None,
    box: Box = (3, 3),
    symbols: str | None = None,
    variant: Variant | None = None,
    regions: Regions | None = None,
) -> SudokuAudit:
    """Return how hard a puzzle is and which clues are redundant, or how to repair the puzzle.

    Args:
        board, box, symbols, variant, regions: As in is_valid_sudoku.
        timeout: The time limit for the whole audit, in seconds.

    Raises:
        BoardError: The board is malformed.
        TimeoutError: The time ran out.

    >>> audit_sudoku(["12..", "..1.", ".1.3", "4..."], box=(2, 2)).difficulty
    'easy'
    >>> audit_sudoku(["22..", "..1.", ".1.3", "4..."], box=(2, 2)).repairs
    (((0, 0), '.'), ((0, 0), '1'))
    """
    rules = _native.SudokuRules(box, symbols, variant, regions)
    return SudokuAudit._from_facts(_native.audit_facts(board, timeout, rules))
