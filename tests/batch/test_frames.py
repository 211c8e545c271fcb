"""Every column and table gives the answers and the errors of a list of the same boards."""

import datetime
import io
import random
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from boardcheck import BoardError, batch, explain_sudoku, num_rook_captures, valid_tic_tac_toe
from tests.support import seeded
from tests.support.boards import PUZZLE, put
from tests.support.errors import refusal
from tests.support.frames import assert_like_a_list, assert_slices_are_like_lists, chunked, exporter
from tests.support.processes import linux_only, run_python

GAMES = {
    "sudoku": (batch.is_valid_sudoku, seeded.several(600, seeded.sudoku), 9, seeded.SYMBOLS),
    "tic-tac-toe": (batch.valid_tic_tac_toe, seeded.several(600, seeded.played), 3, "XO"),
}

TEXT_TYPES = ["string", "large_string", "string_view", "binary", "large_binary", "binary_view"]
TEXT_COLUMNS = {
    **{name: lambda b, name=name: pa.array(b, getattr(pa, name)()) for name in TEXT_TYPES},
    "chunked": lambda b: chunked(pa.array(b)),
    "dictionary": lambda b: chunked(pa.array(b).dictionary_encode()),
    "polars": pl.Series,
    "polars reordered": lambda b: pl.Series(b[::-1]).reverse(),
    "polars chunked": lambda b: pl.concat([pl.Series(b[:99]), pl.Series(b[99:])], rechunk=False),
    "polars categorical": lambda b: pl.Series(b, dtype=pl.Categorical),
    "polars enum": lambda b: pl.Series(b, dtype=pl.Enum(sorted(set(b) - {None}))),
    "polars object": lambda b: pl.Series(b, dtype=pl.Object),
    **{
        f"pandas {dtype}": lambda b, dtype=dtype: pd.Series(b, dtype=dtype)
        for dtype in (None, object, "string[python]", "string[pyarrow]", "category")
    },
    "pandas object categories": lambda b: pd.Series(b, dtype=object).astype("category"),
    "pandas index": pd.Index,
    "pandas array": pd.array,
}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("column", TEXT_COLUMNS.values(), ids=TEXT_COLUMNS)
def test_columns_of_text(column, game):
    function, flat, width, _ = GAMES[game]
    assert_like_a_list(function, column(flat), flat)
    # The lengths of the last two add up to those of two boards.
    odd = [
        None,
        put(flat[0], 4, "é"),
        "\n".join(seeded.rows(flat[0], width)),
        flat[0][1:],
        flat[0] + ".",
    ]
    boards = [*flat[:300], *odd, *flat[300:]]
    assert_slices_are_like_lists(function, column(boards), boards)
    boards = [*flat[:300], *odd[-2:]]
    assert_like_a_list(function, column(boards), boards)


def nested_boards(game):
    _, flat, width, symbols = GAMES[game]
    numbers = seeded.numbers(flat, symbols)
    yield [seeded.rows(board, width) for board in flat]
    yield [list(board) for board in flat]
    yield numbers.tolist()
    yield numbers.astype(float).tolist()
    yield numbers.reshape(-1, width, width).tolist()
    yield [[cell or None for cell in board] for board in numbers.tolist()]
    yield [[None if cell == "." else cell for cell in board] for board in flat]


@pytest.mark.parametrize("game", GAMES)
def test_columns_of_lists(game):
    function = GAMES[game][0]
    for clean in nested_boards(game):
        item, size = pa.array(clean).type.value_type, len(clean[0])
        damaged = [*clean[:300], None, [None, *clean[0][1:]], *clean[300:]]
        ragged = [*clean[:300], clean[0][1:], clean[0] + clean[0][:1], [], *clean[300:]]
        for boards in (clean, damaged, ragged):
            arrays = [pa.array(boards), chunked(pa.array(boards, pa.large_list(item)))]
            arrays += [] if boards is ragged else [pa.array(boards, pa.list_(item, size))]
            arrays += [pl.Series(array) for array in arrays]
            arrays += [pd.Series(boards), pd.Series(pd.arrays.ArrowExtensionArray(arrays[0]))]
            for array in arrays:
                assert_slices_are_like_lists(function, array, boards)


@pytest.mark.parametrize("dtype", ["u1", "i1", "i2", "u8", "f2", "f4"])
def test_lists_of_any_number(dtype):
    numbers = seeded.numbers(GAMES["sudoku"][1]).astype(dtype)
    numbers[400, 5] = 100
    array = pa.FixedSizeListArray.from_arrays(numbers.ravel(), 81)
    assert_slices_are_like_lists(batch.is_valid_sudoku, array, numbers.tolist())


