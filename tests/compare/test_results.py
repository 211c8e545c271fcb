"""What a Comparison holds, and how it is printed and drawn."""

import base64
import json
import pickle
import re
import subprocess
import sys
from html import unescape
from xml.etree import ElementTree

import numpy as np
import pytest

from boardcheck import compare, is_valid_sudoku, num_rook_captures, valid_tic_tac_toe
from boardcheck._svg.canvas import GREEN, RED
from tests.compare.right_solutions import rook_with_steps, tic_tac_toe_with_lines

ONE_PAWN = ["8/8/8/p2R4/8/8/8/8"]


def views(comparison):
    """The text of the printed form, the SVG and the HTML, with all white space as one space."""
    svg = " ".join(ElementTree.fromstring(comparison._repr_svg_()).itertext())
    texts = [str(comparison), svg, unescape(comparison._repr_html_())]
    return [" ".join(text.split()) for text in texts]


def test_an_agreement():
    found = compare(tic_tac_toe_with_lines, valid_tic_tac_toe)
    assert str(found) == "Your solution agrees with boardcheck on all 19,683 boards."
    assert (found._repr_svg_(), found._repr_html_()) == (None, f"<p>{found}</p>")
    assert found.to_dict() == {
        "agrees": True,
        "tried": 19_683,
        **dict.fromkeys(["board", "expected", "got", "report"]),
        "output": "",
        "groups": dict.fromkeys(["valid", "turn_order", "two_winners", "move_after_win"], True),
    }
    assert found in {pickle.loads(pickle.dumps(found))}


def crashes(board):
    print("looking at", board[3][0])
    return 0 // (board[3][0] != "p")


def test_every_view_has_the_answers_the_groups_the_board_the_output_and_the_traceback():
    found = compare(crashes, num_rook_captures, boards=ONE_PAWN)
    for view in views(found):
        assert "It raised ZeroDivisionError(" in view
        assert "but the right answer is 1." in view
        assert "The rook on d5 can capture 1 pawn: a5." in view
        assert "failed: west" in view
        assert "['p', '.', '.', 'R', '.', '.', '.', '.']," in view
        assert "looking at p" in view
        assert 'in crashes return 0 // (board[3][0] != "p")' in view
        assert "_compare" not in view
    assert eval(re.search(r"board = (.*)", str(found), re.S)[1]) == found.board
    assert str(pickle.loads(pickle.dumps(found))) == str(found)


def test_endless_recursion_has_a_short_traceback():
    def recurses(board):
        return recurses(board)

    assert len(str(compare(recurses, num_rook_captures)).splitlines()) < 60


def test_the_solutions_text_stays_text():
    def solution(board):
        print("<script>\x1b[2J\0")
        raise ValueError("</pre>\x1b[31m")

    found = compare(solution, num_rook_captures, boards=ONE_PAWN)
    assert all("<script>\\x1b[2J\\x00" in view and "\x1b" not in view for view in views(found))
    tags = set(re.findall(r"</?(\w+)", found._repr_html_()))
    assert (tags, found._repr_html_().count("</pre>")) == ({"div", "img", "b", "pre"}, 4)


@pytest.mark.parametrize(
    ("answer", "words", "in_json"),
    [
        (None, "without a return statement", None),
        ("True", "wrong type, str. It should be True or False", "True"),
        (np.array([True, True]), "wrong type, ndarray", "array([ True,  True])"),
        (float("nan"), "It returned nan", "nan"),
    ],
)
def test_an_answer_of_the_wrong_kind(answer, words, in_json):
    found = compare(lambda board: answer, valid_tic_tac_toe)
    assert found.got is answer
    assert words in str(found)
    assert json.loads(json.dumps(found.to_dict(), allow_nan=False))["got"] == in_json


def test_numbers_compare_by_value_and_nothing_else_is_equal():
    class EqualToAll:
        def __eq__(self, other):
            return True

        def __repr__(self):
            raise ValueError

    for kind in (float, np.int8, np.bool_):
        assert compare(
            lambda b, to=kind: to(rook_with_steps(b)), num_rook_captures, boards=ONE_PAWN
        )
    assert "<EqualToAll object>" in str(compare(lambda board: EqualToAll(), num_rook_captures))


def test_the_right_answer_is_explained_and_not_the_state_of_the_board():
    printed = str(compare(lambda board: False, is_valid_sudoku))
    assert "No digit repeats in any row, column or box." in printed
    assert "still empty" not in printed
    assert "no solution" not in printed


def test_a_legal_win_is_not_drawn_in_red():
    def forbids_wins(board):
        return tic_tac_toe_with_lines(board) and "XXX" not in board

    found = compare(forbids_wins, valid_tic_tac_toe)
    assert "X won with the last move" in str(found)
    picture = base64.b64decode(re.search(r"base64,([^\"]*)", found._repr_html_())[1]).decode()
    for svg in (found._repr_svg_(), picture):
        assert (f'stroke="{GREEN}"' in svg, f'stroke="{RED}"' in svg) == (True, False)
    ignores_wins = compare(lambda board: True, valid_tic_tac_toe, boards=["XXXOOO..."])
    assert f'stroke="{GREEN}"' not in ignores_wins._repr_svg_()


@pytest.mark.parametrize("problem", [is_valid_sudoku, valid_tic_tac_toe, num_rook_captures])
def test_the_repr_has_the_board_as_the_solution_got_it(problem):
    seen = []
    found = compare(seen.append, problem)
    assert eval(re.search(r"board=(.*)\)", repr(found))[1]) == found.board == seen[0]


def test_the_type_of_the_report_follows_the_problem(tmp_path):
    (tmp_path / "user.py").write_text(
        "import boardcheck as b\n"
        "reveal_type(b.compare(len, b.is_valid_sudoku).report)\n"
        "reveal_type(b.compare(len, b.valid_tic_tac_toe).report)\n"
        "reveal_type(b.compare(len, b.num_rook_captures).report)\n"
        "found: b.Comparison = b.compare(object)\n"
        "if found.report is not None:\n"
        "    print(found.report.violations)\n",
        "utf-8",
    )
    command = [sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", "user.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout
    assert re.findall(r"(\w+Report) \| None", done.stdout) == [
        "SudokuReport",
        "TicTacToeReport",
        "RookReport",
    ]
