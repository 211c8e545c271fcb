"""Checks arrays that start or end at an unreadable page, so that one byte too many is a crash.

It also suits valgrind; see docs/development.md.
"""

import ctypes
import mmap

import numpy as np

import boardcheck
from boardcheck import batch

PAGE, PAGES = mmap.PAGESIZE, 16
memory = mmap.mmap(-1, (PAGES + 2) * PAGE)
start = ctypes.addressof(ctypes.c_char.from_buffer(memory))
for guard in (start, start + (PAGES + 1) * PAGE):
    assert ctypes.CDLL(None).mprotect(ctypes.c_void_p(guard), ctypes.c_size_t(PAGE), 0) == 0


def against_guards(array):
    for offset in (PAGE, (PAGES + 1) * PAGE - array.nbytes):
        placed = np.frombuffer(memory, array.dtype, array.size, offset).reshape(array.shape)
        placed[:] = array
        yield placed
        yield placed[::-1]


def is_solved(boards):
    return batch.is_solved_sudoku(boards, givens=boards)


for function, board, dtypes, answer in [
    (batch.is_valid_sudoku, [0] * 81, ["u1", "i2", ">f8"], True),
    (batch.is_valid_sudoku, "." * 81, ["S", "U"], True),
    (is_solved, "".join(boardcheck.solve_sudoku("." * 81)), ["S"], True),
    (
        lambda boards: batch.valid_tic_tac_toe(boards, symbols=(1, 2, 0)),
        [0] * 9,
        ["u1", "i1", "f4"],
        True,
    ),
    (batch.valid_tic_tac_toe, "." * 9, ["S"], True),
    (batch.num_rook_captures, "Rp" + "." * 62, ["S", "U"], 1),
]:
    for dtype in dtypes:
        for count in (1, 2, 31, 32, 33, 64, 65):
            for array in against_guards(np.array([board] * count, dtype)):
                assert function(array).tolist() == [answer] * count
print("ok")
