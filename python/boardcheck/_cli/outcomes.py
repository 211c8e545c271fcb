"""What became of each board, and of all of them."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Any

from .. import _words
from .._types import BoardResult
from .jobs import Job

if TYPE_CHECKING:
    from .._reports import Violation


class Outcome:
    """A board's report, or else the code and the message of its error."""

    def __init__(self, file: str, result: BoardResult, job: Job) -> None:
        self.file, self.line, self.title = file, result["line"], result["title"]
        self.verdict, self.error, self.hints = result["verdict"], result["error"], result["hints"]
        self.report = job.report._from_facts(result["facts"]) if result["facts"] else None
        self.board, self.width = result["board"], result["width"]
        self.faulty_solution = result["faulty_solution"]
        self._solutions, self._job = result["solutions"], job

    def messages(self) -> list[str]:
        if self.error:
            return [self.error[1]]
        return self._job.messages(self.report, self.verdict, self.hints)

    def violations(self) -> tuple[Violation, ...]:
        return getattr(self.report, "violations", ())

    def to_dict(self) -> dict[str, Any]:
        if self.report is not None:
            found = self.report.to_dict()
        else:
            found = {"error": dict(zip(("code", "message"), self.error or (), strict=True))}
        record = {"file": self.file, "line": self.line, "verdict": self.verdict, **found}
        record |= {"title": self.title, "board": self.board}
        if self._job.adds_solutions and not self.error:
            record["solutions"] = self._solutions
        return record


def record_of_unreadable(file: str, reason: str) -> dict[str, Any]:
    """A file that could not be checked has the same fields as a malformed board, but no line."""
    error = {"code": "layout", "message": reason}
    record = {"file": file, "line": None, "verdict": "malformed", "error": error}
    return record | {"title": None, "board": None}


class Tally:
    def __init__(self, job: Job) -> None:
        self.job, self.boards = job, 0
        self.findings: Counter[str] = Counter()
        self.totals: Counter[str] = Counter()
        # What was passed over in each file.
        self.account: list[str] = []
        # The boards of the archives, and those there that could not be read.
        self.remembered = self.not_remembered = 0
        # Why files could not be checked.
        self.refusals: list[str] = []

    def add(self, outcome: Outcome) -> None:
        if outcome.verdict != "fine":
            self.findings[outcome.verdict] += 1
        if outcome.report is not None:
            self.job.add_up(outcome.report, self.totals)

    def summary(self) -> list[str]:
        if not self.boards:
            return []
        verdicts = {
            "fine": self.boards - self.findings.total(),
            **dict(sorted(self.findings.items())),
        }
        lines = [self.job.summary(verdicts, self.totals)]
        if self.refusals:
            lines[0] += f"; {_words.counted(len(self.refusals), 'file')} could not be checked"
        if self.remembered:
            remembered = f"{_words.counted(self.remembered, 'board')} remembered"
            lines.append(f"archive: {remembered}, {self.not_remembered:,} could not be read")
        return lines
