"""The results as one page of pictures."""

from html import escape

from ..._words import counted, sentence
from ..jobs import Job
from ..outcomes import Outcome, Tally, printable
from .base import Format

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
