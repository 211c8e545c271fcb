"""The command's jobs beyond checking: scores, audits, duplicates and variants."""

import csv
import io
import json
import math
import random

import pytest

from boardcheck import audit_sudoku, count_sudoku_solutions, score_sudoku, solve_sudoku
from tests.support import seeded
from tests.support.boards import ANSWER, PUZZLE, put
from tests.support.processes import linux_only, run, run_python

PROPER, OTHER = seeded.several(2, seeded.minimal_puzzle)
SOLUTION = "".join(solve_sudoku(PROPER))
BLANK, BLANKS = PROPER.index("."), PROPER.count(".")
ANSWERS = [
    SOLUTION,
    put(SOLUTION, BLANK, "."),
    put(SOLUTION, BLANK, str(int(SOLUTION[BLANK]) % 9 + 1)),
    SOLUTION[:-1],
]


def records(*arguments, **more):
    return [json.loads(line) for line in run(*arguments, "--format=jsonl", **more)[1].splitlines()]


@pytest.fixture(params=["column", "file"])
def scoring(request, tmp_path):
    """The flags and the text that score ANSWERS, from line 2."""
    if request.param == "column":
        rows = [f"{PROPER},{answer}" for answer in ANSWERS]
        return ["sudoku", "--score", "--givens", "puzzle"], "\n".join(["puzzle,answer", *rows])
    (tmp_path / "puzzle").write_text(
        "Week 1\n" + "\n".join(seeded.rows(PROPER, 9)), encoding="utf-8"
    )
    return ["sudoku", "--puzzle", tmp_path / "puzzle"], "\n".join(["answer", *ANSWERS])


def test_every_answer_gets_a_score(scoring):
    flags, text = scoring
    name = "r{}c{}".format(*(at + 1 for at in divmod(BLANK, 9)))
    assert run(*flags, text=text)[:2] == (
        1,
        f"<stdin>:2: solved: {BLANKS} of {BLANKS} right\n"
        f"<stdin>:3: {BLANKS - 1} of {BLANKS} right; 1 cell is still empty\n"
        f"<stdin>:4: {BLANKS - 1} of {BLANKS} right; 1 entry is wrong: {name}\n"
        "<stdin>:5: no board to score; the answer has 80 cells; expected 81\n"
        "4 answers: 1 solved, 1 wrong, 1 malformed, 1 unfinished; "
        f"{3 * BLANKS - 2} of {4 * BLANKS} cells right\n",
    )
    assert run(*flags, text="\n".join(text.splitlines()[:2]))[0] == 0


def test_scores_as_data_and_as_a_page(scoring):
    flags, text = scoring
    found = records(*flags, text=text)
    assert sorted(each.pop("verdict") for each in found) == [
        "fine",
        "invalid",
        "malformed",
        "unfinished",
    ]
    assert found == [
        {
            "file": "<stdin>",
            "line": line,
            **score_sudoku(each, givens=PROPER).to_dict(),
            "title": None,
            "board": each if len(each) == 81 else None,
        }
        for line, each in enumerate(ANSWERS, 2)
    ]
    rows = list(csv.DictReader(io.StringIO(run(*flags, "--format=csv", text=text)[1])))
    assert [(row["solved"], row["malformed"], row["wrong"]) for row in rows] == [
        ("True", "False", "0"),
        ("False", "False", "0"),
        ("False", "False", "1"),
        ("False", "True", "0"),
    ]
    assert run(*flags, "--format=html", text=text)[1].count("<svg") == 4


