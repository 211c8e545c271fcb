"""The results as records, for other programs."""

import csv
import io
import json
import sys
from abc import abstractmethod
from collections.abc import Callable, Iterable
from typing import Any

from ..._native import Outcome
from ..._reports import public_names
from ..._terminal import printable
from ..._words import name
from ..jobs import Job
from ..tally import Tally
from .base import Format


class Data(Format):
    """A record for every board. The summary goes to standard error, to keep the data clean."""

    def __init__(self, game: str, job: Job) -> None:
        super().__init__(game, job)
        self.report_all = True
        # A record takes these fields straight from the facts, without making a report of them.
        self._fields = public_names(job.report)

    @abstractmethod
    def write_unreadable(self, file: str, reason: str) -> None:
        """Record an unreadable file, as a malformed board with no line and the code "layout"."""

    def finish(self, tally: Tally) -> None:
        sys.stdout.flush()
        for line in [*tally.account, *tally.summary()]:
            print(line, file=sys.stderr)


class JsonLines(Data):
    # A Violation is the only value that needs `default`.
    _encode = json.JSONEncoder(default=vars, check_circular=False).encode

    def write(self, file: str, outcomes: list[Outcome]) -> None:
        print("\n".join([self._encode(self._record(file, outcome)) for outcome in outcomes]))

    def write_unreadable(self, file: str, reason: str) -> None:
        error = {"code": "layout", "message": reason}
        record = {"file": file, "line": None, "verdict": "malformed", "error": error}
        print(self._encode(record | {"title": None, "board": None}))

    def _record(self, file: str, outcome: Outcome) -> dict[str, Any]:
        record: dict[str, Any] = {"file": file, "line": outcome.line, "verdict": outcome.verdict}
        if facts := outcome.facts:
            for field in self._fields:
                record[field] = facts[field]
        elif error := outcome.error:
            record["error"] = {"code": error[0], "message": error[1]}
        record["title"], record["board"] = outcome.title, outcome.board
        if facts and self.job.adds_solutions:
            record["solutions"] = outcome.solutions
        return record


class Csv(Data):
    def __init__(self, game: str, job: Job) -> None:
        super().__init__(game, job)
        self._no_facts = [None] * len(self._fields)
        errors = ["error_code", "error_message"]
        solutions = ["solutions"] if job.adds_solutions else []
        self._no_solutions = [None] * len(solutions)
        _write([["file", "line", *self._fields, *errors, "title", "board", *solutions, "verdict"]])

    def write(self, file: str, outcomes: list[Outcome]) -> None:
        file = _escaped(file)
        _write([self._row(file, outcome) for outcome in outcomes])

    def write_unreadable(self, file: str, reason: str) -> None:
        start = [_escaped(file), None, *self._no_facts, "layout", _escaped(reason)]
        _write([[*start, None, None, *self._no_solutions, "malformed"]])

    def _row(self, file: str, outcome: Outcome) -> list[object]:
        row: list[object] = [file, outcome.line]
        if facts := outcome.facts:
            for field in self._fields:
                value = facts[field]
                row.append(_joined(field, value) if type(value) is tuple else value)
            row += (None, None)
        elif error := outcome.error:
            row += (*self._no_facts, error[0], _escaped(error[1]))
        # Slashes between the rows keep a spreadsheet from taking a board for a number.
        row += (outcome.title and _escaped(outcome.title), outcome.board_with_slashes)
        if self.job.adds_solutions:
            row.append(_joined("solutions", outcome.solutions))
        row.append(outcome.verdict)
        return row


# How an item is written, in each field that is a list of something other than strings.
_ITEM_WRITERS: dict[str, Callable[[Any], str]] = {
    "violations": lambda violation: violation.message,
    "solutions": "/".join,
    "redundant": name,
    "repairs": lambda repair: f"{name(repair[0])}={repair[1]}",
}


def _joined(field: str, items: Iterable[Any]) -> str:
    return _escaped("; ".join(map(_ITEM_WRITERS.get(field, str), items))) if items else ""


def _escaped(text: str) -> str:
    """Keep a text from controlling a terminal, and a spreadsheet from taking it for a formula."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _write(rows: Iterable[Iterable[object]]) -> None:
    """Write the rows in one go, which is quick even if standard output is not buffered."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    sys.stdout.write(text.getvalue())
