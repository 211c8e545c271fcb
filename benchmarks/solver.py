"""Counting solutions to 2.

To compare with another build of boardcheck, install that with `pip install --target FOLDER`, and
run `python -m benchmarks.solver FOLDER [PUZZLES ...]`.
"""

import argparse
import importlib.machinery
import importlib.util
from functools import partial
from pathlib import Path
from types import ModuleType

import rustoku

import boardcheck
from benchmarks import boards
from benchmarks.harness import HEADER, Run, each, faster, under, whole
from boardcheck import batch
from tests.support import seeded

count = partial(boardcheck.count_sudoku_solutions, limit=2)

# How many times as fast as another build to be on these public sets. Elsewhere it is 1.
TARGETS = {"serg-many-solutions": 1.18}
# A box, the share of cells that are empty, and how many puzzles.
OTHER_SIZES = [((2, 2), 0.7, 1000), ((2, 3), 0.7, 1000), ((4, 4), 0.6, 100), ((5, 5), 0.45, 30)]


def solver(*files: Path) -> None:
    own = boards.generate(seeded.minimal_puzzle, 1000)
    against_rustoku("seeded minimal puzzles", own)
    for file in files:
        against_rustoku(file.stem, read(file), 150 if "top95" in file.name else None)

    many, answers = own * 20, [1] * 20_000
    work = partial(batch.count_sudoku_solutions, many, limit=2)
    two, one = (partial(work, threads=threads) for threads in (2, 1))
    faster(whole("counting, two threads", two, answers), whole("one thread", one, answers))

    shuffles = boards.generate(lambda rng: seeded.shuffled(rng, seeded.IMPOSSIBLE))
    slowest("Norvig's impossible puzzle, worst of 2,000 shuffles", shuffles, count, 0)
    large = partly_erased((4, 4), 0.7, 100)
    slowest("16x16, 70% empty, worst of 100", large, partial(count, box=(4, 4)), 2)


def read(file: Path) -> list[str]:
    return [entry.board for entry in boardcheck.read_boards(file, "sudoku") if entry.board]


def partly_erased(box: tuple[int, int], share: float, number: int) -> list[str]:
    return boards.generate(
        lambda rng: seeded.erased(rng, seeded.solved_sudoku(rng, box), share), number
    )


def against_rustoku(name: str, puzzles: list[str], target: float | None = None) -> None:
    theirs = partial(rustoku.count_solutions, until=2)
    answers = [theirs(puzzle) for puzzle in puzzles]
    ours = each(f"counting, {name}", count, puzzles, answers)
    faster(ours, each("rustoku", theirs, puzzles, answers), target)


def slowest(name: str, puzzles: list[str], function: partial[int], answer: int) -> None:
    each(name, function, puzzles, [answer] * len(puzzles))
    worst = max(puzzles, key=lambda puzzle: Run(name, partial(function, puzzle), 1).seconds())
    under(name, partial(function, worst), 0.1)


def against_build(folder: Path, *files: Path) -> None:
    """Time this build against the one in `folder`, which must also give the same counts."""
    other = load_extension(folder).count_sudoku_solutions

    def compare(name: str, puzzles: list[str], target: float, **options: object) -> None:
        options = {"limit": 2, **options}
        ours, theirs = partial(count, **options), partial(other, **options)
        answers = [theirs(puzzle) for puzzle in puzzles]
        baseline = each("the other build", theirs, puzzles, answers)
        faster(each(f"counting, {name}", ours, puzzles, answers), baseline, target)

    for file in files:
        compare(file.stem, read(file), TARGETS.get(file.stem, 1))
    compare("9x9, half empty", partly_erased((3, 3), 0.5, 1000), 1)
    compare("seeded minimal puzzles", boards.generate(seeded.minimal_puzzle, 1000), 1)
    compare("9x9, to 100,001", partly_erased((3, 3), 0.8, 5), 1, limit=100_001)
    for box, share, number in OTHER_SIZES:
        side = box[0] * box[1]
        compare(f"{side}x{side}, {share:.0%} empty", partly_erased(box, share, number), 1, box=box)


def load_extension(folder: Path) -> ModuleType:
    """The compiled module of the build in `folder`, beside the one that is already imported."""
    finder = importlib.machinery.PathFinder
    spec = finder.find_spec("other_build._native", [str(folder / "boardcheck")])
    if spec is None or spec.loader is None:
        raise SystemExit(f"{folder} holds no build of boardcheck for this Python")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Compare the solver with another build's.")
    parser.add_argument("folder", type=Path, help="where the other build is installed")
    parser.add_argument("puzzles", nargs="*", type=Path, help="more sudoku files")
    arguments = parser.parse_args()
    print(HEADER)
    against_build(arguments.folder, *arguments.puzzles)
