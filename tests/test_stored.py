"""What users pickled with a release still opens. The files in stored/ are never rewritten."""

import pickle

from boardcheck import explain_rook_captures, explain_sudoku, explain_tic_tac_toe
from tests.support import ROOT


def test_pickles_of_the_first_release():
    *reports, entry = pickle.loads((ROOT / "tests/stored/0.1.0.pickle").read_bytes())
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
