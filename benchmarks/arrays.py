"""One call for many boards in an array or a list."""

import os
import subprocess
import sys
from functools import partial
from typing import Any

import numpy as np

import boardcheck
from benchmarks import boards, single
from benchmarks.harness import Run, each, faster, whole, within
from boardcheck import _native, batch
from tests.reference import sudoku
from tests.support import seeded


def with_numpy(sudokus: Any) -> Any:
    """In transposed chunks that fit the cache. A unit is valid if its bits add up to their OR."""
    valid = np.empty(len(sudokus), bool)
    for start in range(0, len(sudokus), 8192):
        digits = np.ascontiguousarray(sudokus[start : start + 8192].T)
        bits = (np.left_shift(1, digits, dtype=np.uint16) >> 1).reshape(3, 3, 3, 3, -1)
        fine = True
        for unit in ((2, 3), (0, 1), (1, 3)):
            same = bits.sum(unit, dtype=np.uint16) == np.bitwise_or.reduce(bits, unit)
            fine &= same.all((0, 1))
        valid[start : start + 8192] = fine
    return valid


def sudoku_array(count: int = boards.MANY) -> tuple[Any, Any]:
    picks, answers = boards.sudokus().picks(count)
    return seeded.numbers(boards.sudokus().flat)[picks], answers


def one_thread(name: str, function: Any, boards: Any, answers: Any) -> Run:
    return whole(name, partial(function, boards, threads=1), answers)


def sudokus() -> None:
    array, answers = sudoku_array()
    ours = one_thread(
        f"4M sudokus, `uint8`, {_native.VECTOR_PATH}", batch.is_valid_sudoku, array, answers
    )
    within(ours, Run("`boards.max()`", array.max, len(array)), 1.8)
    faster(ours, whole("tuned NumPy", partial(with_numpy, array), answers), 7)
    array, answers = sudoku_array(1_000_000)
    array = array.astype(np.int64)
    name = f"1M sudokus, `int64`, {_native.VECTOR_PATH}"
    ours = one_thread(name, batch.is_valid_sudoku, array, answers)
    within(ours, Run("`boards.max()`", array.max, len(array)), 2)


def sizes() -> None:
    """Some 300 MB of each size, which no cache holds."""
    for box, at_most in {(2, 2): 3, (2, 3): 4, (3, 4): 8, (4, 4): 8, (5, 5): 8}.items():
        side = box[0] * box[1]
        flats = boards.generate(partial(seeded.sudoku, box=box), 200)
        valid = np.array([not sudoku.violations(seeded.rows(it, side), box=box) for it in flats])
        picks = np.random.default_rng(1).integers(len(flats), size=300_000_000 // side**2)
        array, check = seeded.numbers(flats)[picks], partial(batch.is_valid_sudoku, box=box)
        name = f"{side}x{side} sudokus, `uint8`, {_native.VECTOR_PATH}"
        ours = one_thread(name, check, array, valid[picks])
        within(ours, Run("`boards.max()`", array.max, len(array)), at_most)


def arrays() -> None:
    sudokus()
    if _native.VECTOR_PATH == "avx512":  # the cap is read once, so it takes a new process
        capped = [sys.executable, "-c", "from benchmarks.arrays import sudokus; sudokus()"]
        subprocess.run(capped, env=os.environ | {"BOARDCHECK_SIMD": "avx2"}, check=True)

    pairs = boards.generate(seeded.graded)
    picks = np.random.default_rng(1).integers(len(pairs), size=boards.MANY)
    array, givens = (seeded.numbers(column)[picks] for column in zip(*pairs, strict=True))
    rows = [[seeded.rows(board, 9) for board in pair] for pair in pairs]
    solved = np.array([sudoku.is_solved(*pair) for pair in rows])[picks]
    valid = np.array([sudoku.is_valid(answer) for answer, _ in rows])[picks]
    grade = partial(batch.is_solved_sudoku, givens=givens)
    ours = one_thread("4M answers with `givens`, `uint8`", grade, array, solved)
    within(ours, one_thread("`is_valid_sudoku`", batch.is_valid_sudoku, array, valid), 2.5)

    sample = boards.tic_tac_toes()
    picks, answers = sample.picks()
    array = seeded.numbers(sample.flat, "XO")[picks]
    is_valid = partial(batch.valid_tic_tac_toe, symbols=(1, 2, 0))
    ours = one_thread("4M tic-tac-toes, `uint8`", is_valid, array, answers)
    faster(ours, sample.reference, 1000)

    sample = boards.rooks()
    picks, answers = sample.picks()
    array = np.array(sample.flat, "S64")[picks]
    ours = one_thread("4M rook boards, `S64`", batch.num_rook_captures, array, answers)
    faster(ours, sample.reference, 400)
    within(ours, Run("`boards.max()`", array.view(np.uint8).max, len(array)), 2.5)


def reasons() -> None:
    """Batches of sound boards, with the default threads."""
    sudokus, are_valid = sudoku_array(boards.MANY)
    sudokus = sudokus[are_valid]
    work = partial(batch.is_valid_sudoku, sudokus)
    baseline = whole("`batch.is_valid_sudoku`", work, are_valid[are_valid])
    games, rooks = boards.tic_tac_toes(), boards.rooks()
    picks, are_reachable = games.picks()
    for explain, array in [
        (batch.explain_sudoku, sudokus),
        (batch.explain_tic_tac_toe, np.array(games.flat, "S9")[picks][are_reachable]),
        (batch.explain_rook_captures, np.array(rooks.flat, "S64")[rooks.picks()[0]]),
    ]:
        if (explain(array)["verdict"] != "fine").any():
            raise AssertionError(f"wrong answers from: {explain.__name__}")
        name = f"`batch.{explain.__name__}`, sound boards"
        within(Run(name, partial(explain, array), len(array)), baseline, 10)
    faulty = sudoku_array(boards.MANY // 10)[0][~sudoku_array(boards.MANY // 10)[1]]
    work = partial(batch.explain_sudoku, faulty)
    within(Run("`batch.explain_sudoku`, invalid boards", work, len(faulty)), baseline)


def lists() -> None:
    for sample, name in [
        (boards.sudokus(), "is_valid_sudoku"),
        (boards.tic_tac_toes(), "valid_tic_tac_toe"),
        (boards.rooks(), "num_rook_captures"),
    ]:
        work = partial(getattr(batch, name), sample.rows)
        ours = whole(f"{sample.name}, a list of boards", work, sample.answers)
        within(
            ours, each("single calls", getattr(boardcheck, name), sample.rows, sample.answers), 1
        )

    answers, grids = boards.sudokus().answers, boards.sudoku_arrays()
    numbers = [grid.tolist() for grid in grids]
    ours = whole(
        "sudoku, a list of lists of numbers", partial(batch.is_valid_sudoku, numbers), answers
    )
    within(ours, each("single calls", boardcheck.is_valid_sudoku, numbers, answers), 1)
    ours = whole("sudoku, a list of 9x9 arrays", partial(batch.is_valid_sudoku, grids), answers)
    within(ours, single.on_row_strings(), 4)


def threads() -> None:
    for count in (10, 1_000, 100_000, boards.MANY):
        array, answers = sudoku_array(count)
        work = partial(batch.is_valid_sudoku, array, threads=None)
        ours = whole(f"{count:,} sudokus, default threads", work, answers)
        # Small batches run the same code either way, so the target allows for timing noise.
        within(ours, one_thread("one thread", batch.is_valid_sudoku, array, answers), 1.05)
