"""The command on a large file, start-up included."""

import json
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks import boards
from benchmarks.harness import Run, megabytes, within
from tests.support import seeded

MILLION = 1_000_000

LOOP = "import sys\nfor line in open(sys.argv[1]): pass"
MEASURED = "import boardcheck._cli, benchmarks.memory as m; boardcheck._cli.main(); print(m.peak())"


def _rows(flat: str) -> list[str]:
    return [flat[start : start + 9] for start in range(0, 81, 9)]


def _framed(flat: str) -> str:
    rule = "+-------+-------+-------+\n"
    rows = ["| {} {} {} | {} {} {} | {} {} {} |\n".format(*row) for row in _rows(flat)]
    return rule + "".join("".join(rows[top : top + 3]) + rule for top in (0, 3, 6))


def _on_a_sheet(flat: str) -> str:
    rows = [",".join(["", *row.replace(".", "0"), ""]) for row in _rows(flat)]
    return "\n".join([",Puzzle" + "," * 9, *rows])


def _numbers(flat: str) -> list[list[int]]:
    return [[int(cell) for cell in row] for row in _rows(flat.replace(".", "0"))]


# How to write one board, and how many times as long as a line of its own it may take to check.
LAYOUTS: dict[str, tuple[Callable[[str], str], int]] = {
    "grids": (lambda flat: "\n".join(_rows(flat)) + "\n", 18),
    "titled grids": (lambda flat: "\n".join(["Puzzle", *map(" ".join, _rows(flat))]), 18),
    "framed grids": (_framed, 18),
    "grids in CSV": (lambda flat: "".join(",".join(row) + "\n" for row in _rows(flat)), 18),
    "titled grids on a sheet": (_on_a_sheet, 40),
    "a field for each cell": (lambda flat: ",".join(flat.replace(".", "0")), 8),
    "JSON Lines of strings": (lambda flat: json.dumps({"id": 1, "puzzle": flat}), 8),
    "JSON Lines of numbers": (lambda flat: json.dumps({"id": 1, "puzzle": _numbers(flat)}), 8),
}


def python(*arguments: str | Path) -> str:
    return subprocess.check_output([sys.executable, *arguments], text=True)


def _vetting(name: str, path: Path, count: int) -> Run:
    def vet() -> None:
        summary = python("-m", "boardcheck", "sudoku", path).splitlines()[-1]
        if summary != f"{count:,} boards: {count:,} fine":
            raise AssertionError(f"wrong answers from {name}")

    return Run(name, vet, count)


def _layouts(lines: list[str], folder: Path) -> None:
    """Each layout against one board a line. Start-up counts alike in both."""
    plain, other = folder / "lines", folder / "layout"
    plain.write_text("\n".join(lines))
    baseline = _vetting("one board a line", plain, len(lines))
    for name, (write, at_most) in LAYOUTS.items():
        written = {flat: write(flat) for flat in set(lines)}
        other.write_text("".join(f"{written[flat]}\n" for flat in lines))
        within(_vetting(f"the command, {name}", other, len(lines)), baseline, at_most)
    other.write_text(json.dumps([{"id": 1, "puzzle": _rows(flat)} for flat in lines]))
    within(_vetting("the command, one JSON list of records", other, len(lines)), baseline, 8)


def _long_string(flat: str, path: Path) -> None:
    size = 200 * MILLION
    path.write_text(json.dumps({"puzzle": flat, "note": "x" * size}))
    peak = int(python("-c", MEASURED, "sudoku", path).split()[-1])
    megabytes("the command, 200 MB of JSON in one string, peak memory", peak, 600)


def files() -> None:
    sample = boards.sudokus()
    valid = [flat for flat, is_valid in zip(sample.flat, sample.answers, strict=True) if is_valid]
    lines = [valid[pick % len(valid)] for pick in sample.picks(MILLION)[0]]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "puzzles"

        loop = Run("a bare `for line in file`", lambda: python("-c", LOOP, path), MILLION)
        path.write_text("".join(f"{number},{line},3.5\n" for number, line in enumerate(lines)))
        within(_vetting("the command, 1M CSV rows", path, MILLION), loop)
        solution = "".join(seeded.solved_sudoku(random.Random(1)))
        rows = (f"{number},{line},{solution}\n" for number, line in enumerate(lines))
        path.write_text("".join(["id,puzzle,solution\n", *rows]))
        within(_vetting("the command, 1M rows of `id,puzzle,solution`", path, MILLION), loop, 4)
        grids = (f"Grid {n}\n" + "\n".join(_rows(line)) + "\n" for n, line in enumerate(lines))
        path.write_text("".join(grids))
        within(_vetting("the command, 1M titled grids", path, MILLION), loop, 3)
        text = "\n".join([*lines, ""])
        path.write_text(text)
        within(_vetting("the command, 1M lines", path, MILLION), loop, 2.5)
        _layouts(lines[: MILLION // 2], Path(folder))

        for millions in (1, 10) if sys.platform == "linux" else ():
            with path.open("w") as file:
                file.writelines([text] * millions)
            peak = int(python("-c", MEASURED, "sudoku", path).split()[-1])
            megabytes(f"the command, {millions}M lines, peak memory", peak, 100)
        if sys.platform == "linux":
            _long_string(lines[0], path)
