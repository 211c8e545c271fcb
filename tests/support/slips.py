"""Files of boards in every layout that the tests can write, and one slip of the hand in them."""

import os
import random

import chess

from boardcheck import BoardError, solve_sudoku
from tests.support import seeded
from tests.support.grids import GRIDS
from tests.support.layouts import LAYOUTS, rows
from tests.support.reading import KINDS, each_entry

# None of these is a cell in any game, so a mistyped board is never just another sound one.
TYPOS = "?z@é/\"',;:| \t[]"
DELIMITERS = ",;\t| "


def generator(name):
    """Set BOARDCHECK_SEED to run the properties of the reader on other files."""
    return random.Random(name + os.environ.get("BOARDCHECK_SEED", ""))


def fen(board):
    pieces = {at ^ 56: chess.Piece.from_symbol(c) for at, c in enumerate(board) if c != "."}
    position = chess.Board(None)
    position.set_piece_map(pieces)
    return position.fen()


def lines_of(line, header=()):
    return lambda boards, _: "\n".join([*header, *map(line, boards, range(1, 9999)), ""])


def grids_of(draw, between="\n\n"):
    def write(boards, width):
        grids = (draw(rows(board, width), at + 1) for at, board in enumerate(boards))
        return between.join(map("\n".join, grids)) + "\n"

    return write


def sheet(is_titled=True, above=0, below=0, between=0):
    """Grids in CSV, with this many rows of blank fields above, below and between them."""
    blank = "," * 8

    def draw(lines, number):
        title = [f"Week {number}{blank}"] * is_titled
        return [*title, *[blank] * above, *GRIDS["blank fields"](lines), *[blank] * below]

    return grids_of(draw, "\n" + f"{blank}\n" * between)


def solved(board):
    return "".join(solve_sudoku(board))


def puzzle(rng):
    """It has a clue in its first and last row, so that a sheet shows where it lies."""
    answer = seeded.solved_sudoku(rng)
    return answer[0] + seeded.erased(rng, answer, 0.6)[1:-1] + answer[-1]


SHEETS = {
    "sheet": sheet(below=2),
    "sheet without spacers": sheet(),
    "sheet with a spacer between": sheet(between=1),
    "sheet with a spacer below the title": sheet(above=1, between=1),
    "sheet without titles": sheet(is_titled=False, between=1),
}
SUDOKU_LAYOUTS = {
    "solutions": lines_of(lambda b, n: f"{n},{b},{solved(b)}", ["id,puzzle,solution"]),
    "pairs": lines_of(lambda b, _: f"{b},{solved(b)}"),
    "solutions first": lines_of(lambda b, _: f"{solved(b)} {b}"),
    "solutions first in CSV": lines_of(lambda b, _: f"{solved(b)},{b}", ["solution,puzzle"]),
    "zeros": lines_of(lambda b, _: b.replace(".", "0")),
    "grids of zeros": grids_of(
        lambda ls, n: [f"Grid {n}", *(r.replace(".", "0") for r in ls)], "\n"
    ),
    "framed spaces": grids_of(lambda lines, _: GRIDS["framed spaces"](lines)),
    **SHEETS,
}
FEN_LAYOUTS = {
    "FEN": lines_of(lambda b, _: fen(b)),
    "EPD": lines_of(lambda b, n: f'{fen(b)[:-4]} bm Rd7; id "no. {n}";'),
    "FEN in CSV": lines_of(lambda b, n: f"{n},{fen(b)},1500", ["id,fen,rating"]),
}
# Each case has a name, a way to write boards, and the kinds of board that it is tried with.
CASES = [
    *((name, write, list(KINDS.values())) for name, write in LAYOUTS.items()),
    *((name, write, [("sudoku", {}, 9, puzzle)]) for name, write in SUDOKU_LAYOUTS.items()),
    *((name, write, [KINDS["chess"]]) for name, write in FEN_LAYOUTS.items()),
]
NAMES = [name for name, _, _ in CASES]


def distinct(rng, make, count):
    """Boards with some marks and some empty cells, of which none resembles another."""
    boards = []
    while len(boards) < count:
        board = make(rng)
        is_new = not any(resembles(board, other) or resembles(other, board) for other in boards)
        is_mixed = len(board.replace(".", "")) > 2 and board.count(".") > 1
        # With a line too many, a first row that counts up cannot be told from a header.
        if is_new and is_mixed and not board.startswith("1234"):
            boards.append(board)
    return boards


def resembles(board, other):
    """Whether a board keeps so many marks of another that it could be taken for its solution."""
    kept = [own == mark for own, mark in zip(board, other, strict=True) if mark != "."]
    return sum(kept) >= 0.75 * len(kept)


def slip(rng, line, below):
    """The name of a slip, and what it makes of a line and of the one below."""
    at = rng.randrange(len(line)) if line else 0
    before, sign, after = line[:at], line[at : at + 1], line[at + 1 :]
    used = [delimiter for delimiter in DELIMITERS if delimiter in line] or [","]
    slips = {
        "character lost": f"{before}{after}\n{below}",
        # In a 16x16, 1 doubled is another mark.
        "character doubled": f"{before}{sign}{sign.replace('1', '7')}{after}\n{below}",
        "character mistyped": f"{before}{rng.choice(TYPOS)}{after}\n{below}",
        "zero for O": f"{before}{line[at:].replace('O', '0', 1)}\n{below}",
        "line lost": below,
        "line doubled": f"{line}\n{line}\n{below}",
        "lines merged": f"{line}{rng.choice(['', ' '])}{below}",
        "line broken": f"{before}\n{sign}{after}\n{below}",
        "another delimiter": f"{line.replace(rng.choice(used), rng.choice(DELIMITERS))}\n{below}",
        "note beside": f"{line}  check this\n{below}",
        "note below": f"{line}\ncheck this\n{below}",
        "end cut off": before + sign,
    }
    return rng.choice(list(slips.items()))


def read(text, game, options):
    """The line and board of each entry, and whether the file was then refused."""
    entries = []
    try:
        entries.extend((e.line, e.board) for e in each_entry(text, game, **options))
    except BoardError:
        return entries, True
    return entries, False
