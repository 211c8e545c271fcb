"""Scoring an answer to a sudoku."""

from dataclasses import dataclass, field

from . import _native, _words
from ._reports import Report, Violation
from ._scenes import Caption, Options, ScoreScene, SudokuGrid, rows_of
from ._types import Board, Box, Cell, Regions, Variant

# If more givens than this were changed, they share one sentence instead of getting one each.
_MOST_GIVENS_TOLD = 3


@dataclass(frozen=True)
class SudokuScore(Report):
    """What score_sudoku found. print() it, or let a notebook draw it. It holds no solution.

    Attributes:
        solved: Whether the answer is full, breaks no rule, and keeps the givens.
        malformed: Whether the answer could not be read. If so, right, wrong and changed are 0.
        blanks: How many cells the puzzle leaves empty.
        right: How many of those the answer fills with the solution's symbol.
        wrong: How many of them it fills with another symbol.
        changed: How many givens it changed or erased.
        violations: One with the rule "given" for each changed given, and then one with the rule
            "wrong" for all the wrong cells. A malformed answer has one with the rule "malformed".
    """

    __module__ = "boardcheck"

    solved: bool
    malformed: bool
    blanks: int
    right: int
    wrong: int
    changed: int
    violations: tuple[Violation, ...]
    _board: str | None = field(repr=False)
    _givens: str = field(repr=False)
    _box: tuple[int, int] = field(repr=False)
    _options: Options = field(default=(), repr=False)

    def __str__(self) -> str:
        from ._text.score import score

        return score(self._scene(), self._caption())

    def to_svg(self) -> str:
        from ._svg.score import score

        return score(self._scene(), self._caption())

    def _cells(self, rule: str) -> list[Cell]:
        return [cell for each in self.violations if each.rule == rule for cell in each.cells]

    def _verdict(self) -> str:
        if self.malformed:
            return "no board to score"
        marks = f"{self.right} of {self.blanks} right"
        if self.solved:
            return f"solved: {marks}"
        # If only givens were changed, the marks alone would look like a full score.
        return f"not solved: {marks}" if self.right == self.blanks else marks

    def _remarks(self) -> list[str]:
        """What a teacher would write under the marks."""
        givens = len(self._givens) - self.blanks
        pairs = zip(self._board or self._givens, self._givens, strict=True)
        replaced = sum(symbol not in (given, ".") for symbol, given in pairs if given != ".")
        if replaced > max(_MOST_GIVENS_TOLD, givens // 2):
            # There is no point in listing the wrong entries of an answer to another puzzle.
            return [
                f"the answer changes {self.changed} of the {givens} givens, "
                "so it seems to be for a different puzzle"
            ]
        remarks = [each.message for each in self.violations]
        if self.changed > _MOST_GIVENS_TOLD:
            names = _words.abridged([_words.name(cell) for cell in self._cells("given")])
            remarks[: self.changed] = [f"{self.changed} givens were changed or erased: {names}"]
        if not self.malformed and (empty := self.blanks - self.right - self.wrong):
            remarks.append(_words.still_empty(empty))
        return remarks

    def _caption(self) -> Caption:
        remarks = [_words.sentence(remark) for remark in self._remarks()]
        if self.solved:
            return Caption(self._verdict().capitalize(), remarks, "good")
        return Caption(
            self._verdict().capitalize(), remarks, "bad" if self.violations else "neutral"
        )

    def _scene(self) -> ScoreScene:
        grid = SudokuGrid.of(self._box, self._options)
        return ScoreScene(
            grid=grid,
            rows=rows_of(self._board or self._givens, grid.side),
            givens=rows_of(self._givens, grid.side),
            has_right=self.right > 0,
            wrong=set(self._cells("wrong")),
            changed=set(self._cells("given")),
        )


def score_sudoku(
    board: object,
    *,
    givens: Board,
    timeout: float | None = None,
    box: Box = (3, 3),
    symbols: str | None = None,
    variant: Variant | None = None,
    regions: Regions | None = None,
) -> SudokuScore:
    """Return which entries of an answer are right and which are wrong.

    If the puzzle has several solutions, the answer is compared with the one that makes the most
    entries right, so any solution earns full marks. A tie goes to the solution that sorts first as
    a flat string.

    Args:
        board: The answer. If it cannot be read as a board, or is None, it is scored as malformed.
        givens: The puzzle that was set.
        timeout: The time limit of the search, in seconds. After that, TimeoutError is raised.
        box, symbols, variant, regions: As in is_valid_sudoku.

    Raises:
        BoardError: The puzzle is malformed. The code is "puzzle" if it is full, has no solution, or
            has over 100,000 solutions and the answer is not one of them.

    >>> score = score_sudoku("1234 3412 2143 342.", givens="12.. 34.. 2143 ....", box=(2, 2))
    >>> score.right, score.blanks, score.violations[0].message
    (5, 8, '2 entries are wrong: r4c1, r4c2')
    """
    rules = _native.SudokuRules(box, symbols, variant, regions)
    return SudokuScore._from_facts(_native.score_facts(board, givens, timeout, rules))
