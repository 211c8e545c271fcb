"""The forms that results are printed in."""

import csv
import json
import sys
from abc import ABC, abstractmethod
from html import escape

from .._reports import public_names
from .._scenes import rows_of
from .._words import counted, name, sentence
from .jobs import Job
from .outcomes import Outcome, Tally, printable


class Format(ABC):
    def __init__(self, game: str, job: Job) -> None:
        self.game = game
        # Whether boards that are fine are written too.
        self.report_all = job.report_all

    @abstractmethod
    def write(self, outcome: Outcome) -> None: ...

    @abstractmethod
    def finish(self, tally: Tally) -> None: ...


class Text(Format):
    def write(self, outcome: Outcome) -> None:
        title = f" [{outcome.title}]" if outcome.title else ""
        for message in outcome.messages():
            print(printable(f"{outcome.file}:{outcome.line}: {message}{title}"))

    def finish(self, tally: Tally) -> None:
        if tally.boards:
            print(*tally.summary(), sep="\n")


class Data(Format):
    """A record for every board. The summary goes to standard error, to keep the data clean."""

    def __init__(self, game: str, job: Job) -> None:
        super().__init__(game, job)
        self.report_all = True

    def finish(self, tally: Tally) -> None:
        if tally.boards:
            sys.stdout.flush()
            print(*tally.summary(), sep="\n", file=sys.stderr)


class JsonLines(Data):
    def write(self, outcome: Outcome) -> None:
        print(json.dumps(outcome.to_dict()))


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
        ]
        self._writer = csv.DictWriter(sys.stdout, columns, lineterminator="\n")
        self._writer.writeheader()

    def write(self, outcome: Outcome) -> None:
        row = outcome.to_dict()
        row |= {f"error_{key}": value for key, value in row.pop("error", {}).items()}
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
        self._writer.writerow({column: _cell(value) for column, value in row.items()})


def _cell(value: object) -> object:
    if isinstance(value, list):
        value = "; ".join(value)
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


_PAGE = """\
<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>boardcheck: {game}</title>
<style>
body {{ font: 16px/1.4 system-ui, sans-serif; margin: 2rem; color: #1a1a1a; background: #fff }}
main {{ display: flex; flex-wrap: wrap; gap: 1rem; align-items: flex-start }}
figure {{ margin: 0; border: 1px solid #bbb; break-inside: avoid; max-width: 100% }}
figcaption {{ padding: .5rem 1rem; font-weight: bold; border-bottom: 1px solid #bbb }}
figure p {{ margin: 1rem; color: #b3261e }}
figcaption, figure p {{ max-width: 380px; overflow-wrap: anywhere }}
svg {{ display: block; max-width: 100%; height: auto }}
@page {{ margin: 10mm }}
@media print {{
  body {{ margin: 0; font-size: 9pt }}
  h1 {{ margin: 0; font-size: 12pt }}
  main {{ display: grid; grid-template-columns: 1fr 1fr; gap: 3mm }}
  figure {{ display: flex; flex-direction: column; max-height: 118mm; min-width: 0 }}
  figcaption, figure p {{ margin: 0; padding: 1mm 3mm; max-width: none }}
  svg {{ min-height: 0; max-width: 96%; margin: 0 auto 1mm }}
}}
</style>
<h1>boardcheck: {game}</h1>
{summary}
<main>
{figures}
</main>
</html>"""


class Html(Format):
    _MOST_FIGURES = 200

    def __init__(self, game: str, job: Job) -> None:
        super().__init__(game, job)
        self._figures: list[str] = []
        self._more = 0

    def write(self, outcome: Outcome) -> None:
        if len(self._figures) == self._MOST_FIGURES:
            self._more += 1
            return
        place = f"{outcome.file}, line {outcome.line}"
        parts = [_tag("figcaption", f"{outcome.title} ({place})" if outcome.title else place)]
        remarks = outcome.messages() if outcome.error else map(sentence, outcome.hints())
        parts += [_tag("p", remark) for remark in remarks]
        if outcome.report is not None:
            parts.append(outcome.report.to_svg())
        self._figures.append(f"<figure>{''.join(parts)}</figure>")

    def finish(self, tally: Tally) -> None:
        lines = [*tally.summary(), *tally.refusals]
        if self._more:
            lines.append(
                f"The first {self._MOST_FIGURES} are shown. "
                f"That leaves {counted(self._more, 'more board')}; --format csv lists all."
            )
        summary = "\n".join(_tag("p", line) for line in lines)
        page = _PAGE.format(game=self.game, summary=summary, figures="\n".join(self._figures))
        # In ASCII the page is right whatever encoding the shell saves it in.
        print(page.encode("ascii", "xmlcharrefreplace").decode())


def _tag(name: str, text: str) -> str:
    return f"<{name}>{escape(printable(text))}</{name}>"


FORMATS: dict[str, type[Format]] = {"text": Text, "jsonl": JsonLines, "csv": Csv, "html": Html}
