"""The counts and remarks that the summary is made from."""

from collections import Counter

from .. import _words
from .._native import Outcome
from .jobs import Job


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
        if self.job.has_totals and (facts := outcome.facts):
            self.job.add_up(facts, self.totals)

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
