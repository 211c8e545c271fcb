"""Audits and canonical forms, against counting the same puzzles to 2."""

import os
import random
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import boardcheck
from benchmarks import boards
from benchmarks.harness import Run, each, under, whole, within
from boardcheck import batch
from tests.reference import audit as reference
from tests.reference import sudoku
from tests.support import seeded

# The plain Python levels, which check ours, take too long for more.
MOST_PUZZLES = 300
# Batches and files hold this many disguises of each puzzle, so that fixed costs do not count.
DISGUISES = 50

SLOW_FORMS = {
    "the empty board": "." * 81,
    "the most symmetric grid": (
        "123456789456789123789123456231564897564897231897231564312645978645978312978312645"
    ),
    "a cyclic Latin square": "".join(str((r + c) % 9 + 1) for r in range(9) for c in range(9)),
    "three small Latin squares": "".join(
        str(r // 3 * 3 + (r + c) % 3 + 1) if r // 3 == c // 3 else "."
        for r in range(9)
        for c in range(9)
    ),
}


def audit(*files: Path) -> None:
    own = boards.generate(seeded.minimal_puzzle, MOST_PUZZLES)
    sound_puzzles("seeded minimal puzzles", own)
    for file in files:
        puzzles = [entry.board for entry in boardcheck.read_boards(file, "sudoku") if entry.board]
        sound_puzzles(file.stem, puzzles[:MOST_PUZZLES])

    rng = random.Random(1)
    short = [puzzle.replace(puzzle.lstrip(".")[0], ".", 1) for puzzle in own]
    repairing = each("auditing, a clue short", is_repairable, short, [True] * len(short))
    within(repairing, counting(short, 2))
    within(
        forms_of("the forms of full grids", batch.solve_sudoku(own)),
        forms_of("of puzzles", own),
        20,
    )
    for name, board in SLOW_FORMS.items():
        form = boardcheck.canonical_sudoku(seeded.shuffled(rng, board))
        each(name, boardcheck.canonical_sudoku, [board], [form])
        under(f"the form of {name}", partial(boardcheck.canonical_sudoku, board), 0.01)


def sound_puzzles(name: str, puzzles: list[str]) -> None:
    regions = [cells for _, cells in sudoku.units()]
    levels = [reference.difficulty(seeded.rows(puzzle, 9), regions) for puzzle in puzzles]
    rng = random.Random(1)
    many = [seeded.shuffled(rng, puzzle) for puzzle in puzzles * DISGUISES]
    baseline = counting(many, 1)
    within(each(f"auditing, {name}", level, many, levels * DISGUISES), baseline, 100)

    def levels_in_a_batch() -> Any:
        return batch.audit_sudoku(many, threads=1)["difficulty"]

    rating = whole(f"`batch.audit_sudoku`, {name}", levels_in_a_batch, levels * DISGUISES)
    within(rating, baseline, 15)

    forms = [boardcheck.canonical_sudoku(puzzle) for puzzle in puzzles] * DISGUISES
    work = partial(batch.canonical_sudoku, many, threads=1)
    within(whole(f"canonical forms, {name}", work, forms), baseline, 10)
    if shutil.which("qqwing"):
        against_qqwing(name, many, levels * DISGUISES)


def forms_of(name: str, sudokus: Any) -> Run:
    """The answers are checked against those for the boards turned round."""
    turned = batch.canonical_sudoku([board[::-1] for board in sudokus])
    return whole(name, partial(batch.canonical_sudoku, sudokus, threads=1), turned)


def counting(puzzles: list[str], answer: int) -> Run:
    work = partial(batch.count_sudoku_solutions, puzzles, limit=2, threads=1)
    return whole("counting to 2, in a batch", work, [answer] * len(puzzles))


def level(puzzle: str) -> str | None:
    return boardcheck.audit_sudoku(puzzle).difficulty


def is_repairable(puzzle: str) -> bool:
    return bool(boardcheck.audit_sudoku(puzzle).repairs)


def against_qqwing(name: str, puzzles: list[str], levels: list[str]) -> None:
    """Each command reads the puzzles from standard input, on one thread, start-up included."""
    with tempfile.TemporaryFile("w+", encoding="utf-8") as file:
        print(*puzzles, sep="\n", file=file)

        def output(*command: str) -> str:
            file.seek(0)
            environment = {**os.environ, "OMP_NUM_THREADS": "1"}
            return subprocess.check_output(command, stdin=file, env=environment, encoding="utf-8")

        ours = partial(output, sys.executable, "-m", "boardcheck", "sudoku", "-", "--audit")
        theirs = partial(output, "qqwing", "--solve", "--stats")
        notes = zip(levels, ours().splitlines()[:-1], strict=True)
        if not all(each in note for each, note in notes):
            raise AssertionError("wrong answers from the command")
        if theirs().count("Difficulty:") != len(puzzles):
            raise AssertionError("wrong answers from qqwing")
        baseline = Run("`qqwing --solve --stats`", theirs, len(puzzles))
        within(Run(f"`--audit`, {name}", ours, len(puzzles)), baseline, 1)
