"""Queries, streams and tables of one column give the answers of a list of the same boards."""

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from boardcheck import batch
from tests.support import seeded
from tests.support.errors import refusal
from tests.support.frames import assert_like_a_list, assert_slices_are_like_lists, chunked, outcome

FLAT = seeded.several(600, seeded.sudoku)
NUMBERS = seeded.numbers(FLAT).tolist()
COLUMNS = {
    "text": [*FLAT[:300], None, "?", *FLAT[300:]],
    "row strings": [*(seeded.rows(board, 9) for board in FLAT), None],
    "numbers": [*NUMBERS[:300], None, [10] * 81, *NUMBERS[300:]],
}
every_column = pytest.mark.parametrize("boards", COLUMNS.values(), ids=COLUMNS)
needs_collect_batches = pytest.mark.skipif(
    not hasattr(pl.LazyFrame, "collect_batches"), reason="needs a newer Polars"
)


@every_column
def test_a_table_of_one_column(boards):
    table = pa.table({"puzzle": chunked(pa.array(boards))})
    frames = [pl.DataFrame({"puzzle": boards}), pd.DataFrame({"puzzle": boards})]
    frames += [table, table.to_pandas(), table.to_pandas(types_mapper=pd.ArrowDtype)]
    for frame in frames:
        assert_slices_are_like_lists(batch.is_valid_sudoku, frame, boards)


def test_a_struct_of_one_field_has_nulls_and_slices_of_its_own():
    boards = COLUMNS["text"][5:]
    is_null = [at % 100 == 9 for at in range(len(boards))]
    field = pa.array(COLUMNS["text"])[5:]
    structs = pa.StructArray.from_arrays([field], ["puzzle"], mask=pa.array(is_null))
    expected = [None if null else board for board, null in zip(boards, is_null, strict=True)]
    assert_slices_are_like_lists(batch.is_valid_sudoku, structs, expected)


@pytest.mark.parametrize("table", [pa.table, pl.DataFrame, pd.DataFrame])
@pytest.mark.parametrize("cells", [[0, 1, 2], [".", "X", "O"]])
def test_a_board_of_one_cell_is_still_a_row(table, cells):
    symbols = [*cells[1:], cells[0]]
    found = batch.valid_tic_tac_toe(table({"cell": cells}), shape=(1, 1), k=1, symbols=symbols)
    assert found.tolist() == [True, True, False]


@needs_collect_batches
@pytest.mark.parametrize("boards", [*COLUMNS.values(), [None] * 3], ids=[*COLUMNS, "nulls"])
def test_polars_batches(boards):
    query = pl.LazyFrame({"puzzle": boards})
    for errors in ("raise", "mask"):
        found = outcome(batch.is_valid_sudoku, query.collect_batches(chunk_size=70), errors=errors)
        assert found == outcome(batch.is_valid_sudoku, boards, errors=errors)


@needs_collect_batches
def test_polars_batches_with_a_cell_in_each_column():
    batches = pl.LazyFrame(NUMBERS, orient="row").collect_batches(chunk_size=9)
    assert batch.is_valid_sudoku(batches).tolist() == batch.is_valid_sudoku(FLAT).tolist()


@pytest.fixture
def connection():
    import duckdb

    with duckdb.connect() as connection:
        yield connection


@every_column
def test_a_column_of_a_duckdb_relation(connection, boards):
    relation = connection.from_arrow(pa.table({"id": range(len(boards)), "puzzle": boards}))
    for errors in ("raise", "mask"):
        found = outcome(batch.is_valid_sudoku, relation["puzzle"], errors=errors)
        assert found == outcome(batch.is_valid_sudoku, boards, errors=errors)


def test_a_duckdb_relation_with_a_cell_in_each_column(connection):
    relation = connection.from_df(pd.DataFrame(NUMBERS))
    assert batch.is_valid_sudoku(relation).tolist() == batch.is_valid_sudoku(FLAT).tolist()


@pytest.mark.parametrize("first", [FLAT[0], "?"], ids=["a board", "no board"])
def test_a_duckdb_query_runs_once(connection, first):
    connection.execute("CREATE SEQUENCE runs")
    query = connection.sql(f"SELECT '{first}' AS puzzle WHERE nextval('runs') > 0")
    assert len(batch.is_valid_sudoku(query, errors="mask")) == 1
    assert connection.sql("SELECT currval('runs')").fetchall() == [(1,)]


def test_answers_and_givens_from_one_duckdb_connection(connection):
    answers, puzzles = zip(*seeded.several(300, seeded.graded), strict=True)
    relation = connection.from_arrow(pa.table({"answer": answers, "puzzle": puzzles}))
    found = batch.is_solved_sudoku(relation["answer"], givens=relation["puzzle"])
    assert found.tolist() == batch.is_solved_sudoku(answers, givens=puzzles).tolist()


def test_duckdb_over_a_stream_that_can_be_read_only_once(connection):
    relation = connection.from_arrow(pa.table({"puzzle": FLAT}).to_reader(100))
    assert batch.is_valid_sudoku(relation).tolist() == batch.is_valid_sudoku(FLAT).tolist()


@pytest.mark.parametrize("table", [pa.table, pl.DataFrame, pd.DataFrame])
def test_one_board_in_a_table_of_one_column_is_not_masked(table):
    rows = table({"row": seeded.rows(FLAT[0], 9)})
    assert "is one board" in str(refusal(batch.is_valid_sudoku, rows, errors="mask"))


def test_two_columns_of_a_table_are_not_guessed_between():
    table = pa.table({"puzzle": FLAT, "solution": FLAT})
    assert "pass that column" in str(refusal(batch.is_valid_sudoku, table))


@pytest.mark.parametrize(("library", "version"), [(pl, "1.38.1"), (pa, "15.0.2")])
def test_the_columns_of_an_old_library_are_never_exported(monkeypatch, library, version):
    def containers(boards):
        column = pl.Series(boards) if library is pl else pa.chunked_array([boards])
        return column, pl.DataFrame({"board": column}) if library is pl else pa.table(
            {"board": column}
        )

    monkeypatch.setattr(
        "boardcheck._containers.arrow.arrow_chunks", lambda *_: pytest.fail("exported")
    )
    with pytest.raises(pytest.fail.Exception):
        batch.is_valid_sudoku(containers(FLAT)[0])
    monkeypatch.setattr(library, "__version__", version)
    for boards in (COLUMNS["text"], COLUMNS["numbers"]):
        for each in containers(boards):
            assert_like_a_list(batch.is_valid_sudoku, each, boards)


def test_a_polars_column_of_objects():
    objects = pl.Series(COLUMNS["text"], dtype=pl.Object)
    for each in (objects, objects.to_frame()):
        assert_like_a_list(batch.is_valid_sudoku, each, COLUMNS["text"])


def test_a_pandas_string_column_of_two_chunks():
    boards = COLUMNS["text"]
    parts = [pd.Series(part, dtype="string[pyarrow]") for part in (boards[:200], boards[200:])]
    assert_like_a_list(batch.is_valid_sudoku, pd.concat(parts), boards)
