"""What became of each board, and of all of them."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from .. import _words
from .._reports import RookReport, SudokuReport, TicTacToeReport

AnyReport: TypeAlias = SudokuReport | TicTacToeReport | RookReport


def printable(text: str) -> str:
    """With control codes spelled out, so that a file or its name cannot command a terminal."""
    if text.isprintable():
        return text
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


@dataclass
class Outcome:
    """A board's report, or else the code and the message of its error."""

    file: str
    line: int
    report: AnyReport | None
    error: tuple[str, str] | None
    is_answer: bool

    def kind(self) -> str | None:
        """What the summary calls this board, unless it is fine."""
        if self.error:
            return "undecided" if self.error[0] == "timeout" else "malformed"
        if isinstance(self.report, SudokuReport | TicTacToeReport) and not self.report.valid:
            return "invalid"
        is_unsolved = isinstance(self.report, SudokuReport) and not self.report.solved
        return "unfinished" if self.is_answer and is_unsolved else None

    def messages(self) -> list[str]:
        if isinstance(self.report, RookReport):
            pawns = f": {', '.join(self.report.captures)}" if self.report.captures else ""
            return [_words.counted(self.report.count, "capture") + pawns]
        if self.kind() == "unfinished":
            return ["the answer is not solved: some cells are still empty"]
        if self.report is not None:
            return [violation.message for violation in self.report.violations]
        return [self.error[1]] if self.error else []

    def to_dict(self) -> dict[str, Any]:
        place = {"file": self.file, "line": self.line}
        if self.report is not None:
            return place | self.report.to_dict()
        return place | {"error": dict(zip(("code", "message"), self.error or (), strict=True))}


@dataclass
class Tally:
    boards: int = 0
    findings: Counter[str] = field(default_factory=Counter)
    captures: int | None = None
    # The names of the columns of boards that were passed over, in order.
    unchecked: dict[str, None] = field(default_factory=dict)
    # Why files could not be checked.
    refusals: list[str] = field(default_factory=list)

    def add(self, outcome: Outcome) -> None:
        if kind := outcome.kind():
            self.findings[kind] += 1
        if isinstance(outcome.report, RookReport):
            self.captures = (self.captures or 0) + outcome.report.count

    def summary(self) -> list[str]:
        counts = [f"{self.boards - self.findings.total():,} fine"]
        counts += [f"{count:,} {kind}" for kind, count in sorted(self.findings.items())]
        lines = [f"{_words.counted(self.boards, 'board')}: {', '.join(counts)}"]
        if self.captures is not None:
            lines[0] += f"; {_words.counted(self.captures, 'capture')} in all"
        if self.refusals:
            lines[0] += f"; {_words.counted(len(self.refusals), 'file')} could not be checked"
        if self.unchecked:
            names = ", ".join(printable(name[:40]) for name in self.unchecked)
            lines.append(f"not checked: {names} (choose with --column)")
        return lines
