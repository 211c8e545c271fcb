"""What an editor and a teacher need of the command: archives, solutions, titles and forms."""

import csv
import io
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from boardcheck import BoardError, count_sudoku_solutions, read_boards, solve_sudoku
from tests.support import seeded
from tests.support.boards import put
from tests.support.processes import ROOT, posix_only, run

FIRST, SECOND = seeded.several(2, seeded.minimal_puzzle)
SOLVED = {puzzle: "".join(solve_sudoku(puzzle)) for puzzle in (FIRST, SECOND)}
SMALL, ANSWER = "12....1..1.34...", "1234341221434321"
GUIDE = (ROOT / "docs/club.md").read_text("utf-8")


def records(*arguments, text):
    output = run("sudoku", *arguments, "--format=jsonl", text=text)[1]
    return [json.loads(line) for line in output.splitlines()]


def rules(record):
    return [violation["rule"] for violation in record["violations"]]


def as_csv(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return text.getvalue()


@pytest.fixture
def saved(tmp_path):
    def save(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    ("command", "output"), re.findall(r"```console\n\$ boardcheck (.*?)\n(.*?)```", GUIDE, re.S)
)
def test_the_guide_shows_what_is_printed(command, output):
    assert run(*shlex.split(command))[:2] == (1, output)


@posix_only
def test_the_hook_in_the_guide_checks_the_whole_folder(tmp_path, saved):
    def hook():
        command = shlex.split(
            " ".join(re.search(r"entry: >-\n(.*?)\n +files", GUIDE, re.S)[1].split())
        )
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        done = subprocess.run(command, cwd=tmp_path, env={"PATH": path}, capture_output=True)
        return done.returncode

    assert "pass_filenames: false" in GUIDE
    (tmp_path / "submissions").mkdir()
    shutil.copy(ROOT / "examples/printed.txt", tmp_path)
    saved("submissions/.gitkeep", "")
    assert hook() == 0
    saved("submissions/first one.txt", f"{FIRST}\n{SOLVED[FIRST]}")
    assert hook() == 0
    for rejected in (SECOND, f"{FIRST[::-1]}\n{SOLVED[FIRST][::-1]}"):
        saved("submissions/second.txt", rejected)
        assert hook() == 1


def test_an_archive_is_remembered_but_never_judged(saved):
    old = saved("old.csv", f"name,grid\nNo. 1,{FIRST}\nNo. 2,55{'.' * 79}\nNo. 3,{SECOND[1:]}\n")
    flags = ["sudoku", "--archive", old, "--column=puzzle", "--title=setter"]
    summary = "archive: 2 boards remembered, 1 could not be read\n"
    assert run(*flags, text=f"setter,puzzle\nA,{SECOND}\n")[:2] == (
        0,
        f"{old}: 1 board in the archive could not be read, so a copy would not be noticed; "
        f"see line 4\n1 board: 1 fine\n{summary}",
    )
    status, output, _ = run(*flags, text=f"setter,puzzle\nA,{FIRST[::-1]}\n")
    assert (status, f"a duplicate of {old}:2 (No. 1), " in output) == (1, True)


def test_every_archive_counts(saved):
    archives = [f"--archive={saved(f'{at}.txt', board)}" for at, board in enumerate(SOLVED)]
    found = records(*archives, text=f"{FIRST}\n{SECOND}\n")
    assert [rules(record) for record in found] == [["duplicate"]] * 2


def test_an_archive_without_boards_stops_the_run(saved):
    for path in (saved("empty.txt", "Nothing yet\n"), "missing.txt"):
        assert run("sudoku", "--archive", path, text=FIRST)[:2] == (2, "")


def test_a_solution_is_held_to_the_rules_in_force():
    text = f"{SMALL}\n{ANSWER}"
    (record,) = records("--with-solutions", "--box=2x2", "--variant=diagonal", text=text)
    assert "solution" in rules(record)


@pytest.mark.parametrize("flag", ["--with-solutions", "--archive=old.txt"])
def test_scoring_takes_no_editors_job(flag):
    status, _, errors = run("sudoku", "--puzzle=week1.txt", flag)
    assert (status, "cannot be used with" in errors) == (2, True)


def test_records_end_with_the_board_and_its_solutions():
    text = f"{SMALL}\n{SMALL[1:]}\n"
    sound, broken = records("--box=2x2", "--audit", text=text)
    assert list(sound.items())[-2:] == [("board", SMALL), ("solutions", [seeded.rows(ANSWER, 4)])]
    assert broken["board"] is None
    table = run("sudoku", "--box=2x2", "--audit", "--format=csv", text=text)[1]
    assert [row[-3:-1] for row in csv.reader(io.StringIO(table))] == [
        ["board", "solutions"],
        ["12../..1./.1.3/4...", "1234/3412/2143/4321"],
        ["", ""],
    ]


@pytest.mark.parametrize(
    ("text", "title"),
    [
        (f"when,who,grid\nMonday,7,{SMALL}\n", "WHO"),
        (f"Monday;{SMALL};7\n", 2),
        (json.dumps({"when": "Monday", "grid": SMALL, "who": 7}), "who"),
        (json.dumps([{"when": "Monday", "grid": SMALL, "who": "7"}]), "who"),
    ],
)
def test_a_column_of_titles(text, title):
    (entry,) = read_boards(io.StringIO(text), "sudoku", box=(2, 2), title=title)
    assert (entry.board, entry.title) == (SMALL, "7")
    with pytest.raises(BoardError, match="column"):
        list(read_boards(io.StringIO(text), "sudoku", box=(2, 2), title="setter"))


REPLIES = {
    "no answer": None,
    "# not sure": None,
    "1 2 3 4": None,
    "": None,
    "Here is my answer:\n1,2,3,4\n3,4,1,2\n2,1,4,3\n4,3,2,1": ANSWER,
    f'It is "{ANSWER}", I think,\nfor the puzzle {SMALL}': ANSWER,
    ANSWER: ANSWER,
}


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("first", [0, 4, 6])
@pytest.mark.parametrize(
    "header", ["Timestamp,Name,Your answer", "Time,Who,Q1", "Zeitstempel,Kind,Rätsel der Woche"]
)
def test_every_row_of_a_form_is_one_answer(saved, header, first, delimiter):
    replies = [*REPLIES][first:] + [*REPLIES][:first]
    rows = [[f"9:1{at} am", f"Pupil {at}", reply] for at, reply in enumerate(replies)]
    text = as_csv([header.split(","), *rows], delimiter)
    found = records("--box=2x2", "--puzzle", saved("week.txt", SMALL), "--title=2", text=text)
    assert [(each["title"], each["board"]) for each in found] == [
        (name, REPLIES[reply]) for _, name, reply in rows
    ]


@pytest.mark.parametrize("name", ["Your answer", "Q1"])
def test_one_column_of_answers(saved, name):
    text = as_csv([[name], ["I gave up"], [f"Here it is:\n{ANSWER}"], [ANSWER]])
    found = records("--box=2x2", "--puzzle", saved("week.txt", SMALL), text=text)
    assert [each["board"] for each in found] == [None, ANSWER, ANSWER]


def test_a_reply_in_a_record_is_searched_with_its_givens():
    replies = [f"So {ANSWER} solves {SMALL}", f"I was given {SMALL}"]
    text = "\n".join(json.dumps({"puzzle": SMALL, "text": reply}) for reply in replies)
    found = records("--box=2x2", "--score", "--givens=puzzle", text=text)
    assert [each["board"] for each in found] == [ANSWER, None]


@pytest.mark.parametrize("variant", ["diagonal", "windoku"])
def test_a_variant_is_named_before_any_repair(variant):
    puzzle = "".join(solve_sudoku("." * 81, variant=variant))
    for at in range(81):
        fewer = put(puzzle, at * 7 % 81, ".")
        puzzle = fewer if count_sudoku_solutions(fewer, limit=2, variant=variant) == 1 else puzzle
    status, output, _ = run("sudoku", "--audit", text=puzzle)
    assert (status, f"--variant {variant}" in output.splitlines()[1]) == (1, True)
    assert f"--variant {variant}" in run("sudoku", "--unique", "--format=html", text=puzzle)[1]
    assert "--variant" not in run("sudoku", "--audit", text="." * 80 + "1")[1]


@pytest.mark.parametrize("job", [[], ["--audit"]])
def test_the_page_calls_a_duplicate_so(job):
    page = run("sudoku", "--duplicates", *job, "--format=html", text=f"{FIRST}\n{FIRST}")[1]
    assert ("Duplicate" in page, "Not " in page) == (True, False)


def test_text_has_a_dozen_findings_for_a_board():
    lines = run("sudoku", text="1" * 81)[1].splitlines()
    assert lines[12:] == ["<stdin>:1: and 15 more findings", "1 board: 0 fine, 1 invalid"]


def test_a_name_before_an_answer_is_none_of_its_cells(saved):
    text = f"Ann {ANSWER}\nBob {ANSWER[1:]}\n"
    output = run("sudoku", "--box=2x2", "--puzzle", saved("week.txt", SMALL), text=text)[1]
    assert "has 15 cells; expected 16 [Bob]" in output
