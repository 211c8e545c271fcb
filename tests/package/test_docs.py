"""The examples in the README, the manual and the docstrings."""

import doctest
import re

import pytest

import boardcheck
from tests.support.processes import ROOT

PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md")]


def run(text, name, names):
    test = doctest.DocTestParser().get_doctest(text, names, name, name, 0)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    return doctest.DocTestRunner(optionflags=flags).run(test)


def examples_of(page):
    """A page's blocks of code, with blank lines in their output marked as doctest needs them."""
    blocks = re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)
    return "\n\n".join(re.sub(r"\n(?=\n(?!>>>))", "\n<BLANKLINE>", it.strip()) for it in blocks)


@pytest.mark.parametrize(
    "page",
    [page for page in sorted(PAGES) if ">>>" in page.read_text("utf-8")],
    ids=lambda p: p.name,
)
def test_examples_in_pages(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    results = run(examples_of(page), page.name, {})
    assert (results.failed, results.attempted > 0) == (0, True)


@pytest.mark.parametrize("module", [boardcheck, boardcheck.batch])
def test_examples_in_docstrings(module):
    texts = [getattr(module, name).__doc__ for name in module.__all__]
    results = run("\n\n".join(texts), module.__name__, dict(vars(module)))
    assert (results.failed, results.attempted > 0) == (0, True)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_lead_somewhere():
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name}: {path}"
            assert not anchor or anchor in anchors_of(target), f"{page.name}: {path}#{anchor}"


def test_the_picture_of_a_report_is_current():
    report = boardcheck.explain_sudoku("..4.6...47...2..1..9.....3.3..9....4" + "." * 45)
    assert (ROOT / "docs/report.svg").read_text("utf-8").strip() == report.to_svg()


def test_the_picture_in_the_readme_is_current():
    def counts_moves(board):
        return "".join(board).count("X") - "".join(board).count("O") in (0, 1)

    comparison = boardcheck.compare(counts_moves, boardcheck.valid_tic_tac_toe)
    assert (ROOT / "docs/comparison.svg").read_text("utf-8").strip() == comparison._repr_svg_()
