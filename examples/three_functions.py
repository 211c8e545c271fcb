"""The three functions, each on one board."""

import boardcheck

sudoku = [
    "..4.6....",
    "7...2..1.",
    ".9.....3.",
    "3..9....4",
    "..8...5..",
    "1....5..2",
    ".4.....8.",
    "...1..9..",
    "....3.2..",
]
tic_tac_toe = ["XOX", " X ", "   "]
chess = [
    "........",
    "...p....",
    "........",
    "p..R.Bp.",
    "........",
    "...p....",
    "........",
    "........",
]

print("is_valid_sudoku:  ", boardcheck.is_valid_sudoku(sudoku))
print("valid_tic_tac_toe:", boardcheck.valid_tic_tac_toe(tic_tac_toe))
print("num_rook_captures:", boardcheck.num_rook_captures(chess))
