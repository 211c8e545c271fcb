"""Small files that are easy to get wrong.

`cases/expected.json` has each one's entries: a board, an error's line and cause, or the cause for
which the file is refused. Some have their titles too.
"""

import json
from pathlib import Path

import pytest

from boardcheck import BoardError
from tests.support.reading import each_entry

FOLDER = Path(__file__).parent / "cases"
CASES = json.loads((FOLDER / "expected.json").read_text("utf-8"))


def cause(error):
    """The message without its subject, its line and its cure."""
    complaint = str(error).split(" (line ")[0].split(";")[0]
    return complaint.removeprefix("board ").removeprefix("source ")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_a_case(case):
    data, found, titles = (FOLDER / case["file"]).read_bytes(), [], []
    try:
        for entry in each_entry(data, case["game"], **case.get("options", {})):
            found.append(entry.board or {"line": entry.line, "error": cause(entry.error)})
            titles.append(entry.title)
    except BoardError as refusal:
        found.append({"refusal": cause(refusal)})
    assert found == case["entries"]
    assert titles == case.get("titles", titles)


def test_every_file_is_a_case():
    files = {path.name for path in FOLDER.iterdir()} - {"expected.json", ".gitattributes"}
    assert files == {case["file"] for case in CASES}
