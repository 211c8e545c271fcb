"""One call for each board."""

import boardcheck
from benchmarks import boards
from benchmarks.harness import each, faster
from tests import seeded
from tests.reference import rook, sudoku, tic_tac_toe


def classic() -> None:
    for sample, function, target in [
        (boards.sudokus(), boardcheck.is_valid_sudoku, 140),
        (boards.tic_tac_toes(), boardcheck.valid_tic_tac_toe, 90),
        (boards.rooks(), boardcheck.num_rook_captures, 65),
    ]:
        ours = each(f"{sample.name}, row strings", function, sample.rows, sample.answers)
        faster(ours, sample.reference, target)
    for sample, function, reference, target in [
        (boards.sudokus(), boardcheck.is_valid_sudoku, sudoku.is_valid, 60),
        (boards.rooks(), boardcheck.num_rook_captures, rook.captures, 40),
    ]:
        lists = [[list(row) for row in rows] for rows in sample.rows]
        ours = each(f"{sample.name}, list of lists", function, lists, sample.answers)
        faster(ours, each("plain Python", reference, lists, sample.answers), target)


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
