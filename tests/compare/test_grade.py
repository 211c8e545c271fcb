"""examples/grade.py gives every submission a row and a page, whatever the submission does."""

import csv
import inspect
import subprocess
import sys

from tests.compare.right_solutions import rook_with_steps
from tests.support.processes import ROOT

RIGHT = inspect.getsource(rook_with_steps)
CLASS = "class Solution:\n    def numRookCaptures(self, board: List[List[str]]) -> int:\n        "
SUBMISSIONS = {
    "=formula.py": (f"print('hello')\n{RIGHT}\n{CLASS}return rook_with_steps(board)", "passed"),
    "UPPER.PY": (
        "x: Optional[int] = defaultdict(set)\n"
        + RIGHT.replace("rook_with_steps", "num_rook_captures"),
        "passed",
    ),
    "wrong.py": (f"{CLASS}print('<b>'); return 0", "failed"),
    "exits_in_a_call.py": (f"{CLASS}raise SystemExit(0)", "failed"),
    "syntax.py": ("def f(:", "error"),
    "raises.py": ("raise ValueError('<b>')", "error"),
    "empty.py": ("", "error"),
    "imports_ours.py": ("from boardcheck import *", "error"),
    "exits.py": ("import sys; sys.exit(0)", "exited"),
    "exits_hard.py": (f"import os\n{CLASS}os._exit(0)", "exited"),
}


def graded(folder, sources, *options):
    for name, source in sources.items():
        (folder / name).write_text(source, "utf-8")
    results = folder / "results"
    command = [sys.executable, ROOT / "examples/grade.py", "rook", folder, results, *options]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300)
    assert (done.returncode, done.stderr, len(done.stdout.splitlines())) == (0, "", len(sources))
    with open(results / "grades.csv", encoding="utf-8-sig", newline="") as file:
        rows = {row["file"]: row for row in csv.DictReader(file)}
    return rows, {page.stem: page.read_text("utf-8") for page in results.glob("*.html")}


def test_each_submission_gets_a_row_and_a_page(tmp_path):
    rows, pages = graded(tmp_path, {name: source for name, (source, _) in SUBMISSIONS.items()})
    expected = {name.replace("=", "'="): result for name, (_, result) in SUBMISSIONS.items()}
    assert {name: row["result"] for name, row in rows.items()} == expected
    assert rows["wrong.py"]["detail"].startswith("north south west east")
    assert len(pages) == len(SUBMISSIONS)
    assert "It returned 0, but the right answer is 1." in pages["wrong"]
    assert "&lt;b&gt;" in pages["wrong"]
    assert "ValueError: &lt;b&gt; (line 1)" in pages["raises"]
    assert rows["exits.py"]["detail"] == "SystemExit: 0 (line 1)"
    assert "line 1" in pages["syntax"]


def test_a_submission_that_hangs_on_import_is_stopped(tmp_path):
    rows, pages = graded(tmp_path, {"hangs.py": "while True: pass"}, "--seconds", "1")
    assert rows["hangs.py"]["result"] == "timeout"
    assert "did not finish" in pages["hangs"]
