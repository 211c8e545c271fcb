import math
import random

import pytest

from boardcheck import (
    batch,
    count_sudoku_solutions,
    explain_sudoku,
    is_solved_sudoku,
    read_boards,
    solve_sudoku,
)
from tests.reference import sudoku
from tests.support import seeded
from tests.support.boards import PUZZLE, put
from tests.support.errors import where
from tests.support.processes import run_python

EMPTY = "." * 81


def test_known_counts():
    assert count_sudoku_solutions(PUZZLE, limit=1000) == 181
    assert count_sudoku_solutions(PUZZLE, limit=2) == 2
    assert count_sudoku_solutions("." * 16, limit=10**30, box=(2, 2)) == 288
    # Boxes that are rows leave the Latin squares of order 4.
    assert count_sudoku_solutions("." * 16, limit=1000, box=(1, 4)) == 576


def test_the_counts_of_tdoku(shared):
    lines = (shared / "samples/sudoku/tdoku-test-puzzles").read_text("utf-8").split()
    for puzzle, count, *solution in (line.split(":") for line in lines):
        assert count_sudoku_solutions(puzzle, limit=10**6) == int(count)
        if count == "1":
            assert "".join(solve_sudoku(puzzle)) == solution[0]


def test_the_samples_have_one_solution_each(shared):
    for name, options in [
        ("norvig-top95.txt", {}),
        ("hexadoku-easy.txt", {"box": (4, 4), "symbols": "0123456789ABCDEF"}),
    ]:
        puzzles = [
            entry.board
            for entry in read_boards(shared / "samples/sudoku" / name, "sudoku", **options)
        ]
        assert set(batch.count_sudoku_solutions(puzzles, limit=2, **options)) == {1}


@pytest.mark.parametrize(
    ("box", "share"), [((2, 2), 0.7), ((2, 3), 0.7), ((3, 2), 0.7), ((3, 3), 0.6), ((3, 4), 0.45)]
)
def test_counts_match_plain_backtracking(box, share):
    rng, side = random.Random(1), math.prod(box)
    boards = [seeded.erased(rng, seeded.solved_sudoku(rng, box), share) for _ in range(40)]
    boards[::3] = [seeded.changed(rng, board, seeded.SYMBOLS[:side]) for board in boards[::3]]
    expected = [sudoku.count_solutions(seeded.rows(board, side), 20, box) for board in boards]
    assert {0, 1, 2} <= set(expected)
    assert [count_sudoku_solutions(board, limit=20, box=box) for board in boards] == expected
    for threads in (1, 3):
        found = batch.count_sudoku_solutions(boards * 5, limit=20, box=box, threads=threads)
        assert found.tolist() == expected * 5
    for board, count in zip(boards, expected, strict=True):
        solution = solve_sudoku(board, box=box)
        assert is_solved_sudoku(solution, givens=board, box=box) if count else solution is None


@pytest.mark.parametrize("box", [(1, 5), (2, 4), (9, 1), (4, 4), (4, 5), (5, 5), (25, 1)])
def test_every_size_is_solved_from_empty(box):
    assert is_solved_sudoku(solve_sudoku("." * math.prod(box) ** 2, box=box), box=box)


def test_solutions_use_the_symbols_given():
    assert solve_sudoku("wx....w..w.yz...", box=(2, 2), symbols="wxyz")[1] == "yzwx"


def test_the_impossible_puzzle_however_it_is_shuffled():
    rng = random.Random(1)
    boards = [seeded.shuffled(rng, seeded.IMPOSSIBLE) for _ in range(300)]
    boards += ["".join(board[column::9] for column in range(9)) for board in boards]
    assert not batch.count_sudoku_solutions(boards, limit=2).any()


def test_the_scalar_path_counts_alike():
    code = f"import boardcheck; print(boardcheck.count_sudoku_solutions({PUZZLE!r}, limit=999))"
    assert run_python(code, BOARDCHECK_SIMD="scalar") == "181"


def test_a_timeout_raises_or_masks():
    with pytest.raises(TimeoutError, match=r"^board is undecided after 0\.01 s"):
        count_sudoku_solutions(EMPTY, limit=10**15, timeout=0.01)
    for search in (solve_sudoku, lambda *a, **k: explain_sudoku(*a, unique=True, **k)):
        with pytest.raises(TimeoutError):
            search("." * 625, box=(5, 5), timeout=1e-9)
    boards, options = ["55" + "." * 79, EMPTY, "?"], {"limit": 10**15, "timeout": 0.01}
    with pytest.raises(TimeoutError, match=r"^boards\[1\]"):
        batch.count_sudoku_solutions(boards, **options)
    assert batch.count_sudoku_solutions(boards, errors="mask", **options).tolist() == [
        0,
        None,
        None,
    ]
    assert count_sudoku_solutions(PUZZLE, limit=2, timeout=math.inf) == 2


@pytest.mark.parametrize(
    ("option", "value", "error"),
    [
        *(("limit", value, ValueError) for value in (0, -1)),
        *(("limit", value, TypeError) for value in (None, 2.0, True)),
        *(("timeout", value, ValueError) for value in (0, -1, math.nan)),
        *(("timeout", value, TypeError) for value in ("1", True)),
    ],
)
def test_bad_options_are_named(option, value, error):
    for count, boards in ((count_sudoku_solutions, PUZZLE), (batch.count_sudoku_solutions, [])):
        with pytest.raises(error, match=f"^{option} "):
            count(boards, **{"limit": 2, option: value})


def test_a_malformed_board_raises():
    assert where(solve_sudoku, put(PUZZLE, 22, "x")) == ("cell", (2, 4))


def test_two_solutions_are_reported_where_they_differ():
    report = explain_sudoku(PUZZLE, unique=True)
    one, other = report.solutions
    differ = tuple((r, c) for r in range(9) for c in range(9) if one[r][c] != other[r][c])
    assert [(v.rule, v.cells) for v in report.violations] == [("several_solutions", differ)]
    assert differ
    assert all(is_solved_sudoku(solution, givens=PUZZLE) for solution in report.solutions)


def test_unique_reports():
    def outcome(board, **options):
        report = explain_sudoku(board, unique=True, **options)
        return [v.rule for v in report.violations], len(report.solutions), report.solved

    proper, answer = seeded.minimal_puzzle(random.Random(1)), solve_sudoku(PUZZLE)
    assert outcome(proper) == ([], 1, False)
    assert outcome(seeded.IMPOSSIBLE) == (["no_solution"], 0, False)
    assert outcome("5..5" + "." * 77) == (["row"], 0, False)
    assert outcome(answer) == ([], 1, True)
    assert outcome(answer, givens=PUZZLE) == (["several_solutions"], 2, True)
    assert explain_sudoku(proper).solutions == ()