def test_a_puzzle_that_cannot_be_scored_is_the_error_of_its_row():
    puzzles = [PUZZLE, seeded.IMPOSSIBLE, "1" + "." * 80, PUZZLE[1:], PUZZLE]
    text = "\n".join(f"{puzzle},{ANSWER}" for puzzle in puzzles)
    found = records("sudoku", "--score", "--givens=1", text=text)
    assert [each.get("solved") or each["error"]["code"] for each in found] == [
        *(True, "puzzle", "puzzle", "shape", True)
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [("Notes", "no sudoku"), (f"{PROPER}\n{OTHER}", "another at line 2"), (PROPER[1:], "80 cells")],
)
def test_the_puzzle_file_holds_exactly_one(text, words, tmp_path):
    (tmp_path / "week").write_text(text, encoding="utf-8")
    status, output, errors = run("sudoku", "--puzzle=week", text=SOLUTION, cwd=tmp_path)
    assert (status, output, errors[:18], words in errors) == (2, "", "boardcheck: week: ", True)


def test_duplicates_are_found_across_files_and_in_disguise(tmp_path):
    transposed = "".join(PROPER[9 * column + row] for row in range(9) for column in range(9))
    (tmp_path / "printed").write_text(f"{OTHER}\n{PROPER}\n", encoding="utf-8")
    disguised = seeded.shuffled(random.Random(1), transposed)
    (tmp_path / "new").write_text(
        "\n".join([PUZZLE, disguised, OTHER, OTHER[1:], OTHER[1:], PUZZLE]), encoding="utf-8"
    )
    status, output, _ = run("sudoku", "--duplicates", "printed", "new", cwd=tmp_path)
    assert (status, output.splitlines()[-1]) == (1, "8 boards: 3 fine, 3 duplicate, 2 malformed")
    found = records("sudoku", "--duplicates", "printed", "new", cwd=tmp_path)
    assert [each.get("valid") for each in found] == [True] * 3 + [False, False, None, None, False]
    violations = [violation for each in found for violation in each.get("violations", [])]
    assert [(v["rule"], v["message"].split()[6]) for v in violations] == [
        ("duplicate", place) for place in ("printed:2,", "printed:1,", "new:1,")
    ]


def test_duplicates_name_the_first_however_far_apart_they_are():
    rng = random.Random(2)
    puzzles = [seeded.minimal_puzzle(rng) for _ in range(30)]
    picks = rng.choices(range(30), k=5000)
    text = "\n".join(seeded.shuffled(rng, puzzles[pick]) for pick in picks)
    lines = run("sudoku", "--duplicates", text=text)[1].splitlines()[:-1]
    assert [(line.split()[0], line.split()[7]) for line in lines] == [
        (f"<stdin>:{at + 1}:", f"<stdin>:{picks.index(pick) + 1},")
        for at, pick in enumerate(picks)
        if picks.index(pick) < at
    ]


@linux_only
def test_duplicates_take_under_100_bytes_for_each_board(tmp_path):
    rng, count = random.Random(3), 150_000
    places = range(81)

    def puzzle():
        cells = ["."] * 81
        for at in rng.sample(places, 24):
            cells[at] = SOLUTION[at]
        return "".join(cells)

    (tmp_path / "many").write_text("\n".join(puzzle() for _ in range(count)), encoding="utf-8")
    (tmp_path / "few").write_text("\n".join(puzzle() for _ in range(5000)), encoding="utf-8")
    code = f"""
        import os, sys
        from benchmarks.memory import peak_rise
        from boardcheck._cli import main
        os.chdir({str(tmp_path)!r})
        sys.argv[1:] = ["sudoku", "--duplicates", "few"]
        main()
        sys.argv[-1] = "many"
        print(peak_rise(main))
    """
    *_, summary, rise = run_python(code).splitlines()
    assert (summary, int(rise) < 100 * count) == ("150,000 boards: 150,000 fine", True)


