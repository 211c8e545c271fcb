"""The command on large files, with its start-up included, and `read_boards`."""

import json
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import boardcheck
from benchmarks import boards, layouts
from benchmarks.harness import Run, megabytes, whole, within
from tests.support import seeded

BOARDS = 200_000
MILLION = 1_000_000

LOOP = "import sys\nfor line in open(sys.argv[1], encoding='utf-8'): pass"
MEASURED = "import boardcheck._cli, benchmarks.memory as m; boardcheck._cli.main(); print(m.peak())"
DUMPS = """import json, sys
record = json.loads(sys.argv[1])
for _ in range(int(sys.argv[2])): print(json.dumps(record))"""
COUNT = """import sys
from boardcheck import batch
lines = open(sys.argv[1], encoding='utf-8').read().split()
assert (batch.count_sudoku_solutions(lines, limit=2) == 1).all()"""


def python(*arguments: str | Path) -> str:
    """What a fresh interpreter prints, on standard output and standard error together."""
    command = [sys.executable, *arguments]
    with tempfile.TemporaryFile("w+", encoding="utf-8") as output:
        subprocess.run(command, stdout=output, stderr=output, check=True)
        # Only the end is read, since a long output would take as long to read as to write.
        output.seek(max(0, output.tell() - 1000))
        return output.read()


@contextmanager
def _file_of(text: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "puzzles"
        path.write_text(text, encoding="utf-8")
        yield path


def _valid_boards(count: int) -> list[str]:
    sample = boards.sudokus()
    valid = [flat for flat, is_valid in zip(sample.flat, sample.answers, strict=True) if is_valid]
    return [valid[pick % len(valid)] for pick in sample.picks(count)[0]]


def _command(name: str, path: Path, count: int, *options: str) -> Run:
    def check() -> None:
        summary = python("-m", "boardcheck", "sudoku", path, *options).splitlines()[-1]
        if not summary.startswith(f"{count:,} boards: {count:,} fine"):
            raise AssertionError(f"wrong answers from {name}: {summary}")

    return Run(f"the command, {name}", check, count)


def _against_a_loop(name: str, text: str, count: int, at_most: float | None) -> None:
    with _file_of(text) as path:
        loop = Run("a bare `for line in file`", lambda: python("-c", LOOP, path), count)
        within(_command(name, path, count), loop, at_most)


def grids() -> None:
    flats = _valid_boards(BOARDS)
    for name, layout in layouts.GRIDS.items():
        _against_a_loop(name, layouts.text_of(layout, flats), BOARDS, 3)


def files() -> None:
    flats = _valid_boards(BOARDS)
    for name, layout in layouts.OTHERS.items():
        _against_a_loop(name, layouts.text_of(layout, flats), BOARDS, None)
    records = [{"id": n, "puzzle": seeded.rows(flat, 9)} for n, flat in enumerate(flats)]
    _against_a_loop("one JSON list of records", json.dumps(records, indent=1), BOARDS, None)

    flats = _valid_boards(MILLION)
    _against_a_loop("1M lines", "\n".join([*flats, ""]), MILLION, 2.5)
    solution = "".join(seeded.solved_sudoku(random.Random(1)))
    rows = (f"{number},{flat},{solution}\n" for number, flat in enumerate(flats))
    text = "".join(["id,puzzle,solution\n", *rows])
    _against_a_loop("1M rows of `id,puzzle,solution`", text, MILLION, 4)


def jobs() -> None:
    """What the command and `read_boards` do with one board a line."""
    puzzles = boards.generate(seeded.minimal_puzzle, 1000) * (BOARDS // 1000)
    with _file_of("\n".join([*puzzles, ""])) as path:
        record = python("-m", "boardcheck", "sudoku", path, "--format=jsonl").splitlines()[-2]
        name = "a loop that prints `json.dumps` of such a record"
        dumps = Run(name, lambda: python("-c", DUMPS, record, str(BOARDS)), BOARDS)
        for form in ("jsonl", "csv"):
            within(_command(f"`--format {form}`", path, BOARDS, f"--format={form}"), dumps, 1.5)

        name = "a script that calls `batch.count_sudoku_solutions`"
        script = Run(name, lambda: python("-c", COUNT, path), BOARDS)
        within(_command("`--unique`", path, BOARDS, "--unique"), script, 1.5)
        _read_boards(path, puzzles)


def _read_boards(path: Path, flats: list[str]) -> None:
    def read() -> list[str | None]:
        return [entry.board for entry in boardcheck.read_boards(path, "sudoku")]

    def build() -> list[str | None]:
        return [boardcheck.Entry(n, flat, flat, None).board for n, flat in enumerate(flats, 1)]

    baseline = whole("building the same `Entry` objects in Python", build, flats)
    within(whole("`read_boards`, one board a line", read, flats), baseline, 1.5)


def memory() -> None:
    if sys.platform != "linux":
        return
    flats = _valid_boards(MILLION)
    for millions in (1, 10):
        _peak(f"{millions}M lines", "\n".join([*flats, ""]) * millions, 100)
    note = "x" * (200 * MILLION)
    _peak("200 MB of JSON in one string", json.dumps({"puzzle": flats[0], "note": note}), 600)


def _peak(name: str, text: str, at_most: int) -> None:
    with _file_of(text) as path:
        peak = int(python("-c", MEASURED, "sudoku", path).split()[-1])
    megabytes(f"the command, {name}, peak memory", peak, at_most)
