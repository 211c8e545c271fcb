"""The results as records, for other programs."""

import csv
import json
import sys
from typing import Any

from ..._reports import public_names
from ..._scenes import rows_of
from ..._terminal import printable
from ..._words import name
from ..jobs import Job
from ..outcomes import Outcome, Tally, record_of_unreadable
from .base import Format


class Data(Format):
    """A record for every board. The summary goes to standard error, to keep the data clean."""

    def __init__(self, game: str, job: Job) -> None:
        super().__init__(game, job)
        self.report_all = True

    def finish(self, tally: Tally) -> None:
        sys.stdout.flush()
        for line in [*tally.account, *tally.summary()]:
            print(line, file=sys.stderr)


class JsonLines(Data):
    def write(self, outcome: Outcome) -> None:
        print(json.dumps(outcome.to_dict()))

    def write_unreadable(self, file: str, reason: str) -> None:
        print(json.dumps(record_of_unreadable(file, reason)))


class Csv(Data):
    def __init__(self, game: str, job: Job) -> None:
        super().__init__(game, job)
        columns = [
            "file",
            "line",
            *public_names(job.report),
            "error_code",
            "error_message",
            "title",
            "board",
            *(["solutions"] if job.adds_solutions else []),
            "verdict",
        ]
        self._writer = csv.DictWriter(sys.stdout, columns, lineterminator="\n")
        self._writer.writeheader()

    def write(self, outcome: Outcome) -> None:
        row = outcome.to_dict()
        if "violations" in row:
            row["violations"] = [violation["message"] for violation in row["violations"]]
        # Slashes between the rows keep a spreadsheet from taking a board for a number.
        if outcome.board:
            row["board"] = "/".join(rows_of(outcome.board, outcome.width))
        if "solutions" in row:
            row["solutions"] = ["/".join(rows) for rows in row["solutions"]]
        if "repairs" in row:
            row["redundant"] = [name(cell) for cell in row["redundant"]]
            row["repairs"] = [f"{name(cell)}={symbol}" for cell, symbol in row["repairs"]]
        self._write_row(row)

    def write_unreadable(self, file: str, reason: str) -> None:
        self._write_row(record_of_unreadable(file, reason))

    def _write_row(self, row: dict[str, Any]) -> None:
        row |= {f"error_{key}": value for key, value in row.pop("error", {}).items()}
        self._writer.writerow({column: _cell(value) for column, value in row.items()})


def _cell(value: object) -> object:
    if isinstance(value, list):
        value = "; ".join(value)
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