def test_every_puzzle_gets_its_audit_in_order():
    rng = random.Random(4)
    kinds = [
        PROPER,
        OTHER,
        put(PROPER, BLANK, SOLUTION[BLANK]),
        put(put(SOLUTION, 80, "."), 0, SOLUTION[1]),
        PUZZLE,
    ]
    puzzles = rng.choices(kinds, k=200)
    audits = {puzzle: audit_sudoku(puzzle).to_dict() for puzzle in kinds}
    found = records("sudoku", "--audit", text="\n".join(puzzles))
    assert [len(each.pop("solutions")) for each in found] == [
        count_sudoku_solutions(puzzle, limit=2) for puzzle in puzzles
    ]
    assert [each.pop("verdict") for each in found] == [
        "fine" if audits[puzzle]["unique"] else "invalid" for puzzle in puzzles
    ]
    assert found == [
        {"file": "<stdin>", "line": line, **audits[puzzle], "title": None, "board": puzzle}
        for line, puzzle in enumerate(puzzles, 1)
    ]
    status, output, _ = run("sudoku", "--audit", text=PROPER)
    level = audits[PROPER]["difficulty"]
    assert (status, output.splitlines()[1]) == (0, f"1 board: 1 fine; 1 {level}")
    assert output.startswith(f"<stdin>:1: {81 - BLANKS} clues")
    assert run("sudoku", "--audit", text=PUZZLE)[0] == 1
    assert run("sudoku", "--audit", "--format=html", text="\n".join(kinds))[1].count("<svg") == 5
    table = run("sudoku", "--audit", "--format=csv", text="\n".join(kinds))[1]
    rows = list(csv.DictReader(io.StringIO(table)))
    assert "r{}c{}".format(*(at + 1 for at in divmod(BLANK, 9))) in rows[2]["redundant"].split("; ")
    assert rows[3]["repairs"] == f"r1c1=.; r1c1={SOLUTION[0]}"


def test_an_audit_can_also_be_a_duplicate():
    text = f"{PROPER}\n{seeded.shuffled(random.Random(1), PROPER)}"
    first, second = records("sudoku", "--audit", "--duplicates", text=text)
    assert (first["violations"], second["unique"], second["violations"][0]["rule"]) == (
        [],
        True,
        "duplicate",
    )
    status, output, _ = run("sudoku", "--audit", "--duplicates", text=text)
    assert (status, "duplicate of <stdin>:1" in output) == (1, True)
    assert "duplicate of" in run("sudoku", "--audit", "--duplicates", "--format=html", text=text)[1]


@pytest.mark.parametrize("box", [(2, 3), (1, 5), (3, 3)])
@pytest.mark.parametrize("form", ["csv", "jsonl"])
def test_a_column_of_maps(form, box):
    rng = random.Random(5)
    jigsaws = [seeded.variant_puzzle(rng, box, jigsaw=True) for _ in range(5)]
    # With digits for labels, the maps look like boards themselves.
    digits = str.maketrans("ABCDEFGHI", "123456789")
    rows = [[options["regions"].translate(digits), puzzle] for puzzle, options in jigsaws]
    rows[0][0], rows[2][0], rows[3][0] = "AAABCABBCCDBCDDD", "", put(rows[3][0], 0, "Z")
    if form == "csv":
        text = "\n".join(map(",".join, [["map", "puzzle"], *rows]))
    else:
        text = "\n".join(json.dumps({"map": each, "puzzle": puzzle}) for each, puzzle in rows)
    found = records("sudoku", "--regions=map", "--audit", text=text)
    side = math.prod(box)
    if box != (3, 3):
        assert records("sudoku", "--regions=1", "--audit", f"--box=1x{side}", text=text) == found
    assert [each.get("unique") or each["error"]["message"] for each in found] == [
        f"the map of regions is 4x4, but the boards are {side}x{side}",
        True,
        "the map of regions is missing",
        f"the map of regions has 1 cell in region Z; expected {side}",
        True,
    ]


def test_a_valid_board_is_still_checked_against_its_own_givens_and_map():
    other_solution = "".join(solve_sudoku(OTHER))
    rows = [f"{PROPER},{SOLUTION}"] * 3000 + [f"{PROPER},{other_solution}"]
    status, output = run("sudoku", "--givens=puzzle", text="\n".join(["puzzle,answer", *rows]))[:2]
    assert (status, output.splitlines()[-1]) == (1, "3,001 boards: 3,000 fine, 1 invalid")

    boxes, jigsaw = "AABBAABBCCDDCCDD", "AAABACBBCCDBCDDD"
    rows = [f"..1.1...........,{regions}" for regions in [boxes] * 3000 + [jigsaw]]
    status, output = run("sudoku", "--regions=map", text="\n".join(["puzzle,map", *rows]))[:2]
    assert (status, output.splitlines()[-1]) == (1, "3,001 boards: 3,000 fine, 1 invalid")


