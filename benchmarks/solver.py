"""Counting solutions to 2."""

import random
from functools import partial
from pathlib import Path

import rustoku

import boardcheck
from benchmarks import boards
from benchmarks.harness import Run, each, faster, under, whole
from boardcheck import batch
from tests import seeded

count = partial(boardcheck.count_sudoku_solutions, limit=2)


def solver(*files: Path) -> None:
    own = boards.generate(seeded.minimal_puzzle, 1000)
    against_rustoku("seeded minimal puzzles", own)
    for file in files:
        puzzles = [entry.board for entry in boardcheck.read_boards(file, "sudoku") if entry.board]
        against_rustoku(file.stem, puzzles, 150 if "top95" in file.name else None)

    many, answers = own * 20, [1] * 20_000
    work = partial(batch.count_sudoku_solutions, many, limit=2)
    two, one = (partial(work, threads=threads) for threads in (2, 1))
    faster(whole("counting, two threads", two, answers), whole("one thread", one, answers))

    shuffles = boards.generate(lambda rng: seeded.shuffled(rng, seeded.IMPOSSIBLE))
    slowest("Norvig's impossible puzzle, worst of 2,000 shuffles", shuffles, count, 0)
    rng = random.Random(1)
    large = [seeded.erased(rng, seeded.solved_sudoku(rng, (4, 4)), 0.7) for _ in range(100)]
    slowest("16x16, 70% empty, worst of 100", large, partial(count, box=(4, 4)), 2)


def against_rustoku(name: str, puzzles: list[str], target: float | None = None) -> None:
    theirs = partial(rustoku.count_solutions, until=2)
    answers = [theirs(puzzle) for puzzle in puzzles]
    ours = each(f"counting, {name}", count, puzzles, answers)
    faster(ours, each("rustoku", theirs, puzzles, answers), target)


def slowest(name: str, puzzles: list[str], function: partial[int], answer: int) -> None:
    each(name, function, puzzles, [answer] * len(puzzles))
    worst = max(puzzles, key=lambda puzzle: Run(name, partial(function, puzzle), 1).seconds())
    under(name, partial(function, worst), 0.1)
