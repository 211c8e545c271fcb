"""The results as one page of pictures."""

from html import escape

from ... import _svg
from ..._native import Outcome
from ..._reports import SudokuReport, Violation, caption_of
from ..._terminal import printable
from ..._types import Facts
from ..._words import counted, sentence
from ..jobs import Job
from ..tally import Tally
from .base import Format

_PAGE = """\
<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>boardcheck: {game}</title>
<style>
body {{ font: 16px/1.4 system-ui, sans-serif; margin: 2rem; color: #1a1a1a; background: #fff }}
h2 {{ break-after: avoid }}
section {{ display: flex; flex-wrap: wrap; gap: 1rem; align-items: flex-start }}
figure {{ margin: 0; border: 1px solid #bbb; break-inside: avoid; max-width: 100% }}
figcaption {{ padding: .5rem 1rem; font-weight: bold; border-bottom: 1px solid #bbb }}
figure p {{ margin: 1rem; color: #b3261e }}
figcaption, figure p {{ max-width: 380px; overflow-wrap: anywhere }}
svg {{ display: block; max-width: 100%; height: auto }}
@page {{ margin: 10mm }}
@media print {{
  body {{ margin: 0; font-size: 9pt }}
  h1 {{ margin: 0; font-size: 12pt }}
  h2 {{ margin: 2mm 0 1mm; font-size: 10pt }}
  section {{ display: block; font-size: 0 }}
  figure {{ display: inline-block; vertical-align: top; width: 48%; margin: 0 1% 3mm 0 }}
  figcaption, figure p {{ margin: 0; padding: 1mm 3mm; max-width: none; font-size: 9pt }}
  svg {{ width: 100%; max-height: 102mm; margin-bottom: 1mm }}
}}
</style>
<h1>boardcheck: {game}</h1>
{summary}
<main>
{sections}
</main>
{account}
</html>"""


class Html(Format):
    _MOST_FIGURES = 200

    def __init__(self, game: str, job: Job) -> None:
        super().__init__(game, job)
        self._figures: dict[str, list[str]] = {"With findings": [], "Fine": []}
        self._count = 0

    def write(self, file: str, outcomes: list[Outcome]) -> None:
        self._count += len(outcomes)
        for outcome in outcomes:
            figures = self._figures["Fine" if outcome.verdict == "fine" else "With findings"]
            if len(figures) < self._MOST_FIGURES:
                figures.append("\n".join(self._cards(file, outcome)))

    def _cards(self, file: str, outcome: Outcome) -> list[str]:
        """If only the solution is at fault, the solution's card takes the place of the puzzle's."""
        place = f"{file}, line {outcome.line}"
        heading = f"{outcome.title} ({place})" if outcome.title else place
        solution = outcome.facts_of_a_faulty_solution()
        if solution is None or outcome.facts is None:
            return [_card(heading, self._content(outcome))]
        violations = outcome.facts["violations"]
        of_the_solution = tuple(each for each in violations if each.rule == "solution")
        card = _card(heading, _picture_of_the_solution(solution, of_the_solution))
        if len(of_the_solution) == len(violations):
            return [card]
        return [_card(heading, self._content(outcome)), card]

    def _content(self, outcome: Outcome) -> str:
        parts = [_tag("p", sentence(hint)) for hint in outcome.hints]
        if (report := self.job.report_of(outcome)) is not None:
            parts.append(report.to_svg())
        elif outcome.error:
            # The advice, which a pupil could not follow, comes after a semicolon.
            message = outcome.error[1]
            parts.append(_tag("p", message.split(";")[0] if self.job.is_handed_back else message))
        return "".join(parts)

    def finish(self, tally: Tally) -> None:
        lines, sections = [*tally.summary(), *tally.refusals], []
        room = self._MOST_FIGURES
        for heading, figures in self._figures.items():
            if shown := figures[:room]:
                sections += [_tag("h2", heading), "<section>", *shown, "</section>"]
                room -= len(shown)
        if self._count > self._MOST_FIGURES:
            more = counted(self._count - self._MOST_FIGURES, "more board")
            lines.append(f"This page has no room for {more}; --format csv lists them all.")
        summary = "\n".join(_tag("p", line) for line in lines)
        account = [_tag("h2", "About the files")] if tally.account else []
        account += [_tag("p", line) for line in tally.account]
        page = _PAGE.format(
            game=self.game,
            summary=summary,
            sections="\n".join(sections),
            account="\n".join(account),
        )
        # In ASCII the page is right whatever encoding the shell saves it in.
        print(page.encode("ascii", "xmlcharrefreplace").decode())


def _card(heading: str, content: str) -> str:
    return f"<figure>{_tag('figcaption', heading)}{content}</figure>"


def _picture_of_the_solution(facts: Facts, violations: tuple[Violation, ...]) -> str:
    scene = SudokuReport._from_facts(facts)._scene()
    empty_cells = {
        (row, column)
        for row, symbols in enumerate(scene.rows)
        for column, symbol in enumerate(symbols)
        if symbol == "."
    }
    verdict = "The solution is unfinished" if facts["valid"] else "The solution is wrong"
    return _svg.sudoku(scene._replace(missing=empty_cells), caption_of(verdict, violations))


def _tag(name: str, text: str) -> str:
    return f"<{name}>{escape(printable(text))}</{name}>"