def test_a_variant_lifts_the_refusal_of_its_own_ipuz_file():
    text = json.dumps(
        {"kind": ["http://ipuz.org/sudoku/diagonalsudoku#1"], "puzzle": seeded.rows("." * 81, 9)}
    )
    flags = ([], ["--variant=windoku"], ["--variant=diagonal"])
    assert [run("sudoku", *each, text=text)[0] for each in flags] == [2, 2, 0]


@pytest.mark.parametrize(
    ("header", "row", "solved"),
    [
        ("puzzle,text", [PUZZLE, "No."], False),
        ("name,puzzle,reply,solution", ["Al", PUZZLE, "No.", ANSWER], False),
        ("puzzle,answer_time,grid", [PUZZLE, "12 s", ANSWER], True),
        ("id,puzzle,text", ["1", PUZZLE, "No."], None),
        ("puzzle,solution,model_reply", [PUZZLE, ANSWER, "No."], None),
    ],
)
def test_neither_a_puzzle_nor_its_key_is_scored_for_an_answer(header, row, solved):
    flags, text = ["sudoku", "--score", "--givens=puzzle"], f"{header}\n{','.join(row)}"
    if solved is None:
        status, _, errors = run(*flags, text=text)
        assert (status, "name it with --column" in errors) == (2, True)
    else:
        assert [(r["solved"], r["malformed"]) for r in records(*flags, text=text)] == [
            (solved, not solved)
        ]


def test_a_column_that_repeats_the_one_puzzle_holds_no_answers(tmp_path):
    (tmp_path / "week").write_text(PUZZLE, encoding="utf-8")
    flags = ["sudoku", "--puzzle", tmp_path / "week"]
    assert records(*flags, text=f"Al,{PUZZLE},{ANSWER}")[0]["solved"]
    assert records(*flags, text=f"Al,{PUZZLE}")[0]["right"] == 0


def test_variants_and_gravity():
    corners = "7" + "." * 79 + "7"
    assert run("sudoku", text=corners)[0] == 0
    assert "in diagonal 1" in run("sudoku", "--variant=diagonal", text=corners)[1]
    assert (
        "in region A" in run("sudoku", "--regions=AAAB/CABB/CCDB/CDDD", text="1....1" + "." * 10)[1]
    )
    flags, floating = ["tic-tac-toe", "--shape=6x7", "-k4"], "X" + "." * 41
    assert run(*flags, text=floating)[0] == 0
    assert "1 mark floats above an empty cell: r1c1" in run(*flags, "--gravity", text=floating)[1]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--score", "--givens COLUMN or --puzzle FILE"),
        ("--puzzle absent", "absent: no such file"),
        ("--puzzle a --givens 1", "--puzzle cannot be used with --givens"),
        ("--score --givens 1 --audit", "--score cannot be used with --audit"),
        ("--duplicates --box 4x4", "--box is 4x4"),
        ("--duplicates --variant diagonal", "--duplicates cannot be used with --variant"),
        ("--duplicates --regions 1", "--duplicates cannot be used with --regions"),
        ("--variant killer", "--variant is 'killer'"),
        ("--regions AAABCABBCCDBCDDB", "--regions has 5 cells in region B"),
        ("--regions AAABCABBCCDBCDD", "--regions has 15 cells"),
    ],
)
def test_bad_usage(arguments, words):
    status, output, errors = run("sudoku", *arguments.split(), text=PUZZLE)
    assert (status, output, words in errors.splitlines()[-1]) == (2, "", True)
