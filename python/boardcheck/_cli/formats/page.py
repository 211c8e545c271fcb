"""The results as one page of pictures."""

from html import escape

from ..._terminal import printable
from ..._words import counted, sentence
from ..jobs import Job
from ..outcomes import Outcome, Tally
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
  section {{ display: grid; grid-template-columns: 1fr 1fr; gap: 3mm }}
  figure {{ display: flex; flex-direction: column; max-height: 118mm; min-width: 0 }}
  figcaption, figure p {{ margin: 0; padding: 1mm 3mm; max-width: none }}
  svg {{ min-height: 0; max-width: 96%; margin: 0 auto 1mm }}
}}
</style>
<h1>boardcheck: {game}</h1>
{summary}
<main>
{sections}
</main>
</html>"""


class Html(Format):
    _MOST_FIGURES = 200

    def __init__(self, game: str, job: Job) -> None:
        super().__init__(game, job)
        self._figures: dict[str, list[str]] = {"With findings": [], "Fine": []}
        self._count = 0

    def write(self, outcome: Outcome) -> None:
        self._count += 1
        figures = self._figures["Fine" if outcome.verdict == "fine" else "With findings"]
        if len(figures) == self._MOST_FIGURES:
            return
        place = f"{outcome.file}, line {outcome.line}"
        parts = [_tag("figcaption", f"{outcome.title} ({place})" if outcome.title else place)]
        parts += [_tag("p", sentence(hint)) for hint in outcome.hints]
        if outcome.report is not None:
            parts.append(outcome.report.to_svg())
        elif outcome.error:
            # A cure comes after a semicolon.
            message = outcome.error[1]
            parts.append(_tag("p", message.split(";")[0] if self.job.is_handed_back else message))
        figures.append(f"<figure>{''.join(parts)}</figure>")

    def finish(self, tally: Tally) -> None:
        lines, sections = [*tally.summary(), *tally.refusals, *tally.account], []
        room = self._MOST_FIGURES
        for heading, figures in self._figures.items():
            if shown := figures[:room]:
                sections += [_tag("h2", heading), "<section>", *shown, "</section>"]
                room -= len(shown)
        if self._count > self._MOST_FIGURES:
            more = counted(self._count - self._MOST_FIGURES, "more board")
            lines.append(f"This page has no room for {more}; --format csv lists all.")
        summary = "\n".join(_tag("p", line) for line in lines)
        page = _PAGE.format(game=self.game, summary=summary, sections="\n".join(sections))
        # In ASCII the page is right whatever encoding the shell saves it in.
        print(page.encode("ascii", "xmlcharrefreplace").decode())


def _tag(name: str, text: str) -> str:
    return f"<{name}>{escape(printable(text))}</{name}>"
