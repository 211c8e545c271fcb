import numpy as np
import pytest

from boardcheck import batch
from tests.reference import sudoku
from tests.support import seeded
from tests.support.boards import POSITION, PUZZLE, ROWS, put
from tests.support.errors import refusal
from tests.support.processes import run_python

FLAT = seeded.several(300, seeded.sudoku)
EXPECTED = [sudoku.is_valid(seeded.rows(board, 9)) for board in FLAT]
NUMBERS = seeded.numbers(FLAT)


def unaligned(array):
    return np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


LAYOUTS = [
    lambda a: a,
    np.asfortranarray,
    unaligned,
    lambda a: a[::-1].copy()[::-1],
    lambda a: a[..., ::-1].copy()[..., ::-1],
    lambda a: np.repeat(a, 2, axis=0)[::2],
    lambda a: np.repeat(a, 3, axis=-1)[..., ::3],
]


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("dtype", [*"bBhHiIlLqQefdgO"])
def test_numbers_of_any_type_order_and_strides(dtype, order):
    numbers = NUMBERS.astype(np.dtype(dtype).newbyteorder(order))
    for layout in LAYOUTS:
        if dtype == "O" and layout is unaligned:
            continue
        for array in (numbers, numbers.reshape(-1, 9, 9)):
            found = batch.is_valid_sudoku(layout(array))
            assert (type(found), found.dtype, found.tolist()) == (np.ndarray, bool, EXPECTED)


@pytest.mark.parametrize("dtype", ["S", "U", ">U", "S100", ">U100", "O", "T"])
def test_strings_of_any_type(dtype):
    if dtype == "T" and not hasattr(getattr(np, "dtypes", None), "StringDType"):
        pytest.skip("needs NumPy 2")
    rows = [seeded.rows(board, 9) for board in FLAT]
    for boards in (FLAT, rows, [list(b) for b in FLAT], [[list(r) for r in b] for b in rows]):
        for layout in LAYOUTS:
            if dtype not in "OT" or layout is not unaligned:
                assert batch.is_valid_sudoku(layout(np.array(boards, dtype))).tolist() == EXPECTED


def test_iterables_of_any_length():
    for boards in (tuple(FLAT), iter(FLAT), dict(enumerate(FLAT)).values(), list(NUMBERS)):
        assert batch.is_valid_sudoku(boards).tolist() == EXPECTED
    many = (board for _ in range(200) for board in FLAT)
    assert batch.is_valid_sudoku(many, errors="mask").tolist() == EXPECTED * 200


def test_answers_of_unknown_length_are_an_ordinary_array():
    found = batch.num_rook_captures(POSITION for _ in range(40_000))
    assert (type(found), found.dtype, found.shape) == (np.ndarray, np.int64, (40_000,))
    found += 1
    assert found.flags.aligned
    assert set(found.tolist()) == {4}


@pytest.mark.parametrize("change", [list.pop, lambda boards: boards.append(PUZZLE)])
def test_a_list_that_changes_length_while_it_is_read(change):
    class Meddler(list):
        def __iter__(self):
            change(boards)
            return super().__iter__()

    boards = [*FLAT * 100, Meddler(ROWS), PUZZLE]
    found = batch.is_valid_sudoku(boards)
    assert len(boards) != 30_002
    assert found.tolist() == EXPECTED * 100 + [True] * (len(boards) - 30_000)


@pytest.mark.parametrize(
    "boards", [[], iter([]), np.array([]), np.zeros((0, 81)), np.array([], "S1")]
)
def test_no_boards(boards):
    found = batch.num_rook_captures(boards)
    assert (found.shape, found.dtype) == ((0,), np.int64)


def test_a_memoryview_is_read_like_its_array():
    for array in (NUMBERS, NUMBERS.reshape(-1, 9, 9), np.asfortranarray(NUMBERS.astype(">i4"))):
        assert batch.is_valid_sudoku(memoryview(array)).tolist() == EXPECTED
    characters = memoryview("".join(FLAT).encode()).cast("c", (len(FLAT), 81))
    assert batch.is_valid_sudoku(characters).tolist() == EXPECTED
    one = memoryview(NUMBERS[0].reshape(9, 9))
    assert "is one board" in str(refusal(batch.is_valid_sudoku, one, errors="mask"))


def test_broadcast_rows_and_cells():
    assert (
        batch.is_valid_sudoku(np.broadcast_to(NUMBERS[0], (70, 81))).tolist() == EXPECTED[:1] * 70
    )
    assert batch.is_valid_sudoku(np.broadcast_to([[0], [5]], (2, 81))).tolist() == [True, False]


@pytest.mark.parametrize(
    ("dtype", "value"),
    [
        ("u1", 10),
        ("u1", 53),
        ("i1", -1),
        ("i2", 257),
        ("u8", 2**32 + 1),
        ("f4", 1.5),
        ("f8", 1e-300),
        ("f8", np.inf),
    ],
)
def test_a_bad_number_never_wraps_to_a_good_one(dtype, value):
    array = NUMBERS.astype(dtype)
    array[70, 22] = value
    error = refusal(batch.is_valid_sudoku, array)
    assert (error.code, error.position, error.index) == ("cell", (2, 4), 70)
    assert str(error).startswith(f"boards[70][2][4] is {value};")


