"""The command says what it passed over, and scores only what is an answer."""

import json

from tests.support import workbooks
from tests.support.boards import ANSWER, GRID, PUZZLE, put
from tests.support.processes import run

MAIL = f"Hello,\nmine are below.\n\nDawn\n+---+\n{GRID}\n\nThe other is at example.org/7\n"
SMALL, SMALL_ANSWER = "1..4.4....4.4..1", "1234341221434321"


def test_lines_are_listed_but_not_titles_frames_or_blanks():
    account = "<stdin>: not checked: lines 1-2, 16\n"
    assert run("sudoku", text=MAIL) == (0, f"{account}1 board: 1 fine\n", "")
    assert run("sudoku", "--format=csv", text=MAIL)[2] == f"{account}1 board: 1 fine\n"
    assert "not checked: lines 1-2, 16" in run("sudoku", "--format=html", text=MAIL)[1]
    assert run("sudoku", text=f"name,puzzle\nDawn,{PUZZLE}")[1] == "1 board: 1 fine\n"


def test_verbose_prints_the_lines_as_text():
    output = run("sudoku", "--verbose", text=MAIL.replace("Hello", "\x1b[2J"))[1]
    assert "<stdin>:1: not checked: \\x1b[2J,\n<stdin>:2: not checked: mine are below.\n" in output


def test_a_dozen_ranges_are_listed():
    account = run("sudoku", text=f"a note\n\n\n{PUZZLE}\n" * 20)[1].splitlines()[0]
    assert account.endswith("lines 1, 5, 9, 13, 17, 21, 25, 29, 33, 37, 41, 45; 8 more lines")


def test_a_list_of_the_class_is_named_and_not_scored(tmp_path):
    sheets = {
        "Class": workbooks.placed([["Name", "Mark"], *([f"Pupil {n}", n] for n in range(28))]),
        "Form": workbooks.placed([["Name", "Answer"], ["Ann", ANSWER], ["Bo", "absent"]]),
    }
    (tmp_path / "book").write_bytes(workbooks.xlsx(sheets))
    (tmp_path / "week").write_text(PUZZLE, encoding="utf-8")
    lines = run("sudoku", "book", "--puzzle=week", "--title=Name", cwd=tmp_path)[1].splitlines()
    assert [line.rsplit(" ", 1)[1] for line in lines[:2]] == ["[Ann]", "[Bo]"]
    assert lines[2] == "book: not checked: sheet 'Class'"
    assert lines[3].startswith("2 answers: 1 solved, 1 malformed")


def test_a_damaged_grid_on_a_sheet_is_an_answer_but_a_table_of_marks_is_not(tmp_path):
    marks = workbooks.placed([[f"Pupil {n}", *range(1, 8)] for n in range(28)])
    sheets = {"Bo": workbooks.grid(ANSWER) | {(3, 3): "q"}, "Marks": marks}
    (tmp_path / "book").write_bytes(workbooks.xlsx(sheets))
    (tmp_path / "week").write_text(PUZZLE, encoding="utf-8")
    answer, account, _ = run("sudoku", "book", "--puzzle=week", cwd=tmp_path)[1].splitlines()
    assert ("'q'" in answer, account) == (True, "book: not checked: sheet 'Marks'")


def test_a_link_above_a_grid_is_no_title():
    assert "not checked: line 1\n" in run("sudoku", text=f"https://example.org/7\n{GRID}")[1]


def test_an_answer_that_a_spreadsheet_rounded_is_malformed():
    answers = [put(SMALL_ANSWER, 15, "0"), put(SMALL_ANSWER, 15, "."), "1034341221434320"]
    text = "puzzle,answer\n" + "\n".join(f"{SMALL},{answer}" for answer in answers)
    flags = ["sudoku", "--box=2x2", "--score", "--givens=puzzle"]
    scores = [json.loads(line) for line in run(*flags, "--format=jsonl", text=text)[1].splitlines()]
    assert [score["malformed"] for score in scores] == [True, False, False]
    assert "a spreadsheet took it for a number" in scores[0]["violations"][0]["message"]


def test_a_pupils_card_has_no_advice_on_the_file():
    text = f"puzzle,answer\n{SMALL},\n,{SMALL_ANSWER}\n{SMALL},1.2E+15"
    flags = ["sudoku", "--box=2x2", "--score", "--givens=puzzle"]
    assert "delete the row" in run(*flags, text=text)[1]
    page = run(*flags, "--format=html", text=text)[1]
    assert [page.count(words) for words in ("<figure>", "delete", "column as")] == [3, 0, 0]


def test_findings_come_first_on_the_page():
    text = f"{PUZZLE}\n" * 300 + f"Late 55{PUZZLE[2:]}"
    page = run("sudoku", "--verbose", "--format=html", text=text)[1]
    assert page.index("<h2>With findings") < page.index("Late") < page.index("<h2>Fine")
    assert page.count("<figure>") == 200
