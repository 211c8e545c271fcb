"""The command says "fine" only when it has done every check that was asked for."""

import csv
import io
import json
import random
import re
from pathlib import Path

import pytest

from boardcheck import solve_sudoku
from tests.support import seeded, workbooks
from tests.support.boards import put
from tests.support.layouts import LAYOUTS, rows
from tests.support.processes import run, run_here

FILES = Path(__file__).parent / "files"
PUZZLES = seeded.several(12, seeded.minimal_puzzle)
SOLUTIONS = ["".join(solve_sudoku(puzzle)) for puzzle in PUZZLES]


def records(*arguments):
    status, output, _ = run_here("sudoku", *map(str, arguments), "--format=jsonl")
    return status, [json.loads(line) for line in output.splitlines()]


@pytest.mark.parametrize(
    ("arguments", "verdicts", "words"),
    [
        ("short-solution.csv", "invalid", "solution in column 'solution' at line 2 has 80 cells"),
        ("nested-solution.json", "unverified " * 3, "3 unverified"),
        ("barely-started.txt", "invalid fine", "the solution at line 13 is unfinished"),
        ("solution-lost-a-row.txt", "invalid", "the solution at line 13 has 8 rows"),
        ("small-puzzles.txt --box 2x2", "unverified " * 6, "does not give this puzzle's solution"),
        ("swapped-keys.txt", "fine fine", "the solutions are out of order"),
        ("solution-on-another-sheet.xlsx --audit", "invalid", "at line 3 of sheet 'Solution'"),
        ("first-try.txt second-try.txt --duplicates", "invalid fine", "1 fine, 1 invalid"),
    ],
)
def test_files_with_solutions(monkeypatch, arguments, verdicts, words):
    monkeypatch.chdir(FILES)
    status, found = records("--with-solutions", *arguments.split())
    assert [record["verdict"] for record in found] == verdicts.split()
    assert status == (set(verdicts.split()) != {"fine"})
    assert words in run_here("sudoku", "--with-solutions", *arguments.split())[1]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("copy-of-second-column.txt --archive archive-of-two-columns.csv", "0 fine, 1 duplicate"),
        ("yes-or-no-column.csv --puzzle week.txt", "2 solved, 1 wrong; 167 of 168 cells right"),
        ("yes-or-no-column.csv --puzzle week.txt", "checked column 'Your grid'"),
        ("null-puzzle.json", "checked key 'solution', which holds only full grids"),
    ],
)
def test_other_files(arguments, words):
    assert words in run("sudoku", *arguments.split(), cwd=FILES)[1]


@pytest.mark.parametrize("form", ["text", "jsonl", "csv", "html"])
def test_a_title_that_a_finding_quotes_has_its_control_codes_spelled_out(form):
    flags = ["--duplicates", f"--format={form}"]
    output = run("sudoku", "escape-in-a-title.csv", *flags, cwd=FILES)[1]
    assert "\x1b" not in output
    assert re.search(r"\(A\\+x1b\[31mred\)", output)


def test_the_card_of_a_wrong_solution_draws_the_solution():
    flags = ["sudoku", "--with-solutions", "--format=html"]
    page = run(*flags, "--audit", "solution-on-another-sheet.xlsx", cwd=FILES)[1]
    assert (page.count("<figure>"), "The solution is wrong" in page) == (1, True)
    assert (page.count('font-size="20"'), page.count("<circle")) == (81, 4)
    page = run(
        *flags, text=f"a note\n\n\n{PUZZLES[0]}\n{put(SOLUTIONS[0], PUZZLES[0].index('.'), '.')}"
    )[1]
    assert ("The solution is unfinished" in page, page.count("stroke-dasharray")) == (True, 1)
    assert page.index("</figure>") < page.index("not checked: line 1")


def test_a_puzzle_with_a_fault_of_its_own_has_a_card_too():
    text = f"{'1' + '.' * 80}\n{'1' * 81}"
    page = run("sudoku", "--with-solutions", "--unique", "--format=html", text=text)[1]
    assert page.count("<figure>") == 2
    assert page.index("more than one solution") < page.index("The solution is wrong")


def test_a_file_that_cannot_be_read_has_a_record():
    status, output, errors = run("sudoku", "absent", "-", "--format=csv", text=PUZZLES[0])
    unreadable, board = csv.DictReader(io.StringIO(output))
    assert (status, "absent: no such file" in errors) == (2, True)
    assert [unreadable[key] for key in ("file", "line", "verdict")] == ["absent", "", "malformed"]
    assert unreadable["error_message"].startswith("no such file")
    assert list(board.items())[-1] == ("verdict", "fine")
    assert records("absent")[1][0]["error"]["code"] == "layout"


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        (f"puzzle,solution\n,{SOLUTIONS[0]}\n,{SOLUTIONS[1]}", "column 'solution'"),
        (f"a,{SOLUTIONS[0]}\nb,{SOLUTIONS[1]}", "column 2"),
        (json.dumps([{"puzzle": None, "grid": each} for each in SOLUTIONS]), "key 'grid'"),
        (json.dumps({"puzzles": [], "grids": SOLUTIONS}), "key 'grids'"),
        (f"a,{SOLUTIONS[0]}\nb,{PUZZLES[1]}", None),
        ("\n".join(SOLUTIONS), None),
    ],
)
def test_a_chosen_column_of_full_grids_is_named(text, remark):
    found = re.findall(r"checked (.*), which holds only full", run("sudoku", text=text)[1])
    assert found == ([remark] if remark else [])


def test_a_column_that_the_user_chose_is_not_named():
    text = f"id,solution\n1,{SOLUTIONS[0]}"
    assert run("sudoku", "--column=solution", text=text)[1] == "1 board: 1 fine\n"


