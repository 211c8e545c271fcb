"""A full grid is not a puzzle, and --with-solutions pairs boards by their content."""

import json
import random

import pytest

from boardcheck import solve_sudoku
from tests.support import seeded, workbooks
from tests.support.boards import put
from tests.support.processes import linux_only, run, run_python

_RNG = random.Random(1)
PUZZLES = [seeded.minimal_puzzle(_RNG, (3, 3)) for _ in range(3)]
(P1, P2, P3), (S1, S2, S3) = PUZZLES, ("".join(solve_sudoku(each)) for each in PUZZLES)


def findings(*arguments, text=""):
    """The line of each record, with the rules that it breaks."""
    output = run("sudoku", *arguments, "--format=jsonl", text=text)[1]
    records = map(json.loads, output.splitlines())
    return [(each["line"], *(it["rule"] for it in each["violations"])) for each in records]


def with_a_gap(solution, puzzle):
    return put(solution, puzzle.index("."), ".")


def with_a_slip(solution, puzzle):
    at = next(at for at, cell in enumerate(puzzle) if cell != ".")
    return put(solution, at, "12"[solution[at] == "1"])


@pytest.mark.parametrize("job", ["--unique", "--audit", "--with-solutions"])
def test_a_full_grid_is_not_a_puzzle(job):
    advice = "add --with-solutions"
    if job == "--with-solutions":
        advice = "its puzzle is missing or malformed"
    assert findings(job, text=S1) == [(1, "full")]
    assert run("sudoku", job, text=S1)[:2] == (
        1,
        "<stdin>:1: the grid is already complete, so it is not a puzzle; "
        f"if it is a solution, {advice}\n"
        "1 board: 0 fine, 1 invalid\n",
    )
    assert "Not fit to publish" in run("sudoku", job, "--format=html", text=S1)[1]


def test_a_full_grid_may_be_checked_for_repeats_or_as_an_answer():
    assert findings(text=S1) == findings("--unique", "--givens=1", text=f"{P1},{S1}") == [(1,)]


@pytest.mark.parametrize(
    ("boards", "expected"),
    [
        pytest.param([P1, S1, P2, P3, S3], [(1,), (3, "solution"), (4,)], id="after each puzzle"),
        pytest.param([S1, P1, S2, P2], [(2,), (4,)], id="before each puzzle"),
        pytest.param([P1, P2, P3, S2, S3, S1], [(1,), (2,), (3,)], id="all at the end"),
        pytest.param([P1, P2, with_a_slip(S1, P1), S2], [(1, "solution"), (2,)], id="a slip"),
        pytest.param([P1, with_a_gap(S1, P1), P2, S2], [(1, "solution"), (3,)], id="unfinished"),
        pytest.param([P1, S3, P2, S2], [(1, "solution"), (3,)], id="of another puzzle"),
        pytest.param([S3, P1, S1, S1], [(1, "full"), (2,), (4, "full")], id="left over"),
        pytest.param([with_a_slip(S1, P1), P2, S2, S1, P1], [(1, "full"), (2,), (5,)], id="best"),
    ],
)
@pytest.mark.parametrize("job", [[], ["--audit"]])
def test_pairing(boards, expected, job):
    found = findings("--with-solutions", *job, text="\n".join(boards))
    assert [(line, *rules[-1:]) for line, *rules in found] == expected


def test_an_unfinished_solution_says_so():
    output = run("sudoku", "--with-solutions", text=f"{P1}\n{with_a_gap(S1, P1)}")[1]
    assert "the solution at line 2 is unfinished" in output


def test_solutions_may_have_a_sheet_of_their_own_but_not_a_file(tmp_path):
    sheets = {"Key": workbooks.grid(S2) | workbooks.grid(S1, 12), "New": workbooks.grid(P1, 3)}
    (tmp_path / "book").write_bytes(workbooks.xlsx(sheets))
    (tmp_path / "text").write_text(P2, encoding="utf-8")
    found = findings("--with-solutions", tmp_path / "book", tmp_path / "text")
    assert found == [(1, "full"), (3,), (1, "solution")]


BESIDE = {
    "column": lambda solution: f"puzzle,key\n{P1},{S1}\n{P2},{solution}",
    "key": lambda solution: "\n".join(
        json.dumps({"a": p, "b": s}) for p, s in [(P1, S1), (P2, solution)]
    ),
    "ipuz": lambda solution: json.dumps(
        {"kind": ["http://ipuz.org/sudoku#1"], "puzzle": P2, "solution": solution}
    ),
}


@pytest.mark.parametrize("write", BESIDE.values(), ids=BESIDE)
def test_a_solution_beside_its_puzzle_is_checked(write):
    status, output, _ = run("sudoku", "--with-solutions", text=write(S2))
    assert (status, "not checked" in output) == (0, False)
    for wrong in (S3, with_a_slip(S2, P2), with_a_gap(S2, P2), S2[1:]):
        assert findings("--with-solutions", text=write(wrong))[-1][1:] == ("solution",)
    assert "not checked: column" in run("sudoku", text=write(S2))[1]


def test_thousands_of_solutions_in_reverse_order_are_all_found():
    rng = random.Random(2)
    puzzles = [seeded.shuffled(rng, P1) for _ in range(3000)]
    solutions = ["".join(solve_sudoku(puzzle)) for puzzle in reversed(puzzles)]
    status, output, _ = run("sudoku", "--with-solutions", text="\n".join(puzzles + solutions))
    assert (status, output.splitlines()[-1]) == (0, "3,000 boards: 3,000 fine")


@linux_only
def test_solutions_beside_their_puzzles_stream(tmp_path):
    (tmp_path / "long").write_text(f"{P2}\n{S2}\n" * 200_000, encoding="utf-8")
    code = f"""
        import sys, boardcheck._cli, boardcheck._reports
        from benchmarks.memory import peak_rise
        sys.argv[1:] = ["sudoku", "--with-solutions", {str(tmp_path / "long")!r}]
        print(peak_rise(boardcheck._cli.main) < 15e6)
    """
    assert run_python(code).splitlines()[-2:] == ["200,000 boards: 200,000 fine", "True"]