def test_255_is_not_minus_one():
    array = np.array([[1, -1, 0, 0, 0, 0, 0, 0, 0]] * 70)
    assert batch.valid_tic_tac_toe(array.astype("i1"), symbols=(1, -1, 0)).all()
    assert batch.valid_tic_tac_toe(array.astype("u1"), symbols=(1, -1, 0), errors="mask").mask.all()


@pytest.mark.parametrize("dtype", ["?", "m8[ns]", "M8[ns]", "c16"])
def test_other_types_are_not_cells(dtype):
    assert refusal(batch.is_valid_sudoku, NUMBERS.astype(dtype)).code == "cell"


def test_a_wide_character_is_not_its_low_byte():
    assert refusal(batch.is_valid_sudoku, np.array([put(PUZZLE, 3, "\u0131")])).position == (0, 3)


def test_missing_boards_and_other_entries():
    for entry, code in [
        (None, "null"),
        (np.nan, "null"),
        (5, "shape"),
        ({}, "shape"),
        ("", "shape"),
    ]:
        error = refusal(batch.is_valid_sudoku, [PUZZLE, entry])
        assert (error.code, error.position, error.index) == (code, (), 1)
    for array in (np.zeros((2, 80)), np.zeros((2, 3, 27)), np.zeros((2, 0)), np.zeros(2)):
        assert refusal(batch.is_valid_sudoku, array).code == "shape"


def test_a_row_with_a_masked_cell_is_missing():
    array = np.ma.array(NUMBERS)
    array[7, 3] = np.ma.masked
    for boards in (array, list(array), array.astype(object)):
        error = refusal(batch.is_valid_sudoku, boards)
        assert (error.code, error.index) == ("null", 7)
        found = batch.is_valid_sudoku(boards, errors="mask")
        assert found.tolist() == [*EXPECTED[:7], None, *EXPECTED[8:]]


def test_masked_boards_stay_out_of_sums():
    counts = batch.num_rook_captures([POSITION, "." * 64, None, POSITION], errors="mask")
    assert (counts.data.tolist(), counts.sum(), counts.mean()) == ([3, -1, -1, 3], 6, 3)
    valid = batch.is_valid_sudoku([PUZZLE, "?"], errors="mask")
    assert valid.data.tolist() == valid.filled().tolist() == [True, False]
    assert batch.is_valid_sudoku([PUZZLE], errors="mask").mask.tolist() == [False]


@pytest.mark.parametrize("threads", [None, 1, 2, 7, 10**6])
def test_threads_change_no_answer_and_no_error(threads):
    array = np.tile(NUMBERS, (2000, 1))
    assert batch.is_valid_sudoku(array, threads=threads).tolist() == EXPECTED * 2000
    array[70_001::997, 5] = 99
    assert refusal(batch.is_valid_sudoku, array, threads=threads).index == 70_001
    mask = batch.is_valid_sudoku(array, errors="mask", threads=threads).mask
    assert np.flatnonzero(mask).tolist() == list(range(70_001, len(array), 997))


@pytest.mark.parametrize("errors", ["raise", "mask"])
def test_one_board_is_not_a_batch(errors):
    for board in (PUZZLE, PUZZLE.encode()):
        with pytest.raises(TypeError, match=r"^boards is one board"):
            batch.is_valid_sudoku(board, errors=errors)
    for board in (ROWS, list(PUZZLE), NUMBERS[0], NUMBERS[0].reshape(9, 9), ["." * 9] * 9):
        assert "is one board" in str(refusal(batch.is_valid_sudoku, board, errors=errors))


def test_nine_nulls_are_not_one_board():
    assert batch.valid_tic_tac_toe([None] * 9, errors="mask").mask.all()


@pytest.mark.parametrize("boards", [None, 5, {PUZZLE}, {PUZZLE: 1}, np.array(PUZZLE)])
def test_what_is_no_batch_is_a_type_error(boards):
    with pytest.raises(TypeError, match=r"^boards is "):
        batch.is_valid_sudoku(boards)


def test_every_vector_path_gives_the_same_answers():
    code = """
        import random, boardcheck
        from tests.support import seeded
        rng = random.Random(1)
        print(boardcheck._native.VECTOR_PATH)
        for name, make in [("is_valid_sudoku", seeded.sudoku), ("valid_tic_tac_toe", seeded.played),
                           ("num_rook_captures", seeded.rook)]:
            boards = [make(rng) for _ in range(300)]
            print(getattr(boardcheck.batch, name)(boards).tolist())
            print(list(map(getattr(boardcheck, name), boards)))
    """
    path, *scalar = run_python(code, BOARDCHECK_SIMD="scalar").splitlines()
    assert path == "scalar"
    for cap in ("avx2", ""):
        path, *found = run_python(code, BOARDCHECK_SIMD=cap).splitlines()
        assert found == scalar
        assert (cap, path) != ("avx2", "avx512")
