"""One slip of the hand in a sound file never loses, changes or invents a board without an error."""

import bisect
import random
import re

import chess
import pytest

from boardcheck import BoardError, solve_sudoku
from tests.support import seeded
from tests.support.grids import GRIDS
from tests.support.layouts import LAYOUTS, rows
from tests.support.reading import KINDS, each_entry

ROUNDS = 120
# None of these is a cell in any game, so a mistyped board is never just another sound one.
TYPOS = "?z@é/\"',;:| \t[]"
DELIMITERS = ",;\t| "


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


def sheet(lines, number):
    blank = "," * (len(lines) - 1)
    return [f"Week {number}{blank}", *GRIDS["blank fields"](lines), blank, blank]


def solved(board):
    return "".join(solve_sudoku(board))


def puzzle(rng):
    """With a clue in its first and last row, so that a sheet shows where it lies."""
    answer = seeded.solved_sudoku(rng)
    return answer[0] + seeded.erased(rng, answer, 0.6)[1:-1] + answer[-1]


# In these layouts a lost mark leaves an empty cell, which is what a person would see too.
BLANK_LAYOUTS = {"bars", "markdown with labels", "sheet", "framed spaces"}
SUDOKU_LAYOUTS = {
    "solutions": lines_of(lambda b, n: f"{n},{b},{solved(b)}", ["id,puzzle,solution"]),
    "pairs": lines_of(lambda b, _: f"{b},{solved(b)}"),
    "solutions first": lines_of(lambda b, _: f"{solved(b)} {b}"),
    "zeros": lines_of(lambda b, _: b.replace(".", "0")),
    "grids of zeros": grids_of(
        lambda ls, n: [f"Grid {n}", *(r.replace(".", "0") for r in ls)], "\n"
    ),
    "sheet": grids_of(sheet, "\n"),
    "framed spaces": grids_of(lambda lines, _: GRIDS["framed spaces"](lines)),
}
FEN_LAYOUTS = {
    "FEN": lines_of(lambda b, _: fen(b)),
    "EPD": lines_of(lambda b, n: f'{fen(b)[:-4]} bm Rd7; id "no. {n}";'),
    "FEN in CSV": lines_of(lambda b, n: f"{n},{fen(b)},1500", ["id,fen,rating"]),
}
CASES = [
    *((name, write, list(KINDS.values())) for name, write in LAYOUTS.items()),
    *((name, write, [("sudoku", {}, 9, puzzle)]) for name, write in SUDOKU_LAYOUTS.items()),
    *((name, write, [KINDS["chess"]]) for name, write in FEN_LAYOUTS.items()),
]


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


def is_emptied(board, sound):
    return len(
        changes := [a for a, b in zip(board, sound, strict=True) if a != b]
    ) == 1 and changes == ["."]


