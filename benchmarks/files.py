"""The command on a large file, start-up included."""

import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks import boards
from benchmarks.harness import Run, megabytes, within

MILLION = 1_000_000
LOOP = "import sys\nfor line in open(sys.argv[1]): pass"
MEASURED = "import boardcheck._cli, benchmarks.memory as m; boardcheck._cli.main(); print(m.peak())"


def python(*arguments: str | Path) -> str:
    return subprocess.check_output([sys.executable, *arguments], text=True)


def files() -> None:
    sample = boards.sudokus()
    valid = [flat for flat, is_valid in zip(sample.flat, sample.answers, strict=True) if is_valid]
    lines = [valid[pick % len(valid)] for pick in sample.picks(MILLION)[0]]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "puzzles"

        def vet() -> None:
            if python("-m", "boardcheck", "sudoku", path) != "1,000,000 boards: 1,000,000 fine\n":
                raise AssertionError("wrong answers from the command")

        loop = Run("a bare `for line in file`", lambda: python("-c", LOOP, path), MILLION)
        path.write_text("".join(f"{number},{line},3.5\n" for number, line in enumerate(lines)))
        within(Run("the command, 1M CSV rows", vet, MILLION), loop)
        text = "\n".join([*lines, ""])
        path.write_text(text)
        within(Run("the command, 1M lines", vet, MILLION), loop, 10)

        for millions in (1, 10) if sys.platform == "linux" else ():
            with path.open("w") as file:
                file.writelines([text] * millions)
            peak = int(python("-c", MEASURED, "sudoku", path).split()[-1])
            megabytes(f"the command, {millions}M lines, peak memory", peak, 100)
