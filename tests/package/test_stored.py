"""What users pickled with a release still opens. The files in stored/ are never rewritten."""

import io
import pickle

from boardcheck import (
    explain_rook_captures,
    explain_sudoku,
    explain_tic_tac_toe,
    read_boards,
    score_sudoku,
)
from tests.support.errors import refusal
from tests.support.processes import ROOT


def test_pickles_of_the_first_release():
    *reports, entry = pickle.loads((ROOT / "tests/package/stored/0.1.0.pickle").read_bytes())
    assert reports == [
        explain_sudoku("1..1" + "." * 12, givens="2" + "." * 15, box=(2, 2)),
        explain_tic_tac_toe("XXXOO..O."),
        explain_rook_captures("8/3p4/8/p2R1Bp1/8/8/8/8"),
    ]
    assert all(report.to_svg() and str(report) for report in reports)
    assert (entry.line, entry.text, entry.board, str(entry.error)) == (
        3,
        "?",
        None,
        "board has 1 cell",
    )
    assert vars(entry.error) == {"code": "shape", "position": (2,), "index": 7}


def second_release():
    """One of each new kind of result but the audit, which test_audit_report.py stores."""
    puzzle, regions = "12....1..1.34...", "AAABCABBCCDBCDDD"
    return [
        score_sudoku("2243341221434...", givens=puzzle, box=(2, 2)),
        score_sudoku(None, givens=puzzle, box=(2, 2)),
        score_sudoku("1" + "." * 15, givens="." * 16, regions=regions),
        explain_sudoku("1....1" + "." * 10, regions=regions, variant="diagonal"),
        explain_sudoku("." * 10 + "7" + "." * 19 + "7" + "." * 50, variant="windoku"),
        explain_tic_tac_toe("X........", gravity=True),
        next(read_boards(io.StringIO(f"Week 1,{puzzle}"), "sudoku", box=(2, 2))),
        refusal(score_sudoku, None, givens="11" + "." * 14, box=(2, 2)),
    ]


def test_pickles_of_the_second_release():
    *reports, entry, error = pickle.loads((ROOT / "tests/package/stored/0.2.0.pickle").read_bytes())
    *new_reports, new_entry, _ = second_release()
    assert reports == new_reports
    assert [report.to_svg() for report in reports] == [report.to_svg() for report in new_reports]
    assert (entry, entry.title, error.code) == (new_entry, "Week 1", "puzzle")


def test_comparisons_of_the_fourth_release():
    stored = (ROOT / "tests/package/stored/comparison-0.4.0.pickle").read_bytes()
    agreed, wrong, crashed = comparisons = pickle.loads(stored)
    assert (bool(agreed), agreed.tried) == (True, 1)
    assert (wrong.expected, wrong.got, wrong.board[0]) == (False, True, list("4.......4"))
    assert wrong.report == explain_sudoku("4.......4" + "." * 72)
    assert "It raised IndexError('list index out of range')" in str(crashed)
    for each in comparisons:
        assert (each.to_dict()["groups"], each.output) == ({}, "")
        assert "Your solution" in each._repr_html_()
