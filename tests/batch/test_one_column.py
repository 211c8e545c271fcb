"""Tables with one column, and boards that a CSV reader has turned into numbers."""

from decimal import Decimal

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.csv
import pytest

from boardcheck import BoardError, batch, solve_sudoku
from tests.support.boards import ANSWER, PUZZLE


def read_with_pandas(path):
    frame = pd.read_csv(path)
    if isinstance(frame["answer"][0], str):
        pytest.skip("pandas before 3 keeps a number as text if it does not fit in 64 bits")
    return frame


READERS = {
    "DuckDB": duckdb.read_csv,
    "DuckDB to PyArrow": lambda path: pa.table(duckdb.read_csv(path)),
    "DuckDB to a PyArrow column": lambda path: pa.table(duckdb.read_csv(path))[0],
    "DuckDB to Polars": lambda path: duckdb.read_csv(path).pl(),
    "pandas": read_with_pandas,
    "pandas as floats": lambda path: pd.read_csv(path, dtype=float),
    "Polars as floats": lambda path: pl.read_csv(path, schema={"answer": pl.Float64}),
    "PyArrow": pyarrow.csv.read_csv,
    "PyArrow as a stream": pyarrow.csv.open_csv,
    "PyArrow as a struct": lambda path: pyarrow.csv.read_csv(path).to_struct_array(),
}
BATCH = pa.record_batch({"answer": [ANSWER, None]})
TABLES = {
    "record batch": lambda: BATCH,
    "stream": lambda: pa.table(BATCH).to_reader(),
    "struct": BATCH.to_struct_array,
    "table of a struct": lambda: pa.table({"row": BATCH.to_struct_array()}),
    "Polars struct": lambda: pl.DataFrame(BATCH).to_struct("row"),
    "DuckDB struct": lambda: duckdb.from_arrow(BATCH).select("{'answer': answer}"),
    "tuples": lambda: [(ANSWER,), (None,)],
    "JSON": lambda: pa.array([ANSWER, None], pa.json_()),
}


@pytest.mark.parametrize("box", [(2, 2), (2, 3), (3, 3)], ids=str)
@pytest.mark.parametrize("reader", READERS)
def test_answers_that_were_read_as_numbers_raise(reader, box, tmp_path):
    answer = "".join(solve_sudoku("." * (box[0] * box[1]) ** 2, box=box))
    (tmp_path / "answers.csv").write_text(f"answer\n{answer}\n{answer}\n", "utf-8")
    for function, options in [
        (batch.score_sudoku, {"givens": "." + answer[1:]}),
        (batch.is_valid_sudoku, {"errors": "mask"}),
    ]:
        with pytest.raises((BoardError, TypeError), match="as text"):
            function(READERS[reader](str(tmp_path / "answers.csv")), box=box, **options)


def test_a_decimal_that_no_float_holds_is_a_number_too():
    with pytest.raises(BoardError, match="as text"):
        batch.score_sudoku([Decimal(ANSWER)], givens=PUZZLE)


@pytest.mark.parametrize("wrap", [lambda it: it, pa.table, lambda it: pa.table(it).to_reader()])
def test_an_extension_type_that_is_not_known_is_refused(wrap):
    field = pa.field("answer", pa.string(), metadata={"ARROW:extension:name": "example.secret"})
    boards = wrap(pa.record_batch([[ANSWER]], schema=pa.schema([field])))
    with pytest.raises(BoardError, match=r"extension type 'example\.secret'"):
        batch.score_sudoku(boards, givens=PUZZLE)


@pytest.mark.parametrize("is_old", [False, True])
@pytest.mark.parametrize("table", TABLES)
def test_a_table_with_one_column_of_boards_is_unwrapped(table, is_old, monkeypatch):
    boards = TABLES[table]()
    if is_old:
        monkeypatch.setattr(pa, "__version__", "15.0.0")
        monkeypatch.setattr(pl, "__version__", "1.0.0")
    assert batch.is_solved_sudoku(boards, givens=PUZZLE, errors="mask").tolist() == [True, None]
