"""Hostile conditions: guard pages, races, leaks and a memory cap. A crash fails only its test."""

import itertools
import sysconfig
import threading

import numpy as np
import pyarrow as pa
import pytest

from boardcheck import batch
from tests.support.processes import linux_only, run_python


@linux_only
def test_arrays_that_touch_unreadable_pages():
    assert run_python("import tests.support.guard_pages") == "ok"


def test_lists_that_another_thread_keeps_changing():
    # Arrays are left out: writing to one while a call reads it is a data race, and undefined.
    code = """
        import sys, threading, boardcheck
        from boardcheck import batch
        sys.setswitchinterval(1e-5)
        rows, cells = ["." * 9] * 9, [["."] * 9 for _ in range(9)]
        many = [rows, cells] * 50
        done = threading.Event()

        def meddle():
            while not done.is_set():
                for each, item in ((rows, "".join(["."] * 9)), (cells[4], "."), (many, rows)):
                    size = len(each)
                    each.clear()
                    each.extend([item] * size)

        thread = threading.Thread(target=meddle)
        thread.start()
        answers = set()
        try:
            for _ in range(300):
                for board in (rows, cells) * 50:
                    try:
                        answers.add(boardcheck.is_valid_sudoku(board))
                    except boardcheck.BoardError:
                        pass
                found = batch.is_valid_sudoku(many, errors="mask")
                answers.update(found.compressed().tolist())
        finally:
            done.set()
        print(answers)
    """
    assert run_python(code) == "{True}"


def test_a_cell_that_empties_its_own_board():
    code = """
        import boardcheck
        class Cell:
            def __index__(self):
                board.clear()
                return 0
        board = [Cell() for _ in range(81)]
        print(boardcheck.is_valid_sudoku(board))
    """
    assert run_python(code) == "True"


def test_batches_on_many_threads_at_once():
    code = """
        import random
        from concurrent.futures import ThreadPoolExecutor
        from boardcheck import batch
        from tests.support import seeded
        rng = random.Random(1)
        boards = [seeded.sudoku(rng) for _ in range(500)]
        inputs = [boards * 20, seeded.numbers(boards * 400)] * 8
        alone = [batch.is_valid_sudoku(each, threads=1).tolist() for each in inputs]
        with ThreadPoolExecutor(8) as pool:
            print([found.tolist() for found in pool.map(batch.is_valid_sudoku, inputs)] == alone)
    """
    assert run_python(code) == "True"


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="has a GIL")
def test_importing_leaves_the_gil_off():
    assert run_python("import sys, boardcheck; print(sys._is_gil_enabled())") == "False"


@linux_only
def test_failing_calls_leak_nothing():
    code = """
        import io, sys, numpy as np, boardcheck
        from benchmarks.memory import peak_rise
        rows, array = ["?" * 9] * 9, np.full((2, 81), 99)
        calls = [
            lambda: boardcheck.is_valid_sudoku(rows),
            lambda: boardcheck.is_valid_sudoku(None),
            lambda: boardcheck.is_valid_sudoku(rows, box=(0, 3)),
            lambda: boardcheck.valid_tic_tac_toe([[1, 2, -1]] * 3),
            lambda: boardcheck.num_rook_captures("8/8/8/8/8/8/8/\\\\ud800"),
            lambda: boardcheck.explain_sudoku(rows, givens=rows),
            lambda: boardcheck.solve_sudoku(rows),
            lambda: boardcheck.batch.is_valid_sudoku([rows]),
            lambda: boardcheck.batch.is_valid_sudoku(array),
            lambda: next(boardcheck.read_boards(io.StringIO('{"a":'), "sudoku")),
        ]

        def fail(times):
            failures = 0
            for call in calls:
                for _ in range(times):
                    try:
                        call()
                    except (TypeError, ValueError):
                        failures += 1
            assert failures == times * len(calls)

        fail(1000)
        counts = lambda: [sys.getrefcount(each) for each in (rows, rows[0], array)]
        before = counts()
        print(peak_rise(lambda: fail(30_000)) < 1e6, counts() == before)
    """
    assert run_python(code) == "True True"


@linux_only
def test_a_result_too_large_for_memory_raises():
    code = """
        import resource, numpy as np
        from boardcheck import batch
        resource.setrlimit(resource.RLIMIT_AS, (8 << 30, 8 << 30))
        boards = np.broadcast_to(np.zeros(81, "u1"), (10**12, 81))
        for options in ({}, {"errors": "mask"}):
            try:
                batch.is_valid_sudoku(boards, **options)
            except MemoryError:
                print("MemoryError")
    """
    assert run_python(code, OPENBLAS_NUM_THREADS="1").split() == ["MemoryError"] * 2


@linux_only
def test_long_batches_of_answers_and_solutions_need_no_memory_beyond_the_result():
    code = """
        import random, numpy as np
        from benchmarks.memory import peak_rise
        from boardcheck import batch
        from tests.support import seeded
        rng, count = random.Random(1), 300_000
        full = seeded.solved_sudoku(rng)
        puzzles = np.broadcast_to(seeded.numbers(["." * 5 + full[5:]]), (count, 81))
        calls = [
            (lambda boards: batch.score_sudoku(boards, givens=boards), 34),
            (lambda boards: batch.solve_sudoku(boards), 81),
        ]
        for call, bytes_each in calls:
            call(puzzles[:20_000])
            print(peak_rise(lambda: call(puzzles)) < bytes_each * count + 8e6)
    """
    assert run_python(code).split() == ["True"] * 2


def test_a_second_interpreter_is_refused_and_harms_nothing():
    pytest.importorskip("_testcapi")
    code = """
        import _testcapi, boardcheck
        boardcheck.BoardError
        _testcapi.run_in_subinterp(
            "try: import boardcheck; boardcheck.is_valid_sudoku('')\\n"
            "except Exception as error: print(type(error).__name__, flush=True)"
        )
        try:
            boardcheck.is_valid_sudoku("")
        except boardcheck.BoardError as error:
            print(error.code)
    """
    assert run_python(code).split() == ["ImportError", "shape"]


def test_arrow_text_that_changes_during_a_call_gives_answers_or_masks():
    # The vector path declines a FEN that starts with a space.
    fens, count = [b" p7/8/8/8/8/8/8/R7", b" 88/8/8/8/8/8/8/88"], 2000
    text = np.frombuffer(bytearray(fens[0] * count), np.uint8)
    column = pa.Array.from_buffers(pa.binary(len(fens[0])), count, [None, pa.py_buffer(text)])
    versions = [np.frombuffer(fen * count, np.uint8) for fen in fens]
    is_done = threading.Event()

    def write():
        for version in itertools.cycle(versions):
            if is_done.is_set():
                return
            text[:] = version

    writer = threading.Thread(target=write)
    writer.start()
    try:
        for _ in range(100):
            assert set(batch.num_rook_captures(column, errors="mask").compressed()) <= {0, 1}
    finally:
        is_done.set()
        writer.join()
