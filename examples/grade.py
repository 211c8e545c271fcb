"""Grade a folder of .py submissions, and write grades.csv and a feedback page for each.

    python grade.py sudoku submissions/ results/

Each submission runs in its own process, with your permissions. That is not a sandbox.
"""

import argparse
import csv
import html
import multiprocessing
import os
import sys
import traceback
import types
import typing
from multiprocessing.connection import Connection
from pathlib import Path

import boardcheck

# For each game, boardcheck's function and the name that the online judges use.
GAMES: dict[str, tuple[typing.Callable[..., object], str]] = {
    "sudoku": (boardcheck.is_valid_sudoku, "isValidSudoku"),
    "tic-tac-toe": (boardcheck.valid_tic_tac_toe, "validTicTacToe"),
    "rook": (boardcheck.num_rook_captures, "numRookCaptures"),
}
# The online judges let a solution use these without importing them.
PRELUDE = """
import collections, functools, itertools, math
from typing import *
from collections import *
from itertools import *
"""


class Grade(typing.NamedTuple):
    result: str  # "passed", "failed", "error", "timeout" or "exited"
    detail: str
    feedback: str = ""  # HTML


def load_solution(path: Path, names: list[str]) -> object:
    """Import a submission, and return the first of these names that it defines."""
    module = sys.modules["submission"] = types.ModuleType("submission")
    module.__file__ = str(path)
    exec(PRELUDE, vars(module))
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    for name in names:
        if hasattr(module, name):
            return getattr(module, name)
    raise NameError(f"the file defines none of {', '.join(names)}")


def judge(path: Path, game: str, sender: Connection) -> None:
    """This runs in the submission's own process, and sends back a Grade."""
    for stream in (1, 2):  # Discard whatever the submission prints while it is imported.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    problem, method = GAMES[game]
    try:
        solution = load_solution(path, ["Solution", method, problem.__name__])
        comparison = boardcheck.compare(solution, problem)
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f" (line {frame.lineno})" for frame in frames if frame.filename == str(path)]
        result = "exited" if isinstance(error, SystemExit) else "error"
        sender.send(Grade(result, f"{type(error).__name__}: {error}{''.join(lines[-1:])}"))
        return
    failed_groups = [group for group, passed in comparison.groups.items() if not passed]
    result = "passed" if comparison else "failed"
    sender.send(Grade(result, " ".join(failed_groups), comparison._repr_html_()))


def grade(path: Path, game: str, seconds: float) -> Grade:
    receiver, sender = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.Process(target=judge, args=(path, game, sender))
    process.start()
    sender.close()
    try:
        if not receiver.poll(seconds):
            return Grade("timeout", f"The submission did not finish within {seconds:g} seconds.")
        return Grade(*receiver.recv())
    except (EOFError, BrokenPipeError):
        return Grade("exited", "The submission exited or crashed before it could be graded.")
    finally:
        process.kill()
        process.join()


def page(name: str, grade: Grade) -> str:
    title = html.escape(f"{name}: {grade.result}")
    feedback = grade.feedback or f"<p>{html.escape(grade.detail)}</p>"
    head = f'<!DOCTYPE html><meta charset="utf-8"><title>{title}</title>'
    return f'{head}<body style="font-family: sans-serif"><h1>{title}</h1>{feedback}</body>'


def as_text(cell: str) -> str:
    """Keep a student's text from acting as a spreadsheet formula or a terminal command."""
    cell = "".join(each if each.isprintable() else " " for each in cell).strip()
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("submissions", type=Path, help="the folder of .py files")
    parser.add_argument("results", type=Path, help="the folder to write to")
    parser.add_argument("--seconds", type=float, default=60, help="the limit for one submission")
    arguments = parser.parse_args()
    paths = sorted(arguments.submissions.glob("*.[pP][yY]"))
    if not paths:
        parser.error(f"there are no .py files in {arguments.submissions}")
    arguments.results.mkdir(parents=True, exist_ok=True)
    with open(arguments.results / "grades.csv", "w", newline="", encoding="utf-8-sig") as file:
        table = csv.writer(file)
        table.writerow(["file", "result", "detail"])
        for path in paths:
            found = grade(path, arguments.game, arguments.seconds)
            table.writerow([as_text(path.name), found.result, as_text(found.detail)])
            feedback_page = arguments.results / f"{path.stem}.html"
            feedback_page.write_text(page(path.name, found), "utf-8", errors="replace")
            print(f"{as_text(path.name)}: {found.result}")


if __name__ == "__main__":
    multiprocessing.set_start_method("spawn")
    main()
