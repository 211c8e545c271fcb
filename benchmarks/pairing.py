"""`--with-solutions` when the solutions are beside their puzzles, reversed, wrong or absent."""

import random
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import boardcheck
from benchmarks.files import MEASURED
from benchmarks.harness import Run, megabytes, within
from tests.support import seeded

FEW, MANY = 20_000, 200_000
Arrange = Callable[[list[str], list[str]], list[str]]


def _beside(puzzles: list[str], solutions: list[str]) -> list[str]:
    return [board for pair in zip(puzzles, solutions, strict=True) for board in pair]


def _wrong(puzzles: list[str], solutions: list[str]) -> list[str]:
    return _beside(puzzles, [each.translate(str.maketrans("12", "21")) for each in solutions])


# How to order a file's boards, and the verdict that each puzzle then gets.
CASES: dict[str, tuple[Arrange, str]] = {
    "beside their puzzles": (_beside, "fine"),
    "reversed": (lambda puzzles, solutions: puzzles + solutions[::-1], "fine"),
    "wrong": (_wrong, "invalid"),
    "absent": (lambda puzzles, _: puzzles, "unverified"),
}


def _last_lines(*arguments: str | Path) -> list[str]:
    with tempfile.TemporaryFile() as output:
        subprocess.run([sys.executable, *arguments], stdout=output, check=False)
        output.seek(max(0, output.tell() - 1000))
        return output.read().decode().splitlines()


def _run(name: str, path: Path, count: int, verdict: str) -> Run:
    def vet() -> None:
        summary = _last_lines("-m", "boardcheck", "sudoku", "--with-solutions", path)[-1]
        if not summary.endswith(f" {count:,} {verdict}"):
            raise AssertionError(f"wrong answers from {name}: {summary}")

    return Run(name, vet, count)


def pairing() -> None:
    """The time for a board should not grow with the size of the file."""
    rng = random.Random(1)
    originals = seeded.several(300, seeded.minimal_puzzle)
    puzzles = [seeded.shuffled(rng, rng.choice(originals)) for _ in range(MANY)]
    solutions = ["".join(boardcheck.solve_sudoku(puzzle) or []) for puzzle in puzzles]
    with tempfile.TemporaryDirectory() as folder:
        few, many = Path(folder) / "few", Path(folder) / "many"
        for name, (arrange, verdict) in CASES.items():
            few.write_text("\n".join(arrange(puzzles[:FEW], solutions[:FEW])), "utf-8")
            many.write_text("\n".join(arrange(puzzles, solutions)), "utf-8")
            work = f"`--with-solutions`, 200,000 solutions {name}"
            baseline = _run("a tenth as many", few, FEW, verdict)
            within(_run(work, many, MANY, verdict), baseline, 1.5)
        if sys.platform == "linux":
            with many.open("w", encoding="utf-8") as file:
                file.writelines(["\n".join([*puzzles, ""])] * 10)
            peak = int(_last_lines("-c", MEASURED, "sudoku", "--with-solutions", many)[-1])
            megabytes("`--with-solutions`, 2M puzzles without any, peak memory", peak, 400)