def test_a_sheet_of_solutions_is_not_named(tmp_path):
    sheets = {"P": [["puzzle"], *zip(PUZZLES)], "S": [["solution"], *zip(SOLUTIONS)]}
    (tmp_path / "book").write_bytes(
        workbooks.xlsx({k: workbooks.placed(v) for k, v in sheets.items()})
    )
    assert run("sudoku", "--with-solutions", tmp_path / "book")[1] == "12 boards: 12 fine\n"


def test_with_givens_it_is_the_puzzle_that_is_looked_up_in_the_archive(tmp_path):
    (tmp_path / "old").write_text(PUZZLES[1], "utf-8")
    text = "\n".join(map(",".join, zip(PUZZLES[:2], SOLUTIONS, strict=False)))
    assert (
        "1 fine, 1 duplicate"
        in run("sudoku", "--givens=1", "--archive", tmp_path / "old", text=text)[1]
    )


ARCHIVES = {
    "CSV": lambda a, b, c: f"easy,hard\n{a},{b}\n{c},".encode(),
    "a column that most rows lack": lambda a, b, c: f"n,x,y\n1,{a},\n2,{a},\n3,{c},{b}".encode(),
    "JSON": lambda a, b, c: json.dumps([{"x": a, "y": b}, {"x": c, "y": None}]).encode(),
    "a workbook": lambda a, b, c: workbooks.xlsx({"S": workbooks.placed([[a, b], [c, a]])}),
}


@pytest.mark.parametrize("write", ARCHIVES.values(), ids=ARCHIVES)
def test_an_archive_remembers_every_column(tmp_path, write):
    (tmp_path / "archive").write_bytes(write(*PUZZLES[:3]))
    (tmp_path / "new").write_text("\n".join(PUZZLES[:4]), "utf-8")
    found = records(tmp_path / "new", "--archive", tmp_path / "archive")[1]
    assert [record["verdict"] for record in found] == ["duplicate"] * 3 + ["fine"]


@pytest.mark.parametrize(
    "option", ["--variant=diagonal", "--regions=map", "--box=4x4", "--box=2x3"]
)
def test_another_kind_of_sudoku_is_told_to_leave_the_archive_out(option):
    status, _, errors = run("sudoku", "--archive=examples/printed.txt", option)
    assert (status, "leave --archive out" in errors) == (2, True)


def spoiled(rng, solution):
    """Each way to spoil a solution. None removes it."""
    at = rng.randrange(81)
    other_digit = rng.choice("123456789".replace(solution[at], ""))
    return [
        None,
        put(solution, at, other_digit),
        put(solution, at, "."),
        put(solution, at, "?"),
        put(solution, at, ""),
        solution[:-9],
        solution[:40] + "." * 41,
        solution.translate(str.maketrans("12", "21")),
    ]


def interleaved(first, second):
    return [board for pair in zip(first, second, strict=True) for board in pair]


ORDERS = {
    "after each": interleaved,
    "before each": lambda puzzles, solutions: interleaved(solutions, puzzles),
    "at the end": lambda puzzles, solutions: puzzles + solutions,
    "reversed": lambda puzzles, solutions: puzzles + solutions[::-1],
}


def as_separate_boards(layout, order):
    def write(puzzles, solutions):
        return layout([board for board in order(puzzles, solutions) if board], 9).encode()

    return write


def in_rows(row, header=""):
    return lambda ps, ss: (header + "\n".join(map(row, ps, (s or "" for s in ss)))).encode()


def in_records(spell):
    def write(puzzles, solutions):
        pairs = zip(puzzles, solutions, strict=True)
        return json.dumps([{"puzzle": spell(p), "key": s and spell(s)} for p, s in pairs]).encode()

    return write


def on_sheets(puzzles, solutions):
    def sheet(boards):
        grids = [workbooks.grid(b.replace(".", "0"), 1 + 11 * n) for n, b in enumerate(boards) if b]
        return {place: value for grid in grids for place, value in grid.items()}

    return workbooks.xlsx({"Puzzles": sheet(puzzles), "Solutions": sheet(solutions)})


WRITERS = {
    **{
        name: [as_separate_boards(layout, order) for order in ORDERS.values()]
        for name, layout in LAYOUTS.items()
    },
    "columns": [
        in_rows("{},{}".format, "puzzle,solution\n"),
        in_rows("{1};{0}".format),
        in_rows("{} {}".format),
        in_rows(lambda p, s: ",".join([*p.replace(".", "0"), *s])),
        in_rows(lambda p, s: json.dumps({"puzzle": p, "solution": s})),
    ],
    "records": [in_records(str), in_records(lambda board: rows(board, 9))],
    "sheets": [on_sheets],
}


@pytest.mark.parametrize("count", [1, 2, len(PUZZLES)])
@pytest.mark.parametrize("layout", WRITERS)
def test_a_puzzle_whose_solution_is_spoiled_or_removed_is_never_fine(tmp_path, layout, count):
    rng, path = random.Random(f"{layout} {count}"), tmp_path / "file"
    puzzles, solutions = PUZZLES[:count], SOLUTIONS[:count]
    for write in WRITERS[layout]:
        path.write_bytes(write(puzzles, solutions))
        status, found = records(path, "--with-solutions")
        assert (status, [record["board"] for record in found]) == (0, puzzles)
        at = rng.randrange(count)
        for bad in spoiled(rng, solutions[at]):
            path.write_bytes(write(puzzles, [*solutions[:at], bad, *solutions[at + 1 :]]))
            status, found = records(path, "--with-solutions")
            accepted = [record["board"] for record in found if record["verdict"] == "fine"]
            assert status != 0, bad
            assert puzzles[at] not in accepted, bad
