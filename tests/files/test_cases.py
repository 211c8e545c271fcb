"""Small files that are easy to get wrong.

`cases/expected.json` has each one's entries: a board, or the line and the kind of an error, or the
kind of refusal. A kind is the name of a variant of `Error`, `Problem` or `Refusal` in Rust.
Some cases have their titles too.
"""

import json
from pathlib import Path

import pytest

from boardcheck import BoardError
from tests.support.reading import each_entry, native_entries

FOLDER = Path(__file__).parent / "cases"
CASES = json.loads((FOLDER / "expected.json").read_text("utf-8"))


def entries_and_titles(case):
    data, options = (FOLDER / case["file"]).read_bytes(), case.get("options", {})
    kinds = iter(native_entries(data, case["game"], options).kinds_of_errors())
    found, titles = [], []
    try:
        for entry in each_entry(data, case["game"], **options):
            found.append(entry.board or {"line": entry.line, "error": next(kinds)})
            titles.append(entry.title)
    except BoardError:
        found.append({"refusal": next(kinds)})
    return found, titles


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_a_case(case):
    found, titles = entries_and_titles(case)
    assert found == case["entries"]
    assert titles == case.get("titles", titles)


def test_every_file_is_a_case():
    files = {path.name for path in FOLDER.iterdir()} - {"expected.json", ".gitattributes"}
    assert files == {case["file"] for case in CASES}