@pytest.mark.parametrize("game", GAMES)
def test_tables(game):
    function = GAMES[game][0]
    for rows in nested_boards(game):
        if isinstance(rows[0][0], list):
            continue
        rows = [row if any(row) else rows[0] for row in rows]
        rows[300] = [None] * len(rows[0])
        table = pa.table(
            {f"c{at}": list(cells) for at, cells in enumerate(zip(*rows, strict=True))}
        )
        frame = table.to_pandas().set_axis([f"row {row}" for row in range(len(rows))])
        tables = [table, table.to_batches()[0], table.to_struct_array(), pl.DataFrame(table)]
        tables += [frame, frame.convert_dtypes(), table.to_pandas(types_mapper=pd.ArrowDtype)]
        for each in tables:
            assert_slices_are_like_lists(function, each, [*rows[:300], None, *rows[301:]])


def test_tables_of_mixed_types():
    columns = {"a": ["X", None, "O"], "b": ["o", None, "?"], "c": [np.nan] * 3}
    for last in (pa.array([None] * 3, pa.int8()), pa.nulls(3)):
        table = pa.table(columns | dict.fromkeys("defghi", last))
        for each in (table, pl.DataFrame(table), table.to_pandas()):
            assert batch.valid_tic_tac_toe(each, errors="mask").tolist() == [True, None, None]
            error = refusal(batch.valid_tic_tac_toe, each)
            assert (error.code, error.index) == ("null", 1)


@pytest.mark.parametrize(
    "boards",
    [
        [None] * 3,
        [True, False],
        [datetime.date(2020, 1, 1)],
        [[True] * 81],
        [[Decimal(0)] * 81],
        [[None] * 81],
        [5.3e80, float("nan")],
    ],
    ids=lambda boards: repr(boards)[:20],
)
def test_columns_of_other_types(boards):
    for column in (pa.array, pl.Series, lambda boards: pd.Series(boards, dtype=object)):
        assert_like_a_list(batch.is_valid_sudoku, column(boards), boards)


def test_columns_of_nothing_but_nulls():
    for column in (pa.nulls(81, pa.string()), pl.Series([None] * 81, dtype=pl.String)):
        assert batch.is_valid_sudoku(column, errors="mask").mask.all()


def test_anything_that_exports_arrow_or_an_array():
    function, flat, _, _ = GAMES["sudoku"]
    assert_like_a_list(function, exporter(pa.array(flat), "__arrow_c_array__"), flat)
    assert_like_a_list(function, exporter(chunked(pa.array(flat)), "__arrow_c_stream__"), flat)
    assert_like_a_list(function, exporter(seeded.numbers(flat), "__array__"), flat)
    with pytest.raises(TypeError, match=r"^boards has an Arrow type"):
        function(exporter(pa.array([True]), "__arrow_c_array__"))


def test_a_stream_that_fails_says_why():
    rows = pa.record_batch(dict.fromkeys("abcdefghi", pa.array([0])))

    def batches():
        yield rows
        raise RuntimeError("disk on fire")

    with pytest.raises(OSError, match="disk on fire"):
        batch.valid_tic_tac_toe(
            pa.RecordBatchReader.from_batches(rows.schema, batches()), symbols=(1, 2, 0)
        )


def test_offsets_that_point_outside_the_buffer():
    offsets = pa.py_buffer(np.array([0, 9, 10**9, 18], "i4"))
    array = pa.Array.from_buffers(pa.string(), 3, [None, offsets, pa.py_buffer(b"." * 18)])
    assert batch.valid_tic_tac_toe(array, errors="mask").tolist() == [True, None, None]


def test_the_other_functions_take_columns():
    answers, puzzles = zip(*seeded.several(600, seeded.graded), strict=True)
    found = batch.is_solved_sudoku(chunked(pa.array(answers)), givens=pl.Series(puzzles))
    assert found.tolist() == batch.is_solved_sudoku(answers, givens=puzzles).tolist()
    assert batch.count_sudoku_solutions(pd.Series([PUZZLE]), limit=999).tolist() == [181]
    fens = [board.fen() for board in seeded.chess_game(random.Random(1))]
    assert_like_a_list(batch.num_rook_captures, pl.Series(fens), fens)


@pytest.mark.parametrize("bad", [None, "?"])
def test_one_bad_row_among_millions(bad):
    good = pl.Series([PUZZLE]).new_from_index(0, 1_000_000)
    column = pl.concat([good, good, pl.Series([bad], dtype=pl.String), good], rechunk=False)
    assert refusal(batch.is_valid_sudoku, column).index == 2_000_000
    found = batch.is_valid_sudoku(column, errors="mask")
    assert (found.sum(), found.mask.nonzero()[0].tolist()) == (3_000_000, [2_000_000])


def test_puzzles_read_as_numbers_get_the_cure():
    text = "puzzle\n" + PUZZLE.replace(".", "0")
    as_float = pl.read_csv(io.StringIO(text), schema={"puzzle": pl.Float64})
    for frame in (pd.read_csv(io.StringIO(text), dtype=float), as_float):
        assert "dtype=str" in str(refusal(batch.is_valid_sudoku, frame["puzzle"]))
    whole = pd.Series([int(text.split()[1])])
    assert "dtype=str" in str(refusal(batch.is_valid_sudoku, whole))
    assert "infer_schema=False" in str(refusal(batch.is_valid_sudoku, as_float))


