"""The recipes in docs/dataframes.md, run as written, and Dask when things go wrong."""

import re
import subprocess
import sys

import pandas as pd
import pytest

from tests.support.boards import PUZZLE
from tests.support.processes import ROOT

PAGE = (ROOT / "docs/dataframes.md").read_text("utf-8")
RECIPES = {
    name: (code, output)
    for name, code, output in re.findall(
        r"## (\w+).*?```python\n(.*?)```.*?text\n(.*?)```", PAGE, re.S
    )
}


@pytest.fixture
def run(tmp_path):
    puzzles = [PUZZLE.replace(".", "0"), "55" + "0" * 79, None, "0" * 80]
    frame = pd.DataFrame({"id": ["1", "#2", "3", "4"], "puzzle": puzzles})
    frame.to_csv(tmp_path / "puzzles.csv", index=False)
    (tmp_path / "puzzles.parquet").mkdir()
    for part in range(8):
        frame.to_parquet(tmp_path / f"puzzles.parquet/{part}.parquet")

    def run(code):
        (tmp_path / "recipe.py").write_text(code, encoding="utf-8")
        command = [sys.executable, "recipe.py"]
        done = subprocess.run(
            command, cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=300
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.mark.parametrize("name", ["pandas", "Polars", "DuckDB", "Dask"])
def test_recipe(run, name):
    code, output = RECIPES[name]
    assert run(code) == output


def test_the_pandas_recipe_keeps_a_blank_row(run, tmp_path):
    (tmp_path / "puzzles.csv").write_text(f"puzzle\n{PUZZLE}\n\n{PUZZLE}\n", encoding="utf-8")
    assert run(RECIPES["pandas"][0]).startswith("1 malformed board is missing")