def harm(rng, name, boards, text, game, options, first_line):
    """What went wrong after one slip at or below `first_line`, if anything."""
    sound, _ = read(text, game, options)
    assert [board for _, board in sound] == boards
    lines, starts = text.removesuffix("\n").split("\n"), [line - 1 for line, _ in sound]
    at = rng.randrange(min(first_line, len(lines) - 1), len(lines))
    below = lines[at + 1] + "\n" if at + 1 < len(lines) else ""
    kind, slipped = slip(rng, lines[at], below)
    rest = [] if kind == "end cut off" else lines[at + 2 :]
    damaged = "".join([*(f"{line}\n" for line in lines[:at]), slipped, *(f"{r}\n" for r in rest)])
    entries, is_refused = read(damaged, game, options)
    found = [board for _, board in entries if board]
    has_error = is_refused or len(found) < len(entries)
    story = f"{kind} at line {at + 1}, giving {entries[-6:]}:\n{damaged[-1500:]}"

    # The boards that the slip touches: those on its line, and the next if it is at their border.
    own = max(bisect.bisect_right(starts, at) - 1, 0)
    touched = {place for place, start in enumerate(starts) if start == starts[own]}
    is_one_a_line = starts[-1] - starts[0] < len(starts)
    reach = 0 if is_one_a_line else starts[0] + 2
    if own + 1 < len(starts) and starts[own + 1] - at <= max(reach, kind == "lines merged"):
        touched.add(own + 1)
    due = set(range(len(boards)))
    if kind == "end cut off":
        # A board is due once a cell of it, and not just the frame or label before that, is left.
        first = slipped if starts[own] == at else lines[starts[own]] * (starts[own] < at)
        is_begun = len(first) > 0.9 * len(lines[starts[own]]) and any(map(str.isalnum, first))
        due = set(range(own + is_begun))
        if at == 0:
            return None  # Nothing is left to show what the layout was.
    elif kind == "line lost" and (is_one_a_line or lines[at].count(boards[own])):
        due -= touched

    elif name == "hash id" and not re.match(r"#\d+[ \t,;:|\"]", slipped):
        due -= touched  # It is a comment now.
    may_be_emptied = name in BLANK_LAYOUTS or (
        kind == "character mistyped"
        and slipped.split() != []
        and len("".join(slipped.split())) < len("".join((lines[at] + below).split()))
    )
    for board in set(found) - set(boards):
        if not may_be_emptied or not any(is_emptied(board, boards[t]) for t in touched):
            return f"a board was changed or invented: {story}"
        found[found.index(board)] = next(boards[t] for t in touched if is_emptied(board, boards[t]))
    lost = {place for place in due if boards[place] not in found}
    if lost and entries and not has_error:
        return f"a board was lost: {story}"
    is_one_json_value = text.startswith(("[", "{\n")) and name not in GRIDS
    if lost - touched and not is_one_json_value:
        return f"a neighbour was harmed: {story}"
    if len(found) > len(boards) + (kind == "line doubled") * len(touched):
        return f"a board was repeated: {story}"
    return None


def distinct(rng, make, count):
    """Boards that differ from each other, with some marks in each."""
    boards = {}
    while len(boards) < count:
        if len((board := make(rng)).replace(".", "")) > 2 and board.count(".") > 1:
            boards[board] = None
    return list(boards)


@pytest.mark.parametrize(("name", "write", "kinds"), CASES, ids=[case[0] for case in CASES])
def test_a_slip_early_in_a_file(name, write, kinds):
    rng = random.Random(name)
    for game, options, width, make in kinds:
        boards = distinct(rng, make, 8)
        for _ in range(ROUNDS // len(kinds)):
            some = rng.sample(boards, 4)
            assert harm(rng, name, some, write(some, width), game, options, 0) is None


@pytest.mark.parametrize(("name", "write", "kinds"), CASES, ids=[case[0] for case in CASES])
def test_a_slip_after_the_lines_that_fix_the_layout(name, write, kinds):
    rng = random.Random(name)
    game, options, width, make = rng.choice([kind for kind in kinds if kind[2] < 16])
    filler, *last = distinct(rng, make, 5)
    lines_each = write([filler] * 2, width).count("\n") - write([filler], width).count("\n")
    count = 1 + 1000 // max(lines_each, 1)
    boards = [filler] * count + last
    text = write(boards, width)
    first_line = read(text, game, options)[0][count + 1][0] - 1
    for _ in range(ROUNDS // 20):
        assert harm(rng, name, boards, text, game, options, first_line) is None


def test_many_slips_on_a_sheet():
    """A sheet has no frame to show a slip, so it gets many more of them."""
    rng, write = random.Random(1), SUDOKU_LAYOUTS["sheet"]
    for _ in range(20):
        boards = distinct(rng, puzzle, 8)
        for _ in range(ROUNDS):
            some = rng.sample(boards, 4)
            assert harm(rng, "sheet", some, write(some, 9), "sudoku", {}, 0) is None
