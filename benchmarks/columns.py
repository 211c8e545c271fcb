"""Dataframe columns of 81-character puzzles."""

import sys
from functools import partial
from typing import Any

import pandas as pd
import polars as pl
import pyarrow as pa

from benchmarks import arrays, boards
from benchmarks.harness import faster, megabytes, whole, within
from benchmarks.memory import peak_rise
from boardcheck import batch
from tests import seeded
from tests.reference import sudoku

COLUMNS = {"PyArrow": lambda array: array, "Polars": pl.Series, "pandas": pa.Array.to_pandas}


def strings(count: int) -> tuple[Any, Any]:
    picks, answers = boards.sudokus().picks(count)
    return pa.array(boards.sudokus().flat, pa.large_string()).take(picks), answers


def columns() -> None:
    array, answers = strings(boards.MANY)
    numbers = arrays.one_thread("`uint8` array", batch.is_valid_sudoku, *arrays.sudoku_array())
    runs = {
        name: arrays.one_thread(f"4M sudokus, {name}", batch.is_valid_sudoku, make(array), answers)
        for name, make in COLUMNS.items()
    }
    within(runs["PyArrow"], numbers, 2.5)
    within(runs["Polars"], numbers, 2.5)

    few = pd.Series(boards.sudokus().flat)
    mapped = partial(few.map, lambda flat: sudoku.is_valid(seeded.rows(flat, 9)))
    baseline = whole("`Series.map`", mapped, boards.sudokus().answers)
    faster(runs["pandas"], baseline, 500)
    objects = pd.Series(array.to_pylist(), dtype=object)
    name = "4M sudokus, pandas `object`"
    faster(arrays.one_thread(name, batch.is_valid_sudoku, objects, answers), baseline)

    for count in (1_000_000, 10_000_000) if sys.platform == "linux" else ():
        array, _ = strings(count)
        rise = max(
            peak_rise(partial(batch.is_valid_sudoku, make(array))) for make in COLUMNS.values()
        )
        megabytes(f"{count // 10**6}M rows, memory beyond the result", max(0, rise - count), 32)