def test_pandas_without_pyarrow():
    code = """
        import sys
        class Absent:
            def find_spec(name, *_):
                if name == "pyarrow":
                    raise ModuleNotFoundError(name)
        sys.meta_path.insert(0, Absent)
        import pandas as pd, boardcheck
        for dtype in (None, "string", "category"):
            column = pd.Series(["X........", None], dtype=dtype)
            print(boardcheck.batch.valid_tic_tac_toe(column, errors="mask").tolist(), end="")
        assert "pyarrow" not in sys.modules
    """
    assert run_python(code) == "[True, None]" * 3


@linux_only
@pytest.mark.parametrize("wrap", ["", "pl.Series", "pd.arrays.ArrowExtensionArray"])
def test_columns_are_not_copied(wrap):
    code = f"""
        import pandas as pd, polars as pl, pyarrow as pa, boardcheck
        from benchmarks.memory import peak_rise
        column = {wrap}(pa.repeat("." * 81, 1_000_000))
        print(peak_rise(lambda: boardcheck.batch.is_valid_sudoku(column)) < 16e6)
    """
    assert run_python(code) == "True"


def test_one_board_in_a_table_is_not_coerced():
    frame = pd.DataFrame(
        [["X", None, None], [None, "O", None], [None, None, "X"]], dtype="category"
    )
    assert valid_tic_tac_toe(pa.Table.from_pandas(frame)) is valid_tic_tac_toe(frame) is True
    flags = {"a": [True, False, False], "b": [0] * 3, "c": [0] * 3}
    for table in (pl.DataFrame, pa.table, pd.DataFrame):
        assert refusal(valid_tic_tac_toe, table(flags)).position == (0, 0)
    rows = pl.Series([[0] * 3, [0] * 3, None], dtype=pl.Array(pl.Int8, 3))
    assert refusal(valid_tic_tac_toe, rows, symbols=(1, 2, 0)).position == (2,)
    assert valid_tic_tac_toe(pl.Series([1] + [0] * 8, dtype=pl.Int128), symbols=(1, 2, 0))


def test_tensors_keep_their_shape_and_order():
    answer = seeded.numbers([seeded.solved_sudoku(random.Random(1), (2, 3))] * 2).reshape(2, 6, 6)
    tensors = pa.FixedShapeTensorArray.from_numpy_ndarray(
        answer.swapaxes(1, 2).copy().swapaxes(1, 2)
    )
    assert batch.is_valid_sudoku(pa.chunked_array([tensors]), box=(2, 3)).tolist() == [True] * 2
    tensors = pa.FixedShapeTensorArray.from_numpy_ndarray(np.zeros((2, 3, 27), "u1"))
    assert refusal(batch.is_valid_sudoku, tensors).code == "shape"


def test_a_table_with_a_column_of_only_nulls():
    table = pa.table(
        {str(at): [None if cell == "." else int(cell)] for at, cell in enumerate(PUZZLE)}
    )
    frame = pl.DataFrame(table)
    for each in (table, table.to_reader(), table.to_struct_array(), frame, frame.to_struct()):
        assert batch.is_valid_sudoku(each).tolist() == [True]


def test_arrow_scalars():
    for boards in ([PUZZLE, "?", None], [seeded.rows(PUZZLE, 9), ["?"], None]):
        assert_like_a_list(batch.is_valid_sudoku, list(pa.array(boards)), boards)


def test_containers_that_need_converting_say_so():
    records = np.zeros(2, "i1," * 81)
    for boards, cure in ((records, "structured_to_unstructured"), (pl.LazyFrame(), "collect")):
        with pytest.raises(TypeError, match=f"^boards .*{cure}"):
            batch.is_valid_sudoku(boards)
    odd = [records[0], memoryview(np.zeros((9, 9), int))]
    assert batch.is_valid_sudoku(odd, errors="mask").tolist() == [None, True]


def test_violations_make_a_table():
    violations = explain_sudoku("55" + "." * 79).violations
    assert pl.DataFrame(list(violations))["rule"].to_list() == ["row", "box"]


def test_a_column_of_fens_gives_what_single_calls_give():
    def count(text):
        try:
            return num_rook_captures(text, rook="white")
        except BoardError:
            return None

    rng = random.Random(1)
    texts = [board.fen() for board in seeded.chess_game(rng, 200)] + ["R" + "." * 62 + "p"]
    for text in texts * 10:
        at = rng.randrange(len(text))
        texts.append(
            text[:at] + rng.choice(["", "/", "1", "9", ".", "~", "\n", "é"]) + text[at + 1 :]
        )
    found = batch.num_rook_captures(pa.array(texts), rook="white", errors="mask")
    assert found.tolist() == [count(text) for text in texts]
