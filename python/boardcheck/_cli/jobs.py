"""What the command can do with each board, and how it words the result.

The reports are slow to import, and a file that is all fine needs none. So they are named here, and
imported on first use.
"""

from __future__ import annotations

from argparse import Namespace
from collections import Counter
from functools import cached_property
from typing import TYPE_CHECKING, Any

import boardcheck

from .. import _native, _words

if TYPE_CHECKING:
    from .._audit import SudokuAudit
    from .._reports import Report, RookReport
    from .._score import SudokuScore
    from .._types import Facts

_MOST_FINDINGS = 12


class Job:
    """A native job, and the way to word its results. The base class lists the violations."""

    # Whether the boards that are fine are listed too, even without --verbose.
    report_all = False
    # Whether a record also gets the solutions that were found, which its report does not hold.
    adds_solutions = False
    # Whether the page is for pupils, who can do nothing with advice on the file.
    is_handed_back = False
    # Whether the summary has totals, which add_up collects.
    has_totals = False

    def __init__(self, native: _native.Job, report_name: str) -> None:
        self.native, self._report_name = native, report_name

    @cached_property
    def report(self) -> type[Report]:
        report: type[Report] = getattr(boardcheck, self._report_name)
        return report

    def report_of(self, outcome: _native.Outcome) -> Report | None:
        """A board has no report if it has an error."""
        return self.report._from_facts(facts) if (facts := outcome.facts) else None

    def lines_for(self, outcome: _native.Outcome) -> list[str]:
        """The lines of text for one board."""
        if outcome.error:
            return [outcome.error[1]]
        return self.messages(self.report_of(outcome), outcome.verdict, outcome.hints)

    def messages(self, report: Any, verdict: str, hints: list[str]) -> list[str]:
        if verdict == "unfinished":
            return ["the answer is not solved: some cells are still empty"]
        return [*_findings(report), *hints] or ["fine"]

    def add_up(self, facts: Facts, totals: Counter[str]) -> None:
        """Add what the summary needs to know of one board."""

    def summary(self, verdicts: dict[str, int], totals: Counter[str]) -> str:
        """How many boards have each verdict."""
        return _counts("board", verdicts)


class Captures(Job):
    report_all = has_totals = True

    def messages(self, report: RookReport, verdict: str, hints: list[str]) -> list[str]:
        pawns = f": {', '.join(report.captures)}" if report.captures else ""
        return [_words.counted(report.count, "capture") + pawns]

    def add_up(self, facts: Facts, totals: Counter[str]) -> None:
        totals["captures"] += facts["count"]

    def summary(self, verdicts: dict[str, int], totals: Counter[str]) -> str:
        in_all = f"; {_words.counted(totals['captures'], 'capture')} in all" if totals else ""
        return _counts("board", verdicts) + in_all


class Scoring(Job):
    report_all = has_totals = is_handed_back = True

    def messages(self, report: SudokuScore, verdict: str, hints: list[str]) -> list[str]:
        return ["; ".join([report._verdict(), *report._remarks()])]

    def add_up(self, facts: Facts, totals: Counter[str]) -> None:
        totals["right"] += facts["right"]
        totals["blanks"] += facts["blanks"]

    def summary(self, verdicts: dict[str, int], totals: Counter[str]) -> str:
        names = {"fine": "solved", "invalid": "wrong"}
        counts = _counts("answer", {names.get(name, name): n for name, n in verdicts.items()})
        in_all = f"; {totals['right']:,} of {totals['blanks']:,} cells right" if totals else ""
        return counts + in_all


class Auditing(Job):
    report_all = has_totals = adds_solutions = True

    def messages(self, report: SudokuAudit, verdict: str, hints: list[str]) -> list[str]:
        return [*_findings(report), *hints, *report._conclusion()]

    def add_up(self, facts: Facts, totals: Counter[str]) -> None:
        if facts["difficulty"]:
            totals[facts["difficulty"]] += 1

    def summary(self, verdicts: dict[str, int], totals: Counter[str]) -> str:
        levels = ("easy", "medium", "hard", "fiendish")
        rated = ", ".join(f"{totals[level]:,} {level}" for level in levels if totals[level])
        return _counts("board", verdicts) + (f"; {rated}" if rated else "")


def _findings(report: Any) -> list[str]:
    messages = [violation.message for violation in report.violations[:_MOST_FINDINGS]]
    more = len(report.violations) - len(messages)
    return [*messages, f"and {_words.counted(more, 'more finding')}"] if more else messages


def _counts(noun: str, verdicts: dict[str, int]) -> str:
    each = ", ".join(f"{count:,} {verdict}" for verdict, count in verdicts.items())
    return f"{_words.counted(sum(verdicts.values()), noun)}: {each}"


def job_for(options: Namespace, side: int | None = None) -> Job:
    """Raises ValueError, starting with an option's name, if the options are bad.

    `side` is the side length of a file's jigsaw maps, if it has a column of them.
    """
    if options.game == "rook":
        return Captures(_native.Job.explain_rook(_native.RookRules(options.rook)), "RookReport")
    if options.game == "tic-tac-toe":
        game = _native.TicTacToeRules(
            options.shape, options.k, options.first, options.rules, options.gravity, options.symbols
        )
        return Job(_native.Job.explain_tic_tac_toe(game), "TicTacToeReport")
    rules = sudoku_rules(options, side)
    if options.score:
        return Scoring(_native.Job.score_sudoku(rules, options.timeout), "SudokuScore")
    if options.audit:
        return Auditing(_native.Job.audit_sudoku(rules, options.timeout), "SudokuAudit")
    return Job(_native.Job.explain_sudoku(rules, options.unique, options.timeout), "SudokuReport")


def sudoku_rules(options: Namespace, side: int | None = None) -> _native.SudokuRules:
    if options.maps is not None and options.symbols and not options.box:
        side = len(options.symbols)
    # Each row's map replaces the boxes, so any box with the right side will do.
    box = options.box or ((1, side) if side else (3, 3))
    return _native.SudokuRules(box, options.symbols, options.variant, options.regions)
