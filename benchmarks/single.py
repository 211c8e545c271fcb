"""One call for each board."""

import random
import subprocess
import sys
from dataclasses import replace
from functools import partial

import boardcheck
from benchmarks import boards
from benchmarks.harness import Run, each, faster, within
from tests.reference import rook, sudoku, tic_tac_toe
from tests.support import seeded


def classic() -> None:
    for sample, function, target, empty_calls in [
        (boards.sudokus(), boardcheck.is_valid_sudoku, 140, 3),
        (boards.tic_tac_toes(), boardcheck.valid_tic_tac_toe, 90, 2.2),
        (boards.rooks(), boardcheck.num_rook_captures, 65, 2.6),
    ]:
        ours = each(f"{sample.name}, row strings", function, sample.rows, sample.answers)
        faster(ours, sample.reference, target)
        empty = each("`callable(board)`", callable, sample.rows, [False] * len(sample.rows))
        within(ours, empty, empty_calls)
    for sample, function, reference, target in [
        (boards.sudokus(), boardcheck.is_valid_sudoku, sudoku.is_valid, 60),
        (boards.rooks(), boardcheck.num_rook_captures, rook.captures, 40),
    ]:
        lists = [[list(row) for row in rows] for rows in sample.rows]
        ours = each(f"{sample.name}, list of lists", function, lists, sample.answers)
        faster(ours, each("plain Python", reference, lists, sample.answers), target)
        within(ours, each("a call on row strings", function, sample.rows, sample.answers), 1.8)


def on_row_strings() -> Run:
    """The baseline for every other way to pass a sudoku."""
    sample = boards.sudokus()
    return each("a call on row strings", boardcheck.is_valid_sudoku, sample.rows, sample.answers)


def keywords() -> None:
    """The loops are written out, since a lambda or a partial would cost as much as the call."""
    sample = boards.sudokus()
    is_valid, is_solved = boardcheck.is_valid_sudoku, boardcheck.is_solved_sudoku
    pairs = [[seeded.rows(board, 9) for board in pair] for pair in boards.generate(seeded.graded)]

    def with_box() -> None:
        for board in sample.rows:
            is_valid(board, box=(3, 3))

    def with_givens() -> None:
        for answer, puzzle in pairs:
            is_solved(answer, givens=puzzle)

    ours = each(
        "sudoku, `box=(3, 3)` written out",
        partial(is_valid, box=(3, 3)),
        sample.rows,
        sample.answers,
    )
    within(replace(ours, work=with_box), on_row_strings(), 2)
    solved = [sudoku.is_solved(*pair) for pair in pairs]
    ours = each(
        "`is_solved_sudoku` with `givens`",
        lambda pair: is_solved(pair[0], givens=pair[1]),
        pairs,
        solved,
    )
    within(replace(ours, work=with_givens), on_row_strings(), 3)


def spellings() -> None:
    sample, arrays = boards.sudokus(), boards.sudoku_arrays()
    pasted = ["\n".join(" ".join(row) for row in rows) for rows in sample.rows]
    scalars = [[list(row) for row in array] for array in arrays]
    for name, spelled, target in [
        ("a 9x9 `int64` array", arrays, 4),
        ("a list of row arrays", [list(array) for array in arrays], None),
        ("lists of NumPy scalars", scalars, 50),
        ("a pasted grid with spaces", pasted, 8),
    ]:
        ours = each(f"sudoku, {name}", boardcheck.is_valid_sudoku, spelled, sample.answers)
        within(ours, on_row_strings(), target)


def importing() -> None:
    def python(code: str) -> Run:
        command = [sys.executable, "-c", code]
        return Run(f'`python -c "{code}"`', partial(subprocess.run, command, check=True), 1)

    within(python("import boardcheck"), python("pass"), 1.5)


def larger() -> None:
    for sample, function in [
        (
            boards.sample(
                "16x16 sudoku",
                boards.generate(lambda rng: seeded.sudoku(rng, (4, 4)), 1000),
                16,
                lambda rows: sudoku.is_valid(rows, (4, 4)),
            ),
            lambda rows: boardcheck.is_valid_sudoku(rows, box=(4, 4)),
        ),
        (
            boards.sample(
                "15x15 gomoku",
                boards.generate(lambda rng: seeded.played(rng, (15, 15), 5), 1000),
                15,
                lambda rows: tic_tac_toe.is_reachable("".join(rows), (15, 15), 5),
            ),
            lambda rows: boardcheck.valid_tic_tac_toe(rows, shape=(15, 15), k=5),
        ),
    ]:
        ours = each(f"{sample.name}, row strings", function, sample.rows, sample.answers)
        faster(ours, sample.reference, 50)


def reports() -> None:
    sample = boards.sudokus()
    valid = [rows for rows, is_valid in zip(sample.rows, sample.answers, strict=True) if is_valid]
    answers = [True] * len(valid)
    ours = each(
        "`explain_sudoku`, valid boards",
        lambda rows: boardcheck.explain_sudoku(rows).valid,
        valid,
        answers,
    )
    faster(ours, each("plain Python, yes or no", sudoku.is_valid, valid, answers), 5)

    def scrambled(rng: random.Random) -> list[str]:
        """Nearly every row, column and box of such a board has several repeats."""
        return seeded.rows("".join(rng.choices("123456789", k=81)), 9)

    faulty = boards.generate(scrambled, 200)
    many_faults = each(
        "`explain_sudoku`, many faults",
        lambda rows: boardcheck.explain_sudoku(rows).valid,
        faulty,
        [sudoku.is_valid(rows) for rows in faulty],
    )
    within(many_faults, on_row_strings())
